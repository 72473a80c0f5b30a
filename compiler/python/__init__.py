"""Spelling and laying out Python."""
