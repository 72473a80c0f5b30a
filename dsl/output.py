"""Writing a file so that a failure loses nothing: aside, then renamed, and never over a file of another kind."""

import os
import re
import shutil
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cardc.dsl.diagnostics import InputError

_HEAD_BYTES = 1 << 18


class FileKind(NamedTuple):
    name: str
    mark: bytes
    """A pattern that is found near the start of each such file, whichever release wrote it."""


def write_output(path: Path, text: str, kind: FileKind) -> None:
    """Raises InputError unless `path` is free, empty or of this kind. A link is replaced, and its target left alone."""
    try:
        if path.exists() and not path.is_symlink():
            if not _is_replaceable(path, kind):
                raise InputError(f"{path}: not {kind.name}, so it is left as it is; choose another file")
            if not os.access(path, os.W_OK):
                raise InputError(f"cannot write {path}: the file is read-only")
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text.encode())
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from None


def replace_file(path: Path, content: bytes, *, durable: bool = True) -> None:
    """A `durable` file reaches the disk before it takes the old one's place."""
    aside = path.with_name(f".cardc-{os.urandom(8).hex()}")
    try:
        with aside.open("xb") as file:
            file.write(content)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        if path.is_file() and not path.is_symlink():
            shutil.copymode(path, aside)
        aside.replace(path)
    finally:
        with suppress(OSError):
            aside.unlink()


def _is_replaceable(path: Path, kind: FileKind) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        head = file.read(_HEAD_BYTES)
    return not head.strip() or re.search(kind.mark, head) is not None
