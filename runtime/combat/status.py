"""Who is in combat, and with whom (CR 506)."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.cards import BLANK_FACE
from cardc.runtime.model.context import Context, Some, listed
from cardc.runtime.model.events import Attack, BecomesBlocked, Event, StepBegins
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.keywords import HASTE
from cardc.terms.words import CLEANUP, CREATURE, DECLARE_ATTACKERS, END, END_COMBAT, MAIN2, OUTSIDE


def attacking_creatures(game: GameState) -> list[GameObject]:
    return [obj for obj in game.attackers if obj.live and obj.attacking is not None and CREATURE in obj.types]


def blockers_declared(ctx: Context) -> bool:
    return ctx.game.declared_blockers is not None


def combat_has_ended(ctx: Context) -> bool:
    begun = [began.step for began in ctx.game.this_turn(StepBegins)]
    return ctx.game.step in (MAIN2, END, CLEANUP) or END_COMBAT in begun[:-1]


def is_unblocked(ctx: Context, creature: GameObject) -> bool:
    """CR 509.1h"""
    return blockers_declared(ctx) and creature.attacking is not None and not creature.blocked


def is_settled_in(ctx: Context, creature: GameObject) -> bool:
    """Whether its controller has controlled it ever since their most recent turn began."""
    return not creature.summoning_sick


def may_attack_at_once(ctx: Context, creature: GameObject) -> bool:
    """CR 302.6"""
    return HASTE in creature.keywords or not creature.summoning_sick


def attacks_this_combat(ctx: Context) -> Sequence[Attack]:
    """The attacks that were declared. A creature that enters attacking never attacked (CR 508.4)."""
    return ctx.game.declared_attacks


def players_attacked(ctx: Context, by: Player) -> list[Player]:
    attacked = (attack.recipient for attack in attacks_this_combat(ctx) if attack.player is by)
    return list(dict.fromkeys(one for one in attacked if isinstance(one, Player)))


def players_attacked_this_turn(ctx: Context, by: Player) -> list[Player]:
    attacked = (attack.recipient for attack in ctx.game.this_turn(Attack) if attack.player is by)
    return list(dict.fromkeys(one for one in attacked if isinstance(one, Player)))


def attacking_power(ctx: Context, player: Player) -> int:
    return ctx.game.attacking_power if player is ctx.game.active and attacks_this_combat(ctx) else 0


def was_attacked_this_step(ctx: Context, player: Player) -> bool:
    return ctx.game.step == DECLARE_ATTACKERS and player in players_attacked(ctx, ctx.game.active)


def attacked_this_combat(ctx: Context, creature: GameObject) -> bool:
    return any(attack.subject is creature for attack in attacks_this_combat(ctx))


def blocked_this_combat(ctx: Context, creature: GameObject) -> bool:
    return creature in (ctx.game.declared_blockers or ())


@dataclass(eq=False)
class RemovalFromCombat(Event):
    changes = Facet.COMBAT

    subject: GameObject

    def happen(self, game: GameState) -> Sequence[Event]:
        removed = self.subject
        for attacker in removed.blocking:
            attacker.blockers = tuple(obj for obj in attacker.blockers if obj is not removed)
        _stand_down(removed)
        return ()


def remove_from_combat(ctx: Context, creatures: Some[GameObject]) -> None:
    """CR 506.4"""
    commit(ctx.game, [RemovalFromCombat(obj) for obj in ctx.permanents(creatures)])


def become_blocked(ctx: Context, creatures: Some[GameObject]) -> None:
    """They are blocked by nothing, so only a trigger that names no blocker sees it (CR 509.1h, 509.3d)."""
    attackers = [obj for obj in ctx.permanents(creatures) if obj.attacking is not None]
    banded = dict.fromkeys(one for obj in attackers for one in obj.band or (obj,))  # CR 702.22i
    blocked = [obj for obj in banded if obj in attacking_creatures(ctx.game) and not obj.blocked]
    nothing = ctx.game.new_object(ctx.source.card, BLANK_FACE, ctx.you, OUTSIDE)
    for obj in blocked:
        obj.blocked = True
    commit(ctx.game, [BecomesBlocked(obj, nothing, obj.attacking) for obj in blocked])


@contextmanager
def entering_against(ctx: Context, defenders: Some[Entity]) -> Iterator[None]:
    """Meanwhile, what enters attacking attacks one of these (CR 508.4)."""
    ctx.game.defenders_allowed = tuple(listed(defenders))
    yield
    ctx.game.defenders_allowed = None


def _stand_down(obj: GameObject) -> None:
    obj.attacking, obj.blocked, obj.blockers, obj.blocking = None, False, (), ()
    if obj.band:
        del obj.band


def end_combat(game: GameState) -> None:
    """CR 511.3"""
    if game.attackers:
        game.attackers, game.declared_attacks, game.declared_blockers = [], (), None
        for obj in game.battlefield:
            _stand_down(obj)
        game.note_change(Facet.COMBAT)
