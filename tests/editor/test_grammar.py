"""The TextMate grammar, run on Oniguruma, the regular expression engine that editors run it on."""

import json
from functools import cache
from pathlib import Path

import onigurumacffi
import pytest

from cardc.dsl.sources.rulefile import BLOCK_KINDS

ROOT = Path(__file__).parents[2]
EXTENSION = ROOT / "editors" / "vscode"
GRAMMAR = json.loads((EXTENSION / "rules.tmLanguage.json").read_text(encoding="utf-8"))
compiled = cache(onigurumacffi.compile)


def rules_in(parent):
    for rule in parent["patterns"]:
        rule = GRAMMAR["repository"][rule["include"][1:]] if "include" in rule else rule
        yield from [rule] if "match" in rule or "begin" in rule else rules_in(rule)


def tokens(text):
    """Each stretch that has a scope of its own, with the scope. The grammar's blocks do not nest."""
    found, block = [], None
    for line in text.splitlines(keepends=True):
        if block and compiled(block["end"]).match(line):
            block = None
        at = 0
        while matches := [
            (match, rule)
            for rule in rules_in(block or GRAMMAR)
            if (match := compiled(rule.get("match") or rule["begin"]).search(line, at))
        ]:
            match, rule = min(matches, key=lambda each: each[0].start())
            captures = rule.get("captures") or rule.get("beginCaptures") or {"0": rule}
            found += [(match[int(n)].strip(), part["name"].removesuffix(".rules")) for n, part in captures.items()]
            block, at = rule if "begin" in rule else block, match.end()
    return found


def test_a_card():
    assert tokens(
        "card Élan, the Heron {1}{W/U}\n  Creature — Bird\n  1/*\n# a note\n"
        "  {T}: If ~ is white, target creature gets +1/+1. (It may grow.)\n"
    ) == [
        ("card", "storage.type"),
        ("Élan, the Heron", "entity.name.type"),
        ("{1}", "constant.character.symbol"),
        ("{W/U}", "constant.character.symbol"),
        ("1/*", "constant.numeric"),
        ("# a note", "comment.line.number-sign"),
        ("{T}", "constant.character.symbol"),
        ("If", "keyword.control"),
        ("~", "variable.language.self"),
        ("target", "keyword.other.target"),
        ("+1/+1", "constant.numeric"),
        ("(It may grow.)", "comment.block.reminder"),
    ]


def test_a_declaration_a_scenario_and_a_stray_line():
    assert tokens(
        "keyword Bloom <n>\n  Scry <n>.\nscenario If it may\n  turn 1, end step\n    A casts Target\n"
        "  expect B at 18 life\ncards go here\n"
    ) == [
        ("keyword", "storage.type"),
        ("Bloom", "entity.name.function"),
        ("<n>", "variable.parameter"),
        ("<n>", "variable.parameter"),
        ("scenario", "storage.type"),
        ("If it may", "entity.name.section"),
        ("turn 1, end step", "keyword.control.step"),
        ("A", "variable.language.player"),
        ("casts", "support.function"),
        ("expect", "keyword.control.expect"),
        ("18", "constant.numeric"),
        ("cards go here", "invalid.illegal"),
    ]


@pytest.mark.parametrize("kind", BLOCK_KINDS)
def test_every_kind_of_block_is_known(kind):
    assert tokens(f"{kind} Name\n")[0] == (kind, "storage.type")


def test_no_bundled_line_is_marked_as_wrong():
    scopes = {scope for file in (ROOT / "rules").rglob("*.rules") for _, scope in tokens(file.read_text("utf-8"))}
    assert "storage.type" in scopes and "invalid.illegal" not in scopes


def test_the_extension_names_the_grammar_and_files_that_exist():
    package = json.loads((EXTENSION / "package.json").read_text(encoding="utf-8"))
    (language,), (grammar,) = package["contributes"]["languages"], package["contributes"]["grammars"]
    assert (grammar["language"], grammar["scopeName"]) == (language["id"], GRAMMAR["scopeName"])
    assert all((EXTENSION / path).is_file() for path in (package["main"], grammar["path"], language["configuration"]))
