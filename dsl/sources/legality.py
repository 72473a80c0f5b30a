"""Whether an official record is a tournament card, from what Scryfall and MTGJSON say of it."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from cardc.dsl.sources.imported import file_card
from cardc.dsl.sources.model import FaceSource, Sources

_CASUAL = "joke, playtest or souvenir card"
_CASUAL_MARKS = frozenset({"funny", "memorabilia", "minigame", "silver", "gold", "acorn", "playtest"})
"""Set types, borders, stamps and promo types."""
_ARENA_FORMATS = frozenset(
    {"alchemy", "brawl", "competitivebrawl", "gladiator", "historic", "historicbrawl", "timeless"}
)


class Legality(NamedTuple):
    is_legal: bool
    """False if the data says that no format lists it. A preview is such a card, and is read all the same."""
    set_aside_as: str = ""


class Printing(NamedTuple):
    faces: Sequence[FaceSource]
    layout: str
    keywords: Collection[str]
    legality: Legality


def legality_of(name: str, legalities: Mapping[str, str | None] | None, marks: Collection[str | None]) -> Legality:
    """Some sets mix jokes with tournament cards, so the marks count only against a card that no format lists."""
    if legalities is None:  # someone's own record
        return Legality(True)
    formats = {each for each, status in legalities.items() if status not in ("not_legal", "Not Legal", None)}
    if not formats:
        return Legality(False, _CASUAL if not _CASUAL_MARKS.isdisjoint(marks) else "")
    # Arena's own designs use rules that the Comprehensive Rules lack. Its rebalanced cards, named `A-`, do not.
    is_arenas_own = formats <= _ARENA_FORMATS and not name.startswith("A-")
    return Legality(True, "Arena-only card" if is_arenas_own else "")


def file_printings(sources: Sources, printings: Sequence[Printing]) -> None:
    """A card that no format lists gives way to one of its name that some format does."""
    legal = {_names(one.faces) for one in printings if one.legality.is_legal}
    for faces, layout, keywords, legality in printings:
        outranked = not legality.is_legal and _names(faces) in legal
        file_card(sources, faces, layout, keywords, legality.set_aside_as or (_CASUAL if outranked else ""))
    sources.cards.sort(key=lambda card: card.faces[0].at.number)


def _names(faces: Iterable[FaceSource]) -> tuple[str, ...]:
    return tuple([face.name for face in faces])
