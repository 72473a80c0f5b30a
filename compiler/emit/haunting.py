"""Haunt."""

from cardc.compiler.emit.scope import Value, emits
from cardc.dsl.ast.haunting import Haunted, WhileHaunting

emits(Haunted)(lambda ref, s: Value("haunted_by(ctx.source)", "object"))
emits(WhileHaunting)(lambda wrapper, s: s.but(home="exile").emit(wrapper.ability))
