"""Keeps compiled cards, and card data that was slow to read, between runs, in the user's cache folder.

Each set of input files has one cache file: a checksum, then JSON. It is replaced whole, by a rename, and one that
fails its checksum counts as empty. A card's key covers its text, the compiler and every definition's heading, as a
new or missing name can change how any word reads or what is suggested for it. The bodies that it used are stamped on
its entry, which counts only while they are the same.
"""

import hashlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
import platformdirs

import cardc.compiler
import cardc.dsl
import cardc.rules
import cardc.terms
from cardc.compiler.build.outcome import Work
from cardc.dsl.output import replace_file
from cardc.dsl.sources.load import read_card_data
from cardc.dsl.sources.model import CardSource, Sources

MOST_FILES = 32
"""Older cache files are removed."""
WORTH_KEEPING = 0.1
"""Seconds that card data took to read."""
T = TypeVar("T")


def user_folder(checked: Iterable[Path]) -> Path | None:
    """None if the environment puts it in the tree being checked, where a stranger could have planted entries."""
    folder = platformdirs.user_cache_path("cardc", appauthor=False)
    if not folder.is_absolute():
        return None
    spellings = (Path(os.path.abspath(folder)), Path(os.path.realpath(folder)))
    for path in checked:
        for whole in (Path(os.path.abspath(path)), Path(os.path.realpath(path))):
            tree = next((above for above in (whole, *whole.parents) if os.path.lexists(above / ".git")), whole)
            if any(spelling.is_relative_to(tree) for spelling in spellings):
                return None
    return folder


@cache
def compiler_version() -> str:
    """A digest of the compiler's own source and standard library, which also tells unreleased versions apart."""
    digest = hashlib.sha256(sys.version.encode())
    folders = [*cardc.terms.__path__, *cardc.dsl.__path__, *cardc.compiler.__path__]
    for top in (*folders, *(os.path.join(rules, "std") for rules in cardc.rules.__path__)):
        for folder, _, names in sorted(os.walk(top)):
            for name in sorted(names):
                if name.endswith((".py", ".j2", ".rules")):
                    digest.update(name.encode() + b"\0" + Path(folder, name).read_bytes() + b"\0")
    return digest.hexdigest()


def key_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


class _Kept(NamedTuple):
    work: Work
    stamp: str


class _Definitions:
    """The author's, as they are now."""

    def __init__(self, declarations: Sources) -> None:
        self.headings: list[str] = []
        self._wordings: dict[str, str] = {}
        self._placed: dict[str, str] = {}
        if declarations.declarations or declarations.tokens:
            from cardc.dsl.parser.declarations import entries_in

            for entry in entries_in(declarations):
                self.headings.append(entry.heading)
                # Of two namesakes, the first is the one that counts.
                self._wordings.setdefault(entry.heading, key_of(entry.wording))
                self._placed.setdefault(entry.heading, key_of(entry))

    def stamp(self, work: Work) -> str:
        """A diagnostic may point into a definition, by the line's position among all of theirs."""
        digests = self._placed if work.outcome.diagnostics else self._wordings
        return key_of(*map(digests.get, work.uses)) if work.uses else ""


class Cache:
    def __init__(self, folder: Path, inputs: Iterable[str]) -> None:
        self._path = folder / f"{key_of(*sorted(map(os.path.abspath, inputs)))}.cards"

    def through(
        self, run: Callable[[Sequence[CardSource]], list[Work]], declarations: Sources, cards: Sequence[CardSource]
    ) -> list[Work]:
        """What `run(cards)` gives: the work on the declarations, then on each card. It is run on those not kept."""
        definitions = _Definitions(declarations)
        general, context = key_of(compiler_version(), declarations), key_of(compiler_version(), definitions.headings)
        keys = [key_of(context, card) for card in cards]
        kept = _read(self._path, dict[str, _Kept]) or {}
        known = {key: work for key, (work, stamp) in kept.items() if stamp == definitions.stamp(work)}
        missing = {key: card for key, card in zip(keys, cards, strict=True) if key not in known}
        if missing or general not in known:
            known.update(zip((general, *missing), run(list(missing.values())), strict=True))
            _write(self._path, {key: _Kept(known[key], definitions.stamp(known[key])) for key in (general, *keys)})
        return [known[key] for key in (general, *keys)]


def read_through_cache(folder: Path, path: Path) -> Sources:
    """What `read_card_data` gives. Hashing a large file would take too long, so its size and times stand for it."""
    try:
        stat = path.stat()
    except OSError:
        return read_card_data(path)
    file = folder / f"{key_of(str(path), os.path.realpath(path))}.data"
    version = stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino
    if (kept := _read(file, tuple[str, Sources])) and kept[0] == key_of(compiler_version(), version):
        return kept[1]
    start = time.perf_counter()
    sources = read_card_data(path)
    if time.perf_counter() - start >= WORTH_KEEPING:
        _write(file, (key_of(compiler_version(), version), sources))
    return sources


def _read(file: Path, shape: type[T]) -> T | None:
    try:
        checksum, _, content = file.read_bytes().partition(b"\n")
        return msgspec.json.decode(content, type=shape) if checksum == _checksum(content) else None
    except (OSError, msgspec.DecodeError):
        return None


def _write(file: Path, value: object) -> None:
    """A cache that cannot be written only costs time, so that is no error."""
    with suppress(OSError, UnicodeEncodeError):
        content = msgspec.json.encode(value)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        replace_file(file, _checksum(content) + b"\n" + content, durable=False)
        for old in sorted(file.parent.glob(f"*{file.suffix}"), key=os.path.getmtime)[:-MOST_FILES]:
            old.unlink()


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
