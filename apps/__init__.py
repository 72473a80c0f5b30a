"""The programs that users run. They hold no rules logic."""
