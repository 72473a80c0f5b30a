"""Words that nothing fits by type, or that two things fit equally, are refused with the reason."""

import pytest

from cardc.compiler.compile import Compiler
from cardc.compiler.explain import explain
from cardc.dsl.sources.rulefile import read_rule_file


def compiled(text, frame="Creature — Elf\n  2/2"):
    sources = read_rule_file(f"card Probe {{1}}\n  {frame}\n  {text}", "a.rules")
    return Compiler(sources).compile(sources.cards[0])


def refusal(text, *frame):
    [found] = compiled(text, *frame).diagnostics
    return found.code, found.message, [at.line.text[at.start : at.end] for at in (found.at, *found.related)]


def test_a_pronoun_for_what_has_gone_shows_where_it_went():
    assert refusal("{T}: Exile target creature. Untap it.") == (
        "E301",
        "this would have to be on the battlefield, and what it could mean is in exile",
        ["it", "target creature"],
    )


@pytest.mark.parametrize(
    ("text", "phrase", "where"),
    [
        ("Sacrifice this creature: This creature gets +1/+1 until end of turn.", "This creature", "in a graveyard"),
        ("{T}: Tap target creature card in a graveyard.", "target creature card in a graveyard", "in a graveyard"),
        ("{T}: Counter target creature.", "target creature", "on the battlefield"),
        ("{T}: Destroy target spell.", "target spell", "on the stack"),
    ],
)
def test_the_verifier_refuses_a_named_thing_that_the_verb_cannot_reach(text, phrase, where):
    code, message, marked = refusal(text)
    assert (code, message.endswith(f"by then it is {where}"), marked) == ("E305", True, [phrase])


@pytest.mark.parametrize(
    "text",
    [
        "Whenever this creature attacks, you may sacrifice another creature. If you do, it deals 2 damage to any target.",
        "Whenever this creature attacks, discard a card. Return it to its owner's hand.",
        "Whenever this creature attacks, untap target land. Put a +1/+1 counter on it.",
        "When this creature enters, tap target creature. If you cast it from your hand, draw a card.",
        "{T}, Discard a card: Destroy target creature. You gain life equal to that card's mana value.",
        "{T}: Tap target creature. This creature deals 1 damage to any target. Destroy that creature.",
        (
            "{T}: Reveal the top five cards of your library. Choose two of them. Put one of those cards into your hand and "
            "the rest into your graveyard."
        ),
    ],
)
def test_two_candidates_that_no_principle_decides_between_are_both_shown(text):
    code, _, (_, *candidates) = refusal(text)
    assert (code, len(candidates)) == ("E302", 2)


UNCLEAR = [
    # The text, the unclear words with their two candidates, and a rewording.
    (
        "Whenever this creature blocks a creature, destroy it.",
        ["it", "this creature", "a creature"],
        "Whenever this creature blocks a creature, destroy that creature.",
    ),
    (
        "Whenever this creature attacks, it fights target creature. Tap it.",
        ["it", "this creature", "target creature"],
        "Whenever this creature attacks, it fights target creature. Tap that creature.",
    ),
    (
        "Whenever this creature attacks, tap target creature an opponent controls. Sacrifice it at end of combat.",
        ["it", "this creature", "target creature an opponent controls"],
        "Whenever this creature attacks, tap target creature. Sacrifice this creature at end of combat.",
    ),
    (
        "{T}: Destroy target creature. Destroy target land. You gain life equal to its power.",
        ["its", "target creature", "target land"],
        "{T}: Destroy target creature. Destroy target land. You gain life equal to that creature's power.",
    ),
    (
        "{T}: Target player draws a card. Target opponent discards a card. That player loses 1 life.",
        ["That player", "Target player", "Target opponent"],
        "{T}: Target player draws a card. Target opponent discards a card. That opponent loses 1 life.",
    ),
    (
        "Whenever this creature is dealt damage, discard your hand. You gain that much life.",
        ["that much", "this creature is dealt damage", "discard your hand"],
        "Whenever this creature is dealt damage, discard your hand. You gain life equal to that damage.",
    ),
    (
        "Whenever one or more Elves attack, you lose 1 life and draw that many cards.",
        ["that many", "one or more Elves", "lose 1 life"],
        "Whenever one or more Elves attack, draw that many cards and you lose 1 life.",
    ),
    (
        "{T}: You may sacrifice a land. You gain 1 life. If you do, draw a card.",
        ["you do", "may sacrifice a land", "gain 1 life"],
        "{T}: You may sacrifice a land. If you do, draw a card. You gain 1 life.",
    ),
    (
        "{T}: You may pay {1}. If you do, sacrifice a land. If you do, draw a card.",
        ["you do", "may pay {1}", "sacrifice a land"],
        "{T}: You may pay {1}. If you do, sacrifice a land. If a land is sacrificed this way, draw a card.",
    ),
    (
        "{T}: If you control a Goblin, you may draw a card. If you don't, you lose 1 life.",
        ["you don't", "you control a Goblin", "may draw a card"],
        "{T}: If you control a Goblin, you may draw a card. If you control no Goblins, you lose 1 life.",
    ),
    (
        "When this creature enters, if you control a Goblin, draw a card. If you don't, you lose 1 life.",
        ["you don't", "you control a Goblin", "draw a card"],
        "When this creature enters, if you control a Goblin, draw a card. If no card is drawn this way, you lose 1 life.",
    ),
    (
        "{T}: If you control an Orc, draw a card if you control a Goblin. Otherwise, you gain 2 life.",
        ["gain 2 life", "you control an Orc", "you control a Goblin"],
        "{T}: If you control an Orc and you control a Goblin, draw a card. Otherwise, you gain 2 life.",
    ),
    (
        "{T}: Destroy target creature. You gain 2 life. If it's an Orc, exile it instead.",
        ["exile it", "Destroy target creature", "gain 2 life"],
        "{T}: Destroy target creature. If it's an Orc, exile it instead. You gain 2 life.",
    ),
    (
        "Whenever another creature enters, tap all other creatures.",
        ["all other creatures", "another creature"],
        "Whenever another creature enters, tap each creature other than that creature.",
    ),
    (
        "{T}: For each opponent, you may draw a card. If you do, you lose 1 life.",
        ["you do"],
        "{T}: For each opponent, you may draw a card. You lose 1 life for each card drawn this way.",
    ),
]


@pytest.mark.parametrize(("text", "marked", "reworded"), UNCLEAR)
def test_what_could_be_read_two_ways_is_refused_and_can_be_reworded(text, marked, reworded):
    code, _, found = refusal(text)
    assert (code, found) == ("E302", marked)
    assert compiled(reworded).ok


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Target player discards a card. That opponent loses 2 life.", "That opponent"),
        ("Destroy target creature. Its controller draws a card. That opponent loses 2 life.", "That opponent"),
        ("Return target creature to its owner's hand. That opponent discards a card.", "That opponent"),
        ("Target opponent may draw a card. If you do, you gain 2 life.", "you do"),
        ("You may draw a card. If they do, you gain 2 life.", "they do"),
        ("Target player may pay {1}. If that opponent doesn't, draw a card.", "that opponent doesn't"),
        ("Target player may pay {1}. If an opponent does, draw a card.", "an opponent does"),
        ("Target creature's controller may pay {1}. If its owner does, draw a card.", "its owner does"),
        ("Draw a card. You lose life equal to that damage.", "that damage"),
        ("Each other opponent loses 1 life.", "Each other opponent"),
        ("Destroy all other creatures.", "all other creatures"),
    ],
)
def test_a_word_that_nothing_fits_is_not_dropped(text, words):
    code, _, marked = refusal(text, "Sorcery")
    assert (code, marked[0]) == ("E301", words)


@pytest.mark.parametrize(
    ("present", "past"), [("it dies", "it died"), ("it attacks", "it attacked"), ("you gain life", "you gained life")]
)
def test_what_is_yet_to_happen_this_turn_is_not_read_as_what_has(present, past):
    text = "{{T}}: Tap target creature. If {} this turn, draw a card."
    assert refusal(text.format(present))[0] == "E203"
    assert compiled(text.format(past)).ok


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (
            "Whenever this creature attacks, tap target creature. Put a stun counter on it.",
            '"it" means "target creature", not the object that has this ability.',
        ),
        (
            "Whenever you cast a spell, this creature gets +1/+1 until end of turn. If it's red, draw a card.",
            '"it" means "a spell" in the event, not the object that has this ability.',
        ),
        (
            "Whenever you cast a spell, this creature gets +X/+X until end of turn, where X is its mana value.",
            '"its" means "a spell" in the event, not the object that has this ability.',
        ),
        (
            "Whenever this creature becomes blocked by a creature, its controller discards a card.",
            'In "its controller", the pronoun means "a creature" in the event, not the object that has this ability.',
        ),
        (
            "Whenever you gain life, draw a card. Each opponent loses that much life.",
            '"that much" means the amount in "you gain life".',
        ),
        (
            "Whenever you activate an ability that targets a land, copy that ability.",
            '"that ability" means "an ability that targets a land" in the event.',
        ),
        (
            "{T}: Tap target creature. If it's paired with a creature, tap that creature.",
            '"that creature" means "a creature", not "target creature".',
        ),
    ],
)
def test_explain_names_the_antecedent_and_what_a_principle_passed_over(text, line):
    assert line in explain(compiled(text).ir)
