"""Takes the places out of cards and declarations, and puts them back into what was compiled from them.

A card is compiled without knowing where it stands, so that its result can be kept however the lines around it move.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from cardc.dsl.diagnostics import Diagnostic, Label, Line, printable
from cardc.dsl.sources.model import CardSource, Declaration, FaceSource, Sources

_CARD, _DECLARED = "<card>", "\0.rules"  # no real file has either name
_ORIGIN = re.compile(rf"\n# {_CARD}:(\d+)(?=\n)")


class Places:
    """Where lines really stand. Each is handed back with its index here for a line number."""

    def __init__(self, declared: "Places | None" = None) -> None:
        """A card's places also know those of the declarations, which its diagnostics may point at."""
        self._name = _CARD if declared else _DECLARED
        self._lines: list[Line] = []
        self._known: dict[str, Sequence[Line]] = {self._name: self._lines, **(declared._known if declared else {})}

    def _take(self, line: Line) -> Line:
        self._lines.append(line)
        return Line(line.text, self._name, len(self._lines) - 1)

    def take_card(self, card: CardSource) -> CardSource:
        return replace(card, faces=tuple(map(self._take_face, card.faces)))

    def _take_face(self, face: FaceSource) -> FaceSource:
        at, text = self._take(face.at), tuple(map(self._take, face.text))
        fields = tuple((field, self._take(line)) for field, line in face.field_lines)
        return replace(face, at=at, text=text, field_lines=fields)

    def take_declarations(self, sources: Sources) -> Sources:
        """All of `sources` that can change how a card compiles."""
        return Sources(
            declarations=[
                Declaration(each.kind, self._take(each.header), tuple(map(self._take, each.body)))
                for each in sources.declarations
            ],
            tokens=[self.take_card(token) for token in sources.declared_tokens],
        )

    def restore(self, found: Diagnostic) -> Diagnostic:
        return replace(found, at=self._label(found.at), related=tuple(map(self._label, found.related)))

    def restore_comments(self, python: str, file_name: Callable[[str], str]) -> str:
        def comment(found: re.Match[str]) -> str:
            line = self._lines[int(found[1])]
            return f"\n# {printable(file_name(line.file))}:{line.number}"

        return _ORIGIN.sub(comment, python)

    def _label(self, label: Label) -> Label:
        if (lines := self._known.get(label.line.file)) is None:
            return label
        return label._replace(line=lines[label.line.number]._replace(text=label.line.text))
