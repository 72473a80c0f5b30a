"""A record of a set's known errors, so that a check fails only on new ones."""

import json
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

import msgspec

from cardc.dsl.diagnostics import Diagnostic, InputError, printable
from cardc.dsl.output import FileKind, write_output
from cardc.dsl.sources.files import read_text

VERSION = 1
BASELINE = FileKind("a cardc baseline", rb'"cardc_baseline"\s*:')


class Known(msgspec.Struct, frozen=True, order=True):
    """It names no file, line or column, so it still matches when the text moves."""

    card: str
    code: str
    line: str

    @classmethod
    def of(cls, found: Diagnostic) -> "Known":
        line = printable(found.known_by or found.at.line.text)
        return cls(printable(found.card or ""), found.code.value, " ".join(line.split()))


class _Header(msgspec.Struct):
    cardc_baseline: int


class _File(_Header):
    known: list[Known]


def read_baseline(path: Path) -> Counter[Known]:
    text = read_text(path)
    try:
        if (version := msgspec.json.decode(text, type=_Header).cardc_baseline) != VERSION:
            raise InputError(f"{path}: this baseline has version {version}, and this cardc reads version {VERSION}")
        return Counter(msgspec.json.decode(text, type=_File).known)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"{path}: not a cardc baseline ({error})") from None


def write_baseline(path: Path, diagnostics: Iterable[Diagnostic]) -> None:
    """Sorted, with an entry a line, to merge well."""
    known = sorted(Known.of(found) for found in diagnostics)
    entries = ",".join(f"\n  {json.dumps(msgspec.to_builtins(each), ensure_ascii=False)}" for each in known)
    write_output(path, f'{{"cardc_baseline": {VERSION}, "known": [{entries}\n]}}\n', BASELINE)


def beyond(baseline: Counter[Known], diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """The diagnostics that are new. Each entry excuses one, and is taken out of `baseline`."""
    new = []
    for found in diagnostics:
        if baseline[known := Known.of(found)]:
            baseline[known] -= 1
        else:
            new.append(found)
    return new
