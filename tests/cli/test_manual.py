from pathlib import Path

import manual
import pytest

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("page", ["tutorial.md", "ci.md", "diagnostics.md", "card-data.md"])
def test_each_command_prints_what_the_page_shows(command_line, page):
    manual.follow(command_line, DOCS / page)


def test_the_readme_shows_the_module_of_its_first_card(command_line):
    shown = {language: text for language, _, text in manual.blocks(DOCS.parent / "README.md")}
    Path("heron.rules").write_text(shown["rules"], encoding="utf-8")
    assert command_line("show heron.rules") == (0, shown["python"], "")


def test_the_language_references_examples_compile_and_play_together(command_line):
    manual.compile_and_play(command_line, DOCS / "language.md")


def test_the_runtime_pages_examples_run(command_line):
    manual.run_python_session(command_line, DOCS / "runtime.md")
