"""Says what was left out of the input, in a few lines however much that is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from cardc.dsl.sources.decks.sections import COMMANDER_DECK, Decklist, size
from cardc.dsl.sources.model import Sources, Unread

_MOST_NAMED = 8
"""More files than this with one ending are counted."""
_ALWAYS_LEFT_OUT = {
    "namesake of a card": "namesakes of cards",
    "second wording of a dungeon": "second wordings of dungeons",
}
_PLURALS = _ALWAYS_LEFT_OUT | {"dungeon with no `Leads to`": "dungeons with no `Leads to`"}


def omission_lines(sources: Sources) -> Iterator[str]:
    kinds = Counter(record.kind for record in sources.set_aside)
    counts = [f"{n:,} {kind if n == 1 else _PLURALS.get(kind, f'{kind}s')}" for kind, n in kinds.most_common()]
    if kinds.keys() - _ALWAYS_LEFT_OUT.keys():
        counts[-1] += " (--all-records includes such records)"
    if tokens := len(sources.tokens) - len(sources.declared_tokens):
        counts.insert(0, f"{tokens:,} {'token' if tokens == 1 else 'tokens'}")
    if counts:
        yield f"left out: {', '.join(counts)}"
    yield from _unread_lines(sources.unread)


def deck_lines(path: Path, deck: Decklist) -> Iterator[str]:
    """Games are played with the main deck and the commanders."""
    outside = {"the sideboard": size(deck.sideboard), "the companion": size(deck.companions)}
    if parts := [f"{part} ({count})" for part, count in outside.items() if count]:
        yield f"not played in {path}: {', '.join(parts)}"
    if size(deck.main) == COMMANDER_DECK and not deck.commanders:
        yield f"{path} names no commander, so its {COMMANDER_DECK} cards play as an ordinary deck"
    yield from _unread_lines(deck.unread)


def _unread_lines(unread: Iterable[Unread]) -> Iterator[str]:
    files: defaultdict[str, list[str]] = defaultdict(list)
    parts: defaultdict[str, list[str]] = defaultdict(list)
    for file, part, cause in dict.fromkeys(unread):
        if part:
            parts[file].append(f"{part} ({cause})" if cause else part)
        else:
            files[cause].append(file)
    for cause, names in files.items():
        yield f"not read: {', '.join(_named_or_counted(names))}" + (f" ({cause})" if cause else "")
    for file, named in parts.items():
        yield f"not read in {file}: {', '.join(named)}"


def omissions_json(sources: Sources) -> dict[str, object]:
    """The same in full, as keys for a command's JSON."""
    left_out = [
        {"name": card.name, "kind": kind, "file": card.faces[0].at.file, "line": card.faces[0].at.number}
        for kind, card in sources.set_aside
    ]
    return {"left_out": left_out, "not_read": [each._asdict() for each in dict.fromkeys(sources.unread)]}


def _named_or_counted(files: Sequence[str]) -> Iterator[str]:
    by_ending: defaultdict[str, list[str]] = defaultdict(list)
    for file in files:
        by_ending[Path(file).suffix.lower()].append(file)
    for ending, alike in by_ending.items():
        yield from alike if len(alike) <= _MOST_NAMED else [f"{alike[0]} and {len(alike) - 1:,} more {ending} files"]
