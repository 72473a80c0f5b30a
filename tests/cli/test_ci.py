import json
import re
import shlex
import zipfile
from pathlib import Path
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from cardc import __version__
from cardc.dsl.diagnostics import Code

ROOT = Path(__file__).parents[2]
SCENARIO = "scenario {}\n  A controls Plains\n  A holds Élan's Heron\n  turn 1, first main phase\n    A casts Élan's Heron\n  {}\n"


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def edit(name, old, new):
    write(name, Path(name).read_text(encoding="utf-8").replace(old, new))


def test_github_annotations(cardc):
    write("a,b.rules", "card 100% Odd {B}\n  Sorcery\n  Destroy target creture.\n")
    status, out, _ = cardc("check --format github good.rules", str(Path("a,b.rules").absolute()))
    assert status == 1
    assert out == (
        "::error file=a%2Cb.rules,line=3,col=18,endColumn=24,title=E201::"
        "cardc does not know the word `creture` (in 100%25 Odd)%0Ahint: did you mean `creature`?\n"
    )


def test_sarif(cardc):
    write("my set/two.rules", "card Quiet Study {U}\n  Instant\n  Draw a card.\n")
    status, out, _ = cardc("check --format sarif good.rules", "my set")
    (run,) = json.loads(out)["runs"]
    (result,) = run["results"]
    assert (status, result["ruleId"], result["level"]) == (1, "E103", "error")
    [rule] = run["tool"]["driver"]["rules"]
    assert (rule["id"], rule["fullDescription"]) == ("E103", {"text": Code.DUPLICATE.meaning})
    assert "rename" in rule["help"]["text"]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "my%20set/two.rules"},
        "region": {"startLine": 1, "startColumn": 6, "endLine": 1, "endColumn": 21},
    }
    assert result["relatedLocations"][0]["physicalLocation"]["artifactLocation"] == {"uri": "good.rules"}


def test_every_code_can_be_described():
    assert all(code.meaning.endswith(".") and code.usual_fix for code in Code)


def test_errors_past_the_tenth_reach_the_job_summary_as_text(cardc, monkeypatch):
    write("many.rules", "".join(f"card Rock {n} {{1}}\n  Artifact\n  <img src=x> ``` [a](b)\n" for n in range(12)))
    write("summary.md", "Earlier\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    assert cardc("check many.rules --format github")[0] == 1
    page = MarkdownIt().parse(Path("summary.md").read_text(encoding="utf-8"))
    assert [token.content for token in page if token.type == "inline"] == ["Earlier", "cardc check"]
    [block] = [token.content for token in page if token.type == "code_block"]
    assert block.startswith("0 of 12 cards compile")
    assert re.findall(r"in Rock (\d+)", block) == list(map(str, range(12)))


def test_the_job_summary_keeps_to_githubs_size(cardc, monkeypatch):
    write("many.rules", "".join(f"card Rock {n} {{1}}\n  Artifact\n  Florble {'a ' * 2000}\n" for n in range(300)))
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", "summary.md")
    cardc("check many.rules --format github")
    page = Path("summary.md").read_bytes()
    assert len(page) < 1 << 20
    assert page.count(b"error[") + int(re.search(rb"(\d+) more are in", page)[1]) == 300


def test_a_clean_set_has_no_sarif_results(cardc):
    status, out, _ = cardc("check good.rules --format sarif")
    assert (status, json.loads(out)["runs"][0]["results"]) == (0, [])


def test_junit(cardc):
    write("plays.rules", SCENARIO.format("Gains", "expect A at 22 life") + SCENARIO.format("<é>", "expect A at 9 life"))
    status, out, _ = cardc("test good.rules plays.rules --format junit")
    suite = ElementTree.fromstring(out).find("testsuite")
    assert (status, suite.get("tests"), suite.get("failures"), suite.get("errors")) == (1, "2", "1", "0")
    passed, failed = suite
    assert (passed.get("name"), list(passed), failed.get("name")) == ("Gains", [], "<é>")
    assert "found 22" in failed.find("failure").get("message")


def test_junit_is_not_green_when_a_declaration_is_wrong(cardc):
    write("plays.rules", SCENARIO.format("Gains", "expect A at 22 life") + "keyword Glow\n")
    status, out, _ = cardc("test good.rules plays.rules --format junit")
    assert (status, ElementTree.fromstring(out).get("errors")) == (1, "1")


def test_check_reads_scenarios(cardc):
    write("plays.rules", SCENARIO.format("Gains", "expect A at plenty of life"))
    status, out, _ = cardc("check good.rules plays.rules --format json")
    assert (status, [(found["code"], found["line"]) for found in json.loads(out)["diagnostics"]]) == (1, [("E105", 6)])


def test_check_reads_imported_scenarios(cardc):
    write("plays.jsonl", '{"id": "no-players", "cards": [], "script": [], "expect": []}\n')
    status, out, _ = cardc("check good.rules plays.jsonl")
    assert (status, "E105" in out) == (1, True)


def test_a_baseline_excuses_known_errors_wherever_they_move(cardc):
    assert cardc("check . --baseline known.json --update-baseline")[0] == 0
    write("moved/on.rules", "# A comment\n\n" + Path("bad.rules").read_text().replace("  ", "\t"))
    Path("bad.rules").unlink()
    assert cardc("check . --baseline known.json") == (
        0,
        "2 of 3 cards compile (66.6%); against known.json: 0 new, 1 known\n",
        "",
    )


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Florble two", "Florble three"),
        ("Odd Ritual", "Other Ritual"),
        ("Sorcery", "Artifact\n  Florble two cards."),
    ],
)
def test_a_baseline_excuses_nothing_new(cardc, old, new):
    cardc("check bad.rules --baseline known.json --update-baseline")
    edit("bad.rules", old, new)
    status, out, _ = cardc("check bad.rules --baseline known.json --format json")
    assert (status, len(json.loads(out)["diagnostics"])) == (1, 1)


def test_a_fixed_gap_is_mentioned(cardc):
    cardc("check bad.rules --baseline known.json --update-baseline")
    edit("bad.rules", "Florble", "Draw")
    status, out, _ = cardc("check bad.rules --baseline known.json")
    assert (status, "1 fixed" in out) == (0, True)


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "no such baseline"), ("{", "not a cardc baseline"), ('{"cardc_baseline": 2}', "version 2")],
)
def test_an_unusable_baseline_is_status_2(cardc, content, cause):
    if content:
        write("known.json", content)
    status, _, err = cardc("check good.rules --baseline known.json")
    assert (status, cause in err) == (2, True)


def test_a_baseline_is_never_written_over_another_file(cardc):
    before = Path("good.rules").read_bytes()
    assert cardc("check bad.rules --baseline good.rules --update-baseline")[0] == 2
    assert Path("good.rules").read_bytes() == before


def test_build_check(cardc):
    assert cardc("build good.rules --out deck --check")[0] == 1
    assert not Path("deck").exists()
    cardc("build good.rules --out deck")
    assert cardc("build good.rules --out deck --check")[0] == 0
    edit("good.rules", "Quiet Study", "Loud Study")
    edit("good.rules", "gain 2", "gain 3")
    status, out, _ = cardc("build good.rules --out deck --check")
    assert status == 1
    assert set(re.findall(r"(?m)^(.*): deck.cards.(\w+)", out)) == {
        ("missing", "loud_study"),
        ("left over", "quiet_study"),
        ("different", "elans_heron"),
        ("different", "__init__"),
    }


def test_build_check_holds_from_any_folder_and_with_windows_line_ends(cardc, monkeypatch, tmp_path):
    cardc("build good.rules --out deck")
    for path in Path("deck").rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.chdir("deck")
    assert cardc("build ../good.rules --out . --check")[0] == 0
    assert cardc("build --out . --check", str(tmp_path / "good.rules"))[0] == 0
    assert cardc("build ../good.rules --out .")[0] == 0
    assert "# good.rules:3\n" in Path("cards/quiet_study.py").read_text()


def test_build_check_of_a_set_with_known_gaps(cardc):
    cardc("build good.rules bad.rules --out deck --keep-going")
    assert cardc("build good.rules bad.rules --out deck --check")[0] == 1
    assert cardc("build good.rules bad.rules --out deck --check --keep-going")[0] == 0


@pytest.mark.parametrize(
    ("old", "new", "changes", "status"),
    [
        ("card Quiet", "# Moved down\n\ncard Quiet", {}, 0),
        ("this creature enters", "Élan's Heron enters the battlefield", {}, 0),
        ("two cards.", "2 cards. (From the top.)", {}, 0),
        ("two cards", "three cards", {"Quiet Study": "changed"}, 0),
        ("1/1", "1/2", {"Élan's Heron": "changed"}, 0),
        ("Bird", "Bat", {"Élan's Heron": "changed"}, 0),
        ("Quiet", "Loud", {"Quiet Study": "removed", "Loud Study": "added"}, 0),
        ("Draw", "Florble", {"Quiet Study": "no longer compiles"}, 1),
    ],
)
def test_diff(cardc, old, new, changes, status):
    write("new.rules", Path("good.rules").read_text(encoding="utf-8").replace(old, new))
    code, out, _ = cardc("diff good.rules new.rules --format json")
    assert (code, {card["name"]: card["change"] for card in json.loads(out)["cards"]}) == (status, changes)


def test_diff_follows_a_changed_definition_into_the_code(cardc):
    write("cards.rules", "card Jar {1}\n  Artifact\n  Fill\n")
    for name, kind in (("old", "oil"), ("new", "wine")):
        write(f"{name}.rules", f"keyword Fill\n  {{T}}: Put a {kind} counter on this permanent.\n")
    _, out, _ = cardc("diff old.rules new.rules --with cards.rules")
    assert out.startswith("changed: Jar\n")
    assert re.search(r'(?m)^-.*put_counters.*"oil".*\n\+.*put_counters.*"wine"', out)


def test_init_makes_a_set_that_passes_its_own_workflow_and_hook(cardc, monkeypatch):
    assert cardc("init mine")[0] == 0
    monkeypatch.chdir("mine")
    configs = Path(".github/workflows/cardc.yml").read_text() + Path(".pre-commit-config.yaml").read_text()
    commands = re.findall(r"(?:run|entry): cardc (.*)", configs)
    assert [cardc("", *shlex.split(command))[0] for command in commands] == [0, 0, 0]
    assert "1 pass" in cardc("test .")[1]


def test_the_workflow_installs_this_cardc_with_actions_that_run_on_node_24(cardc):
    cardc("init")
    [source] = [line for line in Path("requirements-cardc.txt").read_text().splitlines() if not line.startswith("#")]
    with zipfile.ZipFile(source) as wheel:
        assert wheel.read("cardc/terms/names.py") == (ROOT / "terms" / "names.py").read_bytes()
        assert b"Requires-Dist: pyparsing" in wheel.read(f"cardc-{__version__}.dist-info/METADATA")
    actions = dict(re.findall(r"uses: actions/(.*)@v(\d+)", Path(".github/workflows/cardc.yml").read_text()))
    assert int(actions["checkout"]) >= 5 and int(actions["setup-python"]) >= 6


def test_a_cardc_from_git_is_pinned_by_its_commit(cardc, monkeypatch):
    monkeypatch.setattr("cardc.apps.vendoring.git_origin", lambda: "git+https://git.example/cardc@abc")
    cardc("init")
    assert Path("requirements-cardc.txt").read_text().endswith("\ncardc @ git+https://git.example/cardc@abc\n")
    assert not list(Path().rglob("*.whl"))


def test_init_overwrites_nothing(cardc):
    write(".pre-commit-config.yaml", "mine")
    assert cardc("init")[0] == 2
    assert (Path(".pre-commit-config.yaml").read_text(), Path("cards.rules").exists()) == ("mine", False)


def test_the_published_hook_fails_on_a_bad_card(cardc):
    hook = (ROOT / ".pre-commit-hooks.yaml").read_text()
    command = f"{re.search(r'entry: cardc (.*)', hook)[1]} {re.search(r'args: .(.*).', hook)[1]}"
    assert cardc(command)[0] == 1
    Path("bad.rules").unlink()
    assert cardc(command)[0] == 0


@pytest.mark.parametrize(("terminal", "shown"), [(True, True), (False, False)])
def test_a_progress_bar_shows_only_on_a_terminal(cardc, monkeypatch, terminal, shown):
    monkeypatch.setattr("cardc.apps.cli.progress.PATIENCE", 0)
    monkeypatch.setattr("cardc.compiler.batch._CHUNK", 1)
    monkeypatch.setattr("sys.stderr.isatty", lambda: terminal)
    monkeypatch.setenv("TERM", "xterm")
    _, out, err = cardc("check good.rules --no-cache --jobs 1")
    assert (out, "Compiling" in err) == ("2 of 2 cards compile (100.0%)\n", shown)
