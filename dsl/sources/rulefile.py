"""Reads a rule file: blocks that each have a header at the margin and indented lines under it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.sources import limits
from cardc.dsl.sources.fields import clean_colors, clean_stat, clean_type_line
from cardc.dsl.sources.headers import bare_cost, name_and_cost
from cardc.dsl.sources.layouts import infer_layout
from cardc.dsl.sources.model import (
    CardSource,
    Declaration,
    DeclarationKind,
    FaceSource,
    Field,
    Override,
    ScenarioSource,
    Sources,
)

_DECLARATIONS: dict[str, DeclarationKind] = {kind: kind for kind in get_args(DeclarationKind)}
BLOCK_KINDS = ("card", "token", "override", "scenario", *_DECLARATIONS)
_HEADER = re.compile(rf"({'|'.join(BLOCK_KINDS)})(?:\s+|$)")
_SIZE = re.compile(r"([-+\d*]+)\s*/\s*([-+\d*]+)")
_FIELD = re.compile(r"(loyalty|defense|colou?rs?):\s*(.*)", re.IGNORECASE)
_FIELDS: dict[str, Field] = {"l": "loyalty", "d": "defense", "c": "color"}
_SHOWN = 80


def read_rule_file(text: str, file: str) -> Sources:
    sources = Sources()
    if max(text.count("\n"), text.count("\r")) > limits.RULE_FILE_LINES:
        message = f"a rule file can have at most {limits.RULE_FILE_LINES:,} lines"
        sources.diagnostics.append(Diagnostic(Code.LIMIT, message, Label(Line("", file, 1), 0, 0)))
        return sources
    strays = 0
    for header, body in _blocks(text, file):
        if long := next((line for line in (header, *body) if len(line.text) > limits.LINE_LENGTH), None):
            _refuse_long_line(header, long, sources)
            continue
        found = _HEADER.match(header.text)
        if found is None or header.column > 1:
            if (strays := strays + 1) > limits.STRAY_LINES:
                message = f"this is not a rule file: more than {limits.STRAY_LINES:,} of its lines start no block"
                return Sources(diagnostics=[Diagnostic(Code.LIMIT, message, Label.whole(header))])
            hint = f"a block starts at the margin with one of: {', '.join(BLOCK_KINDS)}; indent the lines under it"
            message = "this line does not start a block"
            sources.diagnostics.append(Diagnostic(Code.BAD_DECLARATION, message, Label.whole(header), hint=hint))
            continue
        kind, rest = found[1], header._replace(text=header.text[found.end() :], column=found.end() + 1)
        if not rest.text.partition("{")[0]:
            sources.diagnostics.append(
                Diagnostic(Code.BAD_DECLARATION, f"this {kind} has no name", Label.whole(header))
            )
        elif kind == "scenario":
            sources.scenarios.append(ScenarioSource(rest, tuple(body)))
        elif kind == "override":
            sources.overrides.append(Override(rest, tuple(body)))
        elif kind in _DECLARATIONS:
            sources.declarations.append(Declaration(_DECLARATIONS[kind], rest, tuple(body)))
        else:
            (sources.cards if kind == "card" else sources.tokens).append(_card(rest, body, kind == "token"))
    return sources


def _refuse_long_line(header: Line, long: Line, sources: Sources) -> None:
    """A card still counts, as one that does not compile."""
    header, long = (line._replace(text=line.text[:_SHOWN]) for line in (header, long))
    message = f"a line can have at most {limits.LINE_LENGTH:,} characters"
    problem = Diagnostic(Code.LIMIT, message, Label.whole(long))
    if (found := _HEADER.match(header.text)) and found[1] == "card":
        card = _card(header._replace(text=header.text[found.end() :], column=found.end() + 1), [], False)
        sources.cards.append(replace(card, problems=(replace(problem, card=card.name),)))
    else:
        sources.diagnostics.append(problem)


def _blocks(text: str, file: str) -> Iterator[tuple[Line, list[Line]]]:
    header: Line | None = None
    body: list[Line] = []
    for number, raw in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        line = Line(raw.strip(), file, number, len(raw) - len(raw.lstrip()) + 1)
        if not line.text or line.text.startswith("#"):
            continue
        if header is not None and line.column > 1:
            body.append(line)
            continue
        if header is not None:
            yield header, body
        header, body = line, []
    if header is not None:
        yield header, body


def _card(header: Line, body: list[Line], is_token: bool) -> CardSource:
    """A line `// Name {cost}` starts the second face."""
    starts = [number for number, line in enumerate(body) if line.text.startswith("//")]
    headers = [header, *(body[n]._replace(text=body[n].text[2:], column=body[n].column + 2) for n in starts)]
    problems: list[Diagnostic] = []
    spans = zip([0, *(n + 1 for n in starts)], [*starts, len(body)], strict=True)
    faces = [_face(head, body[start:end], problems) for head, (start, end) in zip(headers, spans, strict=True)]
    if not is_token:
        faces = [_without_bare_cost(face, problems) for face in faces]
    name = " // ".join(face.name for face in faces)
    if len(faces) > (1 if is_token else 2):
        problems.append(Diagnostic(Code.BAD_CARD, "this is one face too many", Label.whole(headers[-1])))
    if not faces[-1].name:
        problems.append(Diagnostic(Code.BAD_CARD, "this face has no name", Label.whole(headers[-1])))
    layout = "token" if is_token else infer_layout(faces)
    return CardSource(name, layout, tuple(faces), problems=tuple(replace(one, card=name) for one in problems))


def _without_bare_cost(face: FaceSource, problems: list[Diagnostic]) -> FaceSource:
    """Reports a cost that would pass for the end of the name. The face then goes by the name that was meant."""
    bare = bare_cost(face.at)
    if bare is None or "Land" in face.type_line.split() or any(face.name in line.text for line in face.text):
        return face
    if bare.certain or not face.color_indicator:  # A colour indicator stands in for a cost (CR 204.1).
        problems.append(bare.diagnostic())
    return replace(face, name=bare.name, mana_cost=bare.cost) if bare.certain else face


def _face(header: Line, body: list[Line], problems: list[Diagnostic]) -> FaceSource:
    name, cost = name_and_cost(header)
    stats: dict[Field, str] = {}
    lines: dict[Field, Line] = {"type line": body[0]} if body else {}
    text: list[Line] = []
    for line in body[1:]:
        is_levels = bool(text) and text[-1].text.upper().startswith("LEVEL ") and text[-1].text[6:7].isdigit()
        if not is_levels and (size := _SIZE.fullmatch(line.text)):
            given: dict[Field, str] = {"power": size[1], "toughness": size[2]}
        elif field := _FIELD.fullmatch(line.text):
            given = {_FIELDS[field[1][0].lower()]: field[2]}
        else:
            text.append(line)
            continue
        if given.keys() & stats.keys():
            problems.append(Diagnostic(Code.BAD_CARD, f"the {min(given)} is given twice", Label.whole(line), name))
        if "color" in given and not clean_colors(given["color"]) and given["color"].lower() != "colorless":
            problems.append(Diagnostic(Code.BAD_CARD, "this names no colour", Label.whole(line), name))
        stats |= given
        lines |= dict.fromkeys(given, line)
    if len(text) > limits.TEXT_LINES:
        message = f"a card can have at most {limits.TEXT_LINES} lines of text"
        problems.append(Diagnostic(Code.LIMIT, message, Label.whole(header), name))
        text = []
    return FaceSource(
        name,
        header,
        cost,
        clean_type_line(body[0].text) if body else "",
        tuple(text),
        clean_stat(stats.get("power")),
        clean_stat(stats.get("toughness")),
        clean_stat(stats.get("loyalty")),
        clean_stat(stats.get("defense")),
        clean_colors(stats.get("color") or ""),
        tuple(lines.items()),
    )
