"""A word that reads what another ability writes needs that ability on the same card (CR 607)."""

import pytest

from cardc.dsl.diagnostics import Code

CHOOSES_COLOR = "As this creature enters, choose a color."
CHOOSES_TYPE = "As this creature enters, choose a creature type."
EXILES = "{T}: Exile target artifact."
ADDITIONAL = "As an additional cost to cast this spell, "
MAY_DISCARD = ADDITIONAL + "you may discard a card."
IF_PAID = "When this creature enters, if its additional cost was paid, draw a card."
VOTE = "Starting with you, each player votes for"

LINKS = [
    # The ability that reads, the words at fault, the error, and an ability that writes what it reads.
    ("Creatures of the chosen color get +1/+1.", "of the chosen color", Code.NO_ANTECEDENT, CHOOSES_COLOR),
    ("Creatures of the chosen type get +1/+1.", "of the chosen type", Code.NO_ANTECEDENT, CHOOSES_TYPE),
    ("This creature is the chosen color.", "the chosen color", Code.NO_ANTECEDENT, CHOOSES_COLOR),
    ("{T}: Add one mana of the chosen color.", "of the chosen color", Code.NO_ANTECEDENT, CHOOSES_COLOR),
    (
        "Whenever you tap a land for mana of the chosen color, you gain 1 life.",
        "you tap a land for mana of the chosen color",
        Code.NO_ANTECEDENT,
        CHOOSES_COLOR,
    ),
    (
        "Creatures with the chosen name get +1/+1.",
        "the chosen name",
        Code.NO_ANTECEDENT,
        "As this creature enters, choose a card name.",
    ),
    (
        "{T}: You gain life equal to the chosen number.",
        "the chosen number",
        Code.NO_ANTECEDENT,
        "As this creature enters, choose a number between 1 and 5.",
    ),
    (
        "{1}: You gain 1 life for each card exiled with this creature.",
        "exiled with this creature",
        Code.NO_ANTECEDENT,
        EXILES,
    ),
    (
        "{1}: You gain 1 life for each card exiled with this creature.",
        "exiled with this creature",
        Code.NO_ANTECEDENT,
        "Delve",  # CR 607.2q
    ),
    (
        "When this creature enters, you gain life equal to the power of the creature you chose or the card you revealed.",
        "the creature you chose or the card you revealed",
        Code.NO_ANTECEDENT,
        ADDITIONAL + "choose a creature you control or reveal a creature card from your hand.",
    ),
    (IF_PAID, "its additional cost was paid", Code.IMPOSSIBLE, MAY_DISCARD),
    (
        "When this creature enters, if it was kicked with its {1}{U} kicker, draw a card.",
        "it was kicked with its {1}{U} kicker",
        Code.IMPOSSIBLE,
        "Kicker {1}{U} and/or {R}",
    ),
]


def refusal(compiled):
    (found,) = compiled.diagnostics
    assert not compiled.ok
    return found.code, found.at.line.text[found.at.start : found.at.end]


@pytest.mark.parametrize(("reads", "words", "code", "writes"), LINKS)
def test_a_link_that_is_read_must_be_written(compile_text, reads, words, code, writes):
    assert refusal(compile_text(reads)) == (code, words)
    assert compile_text(f"{writes}\n  {reads}").ok


@pytest.mark.parametrize(
    ("other", "reads", "code"),
    [
        (CHOOSES_TYPE, "Creatures of the chosen color get +1/+1.", Code.NO_ANTECEDENT),
        (
            "As this creature enters, choose a number between 1 and 5.",
            "Creatures with the chosen name get +1/+1.",
            Code.NO_ANTECEDENT,
        ),
        (
            f"{CHOOSES_TYPE}\n  As this creature enters, choose a card type.",
            "Creatures of the chosen type get +1/+1.",
            Code.AMBIGUOUS_PRONOUN,
        ),
        (ADDITIONAL + "discard a card.", IF_PAID, Code.IMPOSSIBLE),
        (f"{MAY_DISCARD}\n  {ADDITIONAL}you may pay 2 life.", IF_PAID, Code.IMPOSSIBLE),
        (MAY_DISCARD, "When this creature enters, if evidence was collected, draw a card.", Code.IMPOSSIBLE),
        (
            "Kicker {G} and/or {R}",
            "When this creature enters, if it was kicked with its {U} kicker, draw a card.",
            Code.IMPOSSIBLE,
        ),
    ],
)
def test_the_link_must_be_to_one_ability_of_the_right_kind(compile_text, other, reads, code):
    assert compile_text(other).ok
    assert refusal(compile_text(f"{other}\n  {reads}"))[0] == code


@pytest.mark.parametrize(
    ("writes", "reads", "code"),
    [
        (CHOOSES_COLOR, "{T}: Add one mana of the chosen color.", Code.NO_ANTECEDENT),
        (EXILES, "{1}: You gain 1 life for each card exiled with this creature.", Code.UNSUPPORTED),
    ],
)
def test_a_granted_ability_is_not_linked_to_the_card_that_grants_it(compile_text, writes, reads, code):
    """CR 607.1"""
    assert refusal(compile_text(f'{writes}\n  Creatures you control have "{reads}"'))[0] == code


def test_a_delayed_trigger_is_linked_to_the_card_that_creates_it(compile_text):
    reads = "{T}: At the beginning of the next end step, tap each creature of the chosen color."
    assert refusal(compile_text(reads))[0] == Code.NO_ANTECEDENT
    assert compile_text(f"{CHOOSES_COLOR}\n  {reads}").ok


@pytest.mark.parametrize(
    ("vote", "wrong_vote", "count"),
    [
        ("rain or shine", "frost or shine", "You gain 1 life for each rain vote."),
        ("a creature", "rain or shine", "Destroy each creature with the most votes or tied for most votes."),
    ],
)
def test_votes_are_counted_in_the_ability_that_asks_for_them(compile_text, vote, wrong_vote, count):
    assert compile_text(f"{{T}}: {VOTE} {vote}. {count}").ok
    assert refusal(compile_text(f"{{T}}: {VOTE} {wrong_vote}. {count}"))[0] == Code.NO_ANTECEDENT
    assert refusal(compile_text(f"{{T}}: {VOTE} {vote}.\n  {{1}}: {count}"))[0] == Code.NO_ANTECEDENT
