"""Copying spells and abilities (CR 707.10), and cards so that the copies can be cast (CR 707.12)."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardc.runtime.casting.announce import arrival_events
from cardc.runtime.casting.retargeting import aim_at, choose_new_targets
from cardc.runtime.effects.asking import pick_many
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.abilities import Standing, Triggered
from cardc.runtime.model.cards import Face
from cardc.runtime.model.changes import Change
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Event, SpellCast
from cardc.runtime.model.forms import BESTOWED, MUTATING, bestowed
from cardc.runtime.model.objects import CastRecord, Entity, GameObject, Player
from cardc.runtime.model.size_limits import STACK_LIMIT
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.copying import copy_as_token
from cardc.runtime.verbs.queries import targets_of
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLEFIELD, STACK


@dataclass(eq=False)
class SpellCopied(Event):
    """`subject` is the copy."""

    changes = Facet.UNLISTED

    subject: GameObject
    player: Player


async def make_copies(
    ctx: Context,
    player: Player,
    objects: Some[GameObject],
    times: int = 1,
    *,
    new_targets: bool = False,
    except_for: Sequence[Change] = (),
    aimed_at: Sequence[Entity] | None = None,
) -> list[GameObject]:
    """A spell or ability that has left the stack is copied as it last was there (CR 608.2h)."""
    copies = []
    for given in listed(objects):
        found = next(iter(ctx.locate(given)), given)
        STACK_LIMIT.check(len(ctx.game.stack) + times)
        for _ in range(times):
            if found.live and found.zone not in (STACK, BATTLEFIELD):
                copies.append(_copy_card(ctx.game, found, player))
            elif given.zone == STACK or found.zone == STACK:
                copy = _unstacked_copy(ctx, given if given.zone == STACK else found, player, except_for)
                if aimed_at is not None and not (aimed_at and aim_at(copy, aimed_at[0])):  # CR 707.10e
                    continue
                if new_targets:
                    await choose_new_targets(ctx, player, copy, may=True)
                copies.append(_put_on_stack(ctx.game, copy))
    return copies


async def copy_for_each(
    ctx: Context, player: Player, objects: Some[GameObject], candidates: Sequence[Entity]
) -> list[GameObject]:
    """One copy for each candidate that it could target, aimed at that one (CR 707.10d)."""
    game, copies = ctx.game, []
    for original in listed(objects):
        aimed = {one: _unstacked_copy(ctx, original, player) for one in candidates if one not in targets_of(original)}
        fitting = [one for one, copy in aimed.items() if aim_at(copy, one)]
        question = "The copy for which goes on the stack next?"
        for one in await pick_many(game, player, question, fitting, len(fitting), None, "order"):
            copies.append(_put_on_stack(game, aimed[one]))
    return copies


def _copy_card(game: GameState, card: GameObject, player: Player) -> GameObject:
    copy = game.new_object(card.card, card.face, player, card.zone, token=True)
    game.add(copy, 0)
    game.unchecked = True  # CR 704.5e
    return copy


def _unstacked_copy(
    ctx: Context, original: GameObject, player: Player, except_for: Sequence[Change] = ()
) -> GameObject:
    """It has every decision that was made for the original, but was not cast and had no mana spent on it."""
    game, old = ctx.game, original.context
    assert old is not None
    card, face = (original.card, original.face) if original.ability else copy_as_token(ctx, original, except_for)
    copy = game.new_object(card, _in_form_of(original.face, face), player, STACK, token=True)
    copy.ability, copy.copy_of = original.ability, original.id
    cast = original.cast
    paid = tuple(keyword for keyword in cast.paid if keyword != "escape")  # only what was cast escaped (CR 702.138b)
    copy.cast = CastRecord(x=cast.x, paid=paid, payment=cast.payment, paid_for=cast.paid_for)
    copy.take_choices(original)
    if original.exiled:  # it uses the objects that paid for the original
        copy.exiled = original.exiled
    copy.context = new = old.fork()
    new.source, new.you = old.source if original.ability else copy, player  # CR 707.10b
    new.stacked_at, new.mana_spent = copy.id, ()
    new.events, new.announced = old.events, old.announced
    return copy


def _in_form_of(original: Face, copied: Face) -> Face:
    """A copy of a bestowed or mutating spell is one too (CR 702.103c, 707.10)."""
    if original.form == BESTOWED:
        return bestowed(copied)
    if original.form == MUTATING and original.beneath is not None:
        merges = original.abilities[len(original.beneath.abilities) :]
        return replace(copied, abilities=(*copied.abilities, *merges), form=MUTATING, beneath=copied)
    return copied


def _put_on_stack(game: GameState, copy: GameObject) -> GameObject:
    if copy.controller.lost:  # CR 800.4d
        copy.live = False
        return copy
    game.add(copy)
    if (
        game.elsewhere[-1:] == [copy]
        and not copy.abilities.statics
        and all(map(_awaits_casting, copy.abilities.standing))
    ):
        game.elsewhere.pop()  # or each copy of a spell with storm would lengthen the index
    game.note_change(Facet.STACK)
    commit(
        game, [*arrival_events(copy, announced=False), *([SpellCopied(copy, copy.controller)] if copy.is_spell else [])]
    )
    return copy


def _awaits_casting(ability: Standing) -> bool:
    """Whether it is of no use to a copy on the stack, which is not cast (CR 707.10)."""
    if isinstance(ability, Triggered) and ability.own:
        return STACK not in ability.zones or all(on.event is SpellCast for on in ability.on)
    return STACK not in ability.zones


def cast_before(ctx: Context, spells: Some[GameObject]) -> list[GameObject]:
    """The spells that were cast earlier in this turn than these."""
    earliest = min((spell.id for spell in listed(spells)), default=0)
    return [event.subject for event in ctx.game.this_turn(SpellCast) if event.subject.id < earliest]
