import gzip
import json
import lzma
import tracemalloc

import pytest
from sources.card_files import cockatrice, ox, workbook, zipped

from cardc.dsl.diagnostics import Code, InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.load import load

TOO_MANY = limits.RECORDS + 1
PAST_A_LIMIT = {
    "bomb.json.gz": lambda: gzip.compress(b" " * limits.MIB) * (limits.DATA_BYTES // limits.MIB + 1),
    "bomb.csv.gz": lambda: gzip.compress(b" " * limits.MIB) * (limits.TEXT_BYTES // limits.MIB + 1),
    "bomb.xml.xz": lambda: lzma.compress(b" " * limits.MIB) * (limits.DATA_BYTES // limits.MIB + 1),
    "bomb.csv.zip": lambda: zipped(a=b" " * (limits.TEXT_BYTES + 1)),
    "bomb.xlsx": lambda: zipped(a=b" " * (limits.TEXT_BYTES + 1)),
    "wide.xlsx": lambda: workbook(Set=[{16_000: "x"}] * 200),
    "long.json": lambda: f'["{"a" * 2 * limits.JSON_VALUE}"]',
    "many.json": lambda: "[" + "{}," * 20 * TOO_MANY + "{}]",
    "many.jsonl": lambda: "{}\n" * 20 * TOO_MANY,
    "many.xml": lambda: cockatrice(*[""] * TOO_MANY),
    "many.csv": lambda: "Name,Type,Text" + "\n" * TOO_MANY,
    "deep.json": lambda: '{"a":' * 1_000_000,
    "deep.xml": lambda: cockatrice("<a>" * limits.XML_DEPTH),
    "wide.xml": lambda: cockatrice(f"<text>{'a' * limits.RECORD_BYTES}</text>"),
    "wide.csv": lambda: "Name,Type,Text\n" + "," * (limits.RECORD_BYTES + 1),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_in_little_memory(write, name):
    path = write(name, PAST_A_LIMIT[name]())
    tracemalloc.start()
    try:
        with pytest.raises(InputError, match=f"{name}.*than the limit"):
            load([path])
        assert tracemalloc.get_traced_memory()[1] < 64 * limits.MIB
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("start", "record", "end"),
    [
        ("[", ox(), "]"),
        ('{"data": {"AAA": {"cards": [', {"name": "Moss Ox", "type": "Land", "text": "Hexproof"}, "]}}}"),
    ],
)
def test_json_longer_than_the_memory_it_takes(write, start, record, end):
    printing = json.dumps(record | {"unused": "a" * (limits.MIB // 2)}).encode()
    saved = [start.encode(), *[printing + b","] * 2 * (limits.DATA_BYTES // limits.MIB), printing + end.encode()]
    packed = {part: gzip.compress(part, 1) for part in set(saved)}
    path = write("a.json.gz", b"".join(packed[part] for part in saved))
    tracemalloc.start()
    try:
        assert [card.name for card in load([path]).cards] == ["Moss Ox"]
        assert tracemalloc.get_traced_memory()[1] < 16 * limits.MIB
    finally:
        tracemalloc.stop()


def test_what_is_kept_of_a_json_file_has_a_limit(read, monkeypatch):
    monkeypatch.setattr(limits, "DATA_BYTES", 1000)
    with pytest.raises(InputError, match="the cards' own fields are larger"):
        read("a.json", [ox()] * 20)


def test_a_huge_file_is_refused(tmp_path):
    with (tmp_path / "a.json").open("wb") as sparse:
        sparse.truncate(limits.JSON_BYTES + 1)
    with pytest.raises(InputError, match="the file is larger than the limit"):
        load([tmp_path])


def test_a_large_file_within_the_limit_loads(write):
    saved = write("a.json", ox()).read_bytes() + b" " * limits.TEXT_BYTES
    assert [card.name for card in load([write("a.json.gz", gzip.compress(saved, 1))]).cards] == ["Moss Ox"]


@pytest.mark.parametrize(
    ("field", "unit", "most"),
    [
        ("oracle_text", "a", limits.LINE_LENGTH),
        ("name", "a", limits.LINE_LENGTH),
        ("oracle_text", "a\n", limits.TEXT_LINES),
        ("power", "9", limits.DIGITS),
    ],
)
def test_a_card_past_a_limit_is_refused_alone(read, field, unit, most):
    within, past = read("a.json", [ox(**{field: unit * most}), ox(**{field: unit * (most + 1)})]).cards
    assert within.problems == ()
    assert [problem.code for problem in past.problems] == [Code.LIMIT]
