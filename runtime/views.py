"""What one player may know of a game (CR 400.2), as plain data that leads back to nothing else.

Players are given by seat, and objects by id. Where either can stand, as with a target, a player's id is used.
"""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import NamedTuple

from cardc.runtime.casting.activation import SpecialAction
from cardc.runtime.model.abilities import Ability, Instructions, Modes, SpellAbility
from cardc.runtime.model.cards import Face
from cardc.runtime.model.components import components
from cardc.runtime.model.context import Announced, Context
from cardc.runtime.model.durations import Lasting, Until
from cardc.runtime.model.forms import is_face_down
from cardc.runtime.model.knowledge import HIDDEN_ZONES, has_face_down_card, is_hidden, knows
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.prompts import Action, Prompt, Purpose
from cardc.runtime.model.state import GameState
from cardc.terms.words import BATTLEFIELD, LIBRARY, OUTSIDE, STACK, Step, Zone


class SeenFace(NamedTuple):
    """A face as it is printed."""

    name: str
    cost: str
    types: tuple[str, ...]
    subtypes: tuple[str, ...]
    power: int
    toughness: int
    text: tuple[str, ...]


class Seen(NamedTuple):
    """A card, token, spell or ability, with the characteristics that it has now."""

    id: int
    name: str
    card: str | None
    """The card's full name, or None if it is face down and this player does not know it."""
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
    zone: Zone
    cost: str
    mana_value: int
    keywords: tuple[str, ...]
    token: bool
    face_down: bool
    faces: tuple[SeenFace, ...]
    """What is printed on a card that is face down, merged or has several faces, if this player knows."""
    summoning_sick: bool
    blocked: bool
    designations: tuple[str, ...]
    chosen: dict[str, str | int | tuple[int, ...]]
    linked: tuple[int, ...]
    """The cards that it has exiled or is encoded with, and what it haunts."""
    source: int | None
    """An ability's."""
    modes: tuple[str, ...]
    x: int
    shares: dict[int, int]
    """How it divides something among its targets."""
    paid: tuple[str, ...]
    """The alternative and optional costs that it was cast with."""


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
    """Of another player's, the known cards come first."""
    graveyard: Cards
    exile: Cards
    command: Cards
    seat: int
    sideboard: Cards
    designations: tuple[str, ...]
    lands_played: int
    activations: int
    skips: tuple[str, ...]
    speed: int
    times_tempted: int
    ring_bearer: int | None
    room: tuple[str, str] | None
    """The dungeon that they are in, and where."""
    dungeons_completed: int
    commander_tax: dict[str, int]
    """By the name of each of their commanders."""
    commander_damage: dict[tuple[int, str], int]
    """What they have been dealt, by each commander's owner and name."""


class SeenEffect(NamedTuple):
    """An effect that outlasts what made it, or an ability that has triggered and is not yet on the stack."""

    source: str
    controller: int
    text: str
    until: str
    objects: tuple[int, ...]
    """Those that it changes or keeps track of."""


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
    """Each legal action and what it says. All that is told of the prompt is empty unless this player is deciding."""
    purpose: Purpose | None
    about: int | None
    elsewhere: tuple[Seen, ...]
    """What the prompt names that is in no zone: it has left one, or is about to enter."""
    effects: tuple[SeenEffect, ...]
    triggered: tuple[SeenEffect, ...]
    passes: int
    """How many players have passed in a row."""
    steps_left: tuple[Step, ...]
    extra_turns: tuple[int, ...]
    """Who takes them, the next first."""
    time_of_day: str | None
    over: bool
    winner: int | None


def view(game: GameState, viewer: Player, prompt: Prompt | None) -> View:
    own = prompt if prompt is not None and prompt.player is viewer else None
    named = (
        [one for one in (own.about, *map(own.answers.get, own.actions)) if isinstance(one, GameObject)] if own else []
    )
    zoneless = [obj for obj in dict.fromkeys(named) if not obj.live or obj not in game.zone_of(obj)]
    return View(
        seat=viewer.seat,
        turn=game.turn,
        step=game.step,
        active=game.active.seat,
        players=tuple(see_player(game, viewer, player) for player in game.players),
        battlefield=_see_all(game, viewer, game.battlefield),
        phased_out=_see_all(game, viewer, game.phased_out),
        stack=_see_all(game, viewer, game.stack),
        deciding=prompt.player.seat if prompt else None,
        question=own.question if own else "",
        answers={action: describe(game, own, action) for action in own.actions} if own else {},
        purpose=own.purpose if own else None,
        about=own.about.id if own and own.about else None,
        elsewhere=tuple(filter(None, _see_all(game, viewer, zoneless))),
        effects=tuple(_see_effect(game, viewer, one) for one in game.lasting if _is_told(game, viewer, one)),
        triggered=tuple(
            SeenEffect(ctx.source.name, ctx.you.seat, ability.text, "", ())
            for ability, ctx in game.waiting
            if _is_in_sight(game, viewer, ctx.source) and not any(obj.context is ctx for obj in game.stack)
        ),
        passes=game.passes,
        steps_left=tuple(game.steps_left),
        extra_turns=tuple(player.seat for player in reversed(game.extra_turns)),
        time_of_day=game.time_of_day,
        over=game.over,
        winner=game.winner.seat if game.winner else None,
    )


def describe(game: GameState, prompt: Prompt, action: Action) -> str:
    """What an answer says to the player who is asked."""
    meaning = prompt.answers[action]
    if isinstance(meaning, GameObject):
        if is_hidden(game, meaning, prompt.player):
            return f"a hidden card #{meaning.id}"
        if is_face_down(meaning) or meaning.is_exiled_face_down:
            return f"face-down {meaning.card.name if knows(game, meaning, prompt.player) else 'card'} #{meaning.id}"
    return prompt.describe(action)


def hand_as_seen(game: GameState, viewer: Player, owner: Player) -> list[GameObject]:
    """Its real order is that in which the cards came, which only its owner knows (CR 402.3)."""
    if viewer is owner:
        return owner.hand
    hidden = [card for card in owner.hand if is_hidden(game, card, viewer)]
    return [*sorted((card for card in owner.hand if card not in hidden), key=attrgetter("id")), *hidden]


def library_as_seen(viewer: Player, owner: Player) -> list[GameObject]:
    """A search shows which cards are in it, and not their order."""
    if owner.is_being_searched and all(viewer.seat in card.seen_by for card in owner.library):
        return sorted(owner.library, key=attrgetter("id"))
    return owner.library


def see_player(game: GameState, viewer: Player, player: Player) -> PlayerView:
    titles = [title.name.lower() for title, holder in game.titles.items() if holder is player]
    venture, bearer = player.venture, player.ring_bearer
    return PlayerView(
        id=player.id,
        name=player.name,
        life=player.life,
        lost=player.lost,
        counters=dict(player.counters),
        pool=tuple(unit.kind for unit in player.pool),
        library=_see_all(game, viewer, library_as_seen(viewer, player)),
        hand=_see_all(game, viewer, hand_as_seen(game, viewer, player)),
        graveyard=_see_all(game, viewer, player.graveyard),
        exile=_see_all(game, viewer, player.exile),
        command=_see_all(game, viewer, player.command),
        seat=player.seat,
        sideboard=_see_all(game, viewer, [card for card in player.sideboard if card.live]),
        designations=tuple(sorted((*titles, *player.designations))),
        lands_played=player.lands_played,
        activations=player.activations,
        skips=player.skips,
        speed=player.speed,
        times_tempted=player.times_tempted,
        ring_bearer=bearer.id if bearer and not game.has_left(bearer) else None,
        room=(venture.dungeon.name, venture.dungeon.rooms[venture.room].name) if venture else None,
        dungeons_completed=player.dungeons_completed,
        commander_tax={card.name: 2 * player.commander_casts.get(card, 0) for card in player.commanders},  # CR 903.8
        commander_damage={(seat, card.name): dealt for (seat, card), dealt in player.commander_damage.items()},
    )


def _see_all(game: GameState, viewer: Player, objects: Iterable[GameObject]) -> Cards:
    return tuple([None if is_hidden(game, obj, viewer) else _see(game, viewer, obj) for obj in objects])


def _ids(game: GameState, viewer: Player, entities: Iterable[Entity]) -> tuple[int, ...]:
    """Of those that are still where the viewer can see them. Any other id could tell what became of a card."""
    return tuple(
        one.id for one in entities if isinstance(one, Player) or (one.live and not is_hidden(game, one, viewer))
    )


def _see(game: GameState, viewer: Player, obj: GameObject) -> Seen:
    ctx, is_on_stack = obj.context, obj.zone == STACK
    announced = ctx.announced if ctx else ()
    source = ctx.source if obj.ability and ctx else obj
    abilities: Sequence[Ability] = (obj.ability,) if obj.ability else obj.abilities.all
    is_face_up = not (has_face_down_card(source) or source.is_exiled_face_down)
    # A copy of something face down has no card beneath it.
    is_secret = not knows(game, source, viewer) if not is_face_up else source.token and not source.name
    if is_secret:  # CR 708.5
        abilities = [ability for ability in abilities if not (isinstance(ability, SpecialAction) and ability.turns_up)]
    is_plain = is_face_up and len(obj.card.faces) == 1 and not obj.components
    cards = () if is_plain or is_secret or obj.ability else [part.card for part in components(obj)]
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
        text=_text(abilities),
        tapped=obj.tapped,
        damage=obj.damage,
        counters=dict(obj.counters),
        attached_to=obj.attached_to.id if obj.attached_to else None,
        attacking=obj.attacking.id if obj.attacking else None,
        blocking=tuple([attacker.id for attacker in obj.blocking]),
        targets=tuple([target.id for part in announced for group in part.targets for target in group]),
        zone=obj.zone,
        cost=str(obj.copiable.cost or ""),
        mana_value=obj.mana_value,
        keywords=tuple(sorted(obj.keywords)),
        token=obj.token and obj.ability is None,
        face_down=is_face_down(obj) or obj.is_exiled_face_down,
        faces=tuple([_see_face(face) for card in cards for face in card.faces]),
        summoning_sick=obj.zone == BATTLEFIELD and obj.summoning_sick,
        blocked=obj.blocked,
        designations=_designations(game, obj, is_secret),
        chosen=_chosen(game, viewer, obj),
        linked=_ids(game, viewer, _linked(obj)),
        source=next(iter(_ids(game, viewer, [source])), None) if obj.ability else None,
        modes=_modes(obj, announced) if announced else (),
        x=ctx.x if ctx and is_on_stack else obj.cast.x,
        shares={one.id: share for part in announced for one, share in part.shares.items()},
        paid=() if is_secret else obj.cast.paid,
    )


def _text(abilities: Iterable[Ability]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([ability.text or ability.keyword for ability in abilities]))


def _see_face(face: Face) -> SeenFace:
    types, subtypes = (*sorted(face.supertypes), *sorted(face.types)), tuple(sorted(face.subtypes))
    return SeenFace(face.name, str(face.cost or ""), types, subtypes, face.power, face.toughness, _text(face.abilities))


def _linked(obj: GameObject) -> list[GameObject]:
    return [*(card for cards in obj.exiled.values() for card in cards), *obj.encoded, *obj.haunting]


def _designations(game: GameState, obj: GameObject, is_secret: bool) -> tuple[str, ...]:
    others = (
        not is_secret and obj.is_commander and "commander",
        obj.saddled_on_turn == game.turn and "saddled",
        obj.on_adventure_for and "on an adventure",
        obj.exerted_by and "exerted",
        obj.skips_untap and "stays tapped",
    )
    return tuple(sorted([*obj.designations, *(one for one in others if isinstance(one, str))]))


def _chosen(game: GameState, viewer: Player, obj: GameObject) -> dict[str, str | int | tuple[int, ...]]:
    opponent = obj.context.chosen_opponent if obj.context else None
    chosen = {
        "color": obj.chosen_color,
        "type": obj.chosen_type,
        "name": obj.chosen_name,
        "number": obj.chosen_number,
        "word": obj.anchor_word,
        "things": None if obj.chosen_things is None else _ids(game, viewer, obj.chosen_things),
        "protector": obj.protector.seat if obj.protector else None,
        "opponent": opponent.seat if opponent else None,
    }
    return {kind: value for kind, value in chosen.items() if value is not None}


def _modes(obj: GameObject, announced: Sequence[Announced]) -> tuple[str, ...]:
    spell_effects = [one.effect for one in obj.abilities.other if isinstance(one, SpellAbility)]
    effects: Sequence[Instructions | Modes] = [obj.ability.effect] if obj.ability else spell_effects
    modes = [mode for effect in effects if isinstance(effect, Modes) for mode in effect.modes]
    return tuple(part.instructions.text for part in announced if part.instructions in modes)


def _is_in_sight(game: GameState, viewer: Player, source: GameObject) -> bool:
    """An ability of a card that has stayed hidden, as foretell's is, would tell which card that is."""
    return source.zone not in HIDDEN_ZONES or knows(game, source.successor or source, viewer)


def _is_told(game: GameState, viewer: Player, effect: Lasting) -> bool:
    """The rules of Commander and the like are effects too, and are left out."""
    is_rule = effect.turn == 0 or effect.ctx.source.zone == OUTSIDE
    return not is_rule and _is_in_sight(game, viewer, effect.ctx.source)


def _see_effect(game: GameState, viewer: Player, effect: Lasting) -> SeenEffect:
    ctx, until = effect.ctx, effect.until
    when = "as long as its condition holds"
    if isinstance(until, Until):
        when = until.moment + " in its controller's next turn" * until.in_your_turn
    return SeenEffect(ctx.source.name, ctx.you.seat, effect.ability.text, when, _ids(game, viewer, _tracked(ctx)))


def _tracked(ctx: Context) -> Iterable[Entity]:
    kept = [one for value in ctx.variables.values() if isinstance(value, tuple) for one in value]
    return dict.fromkeys(one for one in (*ctx.modified, *kept) if isinstance(one, GameObject) and one.zone != LIBRARY)
