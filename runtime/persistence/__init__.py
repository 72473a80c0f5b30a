"""Copying, saving and loading a game's state."""
