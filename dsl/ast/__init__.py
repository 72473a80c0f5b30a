"""The syntax tree, one module a vocabulary."""
