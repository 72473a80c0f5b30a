"""Each kind of fault gets its own code, a caret on the words at fault, and a hint."""

import json
from pathlib import Path

import pytest

from cardc.compiler.batch import compile_all
from cardc.dsl.diagnostics import render
from cardc.dsl.sources.load import load, settle
from cardc.dsl.sources.rulefile import read_rule_file

CREATURE = "card Moss Warden {G}\n  Creature — Elf\n  1/1\n"
SPELL = "card Moss Rite {G}\n  Instant\n"


def errors(text):
    return compile_all(settle(read_rule_file(text, "set.rules"))).diagnostics


def under(label):
    return label.line.text[label.start : label.end]


@pytest.mark.parametrize(
    ("frame", "text", "code", "words", "hint"),
    [
        (SPELL, "Destroy target creture.", "E201", "creture", "`creature`"),
        (SPELL, "Moss Rtie deals 2 damage to any target.", "E201", "Rtie", "`Rite`"),
        (SPELL, "As an additional cost to csat this spell, pay 2 life.\n  Scry 1.", "E201", "csat", "`cast`"),
        (SPELL, "Scry 1.\n  Drawa card.", "E201", "Drawa", "`Draw a`"),
        (SPELL, "Choose one —\n  • Scry 1.\n  • Draw a crad.\n  You gain 1 life.", "E201", "crad", "`card`"),
        (SPELL, "Each player gets a poiosn counter.", "E201", "poiosn", "`poison`"),
        (SPELL, "Return target creature cad from your graveyard to your hand.", "E201", "cad", "`card`"),
        (CREATURE, "Cycling 2", "E203", "2", "`Cycling <cost>`"),
        (CREATURE, "Flyng, haste", "E201", "Flyng", "`Flying`"),
        (CREATURE, "Landfal — Whenever a land you control enters, scry 1.", "E201", "Landfal", "`Landfall`"),
        (CREATURE, "Flying, bloom 2", "E202", "bloom", "`keyword Bloom <n>`"),
        (CREATURE, "Deep roots {1}{G}", "E202", "Deep roots", "`keyword Deep roots <cost>`"),
        (SPELL, "Overgrow—Sacrifice a land.\n  Scry 1.", "E202", "Overgrow", "`keyword Overgrow <cost>`"),
        (SPELL, "Target creature gains sheen until end of turn.", "E202", "sheen", "`keyword Sheen`"),
        (CREATURE, "When this creature enters, ruminate 2.", "E202", "ruminate", "`action Ruminate <n>`"),
        (CREATURE, "Harvest — When this creature dies, scry 1.", "E202", "Harvest", "`ability word Harvest`"),
        (SPELL, "Destroy target Gardener.", "E202", "Gardener", "`subtype Gardener`"),
        (SPELL, "Create an Acorn token.", "E202", "Acorn", "`token Acorn`"),
        (CREATURE, "Flying, space sculptor", "E401", "space sculptor", "declare"),
        (SPELL, "Each player antes the top card of their library.", "E203", "antes", "valid Magic"),
        (SPELL, "Moss Rite deals X damage to any target.", "E304", "X", "where X is"),
        (CREATURE, "This creature gets +X/+X.", "E304", "+X/+X", "where X is"),
        (CREATURE, "When this creature enters, if it was kicked, scry 1.", "E305", "it was kicked", ""),
        ("card Moss Warden {G}\n  Creature — Elf\n", "Reach", "E102", "Moss Warden {G}", ""),
        (SPELL, "Kicker {1}\n  Tap target creature. If it was kicked, scry 1.", "E302", "it was kicked", "this spell"),
        (CREATURE.replace("1/1", "*/*"), "Reach", "E305", "Moss Warden {G}", "power is equal to"),
    ],
)
def test_one_fault(frame, text, code, words, hint):
    (found,) = errors(f"{frame}  {text}\n")
    assert (found.code, under(found.at)) == (code, words)
    assert found.hint and hint in found.hint


@pytest.mark.parametrize(
    "target",
    [
        "noncreature creature",
        "tapped untapped creature",
        "instant",
        "instant or sorcery",
        "land spell",
        "colorless red creature",
        "creature with flying without flying",
        "creature you control an opponent controls",
        "creature with power 2 or less with power 4 or greater",
        "tapped creature card in your graveyard",
        "token card in your graveyard",
    ],
)
def test_a_target_that_nothing_can_be(target):
    (found,) = errors(f"{SPELL}  Exile target {target}.\n")
    assert (found.code, under(found.at)) == ("E305", f"target {target}")


@pytest.mark.parametrize(
    "target", ["noncreature Goblin", "artifact land", "instant card in your graveyard", "nonartifact artifact or land"]
)
def test_a_rare_target_is_not_impossible(target):
    assert errors(f"{SPELL}  Exile target {target}.\n") == []


def test_an_ambiguous_pronoun_shows_both_candidates():
    (found,) = errors(f"{SPELL}  Tap target creature and target land. Its controller loses 2 life.\n")
    assert (found.code, list(map(under, found.related))) == ("E302", ["target creature", "target land"])


def test_every_error_comes_in_one_run():
    text = f"{SPELL}  Destroy targt creture.\n  Draw a crad.\n{CREATURE}  Flyng\n  {{1}}: Draw X cards.\n"
    assert [under(found.at) for found in errors(text)] == ["targt", "creture", "crad", "Flyng", "X"]


def test_a_typo_in_a_definition_is_shown_there_and_at_the_use():
    text = f"keyword Graze <cost>\n  <cost>: Draw a crad.\n{CREATURE}  Reach, graze {{1}}{{G}}\n"
    assert list(map(render, errors(text))) == [
        """\
error[E201]: cardc does not know the word `crad`
  --> set.rules:2:18
   | <cost>: Draw a crad.
   |                ^^^^
   = hint: did you mean `card`?""",
        """\
error[E201]: `graze` cannot be expanded here (in Moss Warden)
  --> set.rules:6:10
   | Reach, graze {1}{G}
   |        ^^^^^^^^^^^^
  --> set.rules:2:18
   | <cost>: Draw a crad.
   |                ^^^^ in the definition: cardc does not know the word `crad`
   = hint: did you mean `card`?""",
    ]


def test_an_argument_that_the_definition_cannot_use_shows_both_places():
    (found,) = errors(f"keyword Graze <n>\n  {{1}}: You gain <n> life.\n{CREATURE}  Reach, graze X\n")
    assert (found.code, under(found.at), list(map(under, found.related))) == ("E304", "graze X", ["Graze <n>"])


@pytest.mark.parametrize(
    "block",
    [
        "keyword Graze\n  Reach\n",
        "action Graze\n  Scry 1.\n",
        "condition you grazed: StaticCondition\n  you control a Forest\n",
        "trigger you graze\n  Whenever you gain life\n",
        "ability word Graze\n",
        "subtype Grazer\n",
        "token Hay\n  Artifact\n",
    ],
)
def test_a_duplicate_shows_both_places(block):
    (found,) = errors(block * 2)
    assert (found.code, found.at.line.number, found.related[0].line.number) == ("E103", block.count("\n") + 1, 1)


def test_a_token_takes_no_parameter():
    (found,) = errors("token Hay\n  Artifact\n  {T}: You gain <n> life.\n")
    assert (found.at.line.number, under(found.at)) == (3, "<n>")


def test_a_cycle_is_one_error_that_shows_each_place():
    (found,) = errors("action Ebb\n  Flow.\naction Flow\n  Scry 1, then ebb.\n")
    assert (found.code, [label.line.number for label in (found.at, *found.related)]) == ("E104", [1, 3, 4])
    assert found.message.endswith("ebb -> flow -> ebb")


def test_arguments_cannot_grow_without_end():
    names = [f"Grow{letter}" for letter in "abcdefghijklmn"]
    text = "".join(f"action {a} <cost>\n  {b}—<cost>, <cost>.\n" for a, b in zip(names, names[1:]))  # noqa: RUF007
    assert "E106" in {found.code for found in errors(f"{text}action {names[-1]} <cost>\n  You may <cost>.\n")}


@pytest.fixture
def imported(tmp_path):
    ox = {"object": "card", "name": "Móss Ox", "mana_cost": "{G}", "type_line": "Artifact", "oracle_text": "Florble."}
    (tmp_path / "set.json").write_text(json.dumps([ox]))

    def compile_with(text):
        (tmp_path / "own.rules").write_text(text, encoding="utf-8")
        return compile_all(settle(load([tmp_path])))

    return compile_with


def test_an_override_replaces_an_imported_cards_text(imported):
    batch = imported("override Moss Ox\n  {T}: Graze.\naction Graze\n  You gain 1 life.\n")
    (card,) = batch.cards
    assert (batch.diagnostics, card.name) == ([], "Móss Ox")
    assert "# own.rules:2\n" in card.python and "gain_life" in card.python and "mana(G)" in card.python


@pytest.mark.parametrize(
    ("text", "code", "hint", "others"),
    [
        ("override Mos Ox\n  Flash\n", "E101", "`Móss Ox`", []),
        ("override Moss Ox\n  Flash\noverride Moss Ox\n  Flash\n", "E103", "keep one", ["own.rules"]),
        ("card Móss Ox {G}\n  Artifact\n", "E103", "`override`", ["own.rules"]),
    ],
)
def test_an_override_is_explicit_and_single(imported, text, code, hint, others):
    found = imported(text).diagnostics[0]
    assert (found.code, hint in found.hint) == (code, True)
    assert [Path(label.line.file).name for label in found.related] == others
