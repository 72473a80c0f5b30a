"""Lowering: the IR becomes a Python tree. The folders follow the grammar's, with one module for each topic.

Each module registers an emitter for each of its nodes with `scope.emits`.
"""

from importlib import import_module
from pkgutil import walk_packages

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)
