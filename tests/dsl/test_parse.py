"""Rule files, declared vocabulary and the reading of whole cards."""

import re
from pathlib import Path

import pytest

import cardc.dsl.grammar
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import DeclaredKeyword, Modal, Spell
from cardc.dsl.ast.base import Ability, Node, children, walk
from cardc.dsl.ast.flow import Steps
from cardc.dsl.ast.refs import Target
from cardc.dsl.diagnostics import Code, Diagnostic
from cardc.dsl.parser.cards import ParsedCard, parse_card
from cardc.dsl.parser.vocabulary import Vocabulary
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.terms.subtypes import SUBTYPES

CREATURE = "Creature — Elf\n  2/2"
BLOOM = "keyword Bloom <n>\n  When this creature enters, it gets +<n>/+<n> until end of turn.\n"


def parse(*lines: str, frame: str = CREATURE, declarations: str = "") -> ParsedCard:
    sources = read_rule_file("\n  ".join(["card Test Subject {1}{G}", frame, *lines]) + "\n" + declarations, "t.rules")
    vocabulary = Vocabulary(sources)
    assert not sources.diagnostics + vocabulary.diagnostics
    return parse_card(sources.cards[0], vocabulary)


def abilities(*lines: str, frame: str = CREATURE, declarations: str = "") -> list[Ability]:
    card = parse(*lines, frame=frame, declarations=declarations)
    assert not card.diagnostics
    return [ability for paragraph in card.faces[0].paragraphs for ability in paragraph.abilities]


def targets(line: str) -> list[q.Quality]:
    return [part.quality for part in walk(abilities(line, frame="Instant")[0]) if isinstance(part, Target)]


def problems(text: str) -> list[Diagnostic]:
    sources = read_rule_file(text, "t.rules")
    return sources.diagnostics + Vocabulary(sources).diagnostics


def everything(root: Node) -> list[Node]:
    return [root, *(inner for child in children(root) for inner in everything(child))]


def test_every_standard_declaration_reads() -> None:
    vocabulary = Vocabulary(Sources())
    vocabulary.check_standard_library()
    assert vocabulary.diagnostics == []


def test_subtypes_are_names() -> None:
    assert {"Aura", "Equipment", "Arcane", "Jace"} <= SUBTYPES
    assert all(subtype[0].isupper() for subtype in SUBTYPES)


def test_a_keyword_is_its_text_with_the_argument_in_place() -> None:
    written = abilities("When this creature enters, it gets +3/+3 until end of turn.")
    assert abilities("Bloom 3", declarations=BLOOM) == [DeclaredKeyword("bloom", tuple(written))]


def test_two_uses_of_a_keyword_share_no_node() -> None:
    one, other = abilities("Bloom 1, bloom 1", declarations=BLOOM)
    assert not set(map(id, everything(one))) & set(map(id, everything(other)))


def test_a_spells_lines_make_one_effect() -> None:
    kicker, spell = abilities("Kicker—Pay 2 life.", "Scry 1.", "Draw a card.", frame="Sorcery")
    assert isinstance(kicker, DeclaredKeyword)
    assert [spell] == abilities("Scry 1. Draw a card.", frame="Sorcery")
    assert any(isinstance(part, Steps) for part in walk(spell))


def test_bullets_join_their_header() -> None:
    (spell,) = abilities("Choose one —", "• Scry 1.", "• Draw a card.", frame="Instant")
    assert isinstance(spell, Spell)
    assert isinstance(spell.body, Modal)
    assert len(spell.body.modes) == 2


def test_a_size_or_keyword_test_goes_with_the_creature_only() -> None:
    flier = q.all_of(q.IsType("Creature"), q.HasKeyword("flying"))
    assert targets("Exile target land or creature with flying.") == [q.any_of(q.IsType("Land"), flier)]


def test_a_zone_written_once_holds_for_each_card() -> None:
    assert targets("Exile target land card and target Elf card from your graveyard.") == targets(
        "Exile target land card from your graveyard and target Elf card from your graveyard."
    )


@pytest.mark.parametrize(
    "lines",
    [
        ["Counter target spell from a graveyard."],
        ["Tap target creature. The creature can't be regenerated."],
        ["You gain 2 life. Scry 1. If you control an Elf, you gain 4 life instead."],
        ["Target player draws a card and loses 1 life. If you control an Elf, that player draws two cards instead."],
    ],
)
def test_what_could_be_misread_is_refused(lines: list[str]) -> None:
    assert parse(*lines, frame="Instant").diagnostics


def test_an_unknown_word_gets_a_caret_and_a_suggestion() -> None:
    (problem,) = parse("{T}: Destroy target creture.").diagnostics
    assert (problem.code, problem.at.line.number, problem.at.column) == (Code.TYPO, 4, 23)
    assert "`creature`" in problem.hint


@pytest.mark.parametrize(
    ("frame", "line", "code"),
    [
        ("Creature — Elf", "Flying", Code.BAD_CARD),
        ("Gadget", "Flying", Code.BAD_CARD),
        ("Planeswalker\n  Loyalty: X", "+1: Scry 1.", Code.BAD_CARD),
        ("Battle — Siege", "Flash", Code.BAD_CARD),  # it has no defense
        ("Instant", "Scry 1. " * 700, Code.LIMIT),
        ("Instant", "You gain life equal to " + "twice " * 700 + "2.", Code.LIMIT),
        (CREATURE, "Zoomies 2", Code.UNKNOWN_KEYWORD),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_card_is_refused(frame: str, line: str, code: Code) -> None:
    assert [problem.code for problem in parse(line, frame=frame).diagnostics] == [code]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (BLOOM + BLOOM, Code.DUPLICATE),
        ("keyword Flying\n  Reach", Code.DUPLICATE),
        ("keyword Ebb\n  Flow\nkeyword Flow\n  Ebb", Code.CYCLE),
        ("keyword Ebb <n>\n  Flying", Code.BAD_DECLARATION),
        ("keyword Ebb\n  Ward <cost>", Code.BAD_DECLARATION),
        ("condition you feasted\n  DuringYourTurn", Code.BAD_DECLARATION),
        ("condition you feasted: TriggerCondition\n  DuringMyTurn", Code.BAD_DECLARATION),
        ("crad Oops", Code.BAD_DECLARATION),
    ],
)
def test_a_bad_declaration_is_reported(text: str, code: Code) -> None:
    assert {problem.code for problem in problems(text)} == {code}


def test_every_module_that_adds_phrases_is_in_the_order():
    folder = Path(cardc.dsl.grammar.__file__).parent
    adding = [
        path for path in folder.rglob("*.py") if re.search(r"(?m)^[A-Z_]+\.(add|words)\(", path.read_text("utf-8"))
    ]
    names = {".".join(path.relative_to(folder).with_suffix("").parts) for path in adding}
    assert len(names) > 40
    assert names <= set(cardc.dsl.grammar.VOCABULARIES.split())
