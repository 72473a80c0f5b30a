"""A card's name, its text and a file's name stay text, whoever wrote them."""

import ast
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

HOSTILE = [
    '""" + __import__("os").abort() + """',
    "x\\",
    "::stop-commands::x",
    "a\n::warning::b",
    "a\r::warning::b",
    "a ##[warning]b ##vso[task.complete]",
    "\x1b]0;title\x07\x1b[2J\x9b2J",
    "\u202eevil\u2028\uffff",
    "../../outside",
    "{{ 7 * 7 }} ]]> <b>",
]
COMMANDS = ["check", "coverage", "show", "show --as explain", "show --as ast", "test", "build --out deck --keep-going"]
COMMANDS += ["check --format json", "check --format sarif", "test --format junit", "diff good.rules"]


def write_set(text):
    """A card that compiles, one that does not, and a scenario, each with the text wherever it can stand."""
    folder, name = Path("set"), text.replace("/", "").lstrip(".")
    folder.mkdir()
    card = {"object": "card", "mana_cost": "{1}", "type_line": f"Artifact — {text}"}
    cards = [card | {"name": text, "oracle_text": "{T}: Scry 1."}, card | {"name": f"{text} 2", "oracle_text": text}]
    (folder / f"{name}.json").write_text(json.dumps(cards))
    line = " ".join(text.split())
    (folder / f"{name}.rules").write_text(f"scenario Of {line}\n  A holds {line} 3\n", encoding="utf-8")


def assert_inert(printed):
    assert not re.search(r"(?m)^\s*::|##(vso)?\[|[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e]", printed)


@pytest.mark.parametrize("text", HOSTILE)
def test_nothing_printed_is_obeyed(cardc, text):
    write_set(text)
    for command in COMMANDS:
        status, out, err = cardc(command, "set")
        assert status in (0, 1)
        assert_inert(out)
        assert_inert(err)
    assert ElementTree.fromstring(cardc("test set --format junit")[1]).get("failures") == "1"


@pytest.mark.parametrize("text", HOSTILE)
def test_nor_is_a_file_name_that_a_usage_error_quotes(cardc, text):
    for arguments in (("check", f"--{text}"), ("diff good.rules good.rules", text), ("check . --format", text)):
        status, _, err = cardc(*arguments)
        assert status == 2
        assert_inert(err)


@pytest.mark.parametrize("text", HOSTILE)
def test_an_annotation_is_one_command(cardc, text):
    write_set(text)
    lines = cardc("check set --format github")[1].splitlines()
    assert len(lines) == len(json.loads(cardc("check set --format json")[1])["diagnostics"])
    for line in lines:
        assert_inert(re.fullmatch(r"::error (file=[^,:]*,line=\d+,col=\d+,endColumn=\d+,title=E\d+::.*)", line)[1])


@pytest.mark.parametrize("text", HOSTILE)
def test_text_changes_only_strings_and_stays_inside_out(cardc, tmp_path, text):
    def shape(folder):
        (module,) = (path for path in Path(folder).glob("cards/[!_]*.py") if "scry" in path.read_text(encoding="utf-8"))
        return [node.id for node in ast.walk(ast.parse(module.read_bytes())) if isinstance(node, ast.Name)]

    write_set(text)
    Path("plain.rules").write_text("card Plain {1}\n  Artifact\n  {T}: Scry 1.\n")
    before = set(tmp_path.rglob("*"))
    cardc("build set --out a/b/deck --keep-going")
    assert {path.relative_to(tmp_path).parts[:3] for path in set(tmp_path.rglob("*")) - before if path.is_file()} == {
        ("a", "b", "deck")
    }
    cardc("build plain.rules --out plain")
    assert shape("a/b/deck") == shape("plain")


def test_names_that_differ_in_case_or_punctuation_each_get_a_module(cardc):
    names = ["Moss Ox", "moss ox", "Moss-Ox", "Móss Ox"]
    Path("set.rules").write_text("".join(f"card {name} {{1}}\n  Artifact\n" for name in names), encoding="utf-8")
    assert cardc("build set.rules --out deck")[0] == 0
    assert len({path.name.lower() for path in Path("deck/cards").glob("moss*.py")}) == len(names)


def test_a_link_in_out_is_not_followed(cardc):
    Path("deck").mkdir()
    Path("deck/__init__.py").symlink_to("../bad.rules")
    before = Path("bad.rules").read_bytes()
    assert cardc("build good.rules --out deck")[0] == 2
    assert Path("bad.rules").read_bytes() == before
