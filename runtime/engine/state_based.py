"""State-based actions (CR 704)."""

from cardc.runtime.effects.asking import pick
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.leaving import clear_away, defeat
from cardc.runtime.effects.legality import can_attach, lethal_damage
from cardc.runtime.effects.loops import rounds
from cardc.runtime.effects.pipeline import commit, perform_moves
from cardc.runtime.effects.triggers import has_trigger_pending
from cardc.runtime.mechanics.commander import commanders_returning, has_lethal_commander_damage
from cardc.runtime.model.abilities import Triggered
from cardc.runtime.model.events import Arrived, CountersRemoved, Defeat, Destruction, ZoneChange
from cardc.runtime.model.forms import stop_being_bestowed
from cardc.runtime.model.mandates import StateAction
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.verbs.life import CANT_LOSE
from cardc.runtime.verbs.zones import moves_to_destroy
from cardc.terms.facets import Facet
from cardc.terms.words import BATTLE, CREATURE, GRAVEYARD, LEGENDARY, PLANESWALKER, WORLD

NO_LEGEND_RULE = "the legend rule doesn't apply to it"
SURVIVES_WITHOUT_LIFE = "doesn't lose the game for having 0 or less life"
_UNIQUE = frozenset({LEGENDARY, WORLD})


async def check_state(game: GameState) -> bool:
    """Perform all that apply as one event, and repeat until none does (CR 704.3). True if any did."""
    has_acted = False
    for _ in rounds(game):
        if not game.unchecked:
            break
        refresh(game)
        if len(game.in_turn_order) < len(game.players):
            await clear_away(game)  # an effect that gave control to somebody else may have ended (CR 800.4c)
        game.unchecked = False
        losers = _losers(game) if _are_players_at_risk(game) else ()
        while game.strays:  # CR 704.5d, e
            if (stray := game.strays.pop()).live and not stray.lingers:
                game.remove(stray)
        if StateAction in game.standing:
            for action, ctx in game.in_force(StateAction):
                await action.take(ctx)
        if _are_objects_at_risk(game):
            await _check_objects(game)
        if losers:
            await defeat(game, [loss for loss in losers if not loss.player.lost])
        has_acted = has_acted or game.unchecked
    return has_acted


def is_plainly_in_order(game: GameState) -> bool:
    """Whether neither these actions nor triggers have anything to look at, in which case the check counts as made."""
    if (game.stale | Facet.UNLISTED) & game.watched or game.changed:
        refresh(game)
    standing = game.standing
    if game.waiting or game.strays or Triggered in standing or StateAction in standing or _are_objects_at_risk(game):
        return False
    if _are_players_at_risk(game):
        return False
    game.unchecked = False
    return True


def _are_players_at_risk(game: GameState) -> bool:
    for player in game.players:
        if player.life <= 0 or player.counters or player.drew_from_empty or player.commander_damage or player.lost:
            return True
    return False


def _losers(game: GameState) -> list[Defeat]:
    return [Defeat(player) for player in game.in_turn_order if _has_lost(game, player)]


def _are_objects_at_risk(game: GameState) -> bool:
    return bool(game.select(_is_at_risk).found or game.active.commanders) or _may_be_surplus(game)


def _is_at_risk(obj: GameObject) -> bool:
    """The checks below can find nothing wrong with any other permanent, but for one that must be unique."""
    types, counters = obj.types, obj.counters
    return bool(
        obj.damage
        or (counters and ("-1/-1" in counters or "lore" in counters))
        or obj.attached_to
        or (CREATURE in types and (obj.toughness <= 0 or obj.is_deathtouched))
        or "Aura" in obj.subtypes
        or (PLANESWALKER in types and "loyalty" not in counters)
        or BATTLE in types
    )


def _unique_as(obj: GameObject) -> object:
    if obj.supertypes.isdisjoint(_UNIQUE):
        return None
    return WORLD if WORLD in obj.supertypes else (obj.controller, obj.name)


def _may_be_surplus(game: GameState) -> bool:
    unique = game.select(_unique_as).found
    return len(unique) > 1 and (len(kinds := {*unique.values()}) < len(unique) or WORLD in kinds)


async def _check_objects(game: GameState) -> None:
    destroyed, buried = _doomed_permanents(game)
    if _may_be_surplus(game):
        buried += await _surplus_legends(game)
    sacrificed = [ZoneChange(saga, GRAVEYARD, saga.controller, "sacrifice") for saga in _finished_sagas(game)]
    returning = await commanders_returning(game) if game.active.commanders else []
    if destroyed or buried or sacrificed or returning:
        moves = [ZoneChange(obj, GRAVEYARD, obj.controller) for obj in buried]
        moves += sacrificed + returning + await moves_to_destroy(game, destroyed)
        await perform_moves(game, list({move.subject: move for move in moves}.values()))
    _cancel_counters(game)


def _has_lost(game: GameState, player: Player) -> bool:
    """CR 704.5a to c"""
    drew_from_empty, player.drew_from_empty = player.drew_from_empty, False
    lifeless = player.life <= 0 and not game.ruled(SURVIVES_WITHOUT_LIFE, player)
    beaten = lifeless or drew_from_empty or player.counters.get("poison", 0) >= 10
    beaten = beaten or (bool(player.commander_damage) and has_lethal_commander_damage(player))
    return beaten and not game.ruled(CANT_LOSE, player)


def _doomed_permanents(game: GameState) -> tuple[list[Destruction], list[GameObject]]:
    destroyed, buried = [], []
    for obj in [*game.select(_is_at_risk).found]:
        types = obj.types
        if CREATURE in types:
            if deathtouched := obj.is_deathtouched:
                del obj.is_deathtouched
            if obj.toughness <= 0:  # CR 704.5f
                buried.append(obj)
            elif (obj.damage and obj.damage >= lethal_damage(game, obj)) or deathtouched:  # CR 704.5g, h
                destroyed.append(Destruction(obj, by_effect=False))
        if PLANESWALKER in types and "loyalty" not in obj.counters:  # CR 704.5i
            buried.append(obj)
        if BATTLE in types and _is_defeated(game, obj):
            buried.append(obj)
        host = obj.attached_to
        if "Aura" in obj.subtypes:
            if host is None or not can_attach(game, obj, host) or _is_old_role(game, obj):  # CR 704.5m
                buried += [] if stop_being_bestowed(game, obj) else [obj]
        elif host is not None and not can_attach(game, obj, host):  # CR 704.5n, p
            obj.attached_to = None
            game.note_change(Facet.ATTACHMENTS)
            game.select_again(obj)
    return destroyed, buried


def _is_defeated(game: GameState, battle: GameObject) -> bool:
    """CR 310.7, 310.8"""
    return "defense" not in battle.counters and not ("Siege" in battle.subtypes and has_trigger_pending(game, battle))


def _is_old_role(game: GameState, aura: GameObject) -> bool:
    """CR 303.7a"""
    return "Role" in aura.subtypes and any(
        "Role" in other.subtypes and other.timestamp > aura.timestamp and other.controller is aura.controller
        for other in game.battlefield
        if other.attached_to is aura.attached_to
    )


async def _surplus_legends(game: GameState) -> list[GameObject]:
    """CR 704.5j, k"""
    legends: dict[tuple[Player, str], list[GameObject]] = {}
    worlds = []
    for obj in game.select(_unique_as).found:
        if LEGENDARY in obj.supertypes and obj.name and not game.ruled(NO_LEGEND_RULE, obj):  # CR 201.2a
            legends.setdefault((obj.controller, obj.name), []).append(obj)
        if WORLD in obj.supertypes:
            worlds.append(obj)
    surplus = _older_worlds(game, worlds) if len(worlds) > 1 else []
    for (player, name), same in legends.items():
        if len(same) > 1:
            kept = await pick(game, player, f"Keep which {name}?", same)
            surplus += [obj for obj in same if obj is not kept]
    return surplus


def _older_worlds(game: GameState, worlds: list[GameObject]) -> list[GameObject]:
    """All but the newest, or all if the newest entered together with another (CR 704.5k)."""
    *older, newest = sorted(worlds, key=lambda world: world.id)
    batches = {arrival.subject: arrival.batch for arrival in game.this_turn(Arrived)}
    return worlds if newest in batches and batches.get(older[-1]) is batches[newest] else older


def _finished_sagas(game: GameState) -> list[GameObject]:
    """CR 704.5s"""
    finished = []
    for saga in game.select(_is_at_risk).found:
        if "lore" not in saga.counters or "Saga" not in saga.subtypes:
            continue
        chapters = [
            n for ability in saga.abilities.standing if isinstance(ability, Triggered) for n in ability.chapters
        ]
        if (
            chapters
            and saga.counters["lore"] >= max(chapters)
            and not has_trigger_pending(game, saga, chapters_only=True)
        ):
            finished.append(saga)
    return finished


def _cancel_counters(game: GameState) -> None:
    """CR 704.5q"""
    for obj in [*game.select(_is_at_risk).found]:
        if "-1/-1" in obj.counters and "+1/+1" in obj.counters:
            pairs = min(obj.counters["+1/+1"], obj.counters["-1/-1"])
            commit(game, [CountersRemoved(obj, kind, pairs) for kind in ("+1/+1", "-1/-1")])
