"""The compiler on every real card."""

import subprocess
import sys
from statistics import median

import pytest

from cardc.compiler.build import write_package
from cardc.dsl.diagnostics import Code

pytestmark = pytest.mark.xdist_group("generated")  # one worker, so that the package is built once


@pytest.fixture(scope="module")
def python(batch, tmp_path_factory):
    """Runs Python in a folder that holds the built package `oracle`."""
    folder = tmp_path_factory.mktemp("built")
    write_package({card.name: card.python for card in batch.cards if card.ok}, folder / "oracle")

    def run(*arguments):
        result = subprocess.run([sys.executable, *arguments], cwd=folder, capture_output=True, text=True, check=False)
        assert result.returncode == 0, (result.stdout + result.stderr)[-6000:]
        return result.stdout

    return run


def test_most_cards_compile(batch):
    assert sum(card.ok for card in batch.cards) / len(batch.cards) >= 0.90


def test_the_median_module_is_short(batch):
    assert median(card.python.count("\n") for card in batch.cards if card.ok) <= 50


def test_every_other_card_has_a_placed_error(batch):
    def placed(found):
        line = found.at.line
        in_line = 0 <= found.at.start <= found.at.end and found.at.start <= len(line.text)
        return found.code in set(Code) and line.file and line.number > 0 and in_line

    def explained(card):
        return any(found.severity == "error" and found.card == card.name for found in card.diagnostics)

    assert [card.name for card in batch.cards if card.ok == explained(card)] == []
    assert [found for found in batch.diagnostics if not placed(found)] == []


def test_generated_code_imports(batch, python):
    printed = python("-c", "import oracle; print(sum(oracle.load(name).name == name for name in oracle.MODULES))")
    assert int(printed) == sum(card.ok for card in batch.cards)


def test_generated_code_passes_ruff(python):
    assert "All checks passed" in python("-m", "ruff", "check", "--isolated", "--output-format=concise", "oracle")


def test_generated_code_passes_mypy(python):
    assert "Success" in python("-m", "mypy", "--strict", "--cache-dir=/dev/null", "oracle")
