"""From a path to its bytes or text, compressed or not, within the size limits."""

import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from pathlib import Path
from typing import IO, TYPE_CHECKING

from cardc.dsl.diagnostics import InputError
from cardc.dsl.sources import limits

if TYPE_CHECKING:
    from zipfile import ZipFile, ZipInfo

NOT_UTF8 = "this is not UTF-8 text; save the file as UTF-8"
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
"""Of those that fit a file, the first is taken: nearly any bytes are Windows-1252."""
_COMPRESSORS = {".gz": "gzip", ".xz": "lzma", ".bz2": "bz2", ".zip": "zipfile"}


class NotCardData(InputError):
    """A file that holds something else. In a folder it is named as not read; given by itself it is an error."""

    def __init__(self, file: object, cause: str) -> None:
        super().__init__(f"{file}: {cause}")
        self.cause = cause


def format_suffix(path: Path) -> str:
    """`.json` for `Cards.JSON.gz`."""
    return Path(path.stem if path.suffix.lower() in _COMPRESSORS else path.name).suffix.lower()


def content_suffix(path: Path) -> str:
    """The same, except that a zip file tells what is in it."""
    if path.suffix.lower() != ".zip":
        return format_suffix(path)
    from zipfile import ZipFile

    with _explained(path), ZipFile(path) as archive:
        return format_suffix(path) or Path(_only_member(archive, path).filename).suffix.lower()


def refuse_disguised(path: Path) -> None:
    """Errors quote what they read, so a stranger's link to a private file would put it in a public log."""
    target = Path(os.path.realpath(path))
    if path.suffix and (format_suffix(target) or target.suffix) != (format_suffix(path) or path.suffix):
        raise InputError(f"{path}: this is a link to another kind of file, {target}; put a copy in its place")


@contextmanager
def open_file(path: Path, limit: int) -> Iterator[IO[bytes]]:
    """The contents, decompressed as they are read. A failure to open or to read them becomes an InputError."""
    refuse_disguised(path)
    with _explained(path), ExitStack() as opened:
        if path.stat().st_size > limit:
            raise InputError(f"{path}: the file is larger than the limit of {limit // limits.MIB:,} MiB")
        compressor = _COMPRESSORS.get(path.suffix.lower())
        if compressor == "zipfile":
            archive = opened.enter_context(import_module(compressor).ZipFile(path))
            yield opened.enter_context(archive.open(_only_member(archive, path)))
        else:
            yield opened.enter_context(import_module(compressor).open(path) if compressor else path.open("rb"))


def chunks_of(stream: IO[bytes], path: Path, limit: int) -> Iterator[bytes]:
    size = 0
    while chunk := stream.read(limits.MIB):
        if (size := size + len(chunk)) > limit:
            raise InputError(f"{path}: the contents are larger than the limit of {limit // limits.MIB:,} MiB")
        yield chunk


def read_bytes(path: Path, limit: int = limits.TEXT_BYTES) -> bytes:
    with open_file(path, limit) as stream:
        # A large file is measured before it is kept, so that refusing one takes little memory.
        kept, size = [], 0
        for chunk in chunks_of(stream, path, limit):
            if (size := size + len(chunk)) <= limits.TEXT_BYTES:
                kept.append(chunk)
        if size <= limits.TEXT_BYTES:
            return b"".join(kept)
        stream.seek(0)
        return stream.read(size)


def read_text(path: Path) -> str:
    """The text, with every line ending in `\\n`."""
    from charset_normalizer import from_bytes

    fitting = from_bytes(read_bytes(path), cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    text = min(fitting, key=lambda fit: min(map(_ENCODINGS.index, fit.could_be_from_charset)), default=None)
    if text is None or "\0" in str(text)[:4]:
        raise InputError(f"{path}: this is not text in UTF-8, Windows-1252 or UTF-16 with a BOM; save it as UTF-8")
    return str(text).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def _only_member(archive: "ZipFile", path: Path) -> "ZipInfo":
    members = [one for one in archive.infolist() if not one.is_dir() and not Path(one.filename).name.startswith(".")]
    if len(members) != 1:
        raise NotCardData(path, f"this zip holds {len(members):,} files, not one; unpack it and give the folder")
    if members[0].flag_bits & 1:
        raise NotCardData(path, "this zip has a password; unpack it first")
    return members[0]


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if isinstance(error, OSError) and error.strerror:
            raise InputError(f"{path}: {error.strerror}") from None
        # Each decompressor has errors of its own.
        damaged = isinstance(error, OSError | EOFError | NotImplementedError | zlib.error)
        if damaged or type(error).__name__ in ("LZMAError", "BadZipFile"):
            kind = {".gz": "gzip"}.get(path.suffix.lower(), path.suffix.lower()[1:])
            raise InputError(f"{path}: not a whole {kind} file ({error})") from None
        raise
