"""Phasing and pairing."""

from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.base import Change, Condition, Continuous, Ref
from cardc.dsl.ast.conditions import Is
from cardc.dsl.ast.continuous import Affects
from cardc.dsl.ast.refs import Each, Pronoun, Several, Subject, This
from cardc.dsl.ast.spans import keeping_span
from cardc.dsl.ast.statuses import Pair, PairedWith, PartnerOf, PhaseOut, Phases
from cardc.dsl.grammar.nouns.filters import PREDICATIVE
from cardc.dsl.grammar.rules import ADJECTIVE, CONDITION, OBJECT_EVENT, OBJECT_VERB, STATIC, VERB
from cardc.dsl.grammar.statics.continuous import RESTRICTION, as_long_as

OBJECT_VERB.add("phase(s) out", lambda: PhaseOut(Subject()))
OBJECT_VERB.add("phase(s) out until <this> leaves the battlefield", lambda _: PhaseOut(Subject(), True))
OBJECT_EVENT.add("phase(s) out", lambda: lambda what: Phases(what, out=True))
OBJECT_EVENT.add("phase(s) in", lambda: lambda what: Phases(what, out=False))
RESTRICTION.words({"can't phase out": ("CANT_PHASE_OUT",)})

ADJECTIVE.add("paired", lambda: PairedWith(None))
ADJECTIVE.add("unpaired", lambda: q.Not(PairedWith(None)))
PREDICATIVE.add("paired with <object>", PairedWith)
VERB.add("pair <object> with <object>", Pair)


@CONDITION.phrase("<object> (is | 's) paired with <chosen>", wins=True)
def is_paired_with(what: Ref, partner: Ref) -> Condition | None:
    """A later "that creature" means the partner, whose words are those after "with"."""
    found = keeping_span(PartnerOf(what), partner)
    return Is(what, PairedWith(partner, found)) if isinstance(what, This | Pronoun) else None


def while_paired(this: Ref, partner: Ref, changes: tuple[Change, ...]) -> Continuous:
    both = Several((This(), Each(q.all_of(q.IsType("Creature"), PairedWith(This())))))
    return as_long_as(Is(this, PairedWith(partner)), Affects(both, changes))


STATIC.add(
    "as long as <this> is paired with <chosen> , (each of those creatures | both creatures) <changes>",
    while_paired,
    wins=True,
)
