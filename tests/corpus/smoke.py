"""Puts real cards on a generic board, and plays at random with a taste for whatever has not been tried."""

from random import Random

from invariants import play_checked
from table import compile_cards

from cardc.apps.loading import load_module
from cardc.runtime.game import Game
from cardc.runtime.model.abilities import Activatable
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import CANCEL, PASS, Activate, Cast, Number, PlayLand
from cardc.runtime.model.state import GameState, Settings
from cardc.runtime.recorder import Recorder

PROPS = compile_cards("""
    card Prop Land
      Snow Land — Plains Island Swamp Mountain Forest
      {T}: Add {C}.
    card Prop Beast {W}{U}{B}{R}{G}
      Legendary Creature — Beast
      4/4
      Changeling, flying
    card Prop Golem {1}
      Artifact Creature — Golem
      1/1
    card Prop Charm {1}
      Enchantment
    card Prop Spark {0}
      Instant
      Target player gains 1 life.
    card Prop Rite {0}
      Sorcery
      You gain 1 life.
""")
LAND, *_ = _ALL = [card for name, card in PROPS.items() if name.startswith("Prop")]
PERMANENTS = [LAND] * 12 + _ALL[1:4]
TURNS = 5


def report(modules, seed):
    """Why the game failed, if it did, and for each card whether it was played and each of its abilities activated."""
    cards, failure, tried = [load_module(module) for module in modules], "", set()
    try:
        tried = play(cards, seed)
    except Exception as error:  # noqa: BLE001 (every failure is listed, not just the first)
        failure = f"{error!r} in game {seed}, with {'; '.join(card.name for card in cards)}"
    uses = [[card, *(a for a in card.faces[0].abilities if isinstance(a, Activatable))] for card in cards]
    return failure, [[use in tried for use in own] for own in uses]


def play(cards, seed):
    """Returns the cards that were cast or played, and the abilities that were activated."""
    settings = Settings(offer_mana_abilities=True, stop_after=(TURNS, "end"))
    state = GameState([Player(0, "A", 40), Player(1, "B", 40)], seed, settings)
    for player, own in zip(state.players, (cards[::2], cards[1::2]), strict=True):
        held = {"battlefield": PERMANENTS, "hand": own + _ALL[2:], "graveyard": own + _ALL, "library": (own + _ALL) * 2}
        for zone, contents in held.items():
            for card in contents:
                state.add(state.new_object(card, card.resting_face, player, zone))
    tried = set()

    def attempt(action, meaning):
        if isinstance(action, Activate):
            return meaning.ability if meaning.source.card not in _ALL else None
        return meaning.card.card if isinstance(action, Cast | PlayLand) else action

    def curious(prompt, random):
        actions = [action for action in prompt.answers if action is not CANCEL]
        if prompt.purpose != "priority":
            return random.choice([a for a in actions if not isinstance(a, Number) or a.value < 4] or actions)
        attempts = {action: attempt(action, prompt.answers[action]) for action in actions if action is not PASS}
        attempts = {action: what for action, what in attempts.items() if what is not None}
        fresh = [action for action, what in attempts.items() if what not in tried and what not in _ALL]
        if not fresh and (not attempts or random.random() < 0.8):
            return PASS
        action = random.choice(fresh or list(attempts))
        tried.add(attempts[action])
        return action

    recorder = Recorder(state)
    play_checked(Game(state), Random(seed), 400, curious, now_and_then=0.004, recorder=recorder, audited=seed % 4 == 0)
    return tried
