"""Each instance of a keyword goes by the payments made for it (CR 702.157b, 702.175b)."""

import pytest
from table import Table, compile_cards

CARDS = compile_cards("""
    card Field Ox {0}
      Creature — Ox
      2/4

    card Brood Ox {0}
      Creature — Ox
      2/2
      Offspring {0}

    card Warm Byre {0}
      Enchantment
      Creature spells you cast have offspring {0}.

    card Drill Ox {0}
      Creature — Ox
      2/2
      Squad {0}
      Squad {0}
""")


@pytest.mark.parametrize(
    ("spell", "byres", "answers", "tokens"),
    [
        ("Brood Ox", 1, "no yes", 1),
        ("Brood Ox", 1, "yes no", 1),
        ("Brood Ox", 1, "yes yes", 2),
        ("Field Ox", 2, "no yes", 1),
        ("Field Ox", 2, "yes no", 1),
        ("Field Ox", 2, "yes yes", 2),
        ("Drill Ox", 0, "yes yes no yes no", 3),
    ],
)
def test_there_is_one_token_for_each_payment(spell, byres, answers, tokens):
    table = Table(CARDS, {"hand": [spell], "battlefield": ["Warm Byre"] * byres}, {})
    table.do(f"cast {spell}", *answers.split())
    while table.state.stack or table.prompt.purpose != "priority":
        table.game.apply(table.game.legal_actions()[0])
    assert table.names("battlefield").count(spell) == 1 + tokens
