"""Finding the legal actions that a script's entry describes."""

import re
from collections.abc import Mapping
from typing import Any

from cardc.runtime.casting.activation import Use
from cardc.runtime.casting.costs import TAP
from cardc.runtime.casting.granting import proposed_spell
from cardc.runtime.casting.plain_mana import is_plannable
from cardc.runtime.casting.ways_to_play import AdditionalCost, Way
from cardc.runtime.model.abilities import Ability, Activatable, ManaAbility
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import Action
from cardc.runtime.model.state import GameState
from cardc.runtime.scenarios.naming import fold, is_named
from cardc.terms.scenario import Play


def actions_for(play: Play, legal: Mapping[Action, Any], game: GameState, player: Player) -> list[Action]:
    """The likeliest first: a printed cost before another, and the card itself before what has its ability."""
    ranked = []
    for action, meaning in legal.items():
        if isinstance(meaning, Way) and _is_way(play, meaning, game, player):
            other_face = fold(play.card) != fold(meaning.face.name)
            ranked.append((meaning.cost_name not in ("printed", "free") or other_face, action))
        elif isinstance(meaning, Use) and play.verb == "use" and _is_use(play, meaning):
            ranked.append((not is_named(meaning.source, play.card), action))
    if play.verb == "use" and not all(other for other, _ in ranked):
        ranked = [pair for pair in ranked if not pair[0]]
    return [action for _, action in sorted(ranked, key=lambda pair: pair[0])]


def mana_action(mana: str, legal: Mapping[Action, Any]) -> Action | None:
    for action, use in legal.items():
        taps = isinstance(use, Use) and isinstance(use.ability, ManaAbility) and use.ability.costs == (TAP,)
        if taps and mana in use.ability.text.partition("Add ")[2]:
            return action
    return None


def unplanned_mana_actions(legal: Mapping[Action, Any]) -> list[Action]:
    """The mana abilities that automatic payment leaves to the player."""
    mana = {action: use.ability for action, use in legal.items() if isinstance(use, Use)}
    return [action for action, one in mana.items() if isinstance(one, ManaAbility) and not is_plannable(one)]


def _is_way(play: Play, way: Way, game: GameState, player: Player) -> bool:
    if fold(play.card) not in (fold(way.face.name), fold(way.card.card.name)):
        return False
    if way.is_land != (play.verb == "play_land"):
        return False
    if play.verb == "use":
        given_by = (way.alternative, *way.terms)
        return play.line is not None and any(ability and _is_on(play.line, ability) for ability in given_by)
    if play.keyword is None:
        return True
    spell = proposed_spell(game, player, way.card, way.face)  # which may have been given the keyword
    additional = [fold(a.keyword) for a in spell.abilities.other if isinstance(a, AdditionalCost)]
    return fold(play.keyword) in (way.cost_name, *(terms.keyword for terms in way.terms), *additional)


def _is_use(play: Play, use: Use) -> bool:
    named = is_named(use.source, play.card)
    if play.line is not None:
        return _is_on(play.line, use.ability) and (named or _plain(use.ability.text) in _plain(play.line))
    if not named or play.number is None:
        return named
    abilities = [ability for ability in use.source.abilities.all if isinstance(ability, Activatable)]
    return 0 < play.number <= len(abilities) and abilities[play.number - 1] is use.ability


def _is_on(line: str, ability: Ability) -> bool:
    """Whether this printed line gives the ability: outright, in quotes, or as one of a list of keywords."""
    line, text = _plain(line), _plain(ability.text)
    if "•" not in line:  # a modal ability's first line leaves out its modes
        text = text.partition(" •")[0].rstrip(".")
    if isinstance(ability, ManaAbility) and line.startswith("{t}: add {") and text.startswith("{t}: add {"):
        return text.removeprefix("{t}: add ") in line  # a land's types each give an ability (CR 305.6)
    return bool(text) and (line == text or f'"{text}' in line or text in line.split(", ") or line in text.split(", "))


def _plain(line: str) -> str:
    return re.sub(r" \([^)]*\)", "", fold(line)).strip("().")
