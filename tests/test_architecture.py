"""The files, tests and lines of code that the architecture page names exist."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")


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
