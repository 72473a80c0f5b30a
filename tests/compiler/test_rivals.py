"""A pronoun is refused where its author may as well have meant something other than the last thing named."""

import pytest

from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file

ATTACKS, ENTERS, DIES = "Whenever this creature attacks, ", "When this creature enters, ", "When this creature dies, "
OTHER_ENTERS, OTHER_DIES = "Whenever another Orc enters, ", "Whenever another Orc dies, "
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
    # Help for what the card is set against, and harm to its own side.
    (ATTACKS + "target Orc gets -1/-1. <It|This creature> gets +1/+1.", SOURCE, "target Orc"),
    (ATTACKS + "target Orc can't block this turn. <It|This creature> gains menace.", SOURCE, "target Orc"),
    (ATTACKS + "tap target Orc. Untap <it|this creature>.", SOURCE, "target Orc"),
    (ATTACKS + "you may tap an Orc. If you do, put a +1/+1 counter on <it|this creature>.", SOURCE, "an Orc"),
    ("Whenever an Orc blocks this creature, <it|this creature> gets +2/+2.", "an Orc", SOURCE),
    ("Whenever this creature blocks an Orc, <it|that creature> loses all abilities.", SOURCE, "an Orc"),
    ("If an Orc would deal damage to this creature, prevent that damage and tap <it|that creature>.", "an Orc", SOURCE),
    # The source, in an ability about something else.
    (OTHER_ENTERS + "untap this creature. Exile <it|that creature>.", "another Orc", SOURCE),
    (OTHER_ENTERS + "you may tap this creature. If you do, <it|that creature> gets +2/+2.", "another Orc", SOURCE),
    (OTHER_ENTERS + "this creature deals damage equal to <its|that creature's> power to you.", "another Orc", SOURCE),
    (OTHER_DIES + "this creature deals 1 damage to <its owner|that creature's owner>.", "another Orc", SOURCE),
    (OTHER_DIES + "this creature gets +1/+0 for each +1/+1 counter on <it|that creature>.", "another Orc", SOURCE),
    ("Whenever you cast a spell, sacrifice this creature. Exile <it|that spell>.", "a spell", SOURCE),
    # What has died, or is to be taken away later.
    (
        DIES + "search your library for a card, put it into your hand. Exile <it|this card>.",
        SOURCE,
        "search your library for a card",
    ),
    (DIES + "put a +1/+1 counter on target Orc. Then exile <it|this card>.", SOURCE, "target Orc"),
    (ATTACKS + "create a Food token. Sacrifice <it|this creature> at end of combat.", SOURCE, "create a Food token"),
    (ATTACKS + "destroy target artifact. Return <it|this creature> to its owner's hand.", SOURCE, "target artifact"),
    (ATTACKS + "create a Food token, then transform <it|that token>.", SOURCE, "create a Food token"),
    (
        "{T}: Exile target Orc. Mill a card. Return <that card|the exiled card> to the battlefield.",
        "target Orc",
        "Mill a card",
    ),
    # Questions and amounts.
    (ATTACKS + "mill a card. It gets +X/+0, where X is <its|this creature's> power.", SOURCE, "mill a card"),
    ("Whenever this creature blocks an Orc, if <its|that creature's> power is 4 or greater, scry 1.", SOURCE, "an Orc"),
    (ENTERS + "tap target Orc. If <it|this creature> entered from your graveyard, scry 1.", SOURCE, "target Orc"),
    (
        "Discard a card: Destroy target Orc. If <it|the discarded card> was a land card, scry 1.",
        "Discard a card",
        "target Orc",
    ),
    (
        "Whenever you gain life, pay any amount of {E}. Draw <that many|two> cards.",
        "you gain life",
        "pay any amount of {E}",
    ),
    (
        "{T}: Target player sacrifices a land unless they pay 3 life. If <they do|you control a land>, scry 1.",
        *("Target player sacrifices a land", "pay 3 life"),
    ),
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


@pytest.mark.parametrize(
    "words",
    [
        "{} gets +2/+2 until end of turn",
        "{} gains lifelink until end of turn",
        "tap {}",
        "put a +1/+1 counter on {}",
        "if {} is a Human, draw a card",
    ],
)
def test_an_aura_is_not_meant_by_words_for_its_creature(words):
    text = f"Enchant creature\n  When this Aura enters, {words}."
    [found] = errors(text.format("it"), "Enchantment — Aura")
    assert (found.code, marked(found)) == ("E301", ["it", "this Aura"])
    assert not errors(text.format("enchanted creature"), "Enchantment — Aura")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Whenever an artifact you control enters, {} gets +1/+1 until end of turn.", "E301"),
        ("Whenever a land you control enters, put a +1/+1 counter on {}.", "E301"),
        ("Whenever you cast an instant spell, {} gains haste until end of turn.", "E301"),
        ("Whenever you cast a noncreature spell, {} deals 1 damage to each opponent.", "E302"),
        ("Whenever another creature enters, {} fights that creature.", "E301"),
        ("{{T}}: Gain control of target Orc for as long as {} remains tapped.", "E302"),
        ("{{T}}: Draw a card, then put {} on top of its owner's library.", "E301"),
    ],
)
def test_the_only_candidate_is_refused_where_the_words_suit_a_source_that_is_not_named(text, code):
    assert [found.code for found in errors(text.format("it"))] == [code]
    assert not errors(text.format(SOURCE))


def test_that_much_is_not_the_total_of_several_players_where_it_could_be_each_ones_own():
    [found] = errors("Each player discards their hand. Each opponent loses that much life.", "Sorcery")
    assert (found.code, found.message) == ("E302", "this could be each player's own amount, or the total")


ELF = "If you control an Elf,"


@pytest.mark.parametrize(
    ("text", "reach"),
    [
        (f"Target Orc gets +1/+1 and gains flying. {ELF} it gets +3/+3 instead.", "all of an instruction, or one part"),
        (f"Destroy target Orc and target land. {ELF} exile that land instead.", "all of an instruction, or one part"),
        (
            f"Probe deals 2 damage to target Orc and 2 damage to you. {ELF} it deals 4 damage to that creature instead.",
            "all of an instruction, or one part",
        ),
        (f"Draw a card. Target opponent draws a card. {ELF} draw two cards instead.", "either of two instructions"),
        (
            f"Create a Food token. Create a Clue token. {ELF} create two Food tokens instead.",
            "either of two instructions",
        ),
        (
            f"Each opponent loses 1 life. Scry 1. {ELF} each opponent mills a card instead.",
            "either of two instructions",
        ),
    ],
)
def test_an_instead_with_two_reaches_is_refused(text, reach):
    [found] = errors(text, "Sorcery")
    assert (found.code, found.message) == ("E302", f'"instead" could replace {reach}')


@pytest.mark.parametrize(
    ("text", "word"),
    [
        (f"Draw two cards and gain 2 life. {ELF} draw three cards instead.", "instead"),
        (f"You may draw a card. {ELF} instead draw two cards. Scry 1.", "instead"),
        (f"{ELF} draw a card. Scry 1. Otherwise, you gain 2 life.", "Otherwise"),
    ],
)
def test_a_sentence_that_fits_nothing_before_it_is_refused_for_its_reach(text, word):
    [found] = errors(text, "Sorcery")
    assert (marked(found), f'"{word.lower()}"' in found.message) == ([word], True)


def test_an_unreadable_instead_is_not_blamed_on_its_reach():
    [found] = errors(f"Draw a card. {ELF} draw instead.", "Sorcery")
    assert found.message.startswith("cardc cannot yet read")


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
