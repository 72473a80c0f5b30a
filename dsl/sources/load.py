"""Reads rule files, card data and folders of them into one `Sources`."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.duplicates import refuse_duplicates
from cardc.dsl.sources.files import NotCardData, format_suffix, read_bytes, read_text
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.overrides import apply_overrides
from cardc.dsl.sources.reprints import Printings

_JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
_SUFFIXES = (".rules", ".xml", ".csv", ".tsv", *_JSON_SUFFIXES)


def load(paths: Iterable[Path]) -> Sources:
    """Everything in `paths`, in order. Raises InputError for a file that cannot be read at all.

    Imported printings of one card collapse. What rule files declare is passed on as it is.
    """
    sources = Sources()
    cards = Printings(sources.cards, names_are_unique=True)
    tokens = Printings(sources.tokens, names_are_unique=False)
    with _collector_paused():
        for path, named in files_in(paths):
            if format_suffix(path) == ".rules":
                from cardc.dsl.sources.rulefile import read_rule_file

                sources.extend(read_rule_file(read_text(path), str(path)))
                continue
            try:
                imported = _read_card_data(path)
            except NotCardData:
                if named:
                    raise
            else:
                cards.add(imported.cards)
                tokens.add(imported.tokens)
                sources.diagnostics += imported.diagnostics
    return sources


def settle(sources: Sources) -> Sources:
    """What can be done only once every file is read: apply overrides, and refuse cards that share a name."""
    apply_overrides(sources)
    refuse_duplicates(sources)
    return sources


def _read_card_data(path: Path) -> Sources:
    # Each reader is imported when it is needed, so that a command starts quickly.
    suffix = format_suffix(path)
    if suffix in _JSON_SUFFIXES:
        from cardc.dsl.sources.json_cards import read_json

        return read_json(read_bytes(path, limits.DATA_BYTES), str(path))
    if suffix == ".xml":
        from cardc.dsl.sources.cockatrice import read_cockatrice

        return read_cockatrice(read_bytes(path, limits.DATA_BYTES), str(path))
    if suffix in (".csv", ".tsv", ".txt"):
        from cardc.dsl.sources.spreadsheet import read_spreadsheet

        return read_spreadsheet(read_text(path), str(path))
    if not os.path.exists(path):
        raise InputError(f"{path}: No such file or directory")
    raise NotCardData(f"{path}: the name does not say what the file holds; cardc reads {', '.join(_SUFFIXES)}")


def files_in(paths: Iterable[Path]) -> Iterable[tuple[Path, bool]]:
    """Each file once, and whether it was named by itself."""
    files: dict[str, tuple[Path, bool]] = {}
    for path in paths:
        for file in _walk(path) if os.path.isdir(path) else [path]:
            if file is path or os.path.realpath(file) not in files:
                files[os.path.realpath(file)] = file, file is path
    return files.values()


def _walk(folder: Path) -> list[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise InputError(f"{error.filename}: {error.strerror}")

    files: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=refuse):
        if len(Path(parent).parts) - len(folder.parts) > limits.FOLDER_DEPTH:
            raise InputError(f"{parent}: this folder is past the limit of {limits.FOLDER_DEPTH} levels")
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(file for file in files if format_suffix(file) in _SUFFIXES and not file.is_fifo())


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
