"""A fault in a face's cost, type line or numbers is shown where it is written."""

from collections import Counter

import pytest

from cardc.apps.baseline import Known, beyond
from cardc.apps.workspace import Workspace
from cardc.compiler.batch import compile_all
from cardc.dsl.sources.load import settle
from cardc.dsl.sources.rulefile import read_rule_file

BIRD = "\n  Creature — Bird\n  1/1\n"


def compiled(text):
    return compile_all(settle(read_rule_file(text, "set.rules")), jobs=1)


def shown(found):
    return found.at.line.number, found.at.column, found.at.line.text[found.at.start : found.at.end]


@pytest.mark.parametrize(
    ("text", "place", "hint"),
    [
        ("card Heron {U}\n  Creture — Bird\n  1/1", (2, 3, "Creture"), "did you mean `Creature`?"),
        ("token Heron\n  Creture — Bird\n  1/1", (2, 3, "Creture"), "did you mean `Creature`?"),
        ("card Heron {U}\n\n    Legendry  Creature - Bird\n  1/1", (3, 5, "Legendry"), "did you mean `Legendary`?"),
        ("card Heron {U}\n  Artifact Creatur—Bird\n  1/1", (2, 12, "Creatur"), "did you mean `Creature`?"),
        ("card Heron {U}\n  instant", (2, 3, "instant"), "did you mean `Instant`?"),
        ("card Heron {U}\n  Creature Bird Ox\n  1/1", (2, 12, "Bird"), "did you mean `Creature — Bird Ox`?"),
        ("card Heron {U}\n  Creature-Bird\n  1/1", (2, 3, "Creature-Bird"), "did you mean `Creature — Bird`?"),
        ("card Heron {U}\n  Legendary", (2, 3, "Legendary"), "a type line gives the card types"),
        ("card Heron {U}\n  1/1", (2, 3, "1/1"), "a type line gives the card types"),
        (f"card Heron {{U}}{BIRD}  // Egret {{W}}\n  Sorcerey", (5, 3, "Sorcerey"), "did you mean `Sorcery`?"),
        (f"card Heron {{1}}{{Q}}{BIRD}", (1, 12, "{1}{Q}"), "braces"),
        ("card Heron {U}\n  Creature — Bird\n  1-/1", (3, 3, "1-"), ""),
        ("card Heron {U}\n  Creature — Bird\n  1 / **", (3, 7, "**"), ""),
        ("card Oru {U}\n  Planeswalker\n  Loyalty: three", (3, 12, "three"), ""),
        ("card Siege {U}\n  Battle — Siege\n  Defense: 2 or 3", (3, 12, "2 or 3"), ""),
    ],
)
def test_the_field_at_fault_is_underlined(text, place, hint):
    (found,) = compiled(text).diagnostics
    assert (found.code, shown(found)) == ("E102", place)
    assert hint in found.hint


@pytest.mark.parametrize("kind", ["card", "token"])
def test_an_editor_follows_the_type_line_as_it_moves(kind):
    workspace = Workspace()
    for gap in range(3):
        workspace.set_files({"set.rules": f"{kind} Heron\n" + "\n" * gap + "  Creture — Bird\n  1/1"})
        assert list(map(shown, workspace.check())) == [(2 + gap, 3, "Creture")]


def test_a_stored_baseline_knows_a_frames_fault_by_the_header():
    stored = Counter([Known("Heron", "E102", "Heron {U}")])
    diagnostics = compiled("card Heron {U}\n  Creture — Bird\n  1/1").diagnostics
    assert len(diagnostics) == 1 and beyond(stored, diagnostics) == []


def test_a_tokens_digest_is_the_one_in_stored_saves():
    text = "token Hay\n  Artifact Creature — Ox\n  0/1\n  Reach\ncard Bale {G}\n  Sorcery\n  Create a Hay token.\n"
    assert '"129005989e45191e"' in compiled(text).cards[0].python


@pytest.mark.parametrize(
    ("ending", "written", "cost"),
    [
        ("1U", "1U", "{1}{U}"),
        ("2ww", "2ww", "{2}{W}{W}"),
        ("UU", "UU", "{U}{U}"),
        ("XRR", "XRR", "{X}{R}{R}"),
        ("1 U", "1 U", "{1}{U}"),
        ("- 10G", "10G", "{10}{G}"),
        ("1W/U", "1W/U", "{1}{W/U}"),
        ("(1)(U)", "(1)(U)", "{1}{U}"),
        ("[U]", "[U]", "{U}"),
        ("1{U}", "1", "{1}{U}"),
    ],
)
def test_a_cost_without_braces_is_refused_with_the_rewording(ending, written, cost):
    batch = compiled(f"card Marsh Heron {ending}{BIRD}")
    (found,) = batch.diagnostics
    assert (found.code, found.severity, shown(found)[2]) == ("E102", "error", written)
    assert found.hint.startswith(f"write `Marsh Heron {cost}`")
    assert [(card.name, card.ok) for card in batch.cards] == [("Marsh Heron", False)]


def test_a_second_faces_cost_needs_braces_too():
    (found,) = compiled("card Ebb {U}\n  Instant\n  Scry 1.\n  // Flow 1U\n  Instant\n  Scry 2.").diagnostics
    assert (found.severity, shown(found)) == ("error", (4, 11, "1U"))


@pytest.mark.parametrize(("ending", "cost"), [("B", "{B}"), ("3", "{3}"), ("WU", "{W}{U}"), ("X", "{X}")])
def test_an_ending_that_may_be_either_compiles_with_a_warning(ending, cost):
    batch = compiled(f"card Plan {ending}{BIRD}")
    (found,) = batch.diagnostics
    assert (found.severity, [(card.name, card.ok) for card in batch.cards]) == ("warning", [(f"Plan {ending}", True)])
    assert found.hint == f"write `Plan {cost}`; if it is part of the name, write `Plan {ending} {{}}`"


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("Vault 13", "\n  Artifact"),
        ("Sector 7G", "\n  Land"),
        ("Heron 2099", BIRD),
        ("Heron Cub", BIRD),
        ("Old Grubb", BIRD),
        ("Heron III", BIRD),
        ("2B", BIRD),
        ("Unit 2B", f" {{}}{BIRD}"),
        ("Unit 2B", f" {{1}}{BIRD}"),
        ("Unit 2B", f"{BIRD}  When Unit 2B dies, scry 1."),
        ("Plan B", f"{BIRD}  Color: black"),
    ],
)
def test_an_honest_name_is_kept(name, rest):
    batch = compiled(f"token Drone 2B{BIRD}card {name}{rest}")
    assert (batch.diagnostics, [(card.name, card.ok) for card in batch.cards]) == ([], [(name, True)])


def test_empty_braces_are_no_cost():
    assert compiled(f"card Heron {{}}{BIRD}").cards[0].python == compiled(f"card Heron{BIRD}").cards[0].python


def test_a_name_with_a_warning_cannot_be_used_twice():
    assert "E103" in {found.code for found in compiled(f"card Plan B{BIRD}" * 2).diagnostics}


@pytest.mark.parametrize(
    ("size", "text", "codes"),
    [
        ("*/*", "Heron's power and toughness are each equal to the number of lands you control.", []),
        ("*/3", "Heron's power is equal to the number of lands you control.", []),
        ("*/*", "You may have Heron enter as a copy of any creature on the battlefield.", []),
        ("*/*", "Heron's power is equal to the number of lands you control.", ["E305"]),
        ("*/3", "{T}: Target creature gets +1/+1 until end of turn.", ["E305"]),
        ("*/*", "Other creatures have base power and toughness 1/1.", ["E305"]),
    ],
)
def test_a_star_needs_an_ability_that_sets_that_number_of_the_card_itself(size, text, codes):
    diagnostics = compiled(f"card Heron {{U}}\n  Creature — Bird\n  {size}\n  {text}").diagnostics
    assert [found.code for found in diagnostics] == codes
