"""Keyword actions as calls into the runtime."""

from cardc.compiler.lower.actions.doing import act, call_on, plain_verb
from cardc.compiler.lower.events.patterns import Pattern, field_is
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.python.building import string
from cardc.dsl.ast import keyword_actions as k
from cardc.dsl.ast.amounts import Num

plain_verb(k.Explore, "explore")
plain_verb(k.Endure, "endure")
plain_verb(k.Bolster, "bolster", acted=True)
plain_verb(k.Incubate, "incubate", acted=True)
plain_verb(k.Earthbend, "earthbend")
plain_verb(k.Airbend, "airbend")
plain_verb(k.Fateseal, "fateseal", acted=True)
plain_verb(k.TimeTravel, "time_travel", acted=True)
plain_verb(k.Exploit, "exploit", acted=True)
plain_verb(k.Exert, "exert", acted=True, wait=False)
plain_verb(k.Unattach, "unattach", wait=False)
plain_verb(k.OfferTribute, "offer_tribute")
plain_verb(k.CreateAttached, "create_attached", acted=True)
emits(k.Connive)(lambda e, s: act(e, s, call_on("connive", e.what, s, count=e.count != Num(1) and s.code(e.count))))


@emits(k.Performs)
def emit_performs(event: k.Performs, scope: Scope) -> Pattern:
    if event.action == "exploit":
        return Pattern("Exploitation")
    return Pattern("ObjectAction", (field_is("name", string(event.action), scope),))
