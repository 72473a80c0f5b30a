"""What the page asks about its text, as JSON. Offsets count characters, and lines count from 1."""

import keyword
import re
from functools import cache

from cardc.apps.playground.framing import framed
from cardc.apps.scenarios import Suite
from cardc.apps.workspace import Workspace, lines_of
from cardc.compiler import ir
from cardc.compiler.explain import explain_paragraph
from cardc.compiler.sourcemap import compile_mapped
from cardc.dsl.ast.base import Node, span_of
from cardc.dsl.diagnostics import Diagnostic, Label
from cardc.dsl.parser.passage import Passage
from cardc.dsl.sources.model import CardSource, FaceSource
from cardc.runtime.log import viewer

Json = dict[str, object]

_FILE = "playground.rules"
_PYTHON = re.compile(
    r'(?P<comment>#.*|""".*""")|(?P<string>"(?:[^"\\]|\\.)*")|(?P<constant>\b(?:[A-Z][A-Z0-9_]*|\d+)\b)'
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)|(?P<call>\w+(?=\())"
)
_workspace = cache(Workspace)


def analyse(text: str, line: int) -> Json:
    """The whole text's diagnostics, cards and scenarios, and in full the last card that starts by `line`."""
    workspace = _workspace()
    workspace.set_files({_FILE: text})
    diagnostics = workspace.check()
    cards = workspace.sources.cards
    shown = next((card for card in reversed(cards) if _first_line(card) <= line), cards[0] if cards else None)
    return {
        "diagnostics": [_diagnostic(found) for found in sorted(diagnostics, key=lambda found: found.at.line.number)],
        "cards": [{"name": c.name, "line": _first_line(c), "ok": c.name not in workspace.failing} for c in cards],
        "scenarios": [{"title": each.title.text, "line": each.title.number} for each in workspace.sources.scenarios],
        "card": shown and _card(workspace, shown),
    }


def play(text: str, line: int) -> Json:
    """The verdict of the scenario that starts on `line`, and the viewer's page for its log."""
    workspace = _workspace()
    workspace.set_files({_FILE: text})
    workspace.check()
    sources = workspace.sources
    sources.scenarios = [each for each in sources.scenarios if each.title.number == line]
    suite = Suite(sources)
    if not suite.scenarios:
        problems = [_located(found) for _, found in suite.unreadable]
        return _verdict("fail", problems[0] if problems else f"no scenario starts on line {line}")
    (scenario,) = suite.scenarios
    verdict, reason = suite.run(scenario)
    if faults := [one for found in suite.card_problems.values() for one in found if one.severity == "error"]:
        reason = f"{_located(faults[0])}, so {faults[0].card or 'a card'} does not compile"
    answer = _verdict(verdict, reason)
    if verdict != "unsupported" and (log := suite.log(scenario)):
        try:
            answer["page"] = framed(viewer.render((f"{each}\n" for each in log.split("\n")), scenario.id).html)
        except viewer.TooLongToView as error:
            answer["reason"] = f"{answer['reason']} ({error})".strip()
    return answer


def _located(found: Diagnostic) -> str:
    return f"{found.at.line.file}:{found.at.line.number}: {found.message}"


def _verdict(verdict: str, reason: str) -> Json:
    """`line` is the line of the text that the reason blames, if there is one."""
    blamed = re.match(rf"{re.escape(_FILE)}:(\d+): ", reason)
    return {"verdict": verdict, "reason": reason.replace(f"{_FILE}:", "line "), "line": blamed and int(blamed[1])}


def _first_line(card: CardSource) -> int:
    return next(lines_of(card)).number


def _place(label: Label) -> Json:
    start = label.column - 1
    return {"line": label.line.number, "start": start, "end": start + label.end - label.start}


def _diagnostic(found: Diagnostic) -> Json:
    related = [{**_place(label), "remark": label.remark} for label in found.related if label.line.file == _FILE]
    facts = {"code": found.code, "severity": found.severity, "message": found.message, "hint": found.hint}
    return {**_place(found.at), **facts, "related": related}


def _card(workspace: Workspace, card: CardSource) -> Json:
    compiled, links, _ = compile_mapped(workspace.compiler, card)
    return {
        "line": _first_line(card),
        "faces": [_face(face) for face in card.faces],
        "python": compiled.python,
        "colours": [(*found.span(), found.lastgroup) for found in _PYTHON.finditer(compiled.python)],
        "links": [{**_place(link.at), "code": link.code} for link in links],
        "explanation": _explanation(compiled.ir) if compiled.ok else [],
        "tree": [
            _tree("", ability, paragraph.passage)
            for face in compiled.parsed.faces
            for paragraph in face.paragraphs
            for ability in paragraph.abilities
        ],
    }


def _face(face: FaceSource) -> Json:
    return {
        "name": face.name,
        "cost": face.mana_cost,
        "type": face.type_line,
        "corner": face.loyalty or face.defense or (face.power and f"{face.power}/{face.toughness}"),
        "lines": [{**_place(Label.whole(line)), "text": line.text} for line in face.text],
    }


def _explanation(card: ir.Card) -> list[Json]:
    return [
        {"text": paragraph.passage.printed, "lines": list(explain_paragraph(paragraph))}
        for face in card.faces
        for paragraph in face.paragraphs
    ]


def _tree(field: str, item: Node, passage: Passage) -> Json:
    values, children = [], []
    for name in item.__match_args__:
        value = getattr(item, name)
        nodes = [part for part in (value if type(value) is tuple else (value,)) if isinstance(part, Node)]
        children += [_tree(name, node, passage) for node in nodes]
        if not nodes and value is not None and value is not False and value not in ((), ""):
            values.append(f"{name}={value!r}")
    at = _place(passage.label(span)) if (span := span_of(item)) else None
    return {"field": field, "kind": type(item).__name__, "values": values, "at": at, "children": children}
