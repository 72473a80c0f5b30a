"""Whatever a file holds, reading it gives cards, diagnostics or an InputError."""

import csv
import io
import json
from contextlib import suppress
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources import card_files as files

from cardc.dsl.diagnostics import InputError, render
from cardc.dsl.sources.decklist import load_decklist, read_decklist
from cardc.dsl.sources.load import load

SOUND_FILES = {
    "scryfall.json": json.dumps(files.SCRYFALL, indent=1),
    "atomic.json": json.dumps({"data": files.ATOMIC}),
    "set.json": json.dumps({"cards": files.MTGJSON_4}),
    "v3.xml": files.COCKATRICE_3,
    "v4.xml": files.COCKATRICE_4,
    "sheet.csv": files.CSV,
}
SCRAPS = st.sampled_from(
    [*(bytes([byte]) for byte in b'"{}[],:<>/\\\n\r\0\xff'), b" // ", b"\n---\n", b"&#10;", b"\\ud800", b"1e999", b""]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 12), SCRAPS | st.binary(max_size=4)), min_size=1, max_size=3)
WORDS = st.sampled_from(["", "A", "B", "A // B", "//", "---", "Land", "Token", "1", "1/1", "back", "transform", "meld"])
KEYS = st.sampled_from(["data", "cards", "tokens", "card_faces", "names", *files.SCRYFALL[0], *files.MTGJSON_5[1]])
VALUES = st.recursive(
    st.none() | st.integers() | WORDS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner)
)
TAGS = st.sampled_from(["text", "manacost", "pt", "side", "layout", "related", "token", "set", "type"])
ENTRIES = st.builds(
    lambda name, fields: f"<name>{name}</name><type>Land</type>" + "".join(f"<{k}>{v}</{k}>" for k, v in fields),
    WORDS,
    st.lists(st.tuples(TAGS, WORDS), max_size=5),
)
CELLS = WORDS | st.sampled_from(["Flying", "Ward—Pay 2, (", "=A1", "Creature // Land", "a\n---\nb", "-"])
WORKBOOK = files.workbook(Set=list(csv.reader(io.StringIO(files.CSV))))
SOUND_DECKS = {
    "d.dek": '<Deck><Cards Quantity="60" Sideboard="false" Name="Ox"/></Deck>',
    "d.cod": '<cockatrice_deck><zone name="main"><card number="60" name="Ox"/></zone></cockatrice_deck>',
    "d.csv": 'Count,Name,Board,Commander\n99,"Ox",main,False\n1,Pup,main,True',
    "d.dck": "[metadata]\nName=Oxen\n[Main]\n60 Ox|ABC|1\n[Sideboard]\n2x Cog (abc) 3 *F* [Ramp] ^Have,#37d67a^ #Tag",
}
DECK_ENTRIES = {"1 Pup": 1, "4 Ox": 4, "15 Cog": 15, "60 Forest": 60, "39 Moor": 39, "SB: 1 Ox": 1, "1 Ox [Ramp]": 1}
DECK_HEADINGS = ["Deck", "Sideboard", "Commander", "Maybeboard", "About", "Ramp", "// Lands", "// 5 Tokens", "# side"]
DECK_LINES = st.just("") | st.sampled_from(DECK_HEADINGS) | st.sampled_from(list(DECK_ENTRIES))


def damaged(sound, edits):
    content = bytearray(sound)
    for place, length, scrap in edits:
        start = int(place * len(content))
        content[start : start + length] = scrap
    return bytes(content)


@pytest.fixture(scope="module")
def check(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fuzz")

    def check(name, content):
        path = folder / name
        path.write_bytes(content)
        try:
            sources = load([path])
        except InputError as error:
            assert str(error).startswith(str(path))
            return
        for card in sources.cards + sources.tokens:
            assert card.name
            assert card.problems or all(face.type_line for face in card.faces)
            assert all(str(path) in render(problem) for problem in card.problems)

    return check


@pytest.mark.parametrize("name", SOUND_FILES)
@given(edits=EDITS)
def test_damaged_files(check, name, edits):
    check(name, damaged(SOUND_FILES[name].encode(), edits))


@given(value=VALUES)
def test_json_of_any_shape(check, value):
    check("any.json", json.dumps(value).encode())


@given(entries=st.lists(ENTRIES, max_size=4))
def test_cockatrice_entries_in_any_relation(check, entries):
    check("any.xml", files.cockatrice(*entries).encode())


@given(rows=st.lists(st.lists(CELLS, max_size=8), max_size=4), is_workbook=st.booleans())
def test_sheets_of_any_cells(check, rows, is_workbook):
    rows = [["Name", "Supertype", "Type", "Subtype", "Keywords", "Text", "P/T"], *rows]
    if is_workbook:
        check("any.xlsx", files.workbook(Set=rows))
    else:
        check("any.csv", "\n".join(",".join(f'"{cell}"' for cell in row) for row in rows).encode("utf-16"))


@given(edits=EDITS, part=st.sampled_from(["xl/workbook.xml", "xl/worksheets/sheet1.xml", "[Content_Types].xml"]))
def test_a_workbook_with_a_damaged_part(check, edits, part):
    with ZipFile(io.BytesIO(WORKBOOK)) as sound, ZipFile(saved := io.BytesIO(), "w") as archive:
        for name in sound.namelist():
            archive.writestr(name, damaged(sound.read(name), edits if name == part else []))
    check("damaged.xlsx", saved.getvalue())


@pytest.mark.parametrize("name", SOUND_DECKS)
@given(edits=EDITS)
def test_damaged_decks(tmp_path_factory, name, edits):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(damaged(SOUND_DECKS[name].encode(), edits))
    try:
        deck = load_decklist(path)
    except InputError as error:
        assert str(error).startswith(str(path))
    else:
        assert deck.main


@given(lines=st.lists(DECK_LINES | st.text()))
def test_decklists(lines):
    try:
        deck = read_decklist("\n".join(lines), "d.txt")
    except InputError as error:
        assert str(error).startswith("d.txt")
    else:
        assert deck.main
        assert all(entry.name for entry in deck.main + deck.sideboard)


@given(lines=st.lists(DECK_LINES, max_size=12))
def test_each_card_of_a_decklist_is_in_one_section_or_counted(lines):
    with suppress(InputError):
        deck = read_decklist("\n".join(lines), "d.txt")
        read = sum(entry.copies for entry in deck.main + deck.sideboard + deck.commanders + deck.companions)
        counted = sum(int(each.part.partition("(")[2][:-1]) for each in deck.unread)
        assert read + counted == sum(DECK_ENTRIES.get(line, 0) for line in lines)
