"""Choosing a creature type that is only on a type line."""

from table import Table, compile_cards

CARDS = compile_cards("""
    card Rally {0}
      Instant
      Choose a creature type. You gain 1 life for each creature of the chosen type.
    card Purge {0}
      Instant
      Choose a creature type. Target player reveals their hand. You gain 1 life for each card of the chosen type in that player's hand.
    card Kinship {0}
      Instant
      You gain 1 life for each creature you control that shares a creature type with target creature you don't control.
    card Digger {0}
      Creature — Delver
      1/1
    card Shifter {0}
      Creature — Shapeshifter
      1/1
      Changeling
""")


def choosing(card, own, other):
    at = Table(CARDS, {"battlefield": own, "hand": [card]}, other)
    at.do(f"cast {card}", *["B"] * (card == "Purge"))
    at.resolve()
    return at


def test_it_can_be_chosen_and_a_changeling_has_it():
    """CR 205.3e, 702.73a"""
    at = choosing("Rally", ["Shifter"], {"battlefield": ["Digger"]})
    at.do("Delver")
    assert at.player("A").life == 22


def test_a_changeling_shares_it():
    assert choosing("Kinship", ["Shifter"], {"battlefield": ["Digger"]}).player("A").life == 21


def test_one_on_a_hidden_card_is_not_listed_but_can_be_spelled():
    at = choosing("Purge", [], {"hand": ["Digger"]})
    assert at.offered() == choosing("Purge", [], {"hand": ["Plains"]}).offered()
    at.do("spelled out", *"delver", "end of name")
    assert at.player("A").life == 21


def test_a_type_that_does_not_exist_cannot_be_chosen():
    """CR 205.3e"""
    at = choosing("Rally", ["Shifter"], {})
    at.do("spelled out", *"delver", "end of name")
    assert (at.prompt.question, at.offered()[-1]) == ("Choose a type", "Zubera")
