"""Explore, connive and bolster as calls into the runtime."""

from cardc.compiler.emit.flow import act
from cardc.compiler.emit.python import call
from cardc.compiler.emit.scope import emits
from cardc.dsl.ast.keyword_actions import Bolster, Connive, Explore

emits(Explore)(lambda e, s: act(e, s, call("explore", "ctx", s.ref(e.what).code)))
emits(Connive)(lambda e, s: act(e, s, call("connive", "ctx", s.ref(e.what).code)))
emits(Bolster)(lambda e, s: act(e, s, call("bolster", "ctx", s.actor.code, s.code(e.amount))))
