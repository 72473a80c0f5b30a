"""Code generation, one module a vocabulary. Each registers an emitter for each of its nodes with `scope.emits`."""

from importlib import import_module
from pkgutil import iter_modules

for _module in iter_modules(__path__, f"{__name__}."):
    import_module(_module.name)
