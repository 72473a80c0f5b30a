"""Scryfall's and MTGJSON's downloads hold more than tournament cards, and a folder more than card data."""

import gzip
import json
import os
from pathlib import Path

import pytest
from sources.card_files import ox, workbook

from cardc.compiler.build import cache

LEGAL, UNLISTED = {"legalities": {"vintage": "legal"}}, {"legalities": {"vintage": "not_legal"}}
ARENA = {"legalities": {"vintage": "not_legal", "historic": "legal"}}
JOKE = UNLISTED | {"set_type": "funny"}
CELLAR = "Trapdoor — You gain 1 life. (Leads to: Drain)\nDrain — Each opponent loses 2 life."
VENTURE = """\
card Delver's Map {0}
  Sorcery
  Venture into the dungeon.

scenario Down we go
  A holds Delver's Map
  turn 1, first main phase
    A casts Delver's Map
  expect A at 21 life
"""


def save(*records, name="cards.jsonl.gz"):
    Path(name).write_bytes(gzip.compress("\n".join(map(json.dumps, records)).encode()))


def dungeon(name="Salt Cellar", text=CELLAR):
    return {"name": name, "type_line": "Dungeon", "oracle_text": text, "set_type": "token"} | UNLISTED


def checked(cardc, options=""):
    report = json.loads(cardc(f"check cards.jsonl.gz --format json {options}")[1])
    return [card["name"] for card in report["cards"]], {one["name"]: one["kind"] for one in report["left_out"]}


@pytest.mark.parametrize(
    ("fields", "kind"),
    [
        (JOKE, "joke, playtest or souvenir card"),
        (UNLISTED | {"promo_types": ["playtest"]}, "joke, playtest or souvenir card"),
        (UNLISTED | {"security_stamp": "acorn"}, "joke, playtest or souvenir card"),
        (ARENA, "Arena-only card"),
        ({"layout": "art_series"}, "art card"),
        ({"layout": "emblem"}, "emblem"),
        ({"type_line": "Card", "layout": "token"}, "helper card"),
        (LEGAL | {"type_line": "Stickers"}, "sticker sheet"),
        ({"type_line": "Ongoing Scheme", "layout": "scheme"}, "variant card"),
        ({"type_line": "Dungeon", "oracle_text": "Door — Scry 1.\nHall — Scry 2."}, "dungeon with no `Leads to`"),
    ],
)
def test_what_is_no_tournament_card_is_counted_and_can_be_included(cardc, fields, kind):
    save(ox(**LEGAL), *[ox(name="Other", **fields)] * 2)
    assert checked(cardc) == (["Moss Ox"], {"Other": kind})
    assert checked(cardc, "--all-records") == (["Moss Ox", "Other"], {})
    line = f"left out: 1 {kind} (--all-records includes such records)\n"
    assert cardc("coverage cards.jsonl.gz") == (0, "1 of 1 card compiles (100.0%)\n", line)


@pytest.mark.parametrize(
    "fields", [LEGAL | {"set_type": "funny"}, UNLISTED | {"set_type": "expansion"}, {"set_type": "funny"}]
)
def test_a_legal_card_of_a_joke_set_a_preview_and_a_fans_card_are_read(cardc, fields):
    save(ox(**fields))
    assert checked(cardc) == (["Moss Ox"], {})


def test_mtgjson_marks_jokes_in_its_own_way(cardc):
    real = {"name": "Moor", "type": "Land", "text": "Hexproof", "legalities": {"vintage": "Legal"}}
    cards = [
        real | {"text": "Sing.", "legalities": {}},
        real,
        real | {"name": "Jest", "legalities": {}, "isFunny": True},
    ]
    save({"data": {"AAA": {"cards": cards}}})
    assert checked(cardc) == (["Moor"], dict.fromkeys(["Moor", "Jest"], "joke, playtest or souvenir card"))
    assert cardc("check cards.jsonl.gz")[0] == 0


@pytest.mark.parametrize("option", ["", "--all-records"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("other", [JOKE, UNLISTED])
def test_a_namesake_never_displaces_a_tournament_card(cardc, option, order, other):
    save(*[ox(oracle_text="Defender", **other), ox(**LEGAL)][::order])
    Path("deck.txt").write_text("20 Moss Ox\n20 Forest\n")
    Path("mine.rules").write_text("override Moss Ox\n  Vigilance\n")
    assert cardc(f"build cards.jsonl.gz --out deck {option}")[0] == 0
    assert "TRAMPLE" in Path("deck/cards/moss_ox.py").read_text(encoding="utf-8")
    assert cardc(f"sim deck.txt deck.txt --cards cards.jsonl.gz {option}")[0] == 0
    status, out, _ = cardc(f"show cards.jsonl.gz mine.rules {option}")
    assert (status, "VIGILANCE" in out) == (0, True)


def test_a_rebalanced_card_knows_its_name(cardc):
    text = "When Ferra enters, Ferra, Old Ox deals 1 damage to any target."
    save(ox(name="A-Ferra, Old Ox", type_line="Legendary Creature — Ox", oracle_text=text, **ARENA))
    assert cardc("check cards.jsonl.gz") == (0, "1 of 1 card compiles (100.0%)\n", "")


def test_a_land_goes_on_its_adventure_and_is_played_from_exile(cardc):
    town = {"name": "Salt Town", "mana_cost": "{W}", "type_line": "Land — Town", "oracle_text": "{T}: Add {W}."}
    trip = {"name": "Day Trip", "mana_cost": "", "type_line": "Sorcery — Adventure", "oracle_text": "You gain 2 life."}
    save({"name": "Salt Town // Day Trip", "layout": "adventure", "card_faces": [town, trip]})
    Path("plays.rules").write_text(
        "scenario Out and back\n  A controls Plains\n  A holds Salt Town\n  turn 1, first main phase\n"
        "    A casts Day Trip\n  turn 1, second main phase\n    A plays Salt Town\n"
        "  expect A at 22 life\n  expect Plains to be tapped\n  expect Salt Town to be untapped\n"
    )
    status, out, _ = cardc("test plays.rules cards.jsonl.gz")
    assert (status, out.splitlines()[-1]) == (0, "1 pass, 0 loose, 0 fail, 0 unsupported"), out


def test_a_dungeons_record_declares_it_once(cardc):
    closed = 'You can\'t enter this dungeon unless you "venture into Vault."\nDoor — You gain 5 life.'
    save(dungeon("Vault", closed), dungeon(), dungeon())
    Path("plays.rules").write_text(VENTURE)
    assert cardc("test plays.rules --cards cards.jsonl.gz")[::2] == (0, "")


def test_a_rule_files_dungeon_takes_the_place_of_the_records(cardc):
    save(dungeon(text=CELLAR.replace("gain 1", "gain 9")))
    Path("plays.rules").write_text(VENTURE + "dungeon Salt Cellar\n  " + CELLAR.replace("\n", "\n  "), encoding="utf-8")
    assert cardc("test plays.rules --cards cards.jsonl.gz")[::2] == (0, "left out: 1 second wording of a dungeon\n")


@pytest.mark.parametrize("command", ["check", "coverage", "show", "build --out deck", "test", "diff good.rules"])
def test_every_file_of_a_folder_is_read_or_named(cardc, command):
    Path("set/art").mkdir(parents=True)
    Path("good.rules").rename("set/good.rules"), Path("good.rules").symlink_to("set/good.rules")
    Path("set/more.xlsx").write_bytes(
        workbook(Set=[["Name", "Cost", "Type", "Text", "Artist"], ["Moor", "", "Land", "", "Ann"]])
    )
    Path("set/foreign.csv").write_text("Nom,Coût,Texte\nLande,,\n", encoding="utf-8")
    Path("set/plays.jsonl").write_text('{"cards": [], "script": [], "expect": []}')
    Path("set/elsewhere").symlink_to("..")
    for name in ("old.ods", "cards.rules.txt", "cards.rule", ".DS_Store", *(f"art/{n}.png" for n in range(20))):
        Path("set", name).write_text("x")
    err = cardc(command, "set")[2]
    named = [
        "foreign.csv",
        "plays.jsonl",
        "elsewhere",
        "old.ods",
        "cards.rules.txt",
        "cards.rule",
        "19 more .png",
        "Artist",
    ]
    assert [name for name in named if name not in err] == []
    assert ".DS_Store" not in err


def test_cardcs_own_files_are_not_named(cardc):
    Path("bad.rules").unlink()
    for command in ("init", "build . --out deck", "check . --baseline known.json --update-baseline"):
        cardc(command)
    assert cardc("check .")[::2] == (0, "")


def test_sim_names_what_a_list_holds_and_does_not_play(cardc):
    Path("deck.txt").write_text("40 Island\nSideboard\n2 Quiet Study\nMaybeboard\n1 Unwritten\n")
    status, _, err = cardc("sim deck.txt deck.txt --cards good.rules")
    assert (status, err) == (0, "not played in deck.txt: the sideboard (2)\nnot read in deck.txt: the maybeboard (1)\n")


def test_card_data_is_read_once_until_it_changes(cardc, monkeypatch):
    reads, real = [], cache.read_card_data
    monkeypatch.setattr(cache, "WORTH_KEEPING", 0)
    monkeypatch.setattr(cache, "read_card_data", lambda path: reads.append(path) or real(path))
    save(ox(), ox(name="Jest", **JOKE), dungeon(), ox(name="Broken", type_line=None))
    first = cardc("show cards.jsonl.gz")
    assert (cardc("show cards.jsonl.gz"), len(reads)) == (first, 1)
    assert checked(cardc, "--all-records")[0] == ["Moss Ox", "Broken", "Jest"]
    times = os.stat("cards.jsonl.gz")
    save(ox(name="Fen Ox"))
    os.utime("cards.jsonl.gz", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert checked(cardc)[0] == ["Fen Ox"]


@pytest.mark.parametrize("space", ["\xa0", "\u202f"])
def test_a_no_break_space_is_a_space(cardc, space):
    card = "card Ember Dart {R}\n  Instant\n  Ember Dart deals 2 damage to any target.\n"
    Path("a.rules").write_text(card, encoding="utf-8")
    clean = cardc("show a.rules")
    Path("a.rules").write_text(card.replace("r D", f"r{space}D").replace("2 d", f"2{space}d"), encoding="utf-8")
    assert cardc("show a.rules") == clean


@pytest.mark.parametrize("text", ["You gain 12345678 life.", "Target creature gets +12345678/+0.", "Add {12345678}."])
def test_a_long_number_is_past_a_limit(cardc, text):
    Path("a.rules").write_text(f"card Plenty {{W}}\n  Instant\n  {text}\n")
    [found] = json.loads(cardc("check a.rules --format json")[1])["diagnostics"]
    assert (found["code"], found["message"]) == ("E106", "a number can have at most 7 digits")


@pytest.mark.parametrize("hidden", ["\u200b", "\xad", "\0", "\x1b"])
def test_an_invisible_character_is_named(cardc, hidden):
    Path("a.rules").write_text(f"card Plenty {{W}}\n  Instant\n  You ga{hidden}in 2 life.\n", encoding="utf-8")
    [found] = json.loads(cardc("check a.rules --format json")[1])["diagnostics"]
    assert (found["message"], found["column"]) == (f"the text holds the invisible character U+{ord(hidden):04X}", 9)
