"""Continuous and replacement effects."""
