"""Reads rule files, card data and folders of them into one `Sources`."""

import gc
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.dungeon_records import drop_repeated_dungeons
from cardc.dsl.sources.duplicates import refuse_duplicates
from cardc.dsl.sources.files import NotCardData, content_suffix, format_suffix, read_bytes, read_text
from cardc.dsl.sources.folders import JSON_SUFFIXES, SHEET_SUFFIXES, SUFFIXES, files_in
from cardc.dsl.sources.model import Sources, Unread
from cardc.dsl.sources.overrides import apply_overrides
from cardc.dsl.sources.reprints import Imports
from cardc.terms.names import fold_name


def read_card_data(path: Path) -> Sources:
    """One imported file, with its reprints collapsed."""
    sources = Sources()
    Imports(sources).add(_read_printings(path))
    return sources


def load(
    paths: Iterable[Path], *, all_records: bool = False, read_data: Callable[[Path], Sources] = read_card_data
) -> Sources:
    """Everything in `paths`, in order. Raises InputError for a file that cannot be read at all.

    Imported printings of one card collapse. What rule files declare is passed on as it is. Records that are not
    tournament cards are `set_aside`, unless `all_records` is given and no card has their name.
    """
    files, unread = files_in(paths)
    sources = Sources(unread=unread)
    imports = Imports(sources)
    with _collector_paused():
        for path, named in files:
            if format_suffix(path) == ".rules":
                from cardc.dsl.sources.rulefile import read_rule_file

                sources.extend(read_rule_file(read_text(path), str(path)))
                continue
            try:
                imports.add(read_data(path))
            except NotCardData as other:
                if named:
                    raise
                sources.unread.append(Unread(str(path), "", other.cause))
        if all_records:
            imports.add(_taken_back(sources))
    drop_repeated_dungeons(sources)
    return sources


def settle(sources: Sources) -> Sources:
    """What can be done only once every file is read: apply overrides, and refuse cards that share a name."""
    apply_overrides(sources)
    refuse_duplicates(sources)
    return sources


def _read_printings(path: Path) -> Sources:
    # Each reader is imported when it is needed, so that a command starts quickly.
    suffix = content_suffix(path)
    if suffix in JSON_SUFFIXES:
        from cardc.dsl.sources.json_cards import read_json

        return read_json(path)
    if suffix == ".xml":
        from cardc.dsl.sources.cockatrice import read_cockatrice

        return read_cockatrice(read_bytes(path, limits.DATA_BYTES), str(path))
    if suffix in (*SHEET_SUFFIXES, ".txt"):
        from cardc.dsl.sources.spreadsheet import read_spreadsheet

        return read_spreadsheet(path)
    if not os.path.exists(path):
        raise InputError(f"{path}: No such file or directory")
    raise NotCardData(path, f"the name does not say what the file holds; cardc reads {', '.join(SUFFIXES)}")


def _taken_back(sources: Sources) -> Sources:
    """Takes out of `set_aside` the records that no card shares a name with, even by one face."""
    taken = {fold_name(face.name) for card in sources.cards for face in card.faces}
    records, sources.set_aside, back = sources.set_aside, [], Sources()
    for record in records:
        if taken.isdisjoint(fold_name(face.name) for face in record.card.faces):
            back.cards.append(record.card)
        else:
            sources.set_aside.append(record._replace(kind="namesake of a card"))
    return back


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Loading makes many objects and no cycles, so the collector would only walk them again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
