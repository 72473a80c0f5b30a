"""Effects that outlast the resolution that made them (CR 603.7, 611.2)."""

from collections.abc import Callable

from cardc.runtime.model.abilities import Check, Instructions, Modes, Standing, Static
from cardc.runtime.model.context import Context
from cardc.runtime.model.durations import Duration, Lasting, Moment, Until, Watch
from cardc.runtime.model.objects import Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet


def put_in_force(ctx: Context, ability: Standing, until: Duration, *, once: bool = False) -> None:
    """Make an ability stand with no object to carry it. With `once`, it ends when it first triggers or applies."""
    if callable(until) and (until in ctx.lapsed or not until(ctx)):  # CR 611.2b
        return
    game, own = ctx.game, ctx.fork()
    own.since = timestamp = game.next_id()
    own.works_once, own.is_spent = once, False
    game.lasting.append(Lasting(ability, own, until, timestamp, game.turn))
    game.note_change(Facet.LASTING if isinstance(ability, Static) else Facet.LASTING | Facet.RULES)


def expire(game: GameState, ended: Callable[[Lasting], bool]) -> None:
    if game.lasting and len(kept := [effect for effect in game.lasting if not ended(effect)]) < len(game.lasting):
        game.lasting = kept
        game.note_change(Facet.LASTING | Facet.RULES)


def reach(game: GameState, moment: Moment) -> None:
    """End the effects that last until this moment of the active player's turn (CR 500.4, 500.5, 514.2)."""
    if game.lasting:
        expire(game, lambda effect: _ends_at(game, effect, moment))


def _ends_at(game: GameState, effect: Lasting, moment: Moment) -> bool:
    until, modified = effect.until, effect.ctx.modified
    if moment == "turn ends" and modified and all(map(game.has_left, modified)):
        return True  # it can never apply again
    if not isinstance(until, Until):
        return False
    return (
        (until.moment == moment or (until.moment, moment) == ("combat ends", "turn ends"))
        and (not until.in_your_turn or effect.ctx.you is game.active)
        and (not until.in_a_later_turn or effect.turn < game.turn)
    )


def miss_turn(game: GameState, gone: Player) -> None:
    """A player who has left would have begun a turn, so what waited for any part of it ends (CR 800.4m)."""
    expire(
        game, lambda effect: isinstance(effect.until, Until) and effect.until.in_your_turn and effect.ctx.you is gone
    )


def end_lapsed(game: GameState) -> None:
    """End each effect whose "for as long as" no longer holds (CR 611.2b)."""
    expire(game, lambda effect: callable(effect.until) and not effect.until(effect.ctx))


def start_watching(ctx: Context, effect: Instructions | Modes) -> None:
    """From when an ability triggers, or a spell or another ability is put on the stack."""
    for part in effect.modes if isinstance(effect, Modes) else (effect,):
        if part.durations and not any(one.ctx is ctx and one.instructions is part for one in ctx.game.watches):
            ctx.lapsed = ()
            ctx.game.watches += [Watch(ctx, part, holds) for holds in part.durations]
            watch_durations(ctx.game)


def watch_durations(game: GameState) -> None:
    """One that ends before the effect begins stays ended, unless it begins again in the resolution (CR 611.2b)."""
    resolving = game.resolving and game.resolving.context
    pending = {resolving, *(obj.context for obj in game.stack), *(waiting.ctx for waiting in game.waiting)}
    watches = []
    for ctx, instructions, holds, has_held in game.watches:
        if ctx in pending:
            aimed = ctx.fork()
            aimed.targets = next((part.targets for part in ctx.announced if part.instructions is instructions), ())
            if holds(aimed):
                has_held = True
            elif ctx is resolving:
                ctx.lapsed = tuple(other for other in ctx.lapsed if other is not holds)
            elif has_held and holds not in ctx.lapsed:
                ctx.lapsed += (holds,)
            watches.append(Watch(ctx, instructions, holds, has_held))
    game.watches = watches


def unless_lapsed(ctx: Context, watched: Check, until: Check) -> Check:
    """`watched` is the same duration, as it was asked about the targets before the resolution."""
    return _has_ended if watched in ctx.lapsed else until


def _has_ended(ctx: Context) -> bool:
    return False


def use_up(game: GameState, ctx: Context) -> bool:
    """End the effect if it works only once (CR 603.7b). False if it has been used already."""
    spent = ctx.is_spent
    if ctx.works_once and not spent and any(effect.ctx is ctx for effect in game.lasting):
        ctx.is_spent = True
        expire(game, lambda effect: effect.ctx is ctx)
        game.standing = {key: [e for e in entries if e[1] is not ctx] for key, entries in game.standing.items()}
    return not spent


def turn_has_passed(ctx: Context) -> bool:
    """Since the effect that `ctx` belongs to was made."""
    return any(effect.ctx is ctx and effect.turn < ctx.game.turn for effect in ctx.game.lasting)
