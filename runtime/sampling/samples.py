"""A whole game that one player cannot tell from the real one.

At priority the unknown cards are swapped in a copy of the position. A game at any other prompt is a position and the
answers since, so the cards are swapped in that position, and the answers are given again. A deal is kept only if the
player's view comes out as it really is: what has happened in the open can rule some out.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from random import Random
from typing import Generic, NamedTuple, Protocol, TypeVar

from msgspec.structs import astuple

from cardc.runtime.errors import SampleError
from cardc.runtime.model.knowledge import HIDDEN_ZONES, is_hidden, knows
from cardc.runtime.model.objects import GameObject, Player
from cardc.runtime.model.prompts import Action, Activate, Cast, Concede, Pick, PlayLand, Prompt
from cardc.runtime.model.state import GameState
from cardc.runtime.persistence.copying import copy_state
from cardc.runtime.sampling.dealing import Dealer, zones_as_seen
from cardc.runtime.sampling.swapping import give_new_ids, swap
from cardc.runtime.views import hand_as_seen, view
from cardc.terms.words import BATTLEFIELD, STACK

_MOST_TRIES = 1_000
_TRIES_WITH_OTHER_PICKS = 4
"""Another player's secret picks are made afresh at first. If that keeps leading elsewhere, the real ones are used."""


class Playable(Protocol):
    state: GameState
    waiting_for: Prompt | None

    def apply(self, action: Action) -> None: ...


G = TypeVar("G", bound=Playable)


def sample(
    real: G, start: GameState, actions: Sequence[Action], play: Callable[[GameState], G], seat: int, rng: Random
) -> G:
    """`real` is what `play(start)` comes to after the actions."""
    sampler = _Sampler(real, start, actions, play, seat)
    seen = view(real.state, sampler.viewer, real.waiting_for)
    for tries in range(_MOST_TRIES):
        seed, deals, picks = rng.getrandbits(64), Random(rng.getrandbits(64)), rng.getrandbits(64)
        if start is real.state:
            game = sampler.at_priority(seed, deals)
        else:
            game = sampler.by_replay(seed, deals, Random(picks), tries < _TRIES_WITH_OTHER_PICKS)
        if game is not None and view(game.state, game.state.players[seat], game.waiting_for) == seen:
            return game
    raise SampleError(f"none of {_MOST_TRIES:,} deals leads to what {sampler.viewer} has seen since the last priority")


def _objects(state: GameState, seat: int) -> list[GameObject]:
    return [obj for zone in zones_as_seen(state, state.players[seat]) for obj in zone]


class _Rehearsal(NamedTuple):
    """The objects of the starting position are given by number, and the others are the real game's."""

    answers: list[tuple[int, Action, int | None]]
    """Who answered, with what, and which object they picked."""
    came_from: dict[GameObject, int]
    """Which object ends up in the place of each."""
    unmoved: set[GameObject]
    renumbered: set[GameObject]
    """Those of the unmoved that were shown on the way."""


class _Sampler(Generic[G]):
    def __init__(
        self, real: G, start: GameState, actions: Sequence[Action], play: Callable[[GameState], G], seat: int
    ) -> None:
        self.start, self.actions, self.play, self.seat = start, actions, play, seat
        self.viewer = real.state.players[seat]
        self.dealer = Dealer(real.state, self.viewer)
        self.zones = zones_as_seen(real.state, self.viewer)
        self.objects = [obj for zone in self.zones for obj in zone]
        prompt = real.waiting_for
        on_offer = prompt.answers if prompt and prompt.player is self.viewer else ()
        self.unnumbered = {
            obj for obj in self.dealer.places if obj.zone in HIDDEN_ZONES and Pick(obj.id) not in on_offer
        }
        """The objects whose ids the viewer does not know."""

    def _begin(self, seed: int) -> GameState:
        state = copy_state(self.start)
        state.random = Random(seed)
        viewer = state.players[self.seat]
        for player in state.players:
            if player.clues:  # the others' would tell what they have seen
                player.clues = tuple(clue for clue in player.clues if clue in viewer.clues)
        return state

    def at_priority(self, seed: int, rng: Random) -> G | None:
        if (deal := self.dealer.deal(rng, {})) is None:
            return None
        state = self._begin(seed)
        viewer = state.players[self.seat]
        for player in state.players:
            player.hand[:] = hand_as_seen(state, viewer, player)
            _stir(state, player, viewer, rng)
        twins = dict(zip(self.objects, _objects(state, self.seat), strict=True))
        swap(state, {twins[place]: card for place, card in deal.items()})
        unnumbered = [twins[obj] for obj in self.objects if obj in self.unnumbered]
        give_new_ids(state, unnumbered, [twins[obj] for obj in self.objects if obj not in self.unnumbered])
        return self.play(state)

    def by_replay(self, seed: int, rng: Random, picks: Random, picks_afresh: bool) -> G | None:
        if (rehearsal := self._rehearse(seed, picks, picks_afresh)) is None:
            return None
        answers, came_from, unmoved, renumbered = rehearsal
        state = self._begin(seed)
        viewer, before = state.players[self.seat], _objects(state, self.seat)
        origins = {obj: before[came_from[obj]] for obj in self.objects if obj in came_from}
        if not origins.keys() >= {*self.dealer.places}:
            return None
        # What was in the open, and has been shuffled away since, is the card that it was.
        public = [place for place in self.dealer.places if origins[place].zone not in HIDDEN_ZONES]
        gone = {place: origins[place].card for place in public if origins[place].zone != place.zone in HIDDEN_ZONES}
        if (deal := self.dealer.deal(rng, gone)) is None:
            return None
        cards = {origin: deal.get(obj, obj.card) for obj, origin in origins.items()}
        if Counter((o.owner, o.card) for o in cards) != Counter((o.owner, card) for o, card in cards.items()):
            return None
        known = {origin for origin in cards if knows(state, origin, viewer)}
        if any(cards[origin] is not origin.card and origin.zone in (BATTLEFIELD, STACK) for origin in known):
            return None
        old_ids = {obj: obj.id for obj in before}
        unnumbered = []
        for obj, origin in origins.items():
            if origin.zone in HIDDEN_ZONES:
                if obj in self.unnumbered or not (origin in known or obj in unmoved):
                    unnumbered.append(origin)
                elif obj in unmoved and obj not in renumbered:
                    origin.id = obj.id
        swap(state, {origin: card for origin, card in cards.items() if origin not in known or card is not origin.card})
        give_new_ids(state, unnumbered, {*before}.difference(unnumbered))
        new_ids = {old: obj.id for obj, old in old_ids.items()}
        game = self.play(state)
        for seat, answer, picked in answers:
            prompt = game.waiting_for
            action = _with_new_id(answer, new_ids) if picked is None else Pick(before[picked].id)
            if prompt is None or prompt.player.seat != seat:
                return None
            if not _is_legal(action, prompt):
                # In this deal another player's search may have to find some other card.
                if seat == self.seat or picked is None or not (secret := _hidden_picks(prompt)):
                    return None
                action = picks.choice(secret)
            game.apply(action)
        return game

    def _rehearse(self, seed: int, rng: Random, picks_afresh: bool) -> _Rehearsal | None:
        """Plays the answers with new shuffles, to see where each card ends up."""
        state = self._begin(seed)
        before = [(obj, obj.id) for obj in _objects(state, self.seat)]
        numbers = {obj: number for number, (obj, _) in enumerate(before)}
        game, done = self.play(state), _Rehearsal([], {}, set(), set())
        for action in self.actions:
            if (prompt := game.waiting_for) is None:
                return None
            if isinstance(action, Pick):
                secret = [] if prompt.player.seat == self.seat else _hidden_picks(prompt)
                if action not in prompt.answers or (picks_afresh and action in secret):
                    action = rng.choice(secret or [*prompt.answers])
            if not _is_legal(action, prompt):
                return None
            picked = numbers.get(prompt.answers[action]) if isinstance(action, Pick) else None
            done.answers.append((prompt.player.seat, action, picked))
            game.apply(action)
        zones = zones_as_seen(state, state.players[self.seat])
        if [*map(len, zones)] != [*map(len, self.zones)]:
            return None
        real = dict(zip((obj for zone in zones for obj in zone), self.objects, strict=True))
        spells = {obj.context.being_cast: obj for obj in state.stack if obj.context and obj.ability is None}
        for number, (obj, id) in enumerate(before):
            now = obj
            while (following := now.successor or spells.get(now)) is not None:
                now = following
            if now in real and obj.is_from_a_deck:
                done.came_from[real[now]] = number
                if now is obj:
                    done.unmoved.add(real[now])
                    if obj.id != id:
                        done.renumbered.add(real[now])
        return done


def _is_legal(action: Action, prompt: Prompt) -> bool:
    return action in prompt.answers or isinstance(action, Concede)


def _hidden_picks(prompt: Prompt) -> list[Action]:
    return [a for a, one in prompt.answers.items() if isinstance(one, GameObject) and one.zone in HIDDEN_ZONES]


def _with_new_id(action: Action, new_ids: dict[int, int]) -> Action:
    if not isinstance(action, Pick | Cast | PlayLand | Activate):
        return action
    id, *rest = astuple(action)
    return type(action)(new_ids.get(id, id), *rest)


def _stir(state: GameState, owner: Player, viewer: Player, rng: Random) -> None:
    """The game's history leads to the objects that were shuffled into a library, which would tell where they are."""
    clues = {place: number for number, clue in enumerate(viewer.clues) for place in clue.places}
    alike = defaultdict(list)
    for position, card in enumerate(owner.library):
        if is_hidden(state, card, viewer):
            alike[card.seen_by, clues.get(card)].append(position)
    for positions in alike.values():
        for position, card in zip(positions, rng.sample([owner.library[n] for n in positions], len(positions))):
            owner.library[position] = card
