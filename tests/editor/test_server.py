"""`cardc lsp`, through a real client. Lines and columns count from 0."""

from pathlib import Path

import pytest
from editor.client import Editor
from lsprotocol import types as lsp
from pygls.uris import to_fs_path

WORDS = """\
keyword Bloom <n>
  When this creature enters, put <n> +1/+1 counters on another target creature you control.

condition you feasted: TriggerCondition
  LifeGainedThisTurn(minimum=3)

token Acorn
  Artifact
  {T}, Sacrifice this token: You gain 1 life.
"""
CARDS = """\
card Élan's Heron {W}
  Creature — Bird
  1/1
  Prowess, bloom 2
  At the beginning of your end step, if you feasted, create two Acorn tokens.

scenario It stays
  A controls Élan's Heron
  expect A to control Élan's Heron
"""


@pytest.fixture
def start(tmp_path):
    """Starts an editor on a folder that holds words.rules, and afterwards requires that the server raised nothing."""
    (folder := tmp_path / "my sét").mkdir()
    (folder / "words.rules").write_text(WORDS, encoding="utf-8")
    editors = []

    def started(*arguments, **options):
        editors.append(Editor(folder, *arguments, **options))
        return editors[-1]

    yield started
    assert [editor.quit() for editor in editors] == [""] * len(editors)


def place(found):
    return found.range.start.line, found.range.start.character, found.range.end.character


def test_diagnostics_follow_the_typing_in_every_file(start):
    editor = start()
    assert editor.write("cards.rules", CARDS) == []
    (found,) = editor.write("cards.rules", CARDS.replace("create", "craete"))
    assert (found.code, found.severity, place(found)) == ("E201", lsp.DiagnosticSeverity.Error, (4, 53, 59))
    assert "did you mean `create`" in found.message
    (moved,) = editor.write("cards.rules", "\r\n\r\n" + CARDS.replace("create", "craete"))
    assert place(moved) == (6, 53, 59)
    (found,) = editor.write("cards.rules", CARDS.replace("A controls Élan's", "A controls Alan's"))
    assert (found.code, found.range.start.line) == ("E105", 7)
    assert editor.write("cards.rules", CARDS) == []

    # An unsaved change to a declaration reaches the card, until it is thrown away.
    editor.write("words.rules", WORDS.replace("Bloom", "Blossom"))
    (found,) = editor.wait_for("cards.rules", lambda params: params.diagnostics)
    assert place(found) == (3, 11, 16)
    editor.close("words.rules")
    editor.wait_for("cards.rules", lambda params: not params.diagnostics)

    (editor.folder / "more.rules").write_text(WORDS.split("\n\n")[0], encoding="utf-8")
    assert [watcher.method for watcher in editor.watchers] == [lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES]
    created = lsp.FileEvent(editor.uri("more.rules"), lsp.FileChangeType.Created)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([created]))
    (twice,) = editor.wait_for("words.rules", lambda params: params.diagnostics)
    assert (twice.code, twice.related_information[0].location.uri) == ("E103", editor.uri("more.rules"))


@pytest.mark.parametrize(
    ("encoding", "codec", "width"), [("utf-16", "utf-16-le", 2), ("utf-8", "utf-8", 1), ("utf-32", "utf-32-le", 4)]
)
def test_columns_are_counted_in_the_editors_units(start, encoding, codec, width):
    def column(before):
        return len(before.encode(codec)) // width

    editor, before = start(encoding=encoding), "  When Élan 🐉 enters, "
    card = "# a line\u2028separator ends no line\ncard Élan 🐉 {W}\n  Creature — Bird\n  1/1\n" + before
    (found,) = editor.write("cards.rules", f"{card}craete an Acorn token.")
    assert place(found) == (4, column(before), column(f"{before}craete"))
    assert editor.write("cards.rules", f"{card}create an Acorn token.") == []
    assert [place(each) for each in editor.definitions("cards.rules", 4, column(f"{before}create an A"))] == [
        (6, 6, 11)
    ]
    assert editor.definitions("cards.rules", 4, column(f"{before}create an")) == []
    first = editor.completions("cards.rules", 4, column(f"{before}create an Aco"))[0]
    assert (first.label, first.text_edit.range.start.character) == ("Acorn", column(f"{before}create an "))


def test_hover_shows_the_reading_and_the_python(start):
    editor = start()
    editor.write("cards.rules", CARDS)
    ability = editor.hover("cards.rules", 4, 3)
    assert "Triggered ability" in ability and "```python" in ability and "await create_tokens(" in ability
    assert "bloom" not in ability
    assert editor.hover("cards.rules", 3, 13).startswith("```rules\nkeyword Bloom <n>\n  When this creature enters")
    whole = editor.hover("cards.rules", 0, 8)
    assert "CARD = Face(" in whole and whole == editor.hover("cards.rules", 7, 16)
    assert editor.hover("cards.rules", 5, 0) is None
    assert editor.hover("cards.rules", 500, 500) is None

    editor.write("cards.rules", "card ``` <b>[x](y) {W}\n  Instant\n  You gain 1 life.\n")
    fences = [line for line in editor.hover("cards.rules", 0, 6).split("\n") if line.startswith("````")]
    assert fences == ["````text", "````", "````python", "````"]


def test_definitions_are_found_in_other_files_and_the_standard_library(start):
    editor = start()
    editor.write("cards.rules", CARDS)

    def declared(line, word):
        (found,) = editor.definitions("cards.rules", line, CARDS.split("\n")[line].index(word) + 1)
        path = Path(to_fs_path(found.uri))
        text = CARDS if path.name == "cards.rules" else path.read_text(encoding="utf-8")
        return text.split("\n")[found.range.start.line]

    assert declared(3, "bloom") == "keyword Bloom <n>"
    assert declared(3, "Prowess") == "keyword Prowess"
    assert declared(4, "feasted") == "condition you feasted: TriggerCondition"
    assert declared(4, "Acorn") == "token Acorn"
    assert declared(8, "Heron") == "card Élan's Heron {W}"


def test_completion_suits_the_place(start):
    editor = start()

    def completed(text):
        editor.write("cards.rules", text)
        *above, last = text.split("\n")
        items = editor.completions("cards.rules", len(above), len(last))
        return [last[: item.text_edit.range.start.character] + item.text_edit.new_text for item in items]

    card = "card Elk {G}\n  Creature — Elk\n  2/2\n"
    assert completed("sce") == ["scenario"]
    assert completed("card Elk {G}\n  Crea") == ["  Creature"]
    assert completed("card Elk {G}\n  Creature — Cleri") == ["  Creature — Cleric"]
    assert completed(f"{card}  bloo")[0] == "  Bloom"
    assert completed(f"{card}  Flying, vigil")[0] == "  Flying, vigilance"
    assert completed(f"{card}  When this creature dies, if you fe")[0] == "  When this creature dies, if you feasted"
    assert "  Sacrifice" in completed(f"{card}  Sacr")
    assert completed(f"{CARDS}scenario S\n  A holds Élan's H")[0] == "  A holds Élan's Heron"
    assert completed("scenario S\n  turn 1, first m")[0] == "  turn 1, first main phase"
    assert completed("# blo") == []


def test_other_files_in_the_folder_do_no_harm(start, tmp_path):
    folder = tmp_path / "my sét"
    (folder / "package.json").write_text('{"name": "no cards"}')
    (folder / "old.rules").write_bytes(b"card Caf\x81")
    (folder / "set.csv").write_text("Name,Mana Cost,Type,Text\nFar Bell,{1},Artifact,\n")
    editor = start()
    assert editor.write("cards.rules", f"{CARDS}\nscenario Imported\n  A holds Far Bell\n  expect A at 20 life") == []
    assert [message.rpartition("/")[2] for message in editor.messages] == [
        "old.rules: this is not text in UTF-8, Windows-1252 or UTF-16 with a BOM; save it as UTF-8"
    ]
    # A buffer from elsewhere is a set by itself, which has no bloom.
    assert editor.write("untitled:Untitled-1", CARDS)[0].range.start == lsp.Position(3, 11)


def test_a_dungeon_in_card_data_is_declared(start, tmp_path):
    (tmp_path / "my sét" / "set.csv").write_text("Name,Type,Text\nCellar,Dungeon,Door — Scry 1.\n", encoding="utf-8")
    assert start().write("cards.rules", "card Map {1}\n  Sorcery\n  Venture into the dungeon.") == []


def test_paths_say_what_the_set_is(start, tmp_path):
    (tmp_path / "my sét" / "draft.rules").write_text(WORDS, encoding="utf-8")
    (cards := tmp_path / "my sét" / "cards.rules").write_text(CARDS, encoding="utf-8")
    editor = start(str(cards), str(cards.with_name("words.rules")))
    assert editor.write("words.rules", WORDS) == editor.write("cards.rules", CARDS) == []
