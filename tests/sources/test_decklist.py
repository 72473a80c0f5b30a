import pytest
from sources.card_files import workbook

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources.decklist import load_decklist, read_decklist


def counts(entries):
    return [(entry.copies, entry.name) for entry in entries]


@pytest.mark.parametrize(
    "text",
    [
        "4 Moss Ox\n56 Forest\n\n2 Ebb // Tide\n",
        "4 Moss Ox\n\n56 Forest\n\n2 Ebb // Tide\n",
        "About\nName Oxen\n\nDeck\n4 Moss Ox (ABC) 12\n56 Forest (ABC) 250a *F*\n\nSideboard\n2 Ebb // Tide (AB2) 7",
        "// Creatures\n4x Moss Ox [ABC]\n\n# Lands\n56 x Forest\nSIDEBOARD:\n2\tEbb // Tide ",
        "4 Moss Ox\nSB: 2 Ebb // Tide\n56 Forest",
        "Main Deck (60)\n4 Moss Ox\n56 Forest\n// Sideboard (2)\n2 Ebb // Tide",
    ],
)
def test_forms(text):
    deck = read_decklist(text, "d.txt")
    assert counts(deck.main) == [(4, "Moss Ox"), (56, "Forest")]
    assert counts(deck.sideboard) == [(2, "Ebb // Tide")]


@pytest.mark.parametrize("heading", ["Deck\n", ""])
def test_commander_and_companion(heading):
    deck = read_decklist(f"Commander\n1 Séra\n\nCompanion\n1 Pup\n\n{heading}1 Moss Ox\n\n98 Forest", "d.txt")
    assert (counts(deck.commanders), counts(deck.companions)) == ([(1, "Séra")], [(1, "Pup")])
    assert (counts(deck.main), deck.sideboard) == ([(1, "Moss Ox"), (98, "Forest")], ())


def sections(text):
    deck = read_decklist(text, "d.txt")
    return counts(deck.main), counts(deck.sideboard), counts(deck.commanders)


@pytest.mark.parametrize(
    "text",
    [
        "4x Moss Ox (abc) 1 *F* [Ramp,Draw] ^Have,#37d67a^\n56x Forest (abc) 2 [Tokens]\n2x Cog (abc) 3 [Sideboard]",
        "4 Moss Ox (ABC) 1 #Ramp #!Big Ones\n56 Forest (PLST) ABC-2\n\nSIDEBOARD:\n2 Cog (ABC) 3 *E*",
        "//Main\n4 [ABC#1] Moss Ox # the best\n56 Forest\n\n//Sideboard\nSB: 2 Cog",
        "4x Moss Ox (ABC:1) *F* *EN*\n56x Forest\n\nSideboard:\n2x Cog",
        "4 Moss Ox\n56 Forest\n// 2 Sideboard\n2 Cog",
        "4 Creatures\n4 Moss Ox\n\n56 Lands\n56 Forest\n\n2 Sideboard\n2 Cog",
        "Creatures (4)\n4 Moss Ox\n\nMana sources (56)\n56 Forest\n\n== Sideboard - 2 cards ==\n\n2 Cog",
        "Creature\n4 Moss Ox\n\nSideboard (2)\n2 Cog\n\nLand\n56 Forest",
        "4 Moss Ox\n56 Forest\nSideboard\n// Against artifacts\n2 Cog",
        "// Spells\n4 Moss Ox\n\n// Lands\n56 Forest\n\n2 Cog",
        "4 Moss Ox\n56 Forest\n\n// Sideboard (against red)\n2 Cog",
        "4 Moss Ox\n56 Forest\n// the end\n\n2 Cog",
        "4 Moss Ox\n56 Forest\nSideboard cards:\n2 Cog",
        "4 Moss Ox\n56 Forest\n// side\n2 Cog",
        "4x Moss Ox [Plan #B]\n56x Forest\n2x Cog (abc) 3 [Sideboard] ^To buy, #f47373^",
        "Big Ones\n4x Moss Ox [Big Ones]\n\nSideboard\n2x Cog [Sideboard]\n\nWoods\n56x Forest [Woods]",
        "4 Moss Ox #!Commander Support\n56 Forest\nSB: 2 Cog",
        "section,count,name\nnonlands,4,Moss Ox\nlands,56,Forest\noutside,2,Cog",
        "Count,Name,Category\n4,Moss Ox,Main\n56,Forest,Main\n2,Cog,Side",
        "Moss Ox x4\nForest x56\n\nCog x2",
        "[metadata]\nName=Oxen\nDeck Type=constructed\n[Main]\n4 Moss Ox+|ABC\n56 Forest|ABC|[2]\n[Sideboard]\n2 Cog|AB",
        "NAME:Oxen\n4 [ABC:1] Moss Ox\n56 [ABC:2*] Forest\nSB: 2 [ABC:3] Cog\nLAYOUT MAIN:(1,1)(NONE,false,50)|([A:1])",
        '"Count","Name","Board"\n"4","Moss Ox","mainboard"\n"2","Cog","sideboard"\n"56","Forest",""',
        "Board;Qty;Name;Commander\nmain;4;Moss Ox;False\nmain;56,0;Forest;\nside;2;Cog;False",
        "Quantity,Name,Category\n4,Moss Ox,Ramp\n56,Forest,Land\n2,Cog,Sideboard",
        (
            '<?xml version="1.0"?><Deck><Cards Quantity="4" Sideboard="false" Name="Moss Ox"/>'
            '<Cards Quantity="2" Sideboard="true" Name="Cog"/><Cards Quantity="56" Name="Forest"/></Deck>'
        ),
        (
            '<cockatrice_deck><zone name="main"><card number="4" name="Moss Ox"/><card number="56" name="Forest"/></zone>'
            '<zone name="side"><card number="2" name="Cog"/></zone></cockatrice_deck>'
        ),
    ],
)
def test_each_sites_export(text):
    assert sections(text) == ([(4, "Moss Ox"), (56, "Forest")], [(2, "Cog")], [])


@pytest.mark.parametrize(
    "text",
    [
        "1x Séra (abc) 1 [Commander{top}]\n99x Forest (abc) 2 [Land]",
        "99x Forest\n1x Séra *CMDR* *F*",
        "//Main\n1 Séra #!Commander\n99 Forest",
        "99 Forest\n\n1 Séra",
        "1x Séra #Ramp *CMDR*\n99x Forest",
        "1 Séra # !Foil !Commander\n99 Forest",
        "99 Forest\n\nSTICKERS:\n3 Sheet\n\n1 Séra",
        "1 Séra\n\n99 Forest",
        "99 Forest\nSB: 1 Séra",
        "// Commander\n1 Séra\n// Lands\n99 Forest",
        "[Commander]\n1 Séra|ABC\n[Main]\n99 Forest",
        "Qty,Name,Commander\n1,Séra,True\n99,Forest,False",
        '<Deck><Cards Quantity="99" Name="Forest"/><Cards Quantity="1" Sideboard="true" Name="Séra"/></Deck>',
    ],
)
def test_each_way_to_mark_a_commander(text):
    assert sections(text) == ([(99, "Forest")], [], [(1, "Séra")])


def test_a_comment_between_partners():
    text = "Commander\n1 Séra\n// her partner\n1 Pup\n\nDeck\n98 Forest"
    assert sections(text) == ([(98, "Forest")], [], [(1, "Séra"), (1, "Pup")])


@pytest.mark.parametrize(
    "last",
    ["// Against red\n10 Cog\n5 Nut", "10 Cog\n# 2 Dart\n5 Nut", "10 Cog\n\n5 Nut", "// Artifacts\n10 Cog\n5 Nut"],
)
def test_comments_and_gaps_in_a_sideboard_without_a_heading(last):
    assert sections(f"// Oxen\n60 Forest\n\n{last}") == ([(60, "Forest")], [(10, "Cog"), (5, "Nut")], [])


def test_partners_after_a_sideboard():
    text = "98 Forest\n\nSIDEBOARD:\n3 Cog\n\n1 Séra\n1 Pup"
    assert sections(text) == ([(98, "Forest")], [(3, "Cog")], [(1, "Séra"), (1, "Pup")])


@pytest.mark.parametrize(
    ("more", "part"),
    [
        ("3x Cog [Maybeboard{noDeck}{noPrice},Ramp]", "the maybeboard (3)"),
        ("3x Cog [Cuts{noDeck}]", "the maybeboard (3)"),
        ("\nConsidering\n3 Cog", "the maybeboard (3)"),
        ("\n//Tokens\n3 Soldier", "the tokens and extras (3)"),
        ("\n// 3 Tokens\n// 2 Creature\n2 Soldier\n\n// 1 Artifact\n1 Clue", "the tokens and extras (3)"),
        ("Sideboard\n\n// Tokens\n3 Soldier", "the tokens and extras (3)"),
    ],
)
def test_what_is_no_part_of_the_deck_is_named(more, part):
    deck = read_decklist(f"40 Forest\n{more}", "d.txt")
    assert (counts(deck.main), deck.sideboard, [each.part for each in deck.unread]) == ([(40, "Forest")], (), [part])


@pytest.mark.parametrize(
    "text",
    [
        "36 Moss Ox\n\n24 Forest",
        "37 Moss Ox\n\n24 Forest",
        "40 Moss Ox\n\n20 Forest",
        "45 Moss Ox\n\n15 Forest",
        "// Spells\n37 Moss Ox\n\n// Lands\n24 Moor",
        "56 Moor\n\n// Tokens\n4 Call the Herd",
        "36 Moss Ox\n// side\n24 Forest",
        "36 Moss Ox\n# maybe?\n24 Forest",
        "// Commander 2021\n36 Moss Ox\n24 Forest",
        "// Planes\n4 Jet\n// Lands\n56 Forest",
        "// count, name, set\n36 Moss Ox\n24 Forest",
        "99 Forest\n\n1 Cog\nSideboard",
        "1 Cog\n\n99 Forest\nSideboard",
        "Commander\n1 Séra\nDeck\n79 Forest\n// Tokens\n20 Call the Herd",
        "// Spells\n40 Moss Ox\n\n// Lands\n15 Forest",
    ],
)
def test_blank_lines_between_groups_make_no_sideboard(text):
    deck = read_decklist(text, "d.txt")
    assert (len(deck.main), deck.sideboard) == (2, ())


@pytest.mark.parametrize("text", ["61 Moor\n\n15 Cog", "40 Forest\n\n20 Cog", "41 Forest\n\n3 Cog", "80 Moor\n\n9 Cog"])
def test_a_blank_line_starts_a_sideboard(text):
    assert [name for _, name in sections(text)[1]] == ["Cog"]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-8-sig"])
def test_encodings(write, encoding):
    assert counts(load_decklist(write("d.txt", "4 Séra’s Dart\r\n".encode(encoding))).main) == [(4, "Séra’s Dart")]


def test_a_workbook(write):
    saved = workbook(Deck=[["Count", "Name"], [4, "Moss Ox"]])
    assert counts(load_decklist(write("d.xlsx", saved)).main) == [(4, "Moss Ox")]


@pytest.mark.parametrize("name", ["Old Boot (Worn)", "Specimen #7", "Commander", "Side Effects", "Count, Name Taker"])
def test_what_belongs_to_the_name_stays(name):
    assert counts(read_decklist(f"1 {name}", "d.txt").main) == [(1, name)]


def test_a_saved_file_keeps_its_lines(write):
    path = write("d.txt", "Deck\r\n\r\n  4 Moss Ox\r\n".encode("utf-8-sig"))
    assert load_decklist(path).main[0].at == ("4 Moss Ox", str(path), 3, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 Moss Ox\nForest", "d.txt:2: expected a count and a name"),
        ("Sideboard\n1 Forest", "no main deck"),
        ("20 A\n\n30 B\n\n7 C", "d.txt:5: .*Sideboard line"),
        ("37 Moss Ox\n\n24 Moor", "d.txt:3: .*24 cards are a sideboard or join the 37 above"),
        ("59 Forest\n\n1 Séra", "d.txt:3: .*unclear"),
        ("99 Forest\nSideboard\n1 Séra\n2 Cog", "d.txt:3: .*Commander line"),
        ("36 Moss Ox\nSideboard\n2 Cog\n\nLands\n24 Forest", "d.txt:5: .*back in the main deck"),
        ("60 Forest\n\n// Removal\n4 Dart", "d.txt:4: .*4 cards are a sideboard or join the 60 above"),
        ("99 Forest\n\n5 Cog\n\n1 Séra", "d.txt:5: .*unclear"),
        ("41 Forest\n// maybe\n3 Cog", "d.txt:2: .*unclear whether this group is part of the main deck"),
        ("2 Spells\n58 Forest", "d.txt:1: .*nor the heading"),
        ("Count,Name,,Count,Name\n36,Moss Ox,,24,Forest", "d.txt:1: .*names a column twice"),
        ("Forest (24)\n4 Moss Ox", "d.txt:1: .*nor the heading"),
        ("Count,Name,Board\n4,Moss Ox,attic", "d.txt:2: 'attic' is not a part of a deck"),
        ("Count,Name\n4,Séra, Dusk Warden", "d.txt:2: .*more cells"),
        ("<html></html>", "not a deck from MTGO or Cockatrice"),
        ('<!DOCTYPE a [<!ENTITY x "Ox">]><Deck/>', "entities are not expanded"),
        ("9000 A\n9000 B", "d.txt:2: more cards than the limit"),
        ("9" * 4500 + " A", "more cards than the limit"),
        ("1 " + "A" * 6000, "longer than the limit"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message):
        read_decklist(text, "d.txt")
