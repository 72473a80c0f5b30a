"""Plays scenarios and gives each a verdict."""
