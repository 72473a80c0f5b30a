"""Generated code as a tree: its nodes, ways to make them, and the one printer. Nothing here knows of Magic."""
