"""How to bind the nodes that need more than the usual, one module for each of `dsl/ast/`."""
