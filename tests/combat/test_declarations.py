"""The attacks and blocks that can be reached through the prompts are exactly the legal ones (CR 508.1, 509.1)."""

from collections import Counter
from itertools import combinations, product
from random import Random

import pytest
from table import Table, compile_cards

CARDS = compile_cards(
    """
    card Plain {1}
      Creature — Ox
      0/9
    card Rash {1}
      Creature — Ox
      0/9
      This creature attacks each combat if able.
    card Shy {1}
      Creature — Ox
      0/9
      This creature can't attack or block alone.
    card Proud {1}
      Creature — Ox
      0/9
      This creature attacks each combat if able.
      This creature can only attack alone.
    card Dutiful {1}
      Creature — Ox
      0/9
      This creature blocks each combat if able.
    card Wide {1}
      Creature — Ox
      0/9
      This creature can block an additional creature each combat.
    card Lure {1}
      Creature — Ox
      0/9
      All creatures able to block this creature do so.
    card Menacing {1}
      Creature — Ox
      0/9
      Menace
      This creature must be blocked if able.
    card Narrow {1}
      Creature — Ox
      0/9
      This creature can't be blocked by more than one creature.
      All creatures able to block this creature do so.
    card Flier {1}
      Creature — Ox
      0/9
      Flying
    card Gate {1}
      Artifact
      No more than two creatures can attack each combat.
      No more than two creatures can block each combat.
    card Toll {1}
      Artifact
      Creatures can't attack you unless their controller pays {1} for each of those creatures.
    card Dork {1}
      Creature — Elf
      0/9
      {T}: Add {G}.
    card Red Scare {R}
      Creature — Ox
      0/9
      Intimidate
    card Red {R}
      Creature — Ox
      0/9
    card Golem {1}
      Artifact Creature — Golem
      0/9
    card Serpent {1}
      Creature — Serpent
      0/9
      This creature can't attack unless defending player controls an Island.
    card Coins {0}
      Sorcery
      Flip three coins. You gain 1 life for each flip you win.
    card Needle {0}
      Sorcery
      Goad target creature.
    card Crown {0}
      Sorcery
      Target player becomes the monarch.
    card Doom {0}
      Sorcery
      Target player loses the game.
    card Coin {0}
      Sorcery
      Flip a coin. If you win the flip, you gain 1 life. If you lose the flip, you lose 1 life.
    """
)


def at_attack(*seats):
    table = Table(CARDS, *({"battlefield": names} for names in seats))
    table.go_to("begin_combat")
    table.do(*["pass"] * len(seats))
    return table


def outcomes(game, read):
    """What `read` gives at the end of every path through the prompts."""
    if game.waiting_for.purpose == "priority":
        return {read(game.state)}
    found = set()
    for action in game.legal_actions():
        branch = game.copy()
        branch.apply(action)
        found |= outcomes(branch, read)
    return found


def attackers(state):
    return frozenset(obj.name for obj in state.attackers)


def blocks(state):
    return frozenset((obj.name, attacker.name) for obj in state.battlefield for attacker in obj.blocking)


def subsets(items, most):
    return [frozenset(some) for size in range(most + 1) for some in combinations(items, size)]


def best(candidates, obeyed):
    most = max(map(obeyed, candidates))
    return {candidate for candidate in candidates if obeyed(candidate) == most}


@pytest.mark.parametrize("gated", [False, True])
@pytest.mark.parametrize("names", [sorted(some) for some in subsets(["Plain", "Rash", "Shy", "Proud"], 4) if some])
def test_attacks(names, gated):
    allowed = [
        attack
        for attack in subsets(names, 2 if gated else 4)
        if attack != {"Shy"} and ("Proud" not in attack or len(attack) == 1)
    ]
    table = at_attack(names, ["Gate"] * gated)
    assert outcomes(table.game, attackers) == best(allowed, lambda attack: len(attack & {"Rash", "Proud"}))


def is_allowed(block, gated):
    counts, blocking = Counter(attacker for _, attacker in block), {blocker for blocker, _ in block}
    return (
        not counts["Flier"]
        and counts["Menacing"] != 1
        and counts["Narrow"] <= 1
        and blocking != {"Shy"}
        and (len(blocking) <= 2 or not gated)
    )


def requirements_obeyed(block):
    lured = sum(attacker in ("Lure", "Narrow") for _, attacker in block)
    return lured + any(b == "Dutiful" for b, _ in block) + any(a == "Menacing" for _, a in block)


@pytest.mark.parametrize("seed", range(40))
def test_blocks(seed):
    random = Random(seed)
    gated = random.random() < 0.3
    attacking = random.sample(["Plain", "Lure", "Menacing", "Narrow", "Flier"], 2 if gated else random.randint(1, 3))
    blocking = random.sample(["Golem", "Shy", "Dutiful", "Wide"], random.randint(1, 3))
    choices = [[{(b, a) for a in some} for some in subsets(attacking, 2 if b == "Wide" else 1)] for b in blocking]
    allowed = [block for each in product(*choices) if is_allowed(block := frozenset().union(*each), gated)]
    table = at_attack(attacking, blocking + ["Gate"] * gated)
    table.do(*attacking, "pass", "pass")
    assert outcomes(table.game, blocks) == best(allowed, requirements_obeyed)


def test_an_attacker_cannot_also_be_tapped_for_the_toll():
    """CR 508.1f, i"""
    table = at_attack(["Plain", "Dork"], ["Toll"])
    assert outcomes(table.game, attackers) == {frozenset(), frozenset({"Plain"})}


def test_intimidate():
    """CR 702.13b"""
    table = at_attack(["Red Scare"], ["Plain", "Red", "Golem"])
    table.do("Red Scare", "pass", "pass")
    assert {blocker for block in outcomes(table.game, blocks) for blocker, _ in block} == {"Red", "Golem"}


def test_a_crowd_of_requirements_is_settled():
    table = at_attack(["Menacing"] * 8, ["Dutiful"] * 15)
    table.do(*["Menacing"] * 8, "pass", "pass")
    while table.prompt.purpose != "priority":
        table.game.apply(table.game.legal_actions()[-1])
    assert sum(obj.blocked for obj in table.state.attackers) == 7
    assert all(obj.blocking for obj in table.state.battlefield if obj.name == "Dutiful")


def test_a_goaded_creature_attacks_another_player():
    """CR 701.15b"""
    table = Table(CARDS, {"hand": ["Needle"]}, {"battlefield": ["Plain"]}, {})
    table.do("Needle")
    table.resolve()
    table.go_to("declare_attackers", turn=2)
    assert table.permanent("Plain").attacking is table.player("C")


def test_the_active_player_succeeds_a_monarch_who_leaves():
    """CR 725.4"""
    table = Table(CARDS, {"hand": ["Crown", "Doom"]}, {}, {})
    for spell in ("Crown", "Doom"):
        table.do(spell, "C")
        table.resolve()
    hand = len(table.player("A").hand)
    table.go_to("end")
    table.resolve()
    assert len(table.player("A").hand) == hand + 1


def test_a_coin_is_either_won_or_lost():
    """CR 705.2"""
    table = Table(CARDS, {"hand": ["Coin"] * 15}, {})
    changes = set()
    for _ in range(15):
        life = table.player("A").life
        table.do("Coin")
        table.resolve()
        changes.add(table.player("A").life - life)
    assert changes == {-1, 1}


def test_each_of_several_coins_counts():
    table = Table(CARDS, {"hand": ["Coins"] * 40}, {})
    gains = set()
    for _ in range(40):
        life = table.player("A").life
        table.do("Coins")
        table.resolve()
        gains.add(table.player("A").life - life)
    assert gains == {0, 1, 2, 3}


def test_a_restriction_asks_about_the_player_to_be_attacked():
    """CR 508.5"""
    table = at_attack(["Serpent"], [], ["Island"])
    assert outcomes(table.game, lambda state: tuple(obj.attacking.name for obj in state.attackers)) == {(), ("C",)}
