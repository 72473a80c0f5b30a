"""Rivals for "they" and "that player"."""

from collections.abc import Iterator
from itertools import takewhile

from cardc.compiler.bind.antecedents import Antecedents
from cardc.compiler.bind.bindings import Referent
from cardc.compiler.bind.candidates import is_yours
from cardc.compiler.bind.principles import is_player_reached
from cardc.compiler.bind.rivals.standing import is_each
from cardc.dsl.ast import refs
from cardc.dsl.ast.base import contains


def for_player(
    binder: Antecedents, pronoun: refs.Pronoun, best: Referent, others: list[Referent]
) -> Iterator[Referent]:
    if owned := _owner_named_since(binder, pronoun, best):
        yield owned
    is_opponent = pronoun.noun == "player" and not pronoun.is_opponent and best.is_called("opponent")
    if is_opponent and not is_player_reached(binder, best) and not is_each(best):
        yield from (r for r in others if r.is_called("player"))
    if best.used or best.clause is binder.clause:
        return
    if pronoun.noun == "player" and isinstance(best.node, refs.ControllerOf | refs.OwnerOf | refs.Target):
        yield from (r for r in others if r.origin == "role" and r.is_called("player") and not r.used)
    if not pronoun.noun and isinstance(best.node, refs.Target):  # "they" may be both
        yield from (r for r in others if isinstance(r.node, refs.Target) and r.sort == "player" and not r.used)


def _owner_named_since(binder: Antecedents, pronoun: refs.Pronoun, best: Referent) -> Referent | None:
    """After "return target creature to its owner's hand", "that player" is often its owner."""
    if pronoun.plural or pronoun.is_opponent or pronoun.possessive or not binder.implied_players:
        return None
    owner = binder.implied_players[-1]
    owned = binder.referent_of(owner.what) if isinstance(owner, refs.OwnerOf) else None
    if owned is None or not isinstance(owned.node, refs.Target) or owned.clause is binder.clause:
        return None
    is_later = best in binder.known and owned in takewhile(lambda r: r is not best, reversed(binder.known))
    is_anyones = not is_yours(owned.node) and not contains(owned.node, refs.Pronoun, refs.You)
    return owned if is_later and is_anyones and best.clause is not owned.clause else None
