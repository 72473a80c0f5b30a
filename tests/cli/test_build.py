import builtins
import keyword
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cardc.compiler.build.package import module_names, write_package
from cardc.dsl.diagnostics import InputError


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def test_the_package_loads_one_card_and_no_compiler(cardc):
    assert cardc("build good.rules --out deck --no-cache --jobs 1")[0] == 0
    script = (
        "import sys, deck; print(deck.load('Quiet Study').name,"
        " [name for name in sys.modules if name.startswith(('deck.cards.', 'pyparsing', 'jinja2', 'cardc.dsl'))])"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed == "Quiet Study ['deck.cards.quiet_study']\n"
    assert cardc("build good.rules --out deck")[0] == 0, "what importing leaves behind does not block a rebuild"


def test_an_error_writes_nothing_unless_told_to_keep_going(cardc):
    assert cardc("build good.rules bad.rules --out deck")[0] == 1
    assert not Path("deck").exists()
    assert cardc("build good.rules bad.rules --out deck --keep-going")[0] == 1
    assert {path.stem for path in Path("deck/cards").glob("*.py")} == {"__init__", "quiet_study", "elans_heron"}


@given(st.sets(st.text() | st.text("aA '-_1")))
@example({"Class", "Con", "1996", "../up", "__init__", "", "火", "氷", "A-B", "A B", "a b", "x" * 300, "x" * 301})
def test_module_names_are_safe_and_distinct(names):
    modules = module_names(sorted(names))
    assert modules == module_names(sorted(names, reverse=True))
    assert len({module.lower() for module in modules.values()}) == len(names)
    for module in modules.values():
        assert module.isascii() and module.isidentifier() and len(module) < 120
        assert not keyword.iskeyword(module) and not module.startswith("_") and module != "con"


def test_a_name_stays_text_in_the_index(tmp_path):
    name = '"""\\\n{{ 1 }}\''
    write_package({name: ""}, tmp_path)
    index = {}
    exec((tmp_path / "cards/__init__.py").read_text(encoding="utf-8"), index)  # noqa: S102
    assert list(index["MODULES"]) == [name]


def test_a_rebuild_drops_its_stale_modules_and_keeps_other_files(tmp_path):
    write_package({"Old": "1"}, tmp_path / "deck")
    (tmp_path / "deck/notes.txt").write_bytes(b"mine")
    write_package({"New": "2"}, tmp_path / "deck")
    write_package({"New": "2"}, tmp_path / "fresh")
    assert contents(tmp_path / "deck") == contents(tmp_path / "fresh") | {"notes.txt": b"mine"}


@pytest.mark.parametrize("built", [False, True])
@pytest.mark.parametrize("mine", ["__init__.py", "cards/old.py", "cards/x/y.txt", "cards/.cardc-manifest.json"])
def test_a_users_file_is_never_replaced(tmp_path, mine, built):
    if built:
        write_package({"Old": "1"}, tmp_path)
    (tmp_path / mine).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / mine).write_text("mine")
    before = contents(tmp_path)
    with pytest.raises(InputError, match="cardc did not write this"):
        write_package({"New": "2"}, tmp_path)
    assert contents(tmp_path) == before


def test_out_is_a_file(cardc):
    status, _, err = cardc("build good.rules --out bad.rules")
    assert (status, err) == (2, "error: cannot write bad.rules: File exists\n")


@pytest.mark.parametrize(("owner", "step", "call"), [(builtins, "open", 4), (Path, "rename", 1), (Path, "rename", 2)])
def test_an_interrupted_build_leaves_the_old_one(tmp_path, monkeypatch, owner, step, call):
    write_package({"Old": "1"}, tmp_path)
    before, real, calls = contents(tmp_path), getattr(owner, step), []

    def interrupt(path, *arguments, **options):
        if tmp_path in Path(path).parents:
            calls.append(path)
            if len(calls) == call:
                raise KeyboardInterrupt
        return real(path, *arguments, **options)

    monkeypatch.setattr(owner, step, interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_package({"New": "2"}, tmp_path)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("command", ["check", "show", "build --out deck"])
def test_a_second_card_with_one_name_is_an_error(cardc, command):
    Path("again.rules").write_text("card Quiet Study {U}\n  Instant\n  Draw a card.\n")
    status, out, err = cardc(command, "good.rules", "again.rules")
    assert status == 1
    assert all(part in out + err for part in ("E103", "again.rules:1:6", "good.rules:1:6"))
    assert not Path("deck").exists()
