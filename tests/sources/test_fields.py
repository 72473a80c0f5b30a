import pytest

from cardc.dsl.sources.fields import clean_colors, clean_mana_cost, clean_stat, clean_type_line
from cardc.terms.names import fold_name


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("2WW", "{2}{W}{W}"),
        ("{2}{w}{w}", "{2}{W}{W}"),
        (" 2 w w ", "{2}{W}{W}"),
        ("10", "{10}"),
        ("XXR", "{X}{X}{R}"),
        ("1R/GR/G", "{1}{R/G}{R/G}"),
        ("2/R2/R", "{2/R}{2/R}"),
        ("1(w/u)B", "{1}{W/U}{B}"),
        ("U/PB/P", "{U/P}{B/P}"),
        ("5WRG", "{5}{R}{G}{W}"),
        ("{W}{U}{B/P}{R}{G}", "{W}{U}{B/P}{R}{G}"),
        ("", ""),
    ],
)
def test_mana_cost(typed, clean):
    assert clean_mana_cost(typed) == clean


@pytest.mark.parametrize("typed", ["two", "{2}{Q}", "{2", "12/R", "{}", "99999999", "2W+1"])
def test_what_is_no_mana_cost_is_unchanged(typed):
    assert clean_mana_cost(typed) == typed


@pytest.mark.parametrize("dash", [" - ", " -- ", "--", "—", " – ", "\t-  "])
def test_type_line_dash(dash):
    assert clean_type_line(f" Artifact  Creature{dash}Assembly-Worker") == "Artifact Creature — Assembly-Worker"


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (0, "0"),
        (2.0, "2"),
        ("2,0", "2"),
        ("1.20E+01", "12"),
        ("３", "3"),
        ("1,000", "1,000"),
        ("1 + *", "1+*"),
        (" ", None),
    ],
)
def test_stat(typed, clean):
    assert clean_stat(typed) == clean


@pytest.mark.parametrize(
    ("typed", "colors"), [("WU", ("U", "W")), ("Blue/black", ("B", "U")), ("Colorless", ()), ("Gold", ())]
)
def test_colors(typed, colors):
    assert clean_colors(typed) == colors


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("sera's  OX", "Séra’s Ox"),
        ("Aether Lamp", "Æther Lamp"),
        ("Ebb//Tide", "Ebb // Tide"),
        ("Ebb/Tide", "Ebb // Tide"),
        ("Se\u0301ra", "Séra"),
    ],
)
def test_names_that_fold_together(typed, printed):
    assert fold_name(typed) == fold_name(printed)


def test_punctuation_keeps_names_apart():
    assert fold_name("Stop, Thief") != fold_name("Stop Thief")
