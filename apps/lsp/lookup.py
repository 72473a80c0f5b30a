"""What is at a place in a rule file: its definition, and the text to show when hovering over it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardc.apps.workspace import Definition, Workspace, lines_of, name_of
from cardc.compiler.explain import explain, explain_paragraph
from cardc.compiler.sourcemap import Mapped, compile_mapped
from cardc.dsl.grammar.lexis import plural
from cardc.dsl.parser.declarations import definitions_in
from cardc.dsl.sources.model import CardSource, Declaration
from cardc.dsl.sources.standard import standard_library


class Place(NamedTuple):
    file: str
    number: int
    """The line's, from 1."""
    text: str
    """The whole line."""
    column: int
    """In characters, from 0."""


def vocabulary_of(workspace: Workspace) -> list[Definition]:
    return [*definitions_in(workspace.sources), *definitions_in(standard_library())]


def definitions_at(workspace: Workspace, place: Place) -> list[Definition]:
    """Those with the longest name that covers the place. A keyword may be declared in several forms."""
    found: dict[int, list[Definition]] = {}
    text = place.text.lower().replace("’", "'")
    for definition in (*vocabulary_of(workspace), *workspace.sources.cards, *workspace.imported.values()):
        name = name_of(definition).lower().replace("’", "'")
        if name and name[:2] in text and any(start <= place.column <= end for start, end in _uses(name, text)):
            found.setdefault(len(name), []).append(definition)
    return found[max(found)] if found else []


def _uses(name: str, text: str) -> Iterator[tuple[int, int]]:
    first, space, rest = name.partition(" ")
    for spelling in {name, f"{first}s{space}{rest}", plural(name)}:
        if spelling in text:
            yield from (use.span() for use in re.finditer(rf"(?<!\w){re.escape(spelling)}(?!\w)", text))


def hover(workspace: Workspace, place: Place) -> str:
    """Markdown. The author's words only ever stand in fenced blocks, so they stay text."""
    named = definitions_at(workspace, place)
    blocks = [_fenced(_declared(item), "rules") for item in named if not _is_card(item)]
    for card in workspace.sources.cards:
        if any((line.file, line.number) == place[:2] for line in lines_of(card)):
            blocks += _reading(compile_mapped(workspace.compiler, card), place)
            break
    else:
        for item in named[:1]:
            if isinstance(item, CardSource) and _is_card(item):
                blocks += _reading(compile_mapped(workspace.compiler, item), place)
    return "\n\n".join(blocks)


def _is_card(item: Definition) -> bool:
    return isinstance(item, CardSource) and item.layout != "token"


def _declared(item: Definition) -> str:
    header, *body = (line.text for line in lines_of(item))
    if isinstance(item, Declaration):
        return "\n  ".join([f"{item.kind} {header}", *body])
    return "\n  ".join([f"token {header}", item.faces[0].type_line, *body])


def _reading(mapped: Mapped, place: Place) -> list[str]:
    """Of the ability at the place, or else of the whole card."""
    python, card = mapped.compiled.python, mapped.compiled.ir
    if not mapped.compiled.ok:
        return []
    for face in card.faces:
        for paragraph in face.paragraphs:
            if any((line.file, line.number) == place[:2] for line in paragraph.passage.lines):
                start, end = mapped.definitions.get(paragraph.passage, (0, len(python)))
                return [_fenced("\n".join(explain_paragraph(paragraph))), _fenced(python[start:end], "python")]
    return [_fenced(explain(card)), _fenced(python, "python")]


def _fenced(text: str, language: str = "text") -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
