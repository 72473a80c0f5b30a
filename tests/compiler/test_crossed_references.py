"""A pronoun is never bound to something that its verb cannot act on, and is read where it has one sensible meaning."""

from random import Random

import pytest
from compiler.crossed_references import OX, PROBE, card, cases
from table import Table, compile_cards

from cardc.apps.loading import load_card
from cardc.compiler.compile import Compiler
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.rulefile import read_rule_file

PLAYED = 400
OTHERS = f"""
card {OX} {{3}}
  Creature — Ox
  2/4
card Cull {{0}}
  Instant
  Destroy target creature.
"""
_NOTHING = "you gain 0 life"


def compiled(opening, text):
    return read_rule_file(card(opening, text), "probe.rules").cards[0]


@pytest.fixture(scope="module")
def results():
    every = list(cases())
    return list(zip(every, Compiler(Sources()).compile_each([compiled(c.opening, c.text) for c in every]), strict=True))


def test_what_has_no_meaning_is_refused(results):
    meaningless = [(case, result) for case, result in results if not case.sensible | case.doubtful]
    assert len(meaningless) > 1000
    assert [case.text for case, result in meaningless if result.ok] == []


def test_nine_in_ten_with_one_sensible_meaning_compile(results):
    clear = [result.ok for case, result in results if len(case.sensible) == 1]
    assert len(clear) > 1000
    assert sum(clear) >= 0.9 * len(clear)


def settle(table):
    while table.prompt.purpose != "priority" or table.state.stack:
        offered = table.offered()
        wanted = ["pass"] if table.prompt.purpose == "priority" else ["yes", OX]
        table.do(next((word for word in wanted if any(word in one for one in offered)), offered[0]))


def play(opening, probe, cards):
    """What becomes of each thing. Gaining life counts as done to the thing with that mana value."""
    zones = {"battlefield": ["Plains"] * 4, "hand": ["Cull"], "graveyard": [], "library": ["Plains"] * 5}
    zones[opening.ox_starts].insert(0, OX)
    zones["hand" if opening.play in ("cast", "host") else "battlefield"].append(PROBE)
    table = Table(cards | {PROBE: probe}, zones, {})
    if opening.play in ("cast", "host"):
        table.do(f"cast {PROBE}")
        settle(table)
    if opening.play == "attack":
        while table.prompt.purpose == "priority":
            table.do("pass")
        table.do(PROBE)
        while table.prompt.purpose == "attacker":
            table.do("done")
    elif opening.play in ("kill", "host", "die"):
        table.do("cast Cull")
        if table.prompt.purpose == "target":
            table.do(PROBE if opening.play == "die" else OX)
    elif opening.play != "cast":
        table.do(f"cast {OX}" if opening.play == "cast ox" else "{0}:")
    settle(table)
    state, player = table.state, table.player("A")
    everything = [*state.battlefield, *(one for zone in player.zones.values() for one in zone)]
    return {
        name: [
            player.life - 20 == value,
            [one.name for one in player.library].index(name) if name in table.names("library", "A") else None,
            *((o.zone, o.power, o.tapped, dict(o.counters), sorted(o.keywords)) for o in everything if o.name == name),
        ]
        for name, value in ((PROBE, 1), (OX, 3))
    }


def test_the_verb_is_done_to_what_the_pronoun_can_mean(results):
    cards, wrong = compile_cards(OTHERS), []
    for case, result in Random(1).sample([pair for pair in results if pair[1].ok], PLAYED):
        idle = load_card(Compiler(Sources()).compile(compiled(case.opening, case._replace(ending=_NOTHING).text)))
        before, after = (play(case.opening, probe, cards) for probe in (idle, load_card(result)))
        touched = {name for name in before if before[name] != after[name]}
        if not touched & (case.sensible or case.doubtful):
            wrong.append((case.text, touched))
    assert wrong == []
