"""What else an author may as well have meant by a pronoun, so that it must be refused. `docs/wording.md` lists these."""

from collections.abc import Iterator

from cardc.compiler.bind.antecedents import SOURCE_OR_HOST, TYPE_NOUNS, Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.rivals.moves import awaiting_return
from cardc.compiler.bind.rivals.objects import for_it
from cardc.compiler.bind.rivals.players import for_player
from cardc.compiler.bind.whereabouts import identity
from cardc.dsl.ast import refs
from cardc.dsl.ast.zones import IN_PLAY


def rival_of(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, likely: list[Referent], candidates: list[Referent]
) -> Referent | None:
    """`candidates` fit by type, and the `likely` ones are those that the principles have left."""
    others = [r for r in likely if identity(r) != identity(best)]
    if pronoun.participle:
        return others[0] if others and _is_done_alike(best, others[0]) else None
    passed_over = [r for r in candidates if identity(r) != identity(best)]
    if best.word == "drawn" and not best.used and binder.demand_on(pronoun).asks:
        return next((r for r in passed_over if not isinstance(r.node, refs.This)), None)
    if pronoun.sort == "player" or (best.sort == "player" and not pronoun.noun):
        return next(for_player(binder, pronoun, best, others), None)
    if best.plural and (alike := next(_treated_alike(binder, best), None)):
        return alike
    if paid := next(_also_paid(binder, pronoun, best), None):
        return paid
    if exiled := next(awaiting_return(binder, best, others), None):
        return exiled
    if pronoun.noun:
        return next(_for_noun(binder, pronoun, best, others), None)
    if pronoun.sort != "object":
        return None
    return next(for_it(binder, pronoun, best, others, passed_over), None)


def _also_paid(binder: Antecedents, pronoun: refs.Pronoun, best: Referent) -> Iterator[Referent]:
    """What paid a cost was a card from the start, and is gone, as "was" suggests."""
    if best.origin != "mention" or not (paid := [r for r in binder.known if r.origin == "cost"]):
        return
    demand = binder.demand_on(pronoun)
    if (pronoun.noun == "card" or demand.asks == "card") and "card" not in best.nouns:
        yield from (r for r in paid if "card" in r.nouns)
    if pronoun.noun and demand.asks and binder.whereabouts.of(best).isdisjoint(demand.favoured):
        yield from (r for r in paid if r.is_called(pronoun.noun))


def _for_noun(binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent]) -> Iterator[Referent]:
    is_any_target = best.sort == "any" and isinstance(best.node, refs.Target) and not best.narrowed
    if pronoun.noun in TYPE_NOUNS and (is_any_target or (best.word == "created" and not best.used)):
        yield from (r for r in others if r.sort == "object" and r.is_called(pronoun.noun) and r.word != "created")


def _is_done_alike(best: Referent, other: Referent) -> bool:
    """After two instructions to mill, "milled this way" may be about either or both."""
    is_alike = best.origin == "result" and other.origin in ("result", "cost") and other.word == best.word
    is_source = isinstance(getattr(other.node, "what", None), SOURCE_OR_HOST)
    return is_alike and not is_source and not (best.used or other.used or (other.same_as and other.same_as.used))


def _treated_alike(binder: Antecedents, best: Referent) -> Iterator[Referent]:
    """After "tap all Goblins. Tap target Elf", "they" may take in both."""
    if best.used or best.origin != "mention" or getattr(best.clause, "what", None) is not best.node:
        return
    for other in binder.known:
        is_alike = type(other.clause) is type(best.clause) and getattr(other.clause, "what", None) is other.node
        if is_alike and other is not best and not other.used and binder.whereabouts.of(other) == IN_PLAY:
            yield other
