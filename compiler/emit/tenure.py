"""How long a permanent has been under its controller's control."""

from cardc.compiler.emit.scope import emits
from cardc.dsl.ast.tenure import NewSinceLastUpkeep

emits(NewSinceLastUpkeep)(lambda test, s: "is_new_since_last_upkeep(ctx)")
