"""Whole abilities."""
