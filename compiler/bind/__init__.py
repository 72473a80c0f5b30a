"""Binding: what each word of an ability refers to. `binder.bind` is the one pass that settles it."""

from importlib import import_module
from pkgutil import iter_modules

from cardc.compiler.bind import topics

for _module in iter_modules(topics.__path__, f"{topics.__name__}."):
    import_module(_module.name)
