"""A spreadsheet's Keywords column. A designer puts abilities there; an export lists what the text already says."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from cardc.dsl.diagnostics import Line
from cardc.dsl.official import KEYWORD_ABILITIES, KEYWORD_ACTIONS
from cardc.dsl.sources.flat import UnreadableCard
from cardc.terms.keywords import RULES_KEYWORDS

_FAMILIES = {
    **dict.fromkeys(("cycling", "typecycling", "landcycling"), r"(?:\w+ ){0,3}\w*cycling"),
    "landwalk": r"(?:\w+ ){0,3}\w*walk",
    "morph": "(?:mega)?morph",
    "kicker": "(?:multi)?kicker",
    "offering": r"\w+ offering",
    "ninjutsu": "(?:commander )?ninjutsu",
    "scry": "scr(?:y|ie)",
}
"""Exports list these for any of these words."""
_ACTIONS = KEYWORD_ACTIONS | {"mill", "scry"}
_REMINDER = re.compile(r"\([^()]*\)")
_GIVEN = re.compile(r"\b(?:has|have|gains?|with|without|loses?) (?:[a-z]+(?: strike)?(?:,|,? and|,? or) )*$")

Presence = Literal["printed", "mentioned", "absent"]
"""Whether the text gives the card a keyword, speaks of it only in some other way, or does neither."""


def listed_keywords(cell: str) -> list[str]:
    return [item for line in cell.split("\n") for item in _items(line)]


def mostly_repeats_text(cells_and_texts: Iterable[tuple[str, str]]) -> bool:
    """Then the column is an export's, which also lists some keywords that a card only mentions."""
    found = Counter(_presence(keyword, text) for cell, text in cells_and_texts for keyword in listed_keywords(cell))
    return found["printed"] > found["absent"]


def with_keywords(cell: Sequence[Line], text: Sequence[Line], repeats_text: bool) -> Iterator[Line]:
    """A face's text, after a line for the listed keywords that it lacks."""
    printed = "\n".join(line.text for line in text)
    for line in cell:
        found = [(item, _presence(item, printed)) for item in _items(line.text)]
        if repeats_text and (unclear := [item for item, presence in found if presence == "mentioned"]):
            raise UnreadableCard(
                f"this sheet's Keywords mostly repeat the text, so it is unclear whether the card has {unclear[0][:40]} "
                "or only mentions it; write it in the text, or take it out of Keywords"
            )
        if lacking := [item for item, presence in found if presence != "printed"]:
            yield line._replace(text=", ".join(lacking))
    yield from text


def _items(line: str) -> list[str]:
    """A cost after a dash, or a reminder, may hold commas."""
    return [item for piece in re.findall(r"(?:[^,;(—]|\([^()]*\)?|—.*)+", line) if (item := piece.strip())]


def _presence(keyword: str, text: str) -> Presence:
    keyword, text = keyword.lower(), text.lower()
    words = _FAMILIES.get(keyword) or re.escape(keyword)
    uses = [use.start() for use in re.finditer(rf"(?<!\w){words}(?:e?s|t?e?d|ing)?(?!\w)", text)]
    if not uses:
        return "absent"
    if keyword in KEYWORD_ABILITIES or keyword in RULES_KEYWORDS:
        is_printed = any(_has_ability(line.strip(), words) for line in _REMINDER.sub("", text).split("\n"))
    else:  # an action, a token, a label or the set's own keyword
        is_printed = keyword in _ACTIONS or any(not _GIVEN.search(text[max(at - 60, 0) : at]) for at in uses)
    return "printed" if is_printed else "mentioned"


def _has_ability(line: str, words: str) -> bool:
    """It stands in a list of keywords, which has no full stop, or starts a line that goes on with its cost."""
    if line.endswith((".", '"')):
        return re.match(rf"(?:[^—]+ — )?{words}(?! ?\w)|{words} (?:\d|x\b|from|with|onto|for)", line) is not None
    return any(re.match(rf"{words}(?!\w)", item.strip()) for item in re.split("[,;—|]", line))
