"""Readers for rule files and card data."""
