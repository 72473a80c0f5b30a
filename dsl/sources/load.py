"""Reads rule files, card data and folders of them into one `Sources`."""

import gc
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NoReturn

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import NotCardData, format_suffix, read_bytes, read_text
from cardc.dsl.sources.json_cards import read_json
from cardc.dsl.sources.model import Sources

_SUFFIXES = frozenset({".rules", ".json", ".jsonl", ".ndjson"})


def load(paths: Iterable[Path]) -> Sources:
    """Everything in `paths`, in order. Raises InputError for a file that cannot be read at all."""
    sources = Sources()
    with _collector_paused():
        for path, named in _files(paths):
            try:
                sources.extend(_read(path))
            except NotCardData:
                if named:
                    raise
    return sources


def _read(path: Path) -> Sources:
    if format_suffix(path) == ".rules":
        from cardc.dsl.sources.rulefile import read_rule_file

        return read_rule_file(read_text(path), str(path))
    return read_json(read_bytes(path, limits.JSON_BYTES), str(path))


def _files(paths: Iterable[Path]) -> Iterable[tuple[Path, bool]]:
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
        folders[:] = [name for name in folders if not name.startswith(".")]
        files += [Path(parent, name) for name in names if not name.startswith(".")]
    return sorted(file for file in files if format_suffix(file) in _SUFFIXES)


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
