import pytest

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


def test_blank_lines_between_groups_make_no_sideboard():
    deck = read_decklist("36 Moss Ox\n\n24 Forest", "d.txt")
    assert (len(deck.main), deck.sideboard) == (2, ())


def test_brackets_that_belong_to_the_name_stay():
    assert counts(read_decklist("1 Old Boot (Worn)", "d.txt").main) == [(1, "Old Boot (Worn)")]


def test_a_saved_file_keeps_its_lines(write):
    path = write("d.txt", "Deck\r\n\r\n  4 Moss Ox\r\n".encode("utf-8-sig"))
    assert load_decklist(path).main[0].at == ("4 Moss Ox", str(path), 3, 3)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4 Moss Ox\nForest", "d.txt:2: expected a count and a name"),
        ("Sideboard\n1 Forest", "no main deck"),
        ("20 A\n\n30 B\n\n7 C", "d.txt:5: .*Sideboard line"),
        ("9000 A\n9000 B", "d.txt:2: more cards than the limit"),
        ("9" * 4500 + " A", "more cards than the limit"),
        ("1 " + "A" * 6000, "longer than the limit"),
    ],
)
def test_errors(text, message):
    with pytest.raises(InputError, match=message):
        read_decklist(text, "d.txt")
