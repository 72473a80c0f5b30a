"""Noun phrases, the filters in them, and amounts."""
