"""The files under some paths: those to read, and those that are passed over."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, NoReturn

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits
from cardc.dsl.sources.files import format_suffix
from cardc.dsl.sources.model import Unread

JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
SHEET_SUFFIXES = (".csv", ".tsv", ".xlsx")
SUFFIXES = (".rules", ".xml", *SHEET_SUFFIXES, *JSON_SUFFIXES)
BUILD_MANIFEST = "cards/.cardc-manifest.json"
"""What marks a folder as a built package."""
REQUIREMENTS = "requirements-cardc.txt"
_BUILT = ("__init__.py", "py.typed")
_ADVICE = {
    ".txt": "if it is a spreadsheet, give it by name",
    **dict.fromkeys((".xls", ".xlsb", ".xlsm", ".ods", ".numbers"), "save it as .xlsx or .csv"),
}


class Found(NamedTuple):
    files: list[tuple[Path, bool]]
    """Each once, and whether it was given by name."""
    unread: list[Unread]


def is_hidden(name: str) -> bool:
    """Files that systems and programs leave about for their own use. Excel's lock files start with `~$`."""
    return name.startswith((".", "~$")) or name.lower() in ("thumbs.db", "desktop.ini", "__pycache__", "__macosx")


def files_in(paths: Iterable[Path]) -> Found:
    files: dict[str, tuple[Path, bool]] = {}
    others: dict[str, Unread] = {}
    for path in paths:
        if not os.path.isdir(path):
            files[os.path.realpath(path)] = path, True
            continue
        for file in sorted(_walk(path)):
            suffix = format_suffix(file)
            if file.is_dir():
                others[os.path.realpath(file)] = Unread(str(file), "", "a link to a folder; give it by name")
            elif suffix in SUFFIXES and not file.is_fifo():
                files.setdefault(os.path.realpath(file), (file, False))
            elif file.name != REQUIREMENTS:
                others[os.path.realpath(file)] = Unread(str(file), "", _ADVICE.get(suffix, ""))
    return Found(list(files.values()), [unread for real, unread in others.items() if real not in files])


def _walk(folder: Path) -> Iterator[Path]:
    """Its files and its links to folders, without what is hidden or what cardc built."""

    def refuse(error: OSError) -> NoReturn:
        raise InputError(f"{error.filename}: {error.strerror}")

    for parent, folders, names in os.walk(folder, onerror=refuse):
        if len(Path(parent).parts) - len(folder.parts) > limits.FOLDER_DEPTH:
            raise InputError(f"{parent}: this folder is past the limit of {limits.FOLDER_DEPTH} levels")
        folders[:] = [name for name in folders if not is_hidden(name)]
        links = [name for name in folders if os.path.islink(Path(parent, name))]
        is_package = os.path.isfile(Path(parent, BUILD_MANIFEST))
        is_modules = os.path.isfile(Path(parent, Path(BUILD_MANIFEST).name))
        for name in (*names, *links):
            is_built = (is_package and name in _BUILT) or (is_modules and name.endswith(".py"))
            if not is_hidden(name) and not is_built:
                yield Path(parent, name)
