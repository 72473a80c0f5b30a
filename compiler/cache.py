"""Keeps compiled cards between runs, in the user's cache folder.

Each set of input files has one cache file: a checksum, then JSON. It is replaced whole, by a rename, and one that
fails its checksum counts as empty. An entry's key covers everything that its value depends on, so none can be stale.
"""

import hashlib
import os
import sys
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

import msgspec
import platformdirs

import cardc.dsl
import cardc.rules
import cardc.terms
from cardc.compiler.outcome import Outcome

MOST_FILES = 32
"""Older cache files are removed."""
_SUFFIX = ".cards"


def user_folder() -> Path | None:
    """None if the environment names a relative folder, which would land in the tree being checked."""
    folder = platformdirs.user_cache_path("cardc", appauthor=False)
    return folder if folder.is_absolute() else None


@cache
def compiler_version() -> str:
    """A digest of the compiler's own source and standard library, which also tells unreleased versions apart."""
    digest = hashlib.sha256(sys.version.encode())
    folders = [*cardc.terms.__path__, *cardc.dsl.__path__, os.path.dirname(__file__)]
    for top in (*folders, *(os.path.join(rules, "std") for rules in cardc.rules.__path__)):
        for folder, _, names in sorted(os.walk(top)):
            for name in sorted(names):
                if name.endswith((".py", ".j2", ".rules")):
                    digest.update(name.encode() + b"\0" + Path(folder, name).read_bytes() + b"\0")
    return digest.hexdigest()


def key_of(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


class Cache:
    def __init__(self, folder: Path, inputs: Iterable[str]) -> None:
        self._path = folder / f"{key_of(*sorted(map(os.path.abspath, inputs)))}{_SUFFIX}"

    def read(self) -> dict[str, Outcome]:
        try:
            checksum, _, content = self._path.read_bytes().partition(b"\n")
            return msgspec.json.decode(content, type=dict[str, Outcome]) if checksum == _checksum(content) else {}
        except (OSError, msgspec.DecodeError):
            return {}

    def write(self, outcomes: Mapping[str, Outcome]) -> None:
        """A cache that cannot be written only costs time, so that is no error."""
        folder = self._path.parent
        partial = folder / f"{os.urandom(8).hex()}{_SUFFIX}"
        with suppress(OSError, UnicodeEncodeError):
            content = msgspec.json.encode(outcomes)
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            partial.write_bytes(_checksum(content) + b"\n" + content)
            partial.replace(self._path)
            for old in sorted(folder.glob(f"*{_SUFFIX}"), key=os.path.getmtime)[:-MOST_FILES]:
                old.unlink()


def _checksum(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
