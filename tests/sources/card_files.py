"""One invented set, written in each format."""

import io
import zipfile


def ox(**fields):
    card = {"name": "Moss Ox", "mana_cost": "{2}{G}", "type_line": "Creature — Ox", "oracle_text": "Trample"}
    return card | {"power": "3", "toughness": "3"} | fields


def cockatrice(*cards, version=4):
    body = "\n".join(f"<card>{card}</card>" for card in cards)
    return f'<cockatrice_carddatabase version="{version}"><cards>\n{body}\n</cards></cockatrice_carddatabase>'


def zipped(**contents):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in contents.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def workbook(change=lambda book: None, **sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def printed(card):
    """A card without its places in the file."""
    return card.name, card.layout, [_printed_face(face) for face in card.faces]


def _printed_face(face):
    stats = face.power, face.toughness, face.loyalty, face.defense
    return face.name, face.mana_cost, face.type_line, [line.text for line in face.text], stats, face.color_indicator


WARDEN = ["+1: Draw a card.", "−2: Destroy target creature."]
EXPECTED = [
    (
        "Séra, Dusk Warden",
        "normal",
        [("Séra, Dusk Warden", "{2}{G}{W}", "Legendary Planeswalker — Sera", WARDEN, (None, None, "4", None), ())],
    ),
    (
        "Ebb // Tide",
        "split",
        [
            ("Ebb", "{U}", "Instant", ["Scry 2."], (None,) * 4, ()),
            ("Tide", "{1}{U/B}", "Instant", ["Draw a card."], (None,) * 4, ()),
        ],
    ),
    (
        "Pup // Hound",
        "transform",
        [
            ("Pup", "{R}", "Creature — Dog", ["{3}: Transform Pup."], ("1", "1", None, None), ()),
            ("Hound", "", "Creature — Dog", ["Haste"], ("3", "*", None, None), ("R",)),
        ],
    ),
]

SCRYFALL = [
    {
        "object": "card",
        "name": "Séra, Dusk Warden",
        "layout": "normal",
        "mana_cost": "{2}{G}{W}",
        "type_line": "Legendary Planeswalker — Sera",
        "oracle_text": "\n".join(WARDEN),
        "loyalty": "4",
    },
    {
        "name": "Ebb // Tide",
        "layout": "split",
        "card_faces": [
            {"name": "Ebb", "mana_cost": "{U}", "type_line": "Instant", "oracle_text": "Scry 2."},
            {"name": "Tide", "mana_cost": "{1}{U/B}", "type_line": "Instant", "oracle_text": "Draw a card."},
        ],
    },
    {
        "name": "Pup // Hound",
        "layout": "transform",
        "card_faces": [
            {"name": "Pup", "mana_cost": "{R}", "type_line": "Creature — Dog", "oracle_text": "{3}: Transform Pup."}
            | {"power": "1", "toughness": "1"},
            {"name": "Hound", "mana_cost": "", "type_line": "Creature — Dog", "oracle_text": "Haste"}
            | {"power": "3", "toughness": "*", "color_indicator": ["R"]},
        ],
    },
]

_EBB_TIDE = {"name": "Ebb // Tide", "layout": "split", "type": "Instant"}
_PUP_HOUND = {"name": "Pup // Hound", "layout": "transform", "type": "Creature — Dog"}
MTGJSON_5 = [
    {
        "name": "Séra, Dusk Warden",
        "layout": "normal",
        "manaCost": "{2}{G}{W}",
        "type": "Legendary Planeswalker — Sera",
        "rulings": [{"text": "A ruling."}],
        "text": "[+1]: Draw a card.\n[−2]: Destroy target creature.",
        "loyalty": "4",
    },
    _EBB_TIDE | {"faceName": "Tide", "manaCost": "{1}{U/B}", "text": "Draw a card."},
    _EBB_TIDE | {"faceName": "Ebb", "manaCost": "{U}", "text": "Scry 2."},
    _PUP_HOUND | {"faceName": "Pup", "manaCost": "{R}", "text": "{3}: Transform Pup.", "power": "1", "toughness": "1"},
    _PUP_HOUND | {"faceName": "Hound", "text": "Haste", "power": "3", "toughness": "*", "colorIndicator": ["R"]},
]
MTGJSON_4 = [
    {key: value for key, value in face.items() if key != "faceName"}
    | ({"name": face["faceName"], "names": face["name"].split(" // ")} if "faceName" in face else {})
    for face in MTGJSON_5
]
ATOMIC = {face["name"]: [other for other in MTGJSON_5 if other["name"] == face["name"]] for face in MTGJSON_5}

COCKATRICE_4 = cockatrice(
    """<name>Séra, Dusk Warden</name><text>[+1]: Draw a card.
[-2]: Destroy target creature.</text>
<prop><type>Legendary Planeswalker — Sera</type><manacost>2GW</manacost><loyalty>4</loyalty></prop>""",
    """<name>Ebb // Tide</name><text>Scry 2.\n\n---\n\nDraw a card.</text>
<prop><layout>split</layout><type>Instant</type><manacost>U // 1U/B</manacost><colors>UB</colors></prop>""",
    """<name>Hound</name><text>Haste\n---\n(Front): Pup</text><related attach="transform">Pup</related>
<prop><layout>transform</layout><side>back</side><type>Creature — Dog</type><colors>R</colors><pt>3/*</pt></prop>""",
    """<name>Pup</name><text>{3}: Transform Pup.\n---\n(Back): Hound</text><related attach="transform">Hound</related>
<prop><layout>transform</layout><side>front</side><type>Creature — Dog</type><manacost>R</manacost><pt>1/1</pt></prop>""",
)
COCKATRICE_3 = cockatrice(
    """<name>Séra, Dusk Warden</name><manacost>2WG</manacost><type>Legendary Planeswalker - Sera</type>
<loyalty>4</loyalty><text>+1: Draw a card.\n-2: Destroy target creature.</text>""",
    """<name>Ebb // Tide</name><manacost>U // 1(U/B)</manacost><type>Instant // Instant</type>
<text>Scry 2.\n---\nDraw a card.</text>""",
    """<name>Pup</name><manacost>R</manacost><color>R</color><type>Creature - Dog</type><pt>1/1</pt>
<text>{3}: Transform Pup.</text><related>Hound</related>""",
    """<name>Hound</name><manacost>R</manacost><color>R</color><type>Creature - Dog</type><pt>3/*</pt>
<text>Haste</text><related>Pup</related>""",
    version=3,
)
CSV = """\
Card Name,Cost,Type,Rules Text,P/T,Loyalty,Color Indicator,Rarity
"Séra, Dusk Warden",2gw,Legendary Planeswalker -- Sera,"[+1]: Draw a card.
-2: Destroy target creature.",,4,,Mythic
Ebb // Tide,U // 1U/B,Instant,Scry 2.\\n---\\nDraw a card.,,,,Common
Pup // Hound,R //,Creature - Dog,"{3}: Transform Pup.
---
Haste",1/1 // 3/*,,// Red,Rare
"""
