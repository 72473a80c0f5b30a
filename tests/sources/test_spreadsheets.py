import csv
import datetime
import io

import pytest
from sources import card_files as files
from sources.card_files import printed, workbook

from cardc.dsl.sources.load import load

HEADER = ["Name", "Cost", "Type", "Text", "P/T"]
OX = ["Moss Ox", "2G", "Creature - Ox", "Trample", "3/3"]


def text_of(card):
    return [[line.text for line in face.text] for face in card.faces]


def test_excels_plain_csv(read):
    [card] = read("a.csv", "Name,Type,Text\r\nSéra’s Moor,Land — Cave,• Scry 1.\r\n".encode("cp1252")).cards
    assert (card.name, card.faces[0].type_line, text_of(card)) == ("Séra’s Moor", "Land — Cave", [["• Scry 1."]])


@pytest.mark.parametrize("name", ["Ã©", "−—•™€ ☃", "©®±", "日本語"])
def test_text_that_is_utf_8_is_never_taken_for_anything_else(read, name):
    assert read("a.rules", f"card {name}\n  Land").cards[0].name == name


def test_a_workbook_gives_the_same_cards_each_on_its_row(read):
    cards = read("a.xlsx", workbook(Set=list(csv.reader(io.StringIO(files.CSV))))).cards
    assert list(map(printed, cards)) == files.EXPECTED
    assert [{line.number for face in card.faces for line in face.text} for card in cards] == [{2}, {3}, {4}]


def test_each_sheet_is_read_or_named(read):
    def hide(book):
        book["Old"].sheet_state = "hidden"

    sheets = {"Green": [HEADER, OX], "Notes": [["Nerf the ox"]], "Old": [HEADER, OX], "Blank": []}
    sources = read("a.xlsx", workbook(hide, **sheets, Red=[["Draft 3"], HEADER, ["Dart", 1, "Instant", "Scry 1."]]))
    places = [(card.name, card.faces[0].at.file.rpartition("/")[2], card.faces[0].at.number) for card in sources.cards]
    assert places == [("Moss Ox", "a.xlsx[Green]", 2), ("Dart", "a.xlsx[Red]", 3)]
    assert [each.part for each in sources.unread] == [
        "the sheet Notes",
        "the hidden sheet Old",
        "the row above the header",
    ]


def test_a_merged_cell_counts_in_each_of_its_rows(read):
    rows = [HEADER, OX, ["Fen Ox", "2B", "Creature - Ox", None, "3/3"]]
    cards = read("a.xlsx", workbook(lambda book: book["Set"].merge_cells("D2:D3"), Set=rows)).cards
    assert list(map(text_of, cards)) == [[["Trample"]]] * 2


@pytest.mark.parametrize(
    ("column", "value", "cause"), [(3, '="Fly"&"ing"', "result of the formula"), (4, datetime.date(2026, 2, 3), "date")]
)
def test_a_cell_that_does_not_hold_what_was_typed(read, column, value, cause):
    [card] = read("a.xlsx", workbook(Set=[HEADER, [*OX[:column], value, *OX[column + 1 :]]])).cards
    assert cause in card.problems[0].message


def test_columns_that_hold_something_are_read_or_named(read):
    sources = read("a.csv", "Name,Cost,Mana,Type,Text,Artist,,Empty\nMoor,,1,Land,,Ann,late,")
    assert [each.part for each in sources.unread] == ["the column Mana", "the column Artist", "the column number 7"]


@pytest.mark.parametrize(
    ("listed", "text", "added"),
    [
        ("Flying, Trample", "When this creature enters, draw a card.", ["Flying, Trample"]),
        ("Flying; ward {2}", "", ["Flying, ward {2}"]),
        ("Flying\nWard—Pay 2 life, Discard a card.", "", ["Flying", "Ward—Pay 2 life, Discard a card."]),
        ("Flying, Trample", "Haste, flying", ["Trample"]),
        ("Flying", "Other creatures you control have flying.", ["Flying"]),
        ("Flying", "Flying creatures you control get +1/+1.", ["Flying"]),
        ("Reach", "{G}: This creature gains haste, reach, and trample.", ["Reach"]),
        ("Flash", "Flashback {2}", ["Flash"]),
        ("Bloom", "Other creatures you control have bloom.", ["Bloom"]),
        ("Bloom", "Bloom 2", []),
        ("Scry, Landfall, Treasure", "Landfall — Whenever a land enters, scry 1 and create a Treasure token.", []),
        ("Ward, Landwalk, Swampwalk", "Swampwalk\nWard—Pay 2 life.", []),
    ],
)
def test_listed_keywords_are_abilities_unless_the_card_has_them(read, listed, text, added):
    [card] = read("a.csv", f'Name,Type,Keywords,Text\nOx,Creature,"{listed}","{text}"').cards
    assert text_of(card) == [added + text.splitlines()]


def test_where_keywords_repeat_the_text_one_that_is_only_mentioned_is_unclear(read):
    rows = ["Name,Type,Keywords,Text", "Gull,Creature,Flying,Flying", "Lord,Creature,Haste,Elves have haste."]
    gull, lord = read("a.csv", "\n".join(rows)).cards
    assert (text_of(gull), "unclear whether the card has Haste" in lord.problems[0].message) == ([["Flying"]], True)


def test_keywords_of_two_faces(read):
    row = "Pup // Hound,Creature,{},Defender\\n---\\nReach\n"
    sheet = "Name,Type,Keywords,Text\n" + "".join(row.format(listed) for listed in ("// Haste", "Haste"))
    split, unclear = read("a.csv", sheet).cards
    assert text_of(split) == [["Defender"], ["Haste", "Reach"]]
    assert "put // between faces" in unclear.problems[0].message


def test_excels_lock_file_is_not_a_workbook(write, tmp_path):
    write("~$a.xlsx", b"\x03Ann")
    assert load([tmp_path]).unread == []


def test_a_columns_name_may_be_broken_over_lines(read):
    [card] = read("a.csv", 'Name,"Mana\nCost",Type,Text,"Power/\nToughness"\nOx,2G,Creature,Reach,3/4').cards
    face = card.faces[0]
    assert (face.mana_cost, face.power, face.toughness, face.at.number) == ("{2}{G}", "3", "4", 4)


@pytest.mark.parametrize(
    ("cells", "type_lines"),
    [
        (",Creature // Creature,Dog // Wolf", ["Creature — Dog", "Creature — Wolf"]),
        ("// Legendary,Creature,Dog // Dog Horror", ["Creature — Dog", "Legendary Creature — Dog Horror"]),
        (",Creature - Dog // Land,Scout //", ["Creature — Dog Scout", "Land"]),
        (",Creature — Dog // Land,Dog", ["Creature — Dog", "Land"]),
    ],
)
def test_each_face_gets_its_own_supertypes_and_subtypes(read, cells, type_lines):
    [card] = read("a.csv", f"Name,Supertype,Type,Subtype,Text\nPup // Hound,{cells},---").cards
    assert [face.type_line for face in card.faces] == type_lines


def test_subtypes_that_could_be_either_faces(read):
    [card] = read("a.csv", "Name,Type,Subtype,Text\nPup // Hound,Creature // Creature,Dog,---").cards
    assert "put // between faces" in card.problems[0].message


@pytest.mark.parametrize(
    ("count", "messages"), [(100, []), (101, ["the Keywords cell lists more than the limit of 100"])]
)
def test_the_limit_on_keywords(read, count, messages):
    [card] = read("a.csv", f"Name,Type,Keywords,Text\nOx,Creature,{'Haste;' * count},").cards
    assert [problem.message for problem in card.problems] == messages


def test_a_family_of_keywords_is_found_under_a_name_of_several_words(read):
    [card] = read("a.csv", "Name,Type,Keywords,Text\nOx,Creature,Cycling,Basic landcycling {2}").cards
    assert text_of(card) == [["Basic landcycling {2}"]]
