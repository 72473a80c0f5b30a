"""What could be typed next."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from lsprotocol.types import CompletionItemKind as Kind

from cardc.apps.lsp.lookup import Place, vocabulary_of
from cardc.apps.workspace import Workspace, lines_of, name_of
from cardc.dsl.grammar.phrases import lexicon
from cardc.dsl.sources.model import Declaration
from cardc.dsl.sources.rulefile import BLOCK_KINDS
from cardc.dsl.sources.scenario_syntax import STEP_NAMES
from cardc.terms.keywords import RULES_KEYWORDS
from cardc.terms.subtypes import BASIC_LAND_TYPES, SUBTYPES
from cardc.terms.words import CARD_TYPES, SUPERTYPES

MOST_SUGGESTIONS = 200


class Candidate(NamedTuple):
    text: str
    kind: Kind
    detail: str = ""


def suggestions(workspace: Workspace, place: Place, above: Sequence[str]) -> list[tuple[int, Candidate]]:
    """Each with the index in the line from which it replaces what is typed. The longest matches come first."""
    typed = place.text[: place.column]
    if typed.lstrip().startswith("#"):
        return []
    starts = [word.start() for word in re.finditer(r"(?<![\w'’])\w", typed)][-6:]
    if not typed[-1:].isalnum():
        starts.append(len(typed))
    candidates = list(_candidates(workspace, typed, above))
    found: dict[str, tuple[int, Candidate]] = {}
    for start in starts:
        prefix = typed[start:].lower()
        for candidate in candidates:
            if candidate.text.lower().startswith(prefix) and len(found) < MOST_SUGGESTIONS:
                found.setdefault(candidate.text.lower(), (start, _cased(candidate, typed[:start])))
    return list(found.values())


def _cased(candidate: Candidate, before: str) -> Candidate:
    """Rules words take a capital at the start of a sentence. Names keep their own."""
    opens = candidate.kind in (Kind.Function, Kind.Text) and re.search(r"(?:^|[.:•—])\s*$", before)
    return candidate._replace(text=candidate.text[0].upper() + candidate.text[1:]) if opens else candidate


def _candidates(workspace: Workspace, typed: str, above: Sequence[str]) -> Iterator[Candidate]:
    if not typed[:1].isspace():
        yield from (Candidate(kind, Kind.Keyword) for kind in BLOCK_KINDS if kind.startswith(typed))
        return
    written = [line for line in above if line.strip() and not line.lstrip().startswith("#")]
    header = next((line for line in reversed(written) if not line[0].isspace()), "")
    declared = vocabulary_of(workspace)
    subtypes = [name_of(item) for item in declared if isinstance(item, Declaration) and item.kind == "subtype"]
    if header.startswith("scenario"):
        yield from _in_scenario(workspace, typed)
    elif header.startswith(("card", "token")) and written[-1] is header:
        words = [*subtypes, *sorted(SUBTYPES)] if re.search("[—-]", typed) else [*CARD_TYPES, *SUPERTYPES]
        yield from (Candidate(word, Kind.Class) for word in words)
    else:
        for item in declared:
            header_line, *body = (line.text for line in lines_of(item))
            kind = item.kind if isinstance(item, Declaration) else "token"
            detail = f"{kind} {header_line}" + (f" — {' '.join(body)}" if body else "")
            if kind in ("token", "subtype"):
                yield Candidate(name_of(item), Kind.Class, detail)
            elif name := name_of(item):
                yield Candidate(name[0].lower() + name[1:], Kind.Function, detail)
        yield from _built_in()


def _in_scenario(workspace: Workspace, typed: str) -> Iterator[Candidate]:
    if typed.split()[:1] == ["turn"]:
        yield from (Candidate(step, Kind.EnumMember) for step in STEP_NAMES)
    else:
        cards = (*workspace.sources.cards, *workspace.imported.values())
        yield from (Candidate(card.name, Kind.Value, card.faces[0].type_line) for card in cards)
        yield from (Candidate(land, Kind.Value, "Basic Land") for land in BASIC_LAND_TYPES)


@cache
def _built_in() -> list[Candidate]:
    return [
        *(Candidate(keyword, Kind.Function, "keyword") for keyword in RULES_KEYWORDS),
        *(Candidate(subtype, Kind.Class, "subtype") for subtype in sorted(SUBTYPES)),
        *(Candidate(word, Kind.Text) for word in sorted(lexicon()) if word.isalpha() and len(word) > 3),
    ]
