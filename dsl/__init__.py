"""Text to AST: sources, grammar and diagnostics."""
