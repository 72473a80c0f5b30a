"""What must hold at every prompt of every game, and random play that checks it."""

from collections import Counter
from unittest.mock import patch

from cardc.runtime.casting import payment
from cardc.runtime.casting.activation import Use
from cardc.runtime.casting.screening import Screen
from cardc.runtime.casting.ways_to_play import playable_cards, ways_to_play
from cardc.runtime.effects.layers import rebuild
from cardc.runtime.engine import priority
from cardc.runtime.errors import IllegalAction
from cardc.runtime.game import Game
from cardc.runtime.log.checker import check_text
from cardc.runtime.model.abilities import Static
from cardc.runtime.model.mana import PlainMana
from cardc.runtime.model.prompts import Activate, Cast, Number, Pick, PlayLand
from cardc.runtime.policies import uniform
from cardc.runtime.recorder import Recorder
from cardc.terms.facets import Facet

NEVER_LEGAL = (Cast(10**9), Activate(-9, 0), Pick(10**9), Number(-1), "pass", None, [])


def zones(state):
    owned = [(name, zone) for player in state.players for name, zone in player.zones.items()]
    return [("battlefield", state.battlefield), ("stack", state.stack), *owned]


def census(state):
    """Every card by its owner, having checked that each object is where it says it is. Emblems have no types."""
    objects = [obj for _, zone in zones(state) for obj in zone]
    assert len({obj.id for obj in objects}) == len(objects), "an object is in two places"
    astray = [obj for name, zone in zones(state) for obj in zone if obj.zone != name or not obj.live]
    assert not astray, f"{astray} are not where they say they are"
    objects += state.phased_out
    objects += [card for player in state.players for card in player.sideboard if card.live]
    objects += [part for obj in objects for part in obj.merged]
    return Counter((obj.owner.seat, obj.card.name) for obj in objects if not obj.token and obj.card.faces[0].types)


def assert_cards_are_kept(state, at_start):
    now = census(state)
    staying = Counter({key: count for key, count in at_start.items() if not state.players[key[0]].lost})
    now = Counter({key: count for key, count in now.items() if not state.players[key[0]].lost})
    assert now == staying, f"cards lost: {dict(staying - now)}, cards gained: {dict(now - staying)}"


def picture(game):
    """All that can be seen of a game, the hidden zones and the prompt included."""
    state, prompt = game.state, game.waiting_for
    objects = [
        (o.id, o.name, o.controller.seat, o.tapped, o.damage, o.power, o.toughness, [*o.counters.items()], o.keywords)
        for _, zone in zones(state)
        for o in zone
    ]
    players = [(p.life, p.lost, [*p.counters.items()], [unit.kind for unit in p.pool]) for p in state.players]
    asked = prompt and (prompt.player.seat, prompt.question, [(a, prompt.describe(a)) for a in prompt.answers])
    return state.turn, state.step, state.last_id, objects, players, asked


def assert_refuses(game, action):
    before = picture(game)
    try:
        game.apply(action)
    except IllegalAction:
        assert picture(game) == before, "a refused action changed the game"
    else:
        raise AssertionError(f"{action!r} was accepted")


def play_checked(
    game, random, decisions, policy=uniform, cards=None, now_and_then=0.005, twins_last=100, recorder=None
):
    """Plays on at random, and returns the number of decisions taken.

    Copies are taken now and then, and with `cards` a save is reloaded once. Each follows for `twins_last` decisions.
    """
    at_start, recorder = census(game.state), recorder or Recorder(game.state)
    twins, until, save_at, taken = {}, 0, random.randrange(400) if cards else None, 0
    while game.waiting_for and taken < decisions:
        if taken == save_at:
            twins["a reloaded save"] = Game.load(game.save(), cards)
            until = taken + twins_last
        if twins and taken == until:
            _assert_alike(game, twins)
            twins.clear()
        if random.random() < now_and_then:
            assert_refuses(game, random.choice(NEVER_LEGAL))
            _assert_alike(game, twins)
            if game.waiting_for.purpose == "priority":
                assert_cards_are_kept(game.state, at_start)
                assert_no_short_cut_shows(game)
            twins["a copy"], until = game.copy(), taken + twins_last
            other = game.copy()  # playing this one on another way must not disturb the rest
            other.apply(random.choice(other.legal_actions()))
        action = policy(game.waiting_for, random)
        for each in (game, *twins.values()):
            each.apply(action)
        taken += 1
    _assert_alike(game, twins)
    if game.waiting_for is None or game.waiting_for.purpose == "priority":
        assert_cards_are_kept(game.state, at_start)
    problem = check_text(recorder.finish("enough was played"))
    assert problem is None, f"the log does not check: {problem}"
    return taken


class _Unscreened(Screen):
    def plays(self):
        game, player = self.game, self.player
        return [
            (((PlayLand if way.is_land else Cast)(card.id, number), way, None if way.is_land else ()), False)
            for card in playable_cards(game, player)
            for number, way in enumerate(ways_to_play(game, player, card))
        ]

    def activations(self):
        game, player = self.game, self.player
        return [
            (Activate(source.id, source.abilities.all.index(ability)), Use(source, ability), None, None, None)
            for source in (*game.battlefield, *player.hand, *player.graveyard)
            for ability in source.abilities.activated + source.abilities.mana * game.settings.offer_mana_abilities
            if ability.zone == source.zone
        ]


def characteristics(state):
    return {
        o.id: (o.controller.seat, o.name, o.colors, o.supertypes, o.types, o.subtypes, o.abilities.all)
        + (o.power, o.toughness, o.base_power, o.base_toughness)
        for _, zone in zones(state)
        for o in zone
    }


def index(state):
    """Without copies of spells, whose abilities that wait for them to be cast are left out of it."""
    entries = [(key, ability, ctx) for key, found in state.standing.items() for ability, ctx in found]
    return Counter(
        (key, ability, ctx.source.id, ctx.you.seat) for key, ability, ctx in entries if not ctx.source.copy_of
    )


def assert_no_short_cut_shows(game):
    """At priority, working everything out afresh and in full must come to the same."""
    state = game.copy().state
    state.unchecked = True
    reads_everything = patch.object(Static, "facets", property(lambda static: Facet.EVERYTHING))
    asks_the_solver = patch.object(payment, "plain_mana", lambda *_: PlainMana((), (), 10**9, -1))
    with reads_everything, asks_the_solver, patch.object(priority, "Screen", _Unscreened):
        rebuild(state)
        assert characteristics(state) == characteristics(game.state), "a whole pass through the layers differs"
        assert index(state) == index(game.state), "the index of standing abilities was out of date"
        state.note_change(Facet.EVERYTHING)
        afresh = Game(state)
    assert picture(afresh) == picture(game), (
        "working the layers, the state checks and the actions out afresh changed them"
    )


def _assert_alike(game, twins):
    for name, twin in twins.items():
        assert picture(twin) == picture(game), f"{name} played on differently"
