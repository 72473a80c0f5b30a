"""From a path to its bytes or text, gzipped or not, within the size limits."""

import gzip
import os
import zlib
from pathlib import Path

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits

NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"


class NotCardData(InputError):
    """A file that holds something else. In a folder it is passed over; named by itself it is an error."""


def format_suffix(path: Path) -> str:
    """`.json` for `Cards.JSON.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


def refuse_disguised(path: Path) -> None:
    """Errors quote what they read, so a stranger's link to a private file would put it in a public log."""
    if path.suffix and format_suffix(target := Path(os.path.realpath(path))) != format_suffix(path):
        raise InputError(f"{path}: this is a link to another kind of file, {target}; put a copy in its place")


def read_bytes(path: Path, limit: int = limits.TEXT_BYTES) -> bytes:
    refuse_disguised(path)
    too_large = f"larger than the limit of {limit // limits.MIB} MiB"
    try:
        if path.stat().st_size > limit:
            raise InputError(f"{path}: the file is {too_large}")
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
            # A large file is measured before it is kept, so that refusing one takes little memory.
            chunks, size = [], 0
            while chunk := stream.read(limits.MIB):
                size += len(chunk)
                if size > limit:
                    raise InputError(f"{path}: the contents are {too_large}")
                if size <= limits.TEXT_BYTES:
                    chunks.append(chunk)
            if size <= limits.TEXT_BYTES:
                return b"".join(chunks)
            stream.seek(0)
            return stream.read(size)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise InputError(f"{path}: not a whole gzip file ({error})") from None
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}") from None


def read_text(path: Path) -> str:
    """The text, with every line ending in `\\n`."""
    try:
        return read_bytes(path).decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}:{line}: {NOT_UTF8}") from None
