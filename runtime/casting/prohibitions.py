"""What stops a player casting a spell (CR 601.3). Each is a `PlayerRule` whose `against` filters the spells."""

from cardc.runtime.model.abilities import evaluate
from cardc.runtime.model.events import SpellCast
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import SPLIT_SECOND

CANT_CAST = "can't cast"
CANT_PLAY_LANDS = "can't play lands"
MOST_SPELLS_A_TURN = "can't cast more than this many spells each turn"
MOST_MORE_SPELLS = "can cast only this many more spells"
CASTS_ONLY_AS_SORCERY = "can cast spells only any time they could cast a sorcery"
CASTS_ONLY_ON_OWN_TURN = "can cast spells only during their own turns"
_LIMITS = frozenset({MOST_SPELLS_A_TURN, MOST_MORE_SPELLS, CASTS_ONLY_AS_SORCERY, CASTS_ONLY_ON_OWN_TURN})
BANS = _LIMITS | {CANT_CAST}


def is_frozen(game: GameState) -> bool:
    """CR 702.61a"""
    if game.spells and game.frozen is None:
        game.frozen = any(SPLIT_SECOND in spell.keywords for spell in game.spells)
    return bool(game.spells and game.frozen)


def may_begin_casting(game: GameState, player: Player, spell: GameObject) -> bool:
    """Asked before the spell is put on the stack."""
    if is_frozen(game):
        return False
    return game.standing.keys().isdisjoint(_LIMITS) or not (
        (game.ruled(CASTS_ONLY_AS_SORCERY, player, spell) and not game.has_sorcery_timing(player))
        or (game.ruled(CASTS_ONLY_ON_OWN_TURN, player, spell) and game.active is not player)
        or _is_over_limit(game, player, spell, MOST_SPELLS_A_TURN)
        or _is_over_limit(game, player, spell, MOST_MORE_SPELLS)
    )


def _is_over_limit(game: GameState, player: Player, spell: GameObject, kind: str) -> bool:
    """A limit for each turn counts the spells cast before it began to apply, too."""
    for rule, ctx in game.rules_for(kind, player, spell) if kind in game.standing else ():
        since = ctx.since if kind == MOST_MORE_SPELLS else 0
        cast = [event.subject for event in game.this_turn(SpellCast) if event.player is player]
        counted = [one for one in cast if one.id > since and (rule.against is None or rule.against(ctx, one))]
        if len(counted) >= evaluate(rule.amount, ctx):
            return True
    return False
