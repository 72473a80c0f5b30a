"""Bundled rule files: the standard library and the examples."""
