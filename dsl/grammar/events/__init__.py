"""Things that happen, and that have happened."""
