"""AST to Python: bind, check, emit."""
