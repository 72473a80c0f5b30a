"""What must hold at every prompt of every game, and random play that checks it."""

from collections import Counter
from random import Random
from unittest.mock import patch

import privacy

from cardc.runtime.casting import payment
from cardc.runtime.casting.activation import Use
from cardc.runtime.casting.screening import Activation, Play, Screen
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
    game,
    random,
    decisions,
    policy=uniform,
    cards=None,
    now_and_then=0.005,
    twins_last=100,
    recorder=None,
    light=False,
    audited=True,
):
    """Plays on at random, and returns the number of decisions taken.

    Copies are taken now and then. At a few prompts of an `audited` game, the first of them early, what a seat sees and samples is checked,
    and with `cards` a save is reloaded. Copies and reloaded saves follow for `twins_last` decisions.

    A `light` game has two such prompts at most, and no log, copies or check of the short cuts.
    """
    at_start, recorder = census(game.state), None if light else recorder or Recorder(game.state)
    secrets = Random(random.getstate()[1][1])  # its own, so that these checks do not change which game is played
    twins, until, taken, audits = {}, 0, 0, _Audits(secrets, now_and_then)
    while game.waiting_for and taken < decisions:
        if twins and taken == until:
            _assert_alike(game, twins)
            twins.clear()
        privacy.assert_nobody_chooses_blind(game)
        if not light and privacy.is_secret_choice(game) and secrets.random() < 20 * now_and_then:
            privacy.assert_choice_is_secret(game, secrets)
        if audited and not (light and audits.count == 2) and audits.is_due(taken, game.waiting_for):
            _assert_alike(game, twins)
            twins |= _audit(game, cards, secrets)
            until = taken + twins_last
        if random.random() < now_and_then and not light:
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
    if audited and not audits.count:  # a very short game
        _audit(game, cards, secrets)
    if game.waiting_for is None or game.waiting_for.purpose == "priority":
        assert_cards_are_kept(game.state, at_start)
    problem = recorder and check_text(recorder.finish("enough was played"))
    assert problem is None, f"the log does not check: {problem}"
    return taken


class _Audits:
    """When to make the dear checks. Half wait for a prompt between two priorities, as those are few and the hard ones."""

    def __init__(self, random, now_and_then):
        self.random, self.now_and_then, self.count = random, now_and_then, 0
        self._plan(0, 1.5)

    def _plan(self, taken, spread):
        self.at = taken + self.random.random() * spread / self.now_and_then
        self.at_priority_from = self.at + self.random.choice((0, 0.25 / self.now_and_then))

    def is_due(self, taken, prompt):
        if taken < (self.at_priority_from if prompt.purpose == "priority" else self.at):
            return False
        self.count += 1
        self._plan(taken + 1, 6)
        return True


def _audit(game, cards, random):
    """Returns the games that must now play on as this one does."""
    seats = range(len(game.state.players))
    seat = random.choice([game.waiting_for.player.seat, *seats] if game.waiting_for else seats)
    privacy.assert_view_tells_nothing(game, seat, random)
    sample = assert_sample_is_fair(game, seat, random)
    if not cards:
        return {}
    if random.random() < 0.1:
        reloaded(sample, cards)
    return {"a reloaded save": reloaded(game, cards)}


def reloaded(game, cards):
    """A save opens at the same position, with all that each player knew."""
    loaded = Game.load(game.save(), cards)
    _assert_same_picture(loaded, game, "a save opened at another position")
    assert privacy.knowledge(loaded) == privacy.knowledge(game), "a save changed what the players know"
    return loaded


def assert_sample_is_fair(game, seat, random):
    """It is a whole game with the same cards, and at priority it is the same whatever the seat does not know."""
    one = game.sample(seat, Random(seed := random.random()))
    assert one.view(seat) == game.view(seat), "a sample can be told from the game"
    assert census(one.state) == census(game.state), "a sample has other cards than the game"
    if game.waiting_for and game.waiting_for.purpose == "priority":
        again = game.sample(seat, random).sample(seat, Random(seed))
        assert privacy.deal_of(again) == privacy.deal_of(one), "a sample depends on what the seat cannot know"
    twin = one.copy()
    for _ in range(10):
        if one.waiting_for:
            one.apply(action := uniform(one.decision(), random))
            twin.apply(action)
    _assert_alike(one, {"a sample's copy": twin})
    return one


class _Unscreened(Screen):
    def plays(self, sorcery_timing):
        game, player = self.game, self.player
        return [
            (Play((PlayLand if way.is_land else Cast)(card.id, number), way, None if way.is_land else (), True), False)
            for card in playable_cards(game, player)
            for number, way in enumerate(ways_to_play(game, player, card))
        ]

    def activations(self, sorcery_timing):
        game, player = self.game, self.player
        return [
            Activation(Activate(source.id, source.abilities.all.index(ability)), source, Use(source, ability), *[0] * 4)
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
    reads_everything = patch.object(
        Static, "facets", property(lambda static: Facet.EVERYTHING | Facet.SPELLS | Facet.CARDS)
    )
    asks_the_solver = patch.object(payment, "plain_mana", lambda *_: PlainMana((), (), 10**9, -1))
    with reads_everything, asks_the_solver, patch.object(priority, "Screen", _Unscreened):
        rebuild(state)
        assert characteristics(state) == characteristics(game.state), "a whole pass through the layers differs"
        assert index(state) == index(game.state), "the index of standing abilities was out of date"
        state.note_change(Facet.EVERYTHING)
        afresh = Game(state)
    _assert_same_picture(afresh, game, "working the layers, the state checks and the actions out afresh changed them")


def _assert_same_picture(one, other, fault):
    first, second = picture(one), picture(other)
    assert first == second, f"{fault}: {privacy.difference(first, second)}"


def _assert_alike(game, twins):
    for name, twin in twins.items():
        _assert_same_picture(twin, game, f"{name} played on differently")
        assert privacy.knowledge(twin) == privacy.knowledge(game), f"the players of {name} know something else"
