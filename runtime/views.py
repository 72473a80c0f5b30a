"""What one player may know of a game (CR 400.2), as plain data that leads back to nothing else."""

from collections.abc import Sequence
from typing import NamedTuple

from cardc.runtime.casting.activation import SpecialAction
from cardc.runtime.model.abilities import Ability
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.knowledge import is_hidden
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import Action, Prompt
from cardc.runtime.model.state import GameState
from cardc.terms.words import Step


class Seen(NamedTuple):
    """An object. Players are given by seat, and other objects by id."""

    id: int
    name: str
    card: str | None
    """The card's full name, or None if it is face down and this player may not look."""
    owner: int
    controller: int
    types: tuple[str, ...]
    subtypes: tuple[str, ...]
    colors: tuple[str, ...]
    power: int
    toughness: int
    text: tuple[str, ...]
    tapped: bool
    damage: int
    counters: dict[str, int]
    attached_to: int | None
    attacking: int | None
    blocking: tuple[int, ...]
    targets: tuple[int, ...]


Cards = tuple[Seen | None, ...]
"""A zone, bottom first, with None for each card that is hidden."""


class PlayerView(NamedTuple):
    id: int
    name: str
    life: int
    lost: bool
    counters: dict[str, int]
    pool: tuple[str, ...]
    library: Cards
    hand: Cards
    graveyard: Cards
    exile: Cards
    command: Cards


class View(NamedTuple):
    seat: int
    turn: int
    step: Step
    active: int
    players: tuple[PlayerView, ...]
    battlefield: Cards
    phased_out: Cards
    stack: Cards
    deciding: int | None
    """Who must answer next, or None once the game is over."""
    question: str
    answers: dict[Action, str]
    """Each legal action and what it says. This and the question are empty unless this player is deciding."""


def view(game: GameState, viewer: Player, prompt: Prompt | None) -> View:
    def seen(zone: list[GameObject]) -> Cards:
        return tuple(_see(game, viewer, obj) for obj in zone)

    players = tuple(
        PlayerView(
            *(p.id, p.name, p.life, p.lost, dict(p.counters), tuple(unit.kind for unit in p.pool)),
            *map(seen, (p.library, p.hand, p.graveyard, p.exile, p.command)),
        )
        for p in game.players
    )
    own = prompt if prompt is not None and prompt.player is viewer else None
    return View(
        seat=viewer.seat,
        turn=game.turn,
        step=game.step,
        active=game.active.seat,
        players=players,
        battlefield=seen(game.battlefield),
        phased_out=seen(game.phased_out),
        stack=seen(game.stack),
        deciding=prompt.player.seat if prompt else None,
        question=own.question if own else "",
        answers={action: _describe(game, own, action) for action in own.answers} if own else {},
    )


def _describe(game: GameState, prompt: Prompt, action: Action) -> str:
    meaning = prompt.answers[action]
    is_unseen = isinstance(meaning, GameObject) and is_hidden(game, meaning, prompt.player)
    return f"a hidden card #{meaning.id}" if is_unseen else prompt.describe(action)


def _see(game: GameState, viewer: Player, obj: GameObject) -> Seen | None:
    if is_hidden(game, obj, viewer):
        return None
    announced = obj.context.announced if obj.context else ()
    abilities: Sequence[Ability] = (obj.ability,) if obj.ability else obj.abilities.all
    source = obj.context.source if obj.ability and obj.context else obj
    if is_secret := is_face_down(source) and source.controller is not viewer:  # CR 708.5
        abilities = [ability for ability in abilities if not (isinstance(ability, SpecialAction) and ability.turns_up)]
    return Seen(
        id=obj.id,
        name=obj.name,
        card=None if is_secret else obj.card.name,
        owner=obj.owner.seat,
        controller=obj.controller.seat,
        types=(*sorted(obj.supertypes), *sorted(obj.types)),
        subtypes=tuple(sorted(obj.subtypes)),
        colors=tuple(sorted(obj.colors)),
        power=obj.power,
        toughness=obj.toughness,
        text=tuple(dict.fromkeys(ability.text or ability.keyword for ability in abilities)),
        tapped=obj.tapped,
        damage=obj.damage,
        counters=dict(obj.counters),
        attached_to=obj.attached_to.id if obj.attached_to else None,
        attacking=obj.attacking.id if obj.attacking else None,
        blocking=tuple(attacker.id for attacker in obj.blocking),
        targets=tuple(target.id for part in announced for group in part.targets for target in group),
    )
