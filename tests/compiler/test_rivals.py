"""A pronoun is refused where its author may as well have meant something other than the last thing named."""

import pytest

from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file

ATTACKS, ENTERS, DIES = "Whenever this creature attacks, ", "When this creature enters, ", "When this creature dies, "
SOURCE = "this creature"
SOLDIER = "a 1/1 white Soldier creature token"


def errors(text, frame="Creature — Elf\n  2/2"):
    sources = read_rule_file(f"card Probe {{1}}\n  {frame}\n  {text}", "a.rules")
    return Compiler(sources).compile(sources.cards[0]).diagnostics


def marked(found):
    return [at.line.text[at.start : at.end] for at in (found.at, *found.related)]


# The text has the unclear words and a rewording of them as <unclear|clear>. The two candidates follow.
UNCLEAR = [
    (ENTERS + "untap target land. <It|This creature> deals 1 damage to any target.", SOURCE, "target land"),
    (ENTERS + "tap target creature. <It|This creature> deals 2 damage to that creature.", SOURCE, "target creature"),
    (ENTERS + "draw a card, then exile <it|this creature>.", SOURCE, "draw a card"),
    (ENTERS + "tap up to two target Orcs. Put a stun counter on <it|them>.", SOURCE, "up to two target Orcs"),
    (ENTERS + "amass Orcs 2. <It|This creature> gains haste until end of turn.", SOURCE, "amass Orcs 2"),
    (ENTERS + "gain control of target Orc for as long as you control <it|this creature>.", SOURCE, "target Orc"),
    (ENTERS + "destroy all artifacts. <Its controller|Each opponent> mills a card.", SOURCE, "all artifacts"),
    (
        ENTERS + "each opponent sacrifices a creature. You gain life equal to <its|this creature's> power.",
        SOURCE,
        "a creature",
    ),
    (DIES + "you may sacrifice a land. If you do, return <it|this card> to its owner's hand.", SOURCE, "a land"),
    (DIES + "mill a card. Return <it|the milled card> to your hand.", SOURCE, "mill a card"),
    (DIES + "put X +1/+1 counters on target Orc, where X is <its|this creature's> power.", SOURCE, "target Orc"),
    (DIES + "target Orc gets +X/+0, where X is the number of counters on <it|this creature>.", SOURCE, "target Orc"),
    (ATTACKS + "create a Food token. <It|That token> gains hexproof until end of turn.", SOURCE, "create a Food token"),
    (ATTACKS + "you may tap an untapped Orc. If you do, <it|this creature> gets +2/+2.", SOURCE, "an untapped Orc"),
    (
        ATTACKS + "tap target creature an opponent controls. <It|This creature> can't be blocked this turn.",
        *(SOURCE, "target creature an opponent controls"),
    ),
    (ATTACKS + "it deals damage to each Orc equal to <its|this creature's> power.", SOURCE, "each Orc"),
    (
        "If a source would deal damage to this creature, prevent that damage and put a +1/+1 counter on <it|this creature>.",
        *("a source", SOURCE),
    ),
    (
        "Mill a card: Exile target creature. You gain life equal to <that card|the milled card>'s mana value.",
        *("Mill a card", "target creature"),
    ),
    ("Whenever this creature blocks a creature, <it|that creature> gets -1/-1.", SOURCE, "a creature"),
    (
        "Whenever another creature dies, put a +1/+1 counter on this creature. Exile <it|that card>.",
        *("another creature", SOURCE),
    ),
    (
        "Whenever another creature enters, untap this creature. If <it|that creature> has flying, draw a card.",
        *("another creature", SOURCE),
    ),
    (
        "Sacrifice a creature: Target Orc gets +X/+X, where X is <its|the sacrificed creature's> power.",
        *("Sacrifice a creature", "Target Orc"),
    ),
    (
        "{T}: Destroy target creature. This creature gets +X/+X, where X is <its|that creature's> power.",
        *("target creature", "This creature"),
    ),
    (
        "Discard a card: Draw a card. If <it|the discarded card> was a land card, scry 1.",
        "Discard a card",
        "Draw a card",
    ),
    (
        f"{{T}}: Create {SOLDIER}. Tap target Orc. Exile <it|that token> at the beginning of the next end step.",
        *(f"Create {SOLDIER}", "target Orc"),
    ),
    ("{T}: Tap all Orcs. Tap all Elves. <They|Orcs and Elves> get +1/+1 until end of turn.", "all Orcs", "all Elves"),
    (
        "{T}: Target opponent loses 2 life. Return target Orc to its owner's hand. <That player|That opponent> mills a card.",
        *("Target opponent", "target Orc"),
    ),
    (
        "Whenever a player casts a spell, target player draws a card. <That player|Each opponent> loses 1 life.",
        *("a player", "target player"),
    ),
    (
        "{T}: Destroy all Orcs. Destroy all lands. You gain 1 life for each permanent <destroyed this way|you control>.",
        *("Destroy all Orcs", "Destroy all lands"),
    ),
    (
        "{T}: Sacrifice a land and discard a card. If <you do|a card is discarded this way>, draw three cards.",
        *("Sacrifice a land", "discard a card"),
    ),
    (
        "{T}: Sacrifice a land unless you pay {2}. If <you do|you control a land>, scry 1.",
        "Sacrifice a land",
        "pay {2}",
    ),
    ("{T}: Destroy all Orcs. You gain 2 life. Draw <that many|two> cards.", "Destroy all Orcs", "gain 2 life"),
]


@pytest.mark.parametrize(("text", "one", "other"), UNCLEAR)
def test_both_candidates_are_shown_and_naming_one_compiles(text, one, other):
    before, rest = text.split("<")
    words, after = rest.split(">")
    unclear, clear = words.split("|")
    [found] = errors(before + unclear + after)
    assert (found.code, marked(found)) == ("E302", [unclear, one, other])
    assert not errors(before + clear + after)


@pytest.mark.parametrize(
    "text",
    [
        "{T}: Untap a creature you control. Tap another creature you control.",
        "Whenever a player casts a spell, choose another player. That player draws a card.",
    ],
)
def test_other_than_either_of_two_is_refused(text):
    [found] = errors(text)
    assert (found.code, found.message.startswith('"other" could be')) == ("E302", True)


def test_an_aura_is_not_what_gets_bigger():
    text = "Enchant creature\n  When this Aura enters, {} gets +2/+2 until end of turn."
    [found] = errors(text.format("it"), "Enchantment — Aura")
    assert (found.code, marked(found)) == ("E301", ["it", "this Aura"])
    assert not errors(text.format("enchanted creature"), "Enchantment — Aura")


def test_a_candidate_in_an_additional_cost_is_named_in_the_hint_and_not_marked_in_another_line():
    cost = "As an additional cost to cast this spell, sacrifice a creature."
    [found] = errors(f"{cost}\n  Target creature gets +X/+X until end of turn, where X is its power.", "Instant")
    assert (marked(found), "additional cost" in found.hint) == (["its", "Target creature"], True)


@pytest.mark.parametrize(
    "linked",
    [
        "When this creature leaves the battlefield, return the exiled card to the battlefield.",
        "{T}: Put a card exiled with this creature into its owner's hand.",
        "Creatures of the chosen color get +1/+1.",
        "At the beginning of your upkeep, the chosen player loses 1 life.",
        "Spells with the chosen name can't be cast.",
    ],
)
def test_an_unreadable_line_may_be_the_other_end_of_a_link(linked):
    assert [found.code for found in errors(linked)] == ["E301"]
    assert [found.code for found in errors(f"{ENTERS}frobnicate.\n  {linked}")] == ["E202"]


def test_an_unreadable_line_hides_no_error_that_is_a_lines_own():
    assert [found.code for found in errors(f"{ENTERS}frobnicate.\n  {{T}}: Untap it.")] == ["E202", "E301"]
