import bz2
import gzip
import json
import lzma

import pytest
from sources import card_files as files
from sources.card_files import cockatrice, ox, printed, zipped

from cardc.dsl.diagnostics import Code, InputError

FORMATS = {
    "bulk.json": json.dumps(files.SCRYFALL),
    "pretty.json": json.dumps(files.SCRYFALL, indent=2, ensure_ascii=False),
    "page.json": json.dumps({"object": "list", "data": files.SCRYFALL}, indent=2),
    "lines.jsonl": "\n\n".join(map(json.dumps, files.SCRYFALL)),
    "set.json": json.dumps({"meta": {}, "data": {"cards": files.MTGJSON_5 * 2}}, indent=2),
    "set4.json": json.dumps({"cards": files.MTGJSON_4}, indent=2),
    "atomic.json": json.dumps({"data": files.ATOMIC}, indent=2),
    "sets.json": json.dumps({"data": {"AAA": {"cards": files.MTGJSON_5}}}, indent=2),
    "v3.xml": files.COCKATRICE_3,
    "v4.xml": files.COCKATRICE_4,
    "sheet.csv": files.CSV,
}


@pytest.mark.parametrize("name", FORMATS)
def test_each_format_gives_the_same_cards(read, name):
    assert [printed(card) for card in read(name, FORMATS[name]).cards] == files.EXPECTED


@pytest.mark.parametrize("name", FORMATS)
def test_gzip_bom_and_crlf(read, name):
    saved = gzip.compress(FORMATS[name].replace("\n", "\r\n").encode("utf-8-sig"))
    assert [printed(card) for card in read(name.upper() + ".gz", saved).cards] == files.EXPECTED


@pytest.mark.parametrize("name", FORMATS)
def test_other_compressions(read, name):
    content = FORMATS[name].encode()
    packed = {"xz": lzma.compress(content), "bz2": bz2.compress(content), "zip": zipped(**{name: content})}
    for file, saved in [*((f"{name}.{ending}", saved) for ending, saved in packed.items()), ("a.zip", packed["zip"])]:
        assert [printed(card) for card in read(file, saved).cards] == files.EXPECTED


@pytest.mark.parametrize("name", FORMATS)
def test_utf_16(read, name):
    assert [printed(card) for card in read(name, FORMATS[name].encode("utf-16")).cards] == files.EXPECTED


@pytest.mark.parametrize("name", [name for name in FORMATS if ".json" in name])
@pytest.mark.parametrize("size", [1, 7])
def test_json_reads_the_same_wherever_the_stream_is_cut(read, monkeypatch, name, size):
    whole = read(name, FORMATS[name])
    content = FORMATS[name].encode()
    chunks = [content[:4], *(content[start : start + size] for start in range(4, len(content), size))]
    monkeypatch.setattr("cardc.dsl.sources.json_cards.chunks_of", lambda *_: iter(chunks))
    monkeypatch.setattr("cardc.dsl.sources.json_stream._SHORT", 24)
    cut = read(name, FORMATS[name])
    assert list(map(printed, cut.cards)) == files.EXPECTED
    assert [card.faces[0].at for card in cut.cards] == [card.faces[0].at for card in whole.cards]


def test_a_sets_other_members_are_not_cards(read):
    about = {"sealedProduct": [{"name": "Box"}], "languages": ["English"], "booster": {"play": {"sheets": {}}}}
    sources = read("a.json", {"data": about | {"cards": files.MTGJSON_5, "decks": [{"name": "Oxen", "type": "Deck"}]}})
    assert list(map(printed, sources.cards)) == files.EXPECTED


def test_a_repeated_key_loses_no_card(read):
    records = [json.dumps([{"name": "A", "type": "Instant", "manaCost": cost}]) for cost in "12"]
    cards = read("a.json", f'{{"data": {{"A": {records[0]}, "A": {records[1]}}}}}').cards
    assert [card.faces[0].mana_cost for card in cards] == ["{1}", "{2}"]


@pytest.mark.parametrize(
    ("cost", "kind", "text", "costs", "texts"),
    [
        ("2U", "Creature", "Flying\n\n---\n\nScry 1.", ["{2}{U}", "{2}{U}"], [["Flying"], ["Scry 1."]]),
        ("1G // G", "Creature", "Scry 1.", ["{1}{G}", "{G}"], [[], ["Scry 1."]]),
        ("2R", "Land", "{T}: Add {R}.\n---\nScry 1.", ["", "{2}{R}"], [["{T}: Add {R}."], ["Scry 1."]]),
    ],
)
def test_cockatrice_writes_once_what_two_faces_share(read, cost, kind, text, costs, texts):
    entry = (
        f"<name>A // B</name><manacost>{cost}</manacost><type>{kind} // Sorcery — Adventure</type><text>{text}</text>"
    )
    [card] = read("a.xml", cockatrice(entry)).cards
    assert [face.mana_cost for face in card.faces] == costs
    assert [[line.text for line in face.text] for face in card.faces] == texts


def test_cockatrice_has_two_roles_on_one_token(read):
    role = "Token Enchantment — Aura Role"
    entry = f"<name>Bold // Meek</name><type>{role} // {role}</type><text>Haste\n---\nDefender</text><token>1</token>"
    sources = read("a.xml", cockatrice(entry))
    assert ([token.name for token in sources.tokens], sources.cards) == (["Bold", "Meek"], [])


@pytest.mark.parametrize("name", FORMATS)
def test_text_knows_its_line(read, name):
    lines = FORMATS[name].split("\n")
    text = [line for card in read(name, FORMATS[name]).cards for face in card.faces for line in face.text]
    assert len(text) == 6
    for line in text:
        assert line.file.endswith(name)
        assert line.text.split(": ")[-1] in lines[line.number - 1]


def test_xml_columns_point_at_the_words(read):
    line = read("a.xml", files.COCKATRICE_4).cards[0].faces[0].text[0]
    source = files.COCKATRICE_4.split("\n")[line.number - 1]
    assert line.column + line.text.index("Draw") == source.index("Draw") + 1


def test_a_single_card(read):
    assert [card.name for card in read("a.json", ox()).cards] == ["Moss Ox"]


def test_a_reversible_card_is_its_one_face(read):
    [card] = read("a.json", [{"name": "x", "layout": "reversible_card", "card_faces": [ox(), ox()]}, ox()]).cards
    assert (card.name, card.layout, len(card.faces)) == ("Moss Ox", "normal", 1)


def test_meld_cards_stand_alone(read):
    part = {"name": "Left // Whole", "faceName": "Left", "layout": "meld", "type": "Land", "text": "Hexproof"}
    whole = part | {"name": "Whole", "faceName": "Whole"}
    assert [card.name for card in read("a.json", {"cards": [part, whole]}).cards] == ["Left", "Whole"]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", [{"name": "Elf", "type_line": "Token Creature — Elf", "layout": "token", "colors": ["G"]}]),
        ("a.json", {"cards": [], "tokens": [{"name": "Elf", "type": "Token Creature — Elf", "colors": ["G"]}]}),
        (
            "a.xml",
            cockatrice("<name>Elf AB</name><set>AB</set><type>Creature — Elf</type><color>G</color><token>1</token>"),
        ),
        ("a.csv", "Name,Type,Color\nElf,Token Creature - Elf,Green"),
    ],
)
def test_tokens_are_tokens(read, name, content):
    sources = read(name, content)
    assert not sources.cards
    assert [printed(token) for token in sources.tokens] == [
        ("Elf", "token", [("Elf", "", "Creature — Elf", [], (None,) * 4, ("G",))])
    ]


@pytest.mark.parametrize(
    ("name", "content", "card", "cause"),
    [
        ("a.json", [ox(oracle_text=["Trample"])], "Moss Ox", "oracle_text"),
        ("a.json", [ox(type_line=None)], "Moss Ox", "no type line"),
        ("a.json", [ox(name=" ")], "(unnamed, line 2)", "no name"),
        ("a.json", {"cards": files.MTGJSON_5[1:2]}, "Ebb // Tide", "no record of the face Ebb"),
        (
            "a.xml",
            cockatrice("<name>Pup</name><type>Land</type><text>(Transforms into Hound.)</text>"),
            "Pup",
            "no back",
        ),
        ("a.xml", cockatrice("<name>Hound</name><type>Land</type><side>back</side>"), "Hound", "no front"),
        ("a.xml", cockatrice("<name>A // B</name><type>Instant</type><text>Scry 1.</text>"), "A // B", "--- line"),
        ("a.xml", cockatrice("<name>Raid</name><type>Battle — Siege</type>"), "Raid", "the file gives no defense"),
        ("a.csv", "Name,Type,P/T,Power\nOx,Creature,2/2,3", "Ox", "disagrees"),
        ("a.csv", "Name,Cost,Type,Text\nA // B,1 // 1,Creature // Instant,Flying\\nScry 1.", "A // B", "--- line"),
        ("a.csv", "Name,Type,P/T\nOx,Creature,2-Feb", "Ox", "date"),
        ("a.csv", "Name,Type,Text\nOx,Creature,Reach, trample", "Ox", "more cells"),
    ],
)
def test_an_unreadable_card_is_listed_with_the_cause(read, name, content, card, cause):
    [listed] = read(name, content).cards
    [problem] = listed.problems
    assert (listed.name, problem.code) == (card, Code.BAD_CARD)
    assert cause in problem.message


def test_cockatrice_sides_join_by_their_pictures(read):
    def side(name, face):
        picture = f"https://scryfall.example/{face}/1.jpg?{name}"
        return f'<name>{name}</name><type>Creature</type><set picURL="{picture}">A</set>'

    cards = read("a.xml", cockatrice(*[side("Hound", "back"), side("Pup", "front")] * 2)).cards
    assert [(card.name, card.layout) for card in cards] == [("Pup // Hound", "transform")]


def test_cockatrice_cards_that_only_mention_each_other_stay_apart(read):
    partners = [
        f"<name>{a}</name><type>Creature</type><text>Partner with {b}</text><related>{b}</related>"
        for a, b in ("AB", "BA")
    ]
    assert [card.name for card in read("a.xml", cockatrice(*partners)).cards] == ["A", "B"]


@pytest.mark.parametrize(
    ("row", "layout"),
    [
        ("A,W,Enchantment - Saga,I — Scry 1.", "saga"),
        ("A,W,Creature,Level up {1}", "leveler"),
        ("A // B,W // U,Creature // Instant - Adventure,Flying\\n---\\nScry 1.", "adventure"),
        ("A // B,W // U,Creature // Artifact,Flying\\n---\\nFlash", "modal_dfc"),
        ("A // B,W //,Instant // Land,Scry 1.\\n---\\n{T}: Add {W}.", "modal_dfc"),
        ("A // B,W //,Artifact // Land,{T}: Transform A.\\n---\\n{T}: Add {W}.", "transform"),
        ("A // B,W //,Creature,{T}: You may flip it.\\n---\\nFlying", "flip"),
        ("A//B the Robot,W,Creature,Flying", "normal"),
    ],
)
def test_layout_follows_from_the_faces(read, row, layout):
    [card] = read("a.csv", f"Name,Cost,Type,Text\n{row}").cards
    assert (card.layout, card.problems) == (layout, ())


@pytest.mark.parametrize(
    "sheet",
    [
        (
            "My set, draft 3\n\nNAME;mana_cost;Type Line;Oracle text;Power;Toughness\n;;;;;\n"
            " Moss Ox ;2G;Creature - Ox;Trample;3,0;3\n\n"
        ),
        "Name\tCost\tType\tSubtype\tText\tP/T\tLoyalty\nMoss Ox\t2G\tCreature\tOx\tTrample\t3 / 3\t-\n",
        'Name, Cost, Type, Text, P/T\nName, Cost, Type, Text, P/T\n"Moss Ox", 2G, Creature - Ox, "Trample", 3/3,,\n',
    ],
)
def test_spreadsheets_as_people_save_them(read, sheet):
    assert list(map(printed, read("a.csv", sheet).cards)) == list(map(printed, read("a.json", ox()).cards))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.json", '[\n{"name": "A",, }]', r"a\.json:2:14: JSON is malformed"),
        ("a.json", '[\n{"name": "A"', r"a\.json:2:\d+: the JSON stops before its end"),
        ("a.json", json.dumps([ox()], ensure_ascii=False).encode("cp1252"), "save the file as UTF-8"),
        ("a.json", {"name": "tool", "type": "module", "types": "index.d.ts"}, "no Scryfall or MTGJSON cards"),
        ("a.json.gz", gzip.compress(b"[]", mtime=0)[:-4], "not a whole gzip file"),
        ("a.xml", cockatrice("<name>A & B</name>"), r"a\.xml:2:\d+: the XML is malformed"),
        ("a.xml", '<!DOCTYPE a [<!ENTITY x "Ox">]>' + cockatrice("<name>&x;</name>"), "entities are not expanded"),
        ("a.xml", '<!DOCTYPE a SYSTEM "a.dtd">' + cockatrice("<name>&x;</name>"), "entities are not expanded"),
        ("a.csv", 'Name,Type,Text\nA,Land,"Flying\nB,Land,', r"a\.csv:2: the quotes"),
        ("a.csv", "Name,Cost,Type,Does\nA,1,Instant,Scry 1.", r"no column called Text \(not read: Does\)"),
        ("a.csv", "Name,Type,Text,Text\n", "Text and Text hold the same field"),
        ("a.csv", "Name,Type,Ability 1,Ability 2\n", "Ability 1 and Ability 2 hold the same field"),
        ("a.xlsx", b"PK", "not a whole .xlsx workbook"),
        ("a.ods", b"PK", r"cardc reads .*\.csv"),
        ("a.csv", "Name,Type,Text".encode("utf-16-le"), "UTF-16 with a BOM"),
        ("a.rules", b"\x81\x8d", "not text"),
        ("a.xml", cockatrice("<name>Séra</name>").encode("cp1252"), r"a\.xml:2:\d+: .*save the file as UTF-8"),
        ("a.json.xz", lzma.compress(b"[]")[:-4], "not a whole xz file"),
        ("a.json.bz2", b"[]", "not a whole bz2 file"),
        ("a.json.zip", b"[]", "not a whole zip file"),
        ("a.zip", zipped(a="[]", b="[]"), "holds 2 files"),
    ],
)
def test_unreadable_files_name_the_cause(read, name, content, message):
    with pytest.raises(InputError, match=message):
        read(name, content)
