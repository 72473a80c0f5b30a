"""Effects that outlast the resolution that made them (CR 603.7, 611.2)."""

from collections.abc import Callable

from cardc.runtime.effects.steady import is_pointwise
from cardc.runtime.model.abilities import Standing, Static
from cardc.runtime.model.context import Context
from cardc.runtime.model.durations import Duration, Lasting
from cardc.runtime.model.state import GameState


def put_in_force(ctx: Context, ability: Standing, until: Duration, *, once: bool = False) -> None:
    """Make an ability stand with no object to carry it. With `once`, it ends when it first triggers or applies."""
    if callable(until) and not until(ctx):  # CR 611.2b
        return
    game, own = ctx.game, ctx.fork()
    own.since = timestamp = game.next_id()
    own.works_once, own.is_spent = once, False
    game.lasting.append(Lasting(ability, own, until, timestamp, game.turn))
    game.unchecked = True
    if isinstance(ability, Static) and is_pointwise(ability):
        game.changed += ability.affects(own)
    else:
        game.layers_stale = True
        game.index_stale = game.index_stale or not isinstance(ability, Static)


def expire(game: GameState, ended: Callable[[Lasting], bool]) -> None:
    if game.lasting and len(kept := [effect for effect in game.lasting if not ended(effect)]) < len(game.lasting):
        game.lasting = kept
        game.index_stale = game.layers_stale = game.unchecked = True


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
