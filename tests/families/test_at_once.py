"""One instruction followed for each of several things is one event (CR 608.2f)."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Field Hare {1}
      Creature — Rabbit
      1/1
      Encore {R}

    card Token Tally {1}
      Enchantment
      Whenever one or more tokens you control enter, you gain 1 life.

    card Crowning {R}
      Sorcery
      For each creature you control, create a Monster Role token attached to that creature.

    card Grim Clerk {1}
      Creature — Human
      1/1
      Whenever another creature dies, you gain 1 life.

    card Head Tax {R}
      Sorcery
      For each creature, its controller sacrifices it unless they pay {5}.
""")


def _life_after(action, seat, *others):
    table = Table(CARDS, seat, *others)
    table.do(action)
    while table.state.stack or table.prompt.purpose != "priority":
        table.game.apply(table.game.legal_actions()[0])
    return table.player("A").life


def test_encore_makes_its_tokens_together():  # CR 702.141a
    seat = {"battlefield": ["Mountain", "Token Tally"], "graveyard": ["Field Hare"]}
    assert _life_after("activate Field Hare", seat, {}, {}) == 21


def test_attached_tokens_are_made_together():
    seat = {"battlefield": ["Mountain", "Token Tally", "Field Hare", "Field Hare"], "hand": ["Crowning"]}
    assert _life_after("cast Crowning", seat, {}) == 21


def test_creatures_that_are_not_paid_for_die_together():  # CR 101.4, 603.10a
    seat = {"battlefield": ["Mountain", "Grim Clerk", "Field Hare"], "hand": ["Head Tax"]}
    assert _life_after("cast Head Tax", seat, {"battlefield": ["Field Hare"]}) == 22
