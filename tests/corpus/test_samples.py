"""The readers on real files, which are kept outside the project."""

import csv
import gzip
import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from sources.card_files import printed

from cardc.compiler.compile import Compiler
from cardc.dsl.sources.decklist import load_decklist
from cardc.dsl.sources.layouts import infer_layout
from cardc.dsl.sources.load import load
from cardc.dsl.sources.model import Sources

SHARED = Path(__file__).parents[3] / "shared"
ORACLE = SHARED / "cards" / "oracle-cards.json.gz"
SAMPLES = sorted(path for path in SHARED.glob("samples/*/*") if path.parent.name != "mse")

pytestmark = pytest.mark.skipif(not SHARED.is_dir(), reason="needs the folder ../shared")


@pytest.fixture(scope="module")
def oracle(corpus):
    return {card.name: card for card in corpus.cards}


def text_of(card):
    return "\n".join(line.text for line in card.faces[0].text)


def names_in(path):
    """Every face's name, found without the readers."""
    if path.suffix == ".xml":
        cards = ElementTree.parse(path).findall("cards/card")
        names = [card.findtext("name").strip().removesuffix(f" {card.findtext('set')}") for card in cards]
    else:
        is_lines = path.suffix == ".jsonl"
        data = list(map(json.loads, path.read_bytes().splitlines())) if is_lines else json.loads(path.read_bytes())
        if isinstance(data, dict):
            data = data.get("data", data)
            lists = [data["cards"], data.get("tokens", [])] if "cards" in data else data.values()
            data = [card for cards in lists for card in cards]
        names = [card.get("faceName", card["name"]) for card in data]
    return {face for name in names for face in name.split(" // ")}


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_card_is_accounted_for(path):
    sources = load([path])
    cards = sources.cards + sources.tokens + [record.card for record in sources.set_aside]
    read = {name for card in cards for name in card.name.split(" // ")}
    read |= {dungeon.header.text.partition(":")[0] for dungeon in sources.declarations}
    assert read == {name for name in names_in(path) if name in read or name != "The Initiative"}  # a dungeon's back
    assert [card.problems for card in sources.cards if card.problems] == []


def test_magic_set_editor_files_are_named_as_not_read():
    folder = SHARED / "samples" / "mse"
    files = sorted(str(path) for path in folder.rglob("*") if path.is_file())
    assert sorted(unread.file for unread in load([folder]).unread) == files


def test_an_export_that_lists_keywords_gives_the_same_text_or_an_error(oracle, tmp_path):
    cards = [card for card in oracle.values() if len(card.faces) == 1 and card.keywords]
    with (tmp_path / "all.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [(card.name, card.faces[0].type_line, text_of(card), ", ".join(card.keywords)) for card in cards]
        csv.writer(file).writerows([("Name", "Type", "Text", "Keywords"), *rows])
    read = load([tmp_path / "all.csv"]).cards
    assert len(read) == len(cards) > 10_000
    changed = [one for one, card in zip(read, cards, strict=True) if text_of(one) != text_of(card)]
    assert len(changed) < len(cards) / 100
    assert [text_of(one) for one in changed if not one.problems] == []


def test_each_oracle_card_is_on_its_line(oracle):
    lines = gzip.decompress(ORACLE.read_bytes()).splitlines()[1:-1]
    expected = {json.loads(line.rstrip(b","))["name"]: number for number, line in enumerate(lines, 2)}
    assert {name: card.faces[0].at.number for name, card in oracle.items()} == expected


def test_layouts_follow_from_the_faces(oracle):
    # Nothing on the result of a meld says that it is one.
    cards = [card for card in oracle.values() if card.layout != "meld"]
    assert [card.name for card in cards if infer_layout(card.faces) != card.layout] == []


@pytest.mark.parametrize("sample", ["mtgjson/ECL.json", "mtgjson/BIG.json", "scryfall/pznr.json", "scryfall/rex.json"])
def test_an_official_card_is_the_same_from_each_format(oracle, sample):
    cards = load([SHARED / "samples" / sample]).cards
    assert [printed(card) for card in cards] == [printed(oracle[card.name]) for card in cards]


@pytest.mark.parametrize(
    "sample",
    [
        "mtgjson/ECL.json",
        "mtgjson/AtomicCards_excerpt.json",
        "scryfall/dgm.json",
        "cockatrice/TLA_v4.xml",
        "cockatrice/XLN_v3.xml",
    ],
)
def test_an_official_card_gives_the_same_code_from_each_format(oracle, sample):
    """Spoilers and old exports word some cards differently, and those are not compared."""
    compiler = Compiler(Sources())

    def code(card):
        return re.sub(r"(?m)^# .*\n", "", compiler.compile(card).python)

    def texts(card):
        return [line.text for face in card.faces for line in face.text]

    cards = [card for card in load([SHARED / "samples" / sample]).cards if card.name in oracle]
    cards = [card for card in cards if texts(card) == texts(oracle[card.name])]
    assert sum(bool(code(card)) for card in cards) >= 30
    assert [card.name for card in cards if code(card) != code(oracle[card.name])] == []


@pytest.mark.parametrize("sample", ["TLA_v4.xml", "XLN_v3.xml"])
def test_cockatrice_spoilers_differ_only_in_wording(oracle, sample):
    def frame(card):
        return card.layout, [(f.mana_cost, f.power, f.toughness, f.loyalty, f.color_indicator) for f in card.faces]

    cards = load([SHARED / "samples" / "cockatrice" / sample]).cards
    assert [frame(card) for card in cards] == [frame(oracle[card.name]) for card in cards]


@pytest.mark.parametrize("path", sorted(SHARED.glob("decks/*/*")), ids=lambda path: path.stem)
def test_decks(path):
    deck = load_decklist(path)
    sizes = [sum(entry.copies for entry in part) for part in (deck.commanders, deck.main, deck.sideboard)]
    assert sizes in ([[1, 99, 0]] if path.parent.name == "commander" else [[0, 60, 15], [0, 61, 15]])
