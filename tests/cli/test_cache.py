import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import pytest

from cardc.compiler import batch
from cardc.compiler.batch import compile_all
from cardc.compiler.build import cache
from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file

SET = """\
card Ox {G}
  Creature — Ox
  2/2
  Graze 2

card Dart {R}
  Instant
  Dart deals 2 damage to any targt.

card Lamp {1}
  Artifact
  Flicker

keyword Graze <n>
  When this creature enters, you gain <n> life.

keyword Flicker
  {T}: Florble.
"""


@pytest.fixture
def compiled(monkeypatch):
    """The names of the cards that were really compiled."""
    names, real = [], Compiler.compile_each

    def noting(compiler, cards):
        names.extend(sorted(card.name for card in cards))
        return real(compiler, cards)

    monkeypatch.setattr(Compiler, "compile_each", noting)
    return names


def run(text, folder=None, **options):
    return compile_all(read_rule_file(text, "set.rules"), 1, cache_folder=folder, **options)


def test_places_are_those_of_a_plain_compile():
    sources = read_rule_file(SET, "set.rules")
    compiler = Compiler(sources)
    direct = [(one.name, one.python or None, one.diagnostics) for one in map(compiler.compile, sources.cards)]
    assert (run(SET).cards, run(SET).general) == (direct, compiler.diagnostics)


@pytest.mark.parametrize(
    ("old", "new", "again"),
    [
        ("", "", []),
        ("card Ox", "# Every line moves.\n\ncard Ox", []),
        ("\n  ", "\n      ", []),
        ("  Graze 2", "  Graze 2\n  Reach", ["Ox"]),
        ("2/2", "2/3", ["Ox"]),
        ("you gain", "you lose", ["Ox"]),
        ("Florble", "Scry 1", ["Lamp"]),
        ("Florble.", "Florble.\n  Reach", ["Lamp"]),
        ("keyword Flicker", "keyword Glimmer", ["Dart", "Lamp", "Ox"]),
    ],
)
def test_only_what_changed_is_compiled_again(tmp_path, compiled, old, new, again):
    edited = SET.replace(old, new)
    expected = run(edited)
    run(SET, tmp_path)
    compiled.clear()
    assert run(edited, tmp_path) == expected
    assert compiled == again


def test_another_compiler_does_not_use_the_entries(tmp_path, compiled, monkeypatch):
    run(SET, tmp_path)
    monkeypatch.setattr(cache, "compiler_version", lambda: "later")
    run(SET, tmp_path)
    assert compiled == ["Dart", "Lamp", "Ox"] * 2


def test_the_version_covers_the_standard_library(tmp_path, monkeypatch):
    (tmp_path / "std").mkdir()
    monkeypatch.setattr("cardc.rules.__path__", [str(tmp_path)])
    before = cache.compiler_version.__wrapped__()
    (tmp_path / "std" / "new.rules").write_text("subtype Gardener\n")
    assert cache.compiler_version.__wrapped__() != before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"gain_life", b"lose_life"),
        lambda data: cache._checksum(b"[1]") + b"\n[1]",
    ],
)
def test_a_damaged_cache_changes_nothing(tmp_path, damage):
    expected = run(SET, tmp_path)
    (file,) = tmp_path.iterdir()
    file.write_bytes(damaged := damage(file.read_bytes()))
    assert run(SET, tmp_path) == expected
    assert file.read_bytes() != damaged


def test_a_cache_that_cannot_be_written_changes_nothing(tmp_path):
    (tmp_path / "file").write_text("")
    assert run(SET, tmp_path / "file" / "cache") == run(SET)


def test_runs_that_share_a_cache_each_get_their_own_result(tmp_path):
    versions = [SET.replace("Graze 2", f"Graze {n % 3 + 1}") for n in range(24)]
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(lambda text: run(text, tmp_path), versions)) == list(map(run, versions))


def test_old_cache_files_go(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MOST_FILES", 2)
    for name in "abcd":
        compile_all(read_rule_file(SET, f"{name}.rules"), cache_folder=tmp_path)
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(("option", "files"), [("", 1), ("--no-cache", 0)])
def test_the_cache_is_in_the_users_folder(cardc, monkeypatch, tmp_path_factory, option, files):
    monkeypatch.setenv("XDG_CACHE_HOME", str(home := tmp_path_factory.mktemp("home")))
    cardc(f"check good.rules {option}")
    assert (len(list(home.glob("cardc/*"))), sorted(os.listdir())) == (files, ["bad.rules", "good.rules"])


@pytest.mark.parametrize(("checked", "is_checkout"), [(".", False), ("good.rules", True)])
def test_a_cache_folder_inside_the_checked_tree_is_not_used(cardc, monkeypatch, tmp_path, checked, is_checkout):
    if is_checkout:
        Path(".git").mkdir()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / ".cache"))
    assert "compile" in cardc("check", checked)[1]
    assert not Path(".cache").exists()


def test_an_unchanged_set_does_not_load_the_grammar(cardc):
    cardc("check good.rules")
    command = [sys.executable, "-X", "importtime", "-m", "cardc.apps.cli.main", "check", "good.rules"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert ("typer" in result.stderr, "pyparsing" in result.stderr) == (True, False)


@pytest.mark.parametrize("make", [ThreadPoolExecutor, lambda n: ProcessPoolExecutor(n, get_context("spawn"))])
def test_a_callers_executor_gives_the_same_result(monkeypatch, make):
    monkeypatch.setattr(batch, "_CHUNK", 1)
    with make(2) as executor:
        tasks, submit = [], executor.submit
        executor.submit = lambda *task: tasks.append(task) or submit(*task)
        assert run(SET, executor=executor) == run(SET)
    assert len(tasks) == 3


def test_a_full_build_imports_only_the_cards_asked_for(cardc):
    Path("many.rules").write_text("".join(f"card Rock {n} {{1}}\n  Artifact\n" for n in range(50)))
    cardc("build many.rules --out deck")
    script = "import sys, deck; deck.load('Rock 3'), deck.load('Rock 7'); print(*sorted(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert [name for name in loaded if name.startswith("deck.cards.")] == ["deck.cards.rock_3", "deck.cards.rock_7"]
