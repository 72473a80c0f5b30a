"""The cards of a JSON or JSON Lines file."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NotCardData, chunks_of, format_suffix, open_file
from cardc.dsl.sources.json_records import Kind, Record, Records
from cardc.dsl.sources.json_stream import JsonStream
from cardc.dsl.sources.model import Sources, Unread
from cardc.dsl.sources.mtgjson import read_mtgjson
from cardc.dsl.sources.scryfall import read_scryfall


def read_json(path: Path) -> Sources:
    """The first card tells whose the file is. cardc's own files have no cards."""
    scenarios: list[int] = []

    def without_scenarios(records: Records) -> Iterator[Record]:
        for record in records:
            if record.kind == "scenario":
                scenarios.append(record.line)
            else:
                yield record

    with _records_of(path) as records:
        rest, first = without_scenarios(records), []
        for record in rest:
            if record.kind == "baseline":
                return Sources()
            first.append(record)
            if record.kind != "unknown":
                sources = (read_scryfall if record.kind == "scryfall" else read_mtgjson)(records, chain(first, rest))
                break
        else:
            if not scenarios:
                raise NotCardData(path, "this JSON holds no Scryfall or MTGJSON cards")
            sources = Sources()
    sources.unread += records.unread
    if scenarios:
        sources.unread.append(Unread(str(path), "its scenarios", "they count only in a .jsonl file given by name"))
    return sources


def jsonl_kind(path: Path) -> Kind | None:
    """What the first recognised record is, if this is a `.jsonl` file: it may hold cards, or scenarios."""
    if format_suffix(path) != ".jsonl":
        return None
    with suppress(InputError), _records_of(path) as records:
        return next((record.kind for record in records if record.kind != "unknown"), "unknown")
    return "unknown"


@contextmanager
def _records_of(path: Path) -> Iterator[Records]:
    with open_file(path, limits.JSON_BYTES) as stream:
        yield Records(JsonStream(chunks_of(stream, path, limits.JSON_BYTES), str(path)))
