"""Refuses what binds but cannot be meant."""
