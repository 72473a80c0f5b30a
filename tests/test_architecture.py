"""The files, tests and lines of code that the architecture page names exist, and its traced card is as shown."""

import doctest
import re
from pathlib import Path

import manual

ROOT = Path(__file__).parents[1]
FILE = ROOT / "docs" / "architecture.md"
PAGE = FILE.read_text(encoding="utf-8")


def test_its_paths_exist():
    paths = re.findall(r"`(?!cardc\.)(\w[\w/]*(?:/|\.py|\.rules|\.py\.j2))`", PAGE)
    assert paths
    assert [path for path in paths if not (ROOT / path).exists() and not (ROOT / "runtime" / path).exists()] == []


def test_its_tests_exist():
    code = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "tests").rglob("test_*.py"))
    named = re.findall(r"`(test_\w+)`", PAGE)
    assert named
    assert [name for name in named if f"def {name}(" not in code] == []


def test_each_step_of_adding_a_verb_quotes_its_file():
    steps = re.findall(r"(?ms)^\d\. [^`]*`([\w/]+\.py)`.*?```python\n(.*?)   ```", PAGE)
    assert len(steps) == 4
    for path, quoted in steps:
        assert re.sub(r"(?m)^   ", "", quoted) in (ROOT / path).read_text(encoding="utf-8")


def test_its_other_code_is_quoted_from_the_file_named_before_it():
    quotes = re.findall(r"(?s)`([\w/]+\.py)`[^`]*\n\n```python\n(.*?)```", PAGE)
    assert len(quotes) == PAGE.count("\n```python\n") > 0
    assert [path for path, quoted in quotes if quoted not in (ROOT / path).read_text(encoding="utf-8")] == []


def test_the_traced_card_goes_through_each_stage_as_shown(command_line):
    manual.follow(command_line, FILE)
    loosely = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.testfile(str(FILE), module_relative=False, encoding="utf-8", optionflags=loosely)
    assert (failed, attempted) == (0, PAGE.count("\n>>> "))


def test_each_topic_has_a_module():
    topics = PAGE.partition("\n## Topics")[2].partition("\n## ")[0]
    named = {name for cell in re.findall(r"(?m)^\|.*?\|(.*?)\|", topics) for name in re.findall(r"`(\w+)`", cell)}
    modules = {path.stem for folder in ("dsl", "compiler") for path in (ROOT / folder).rglob("*.py")}
    assert named
    assert named - modules == set()
