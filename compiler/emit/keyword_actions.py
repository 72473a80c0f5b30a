"""Keyword actions as calls into the runtime."""

from cardc.compiler.emit.events import Pattern
from cardc.compiler.emit.flow import act
from cardc.compiler.emit.python import call, literal
from cardc.compiler.emit.scope import Scope, emits
from cardc.dsl.ast import keyword_actions as k
from cardc.dsl.ast.amounts import Num

emits(k.Explore)(lambda e, s: act(e, s, call("explore", "ctx", s.ref(e.what).code)))
emits(k.Connive)(
    lambda e, s: act(e, s, call("connive", "ctx", s.ref(e.what).code, count=e.count != Num(1) and s.code(e.count)))
)
emits(k.Endure)(lambda e, s: act(e, s, call("endure", "ctx", s.ref(e.what).code, s.code(e.count))))
emits(k.Bolster)(lambda e, s: act(e, s, call("bolster", "ctx", s.actor.code, s.code(e.amount))))
emits(k.Incubate)(lambda e, s: act(e, s, call("incubate", "ctx", s.actor.code, s.code(e.count))))
emits(k.Earthbend)(lambda e, s: act(e, s, call("earthbend", "ctx", s.ref(e.land).code, s.code(e.count))))
emits(k.Airbend)(lambda e, s: act(e, s, call("airbend", "ctx", s.ref(e.what).code)))
emits(k.Fateseal)(lambda e, s: act(e, s, call("fateseal", "ctx", s.actor.code, s.code(e.count))))
emits(k.Exploit)(lambda e, s: act(e, s, call("exploit", "ctx", s.actor.code)))
emits(k.Exert)(lambda e, s: act(e, s, call("exert", "ctx", s.actor.code, s.ref(e.what).code), wait=False))
emits(k.CreateAttached)(
    lambda e, s: act(e, s, call("create_attached", "ctx", s.actor.code, s.code(e.token), s.ref(e.host).code))
)
emits(k.Unattach)(lambda e, s: act(e, s, call("unattach", "ctx", s.ref(e.what).code), wait=False))
emits(k.OfferTribute)(lambda e, s: act(e, s, call("offer_tribute", "ctx", s.code(e.count))))


@emits(k.Performs)
def emit_performs(event: k.Performs, scope: Scope) -> Pattern:
    if event.action == "exploit":
        return Pattern("Exploitation")
    return Pattern("ObjectAction", (f"event.name == {literal(event.action)}",))
