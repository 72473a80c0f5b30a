"""Keyword actions as calls into the runtime."""

from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.flow import act
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.verbs import plain_verb
from cardc.compiler.python.spelling import call, literal
from cardc.dsl.ast import keyword_actions as k
from cardc.dsl.ast.amounts import Num

plain_verb(k.Explore, "explore")
emits(k.Connive)(
    lambda e, s: act(e, s, call("connive", "ctx", s.ref(e.what).code, count=e.count != Num(1) and s.code(e.count)))
)
plain_verb(k.Endure, "endure")
plain_verb(k.Bolster, "bolster", acted=True)
plain_verb(k.Incubate, "incubate", acted=True)
plain_verb(k.Earthbend, "earthbend")
plain_verb(k.Airbend, "airbend")
plain_verb(k.Fateseal, "fateseal", acted=True)
plain_verb(k.TimeTravel, "time_travel", acted=True)
plain_verb(k.Exploit, "exploit", acted=True)
plain_verb(k.Exert, "exert", acted=True, wait=False)
emits(k.CreateAttached)(
    lambda e, s: act(e, s, call("create_attached", "ctx", s.actor.code, s.code(e.token), s.ref(e.host).code))
)
plain_verb(k.Unattach, "unattach", wait=False)
plain_verb(k.OfferTribute, "offer_tribute")


@emits(k.Performs)
def emit_performs(event: k.Performs, scope: Scope) -> Pattern:
    if event.action == "exploit":
        return Pattern("Exploitation")
    return Pattern("ObjectAction", (f"event.name == {literal(event.action)}",))
