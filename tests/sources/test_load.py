import pytest
from sources.card_files import ox

from cardc.dsl.diagnostics import Code, InputError
from cardc.dsl.sources.load import load


def test_a_folder_gives_its_card_data_in_order(write, tmp_path):
    write("b/cards.json", [ox(name="Second")])
    write("a.csv", "Name,Type,Text\nFirst,Land,")
    write(".cache/cards.json", [ox(name="Hidden")])
    write("package.json", {"name": "tool", "type": "module"})
    write("report.json", {"cards": [{"name": "First", "ok": True}]})
    write("numbers.json", [1, 2])
    write("deck.txt", "4 First")
    write("prices.csv", "Name,Price\nFirst,1")
    write("junit.xml", "<testsuite/>")
    write("scenarios.jsonl", '{"cards": ["First"], "script": [], "expect": []}')
    assert [card.name for card in load([tmp_path]).cards] == ["First", "Second"]


def test_a_file_of_scenarios_has_no_cards(read):
    assert read("a.jsonl", '{"cards": ["A"], "script": [], "expect": []}').cards == []


def test_broken_card_data_in_a_folder_is_an_error(write, tmp_path):
    write("cards.json", '[{"name": ')
    with pytest.raises(InputError, match=r"cards\.json:1"):
        load([tmp_path])


@pytest.mark.parametrize("name", ["gone", "gone.json"])
def test_a_missing_path(tmp_path, name):
    with pytest.raises(InputError, match=f"{name}: No such file"):
        load([tmp_path / name])


def test_a_file_given_twice_is_read_once(write, tmp_path):
    assert len(load([write("a.json", [ox(layout="emblem")]), tmp_path]).set_aside) == 1


def test_reprints_collapse_across_files_and_keep_their_keywords(write):
    sheet = write("a.csv", "Name,Cost,Type,Text,P/T\nMoss Ox,2G,Creature - Ox,Trample (It tramples.),3/3")
    [card] = load([sheet, write("b.json", [ox(keywords=["Trample"]), ox()])]).cards
    assert (card.keywords, card.problems) == (("Trample",), ())


@pytest.mark.parametrize(
    ("change", "part"), [({"oracle_text": "Reach"}, "text"), ({"power": "4"}, "power"), ({"mana_cost": "G"}, "cost")]
)
def test_two_cards_of_one_name_show_both_places(write, change, part):
    paths = [write("a.json", [ox()]), write("b.json", [ox(**change), ox(**change)])]
    first, second = load(paths).cards
    [problem] = second.problems
    assert (first.problems, problem.code) == ((), Code.DUPLICATE)
    assert part in problem.message
    assert [label.line.file for label in (*problem.related, problem.at)] == list(map(str, paths))


def test_names_that_differ_in_case_are_two_cards(read):
    assert [card.problems for card in read("a.json", [ox(), ox(name="MOSS OX")]).cards] == [(), ()]


def test_different_tokens_may_share_a_name(read):
    tokens = read("a.json", [ox(layout="token", power=power) for power in "121"]).tokens
    assert [(token.faces[0].power, token.problems) for token in tokens] == [("1", ()), ("2", ())]


@pytest.mark.parametrize(
    ("more", "parts"),
    [
        ({"extras": [{"name": "Fen", "type_line": "Land"}]}, ["the cards under 'extras'"]),
        ({"bonus": {"cards": []}}, ["the cards under 'bonus'"]),
        ({"has_more": True}, ["the list's later pages"]),
        ({"has_more": False, "meta": {"version": "5"}, "warnings": ["none"]}, []),
    ],
)
def test_cards_beside_a_json_files_list_are_named(read, more, parts):
    sources = read("a.json", {"data": [{"name": "Moor", "type_line": "Land"}], **more})
    assert ([card.name for card in sources.cards], [each.part for each in sources.unread]) == (["Moor"], parts)
