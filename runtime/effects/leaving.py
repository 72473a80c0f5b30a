"""What happens when a player leaves a game that goes on (CR 800.4). None of it is a state-based action."""

from collections.abc import Sequence

from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit, perform, perform_moves
from cardc.runtime.model.events import Arrived, Defeat, LeftStack, ZoneChange
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.words import EXILE, OUTSIDE


async def defeat(game: GameState, defeats: Sequence[Defeat]) -> None:
    """The players lose at once, and leave (CR 104.5)."""
    await perform(game, defeats)
    if game.held_events is None:  # otherwise more may yet lose in the same event
        await clear_away(game)


async def clear_away(game: GameState) -> None:
    """Take what those who have left own out of the game, and exile what they still control (CR 800.4a, c)."""
    if game.over or len(game.in_turn_order) == len(game.players):
        return
    _remove_owned(game)
    stacked = [obj for obj in _stacked(game) if obj.controller.lost]
    _remove_from_stack(game, [obj for obj in stacked if obj.token])
    for obj in [obj for obj in game.phased_out if obj.controller.lost and obj.base_controller.lost]:
        _exile_phased_out(game, obj)
    spells = [obj for obj in stacked if obj.live]
    held = [*spells, *(obj for obj in game.battlefield if obj.controller.lost)]
    await perform_moves(game, [ZoneChange(obj, EXILE, obj.owner, "resolve") for obj in held])
    commit(game, [_taken_along(spell, spell.controller) for spell in spells])


def _stacked(game: GameState) -> list[GameObject]:
    """A spell that is still being cast is put back by whatever is casting it."""
    return [obj for obj in game.stack if obj.context is None or obj.context.being_cast is None]


def _remove_owned(game: GameState) -> None:
    for player in game.players:
        if player.lost:
            player.pool.clear()
            for zone in player.zones.values():
                while zone:
                    game.remove(zone[-1])
    game.phased_out = [obj for obj in game.phased_out if not obj.owner.lost]  # nothing sees them go (CR 702.26k)
    _remove_from_stack(game, [obj for obj in _stacked(game) if obj.owner.lost])
    # Leaves-the-battlefield abilities trigger (CR 603.6c), but nothing can replace the move or follow the card.
    moves = [ZoneChange(obj, OUTSIDE, obj.owner) for obj in game.battlefield if obj.owner.lost]
    commit(game, moves)
    for move in moves:
        for obj in (move.subject, *move.subject.merged):
            assert obj.successor is not None
            game.remove(obj.successor)
    refresh(game)


def _remove_from_stack(game: GameState, objects: Sequence[GameObject]) -> None:
    for obj in objects:
        game.remove(obj)
    commit(game, [_taken_along(obj, obj.owner if obj.owner.lost else obj.controller) for obj in objects])


def _taken_along(obj: GameObject, player: Player) -> LeftStack:
    return LeftStack(obj, "removed", f"{player} left the game")


def _exile_phased_out(game: GameState, permanent: GameObject) -> None:
    """It is treated as not being on the battlefield, so nothing sees it leave (CR 702.26b, n)."""
    game.phased_out.remove(permanent)
    game.add(permanent)
    happened = ZoneChange(permanent, EXILE, permanent.owner).happen(game)
    game.note_change(Facet.EVERYTHING)
    commit(game, [event for event in happened if isinstance(event, Arrived)])
