"""Whatever a file holds, reading it gives cards, diagnostics or an InputError."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sources import card_files as files

from cardc.dsl.diagnostics import InputError, render
from cardc.dsl.sources.decklist import read_decklist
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
    content = bytearray(SOUND_FILES[name].encode())
    for place, length, scrap in edits:
        start = int(place * len(content))
        content[start : start + length] = scrap
    check(name, content)


@given(value=VALUES)
def test_json_of_any_shape(check, value):
    check("any.json", json.dumps(value).encode())


@given(entries=st.lists(ENTRIES, max_size=4))
def test_cockatrice_entries_in_any_relation(check, entries):
    check("any.xml", files.cockatrice(*entries).encode())


@given(lines=st.lists(st.sampled_from(["", "Deck", "Sideboard", "Commander", "About", "4 Ox", "SB: 1 Ox"]) | st.text()))
def test_decklists(lines):
    try:
        deck = read_decklist("\n".join(lines), "d.txt")
    except InputError as error:
        assert str(error).startswith("d.txt")
    else:
        assert deck.main
        assert all(entry.name for entry in deck.main + deck.sideboard)
