"""Text as people type it, or as it used to be printed, means what the clean form means."""

import pytest

from cardc.compiler.compile import Compiler
from cardc.compiler.diff import differences
from cardc.dsl.sources.rulefile import read_rule_file

CREATURE = "card Séra, Dusk Warden {2}{W}{W}\n  Legendary Creature — Human\n  2/2\n"
WALKER = "card Séra, Dusk Warden {2}{W}{W}\n  Legendary Planeswalker — Sera\n  Loyalty: 3\n"
SPELL = "card Élan's Rite {2}{W}{W}\n  Sorcery\n"
ENTERS = "When Séra, Dusk Warden enters, you gain 2 life."


def sources(frame, text):
    return read_rule_file(frame + "".join(f"  {line}\n" for line in text.split("\n")), "set.rules")


@pytest.mark.parametrize(
    ("frame", "clean", "typed"),
    [
        *(
            (CREATURE, ENTERS, f"When {name} enters, you gain 2 life.")
            for name in ("~", "CARDNAME", "Séra", "Sera", "Sera, Dusk Warden", "Se\u0301ra", "this creature")
        ),
        (CREATURE, ENTERS, "When ~ enters the battlefield, you gain 2 life."),
        (CREATURE, ENTERS, "When ~ comes into play, you gain 2 life."),
        (CREATURE, ENTERS, "When  ~ enters,\tyou gain 2\xa0life . "),
        (CREATURE, ENTERS, "When ~ enters, you gain 2 life. (That is, add 2 to your life total.)"),
        (
            CREATURE,
            "Whenever another creature you control enters, scry 1.",
            "Whenever another creature enters the battlefield under your control, scry 1.",
        ),
        (
            CREATURE,
            "Landfall — Whenever a land you control enters, scry 1.",
            "Landfall - Whenever a land you control enters, scry 1.",
        ),
        (CREATURE, "Ward—Pay 2 life.", "Ward--Pay 2 life."),
        (CREATURE, "Ward—Pay 2 life.", "Ward - Pay 2 life."),
        (CREATURE, "Ward—Pay 2 life.", "Ward-Pay 2 life."),
        (CREATURE, "{2}{W}{W}, {T}: Draw a card.", "{2}{w}{w}, {t}: Draw a card."),
        (CREATURE, "{2}{W}{W}, {T}: Draw a card.", "2WW, {T}: Draw a card."),
        (CREATURE, "{W/U}: Scry 1.", "{WU}: Scry 1."),
        (CREATURE, "{W}: Scry 1.", "W: Scry 1."),
        (CREATURE, "{T}: Add {G}.", "{T}: Add {G} to your mana pool."),
        (
            CREATURE,
            "{1}: Scry 1. Activate only as a sorcery.",
            "{1}: Scry 1. Activate this ability only any time you could cast a sorcery.",
        ),
        (CREATURE, 'Elves you control have "{T}: Add {G}."', "Elves you control have “{T}: Add {G}.”"),
        (CREATURE, "Séra can't block.", "Séra can’t block."),
        (
            WALKER,
            "+1: Scry 1.\n−2: Draw a card.\n0: Mill a card.",
            "[+1]: Scry 1.\n[-2]: Draw a card.\n[0]: Mill a card.",
        ),
        (WALKER, "−2: Draw a card.", "–2: Draw a card."),
        (SPELL, "Élan's Rite deals 2 damage to any target.", "Elan’s Rite deals 2 damage to any target."),
        *(
            (
                SPELL,
                "Choose one —\n• Scry 1.\n• Draw a card.",
                f"Choose one{dash}\n{bullet} Scry 1.\n{bullet} Draw a card.",
            )
            for dash, bullet in ((" -", "•"), (" --", "•"), ("—", "•"), ("--", "•"), (" -", "-"), (" —", "*"))
        ),
        (SPELL, "Target player discards their hand.", "Target player discards his or her hand."),
        (
            SPELL,
            "Target player loses 1 life for each creature they control.",
            "Target player loses 1 life for each creature he or she controls.",
        ),
        (
            SPELL,
            "Counter target spell with mana value 2 or less.",
            "Counter target spell with converted mana cost 2 or less.",
        ),
        (
            SPELL,
            "Search your library for a card, put it into your hand, then shuffle.",
            "Search your library for a card, put it into your hand, then shuffle your library.",
        ),
    ],
)
def test_a_typed_form_means_the_same(frame, clean, typed):
    versions = sources(frame, clean), sources(frame, typed)
    for version in versions:
        assert Compiler(version).compile(version.cards[0]).diagnostics == ()
    assert [found.diff for found in differences(*versions)] == []


def test_a_saved_file_gives_the_same_code():
    clean = sources(CREATURE, f"Flying\n{ENTERS}")
    typed = "\ufeffcard  Séra, Dusk Warden {2}{w}{w} \r\n\tLegendary Creature - Human\r\n\t2 / 2\r\n\tFlying \r\n"
    saved = read_rule_file(f"{typed}\tWhen ~ enters, you gain 2 life.\r\n", "set.rules")
    assert Compiler(saved).compile(saved.cards[0]).python == Compiler(clean).compile(clean.cards[0]).python != ""
