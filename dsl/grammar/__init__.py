"""The grammar, one module a vocabulary. Modules add phrases to the rules in `rules`, in the notation of `kit`."""

import importlib
import pkgutil

for _module in pkgutil.iter_modules(__path__):
    importlib.import_module(f"{__name__}.{_module.name}")
