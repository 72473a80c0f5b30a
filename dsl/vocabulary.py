"""The keywords, actions, conditions and tokens that rule files declare, and their expansion where they are used."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib.resources import files
from typing import Any, TypeVar, get_args

from cardc.dsl.ast.abilities import DeclaredKeyword
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ability, Node, Span, children
from cardc.dsl.ast.conditions import ConditionKind, NamedCondition
from cardc.dsl.ast.flow import KeywordAction
from cardc.dsl.ast.tokens import TokenFace
from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.faces import BadFace, read_frame
from cardc.dsl.grammar.abilities import PARAGRAPH
from cardc.dsl.grammar.conditions import JOINED
from cardc.dsl.grammar.filters import GROUP_FILTER
from cardc.dsl.grammar.kit import Match, Rule, Text
from cardc.dsl.grammar.lexis import MANA, NUMBER, plural
from cardc.dsl.grammar.rules import COST
from cardc.dsl.grammar.sentences import INSTRUCTIONS
from cardc.dsl.passage import Passage, paragraphs_of
from cardc.dsl.reading import Failure, read_words
from cardc.dsl.sources import limits
from cardc.dsl.sources.model import CardSource, Declaration, FaceSource, Sources
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.terms.keywords import RULES_KEYWORDS
from cardc.terms.words import COLORS

T = TypeVar("T")
_PARAMETER = re.compile(r"(<\w*>)")
_SAMPLES = {"<n>": "2", "<cost>": "⟦ {1} ⟧", "<filter>": "creature"}
_CONDITION_KINDS: dict[str, ConditionKind] = {kind: kind for kind in get_args(ConditionKind)}
MOST_EXPANSIONS = 200
"""Declarations that one use may expand to, all levels together."""


@dataclass(frozen=True, slots=True)
class _Entry:
    kind: str
    name: str
    pattern: tuple[str, ...]
    """Lower-case words and <parameters>."""
    header: Line
    body: Sequence[Line]
    note: str = ""
    """What follows the colon: a condition's kind, or the keyword that this one is a variant of."""
    face: FaceSource | None = None


class _Invalid(Exception):
    def __init__(self, diagnostic: Diagnostic) -> None:
        self.diagnostic = diagnostic


def _invalid(message: str, line: Line, code: Code = Code.BAD_DECLARATION, hint: str = "") -> _Invalid:
    return _Invalid(Diagnostic(code, message, Label.whole(line), hint=hint))


@cache
def standard_library() -> Sources:
    sources = Sources()
    for file in sorted((files("cardc.rules") / "std").iterdir(), key=lambda file: file.name):
        if file.name.endswith(".rules"):
            sources.extend(read_rule_file(file.read_text("utf-8"), f"std/{file.name}"))
    return sources


def _beyond(standard: Sources, sources: Sources) -> Sources:
    """Leave out what repeats the standard library word for word, as its own files do when they are checked."""

    def wording(item: Declaration | CardSource) -> tuple[object, ...]:
        if isinstance(item, Declaration):
            return item.kind, item.header.text, *(line.text for line in item.body)
        return tuple(replace(face, at=_unplaced(face.at), text=tuple(map(_unplaced, face.text))) for face in item.faces)

    known = {*map(wording, standard.declarations), *map(wording, standard.tokens)}
    return replace(
        sources,
        declarations=[item for item in sources.declarations if wording(item) not in known],
        tokens=[item for item in sources.tokens if wording(item) not in known],
    )


def _unplaced(line: Line) -> Line:
    return Line(line.text, "", 0)


class Vocabulary:
    def __init__(self, sources: Sources) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.words: set[str] = set()
        self.parsed: dict[tuple[int, str], tuple[Ability, ...] | Failure] = {}
        """Each distinct paragraph's reading, which holds only under this vocabulary."""
        self._entries: dict[tuple[str, str], list[_Entry]] = {}
        self._ability_words: set[str] = set()
        self._keyword_names: set[str] = set(RULES_KEYWORDS)
        self._expanding: list[_Entry] = []
        self._expansions = 0
        standard = standard_library()
        self._standard = self._declare_all(standard)
        self._check(self._declare_all(_beyond(standard, sources)))

    def check_standard_library(self) -> None:
        """An author's declarations are always checked. The standard ones are left to the tests, to start quickly."""
        self._check(self._standard)

    def labels(self, listed: Iterable[str]) -> set[str]:
        """The words before a dash that have no rules meaning, on a card whose data lists these keywords."""
        return ({word.lower() for word in listed} | self._ability_words) - self._keyword_names

    def read(self, kind: str, text: Text, at: int) -> Match:
        """The longest use of a declaration of this kind that starts here."""
        entries = self._entries.get(("keyword" if kind == "keyword name" else kind, text.classes[at]))
        if entries is None:
            return None
        best: Match = None
        for entry in entries:
            if kind == "keyword name":
                named = not entry.note and text.startswith(entry.name + " ", at)
                found = (at + len(entry.name) + 1, entry.name) if named else None
            else:
                found = self._use(entry, text, at)
            if found and (best is None or found[0] > best[0]):
                best = found
        return best

    def _declare_all(self, sources: Sources) -> list[_Entry]:
        entries = []
        for declaration in sources.declarations:
            try:
                entries.append(self._add(_entry(declaration)))
            except _Invalid as invalid:
                self.diagnostics.append(invalid.diagnostic)
        for token in sources.tokens:
            face = token.faces[0]
            # Card data has many tokens of one name. Only a rule file says which one a bare name means.
            if face.at.file.removesuffix(".gz").endswith(".rules"):
                self.diagnostics += token.problems
                try:
                    entry = _Entry("token", face.name, _words(face.at, face.name), face.at, face.text, face=face)
                    entries.append(self._add(entry))
                except _Invalid as invalid:
                    self.diagnostics.append(invalid.diagnostic)
        return entries

    def _add(self, entry: _Entry) -> _Entry:
        if not entry.pattern or not entry.pattern[0][0].isalpha():
            raise _invalid(f"the name of this {entry.kind} must start with a word", entry.header)
        if any(len(line.text) > limits.LINE_LENGTH for line in entry.body):
            raise _invalid(f"a line can have at most {limits.LINE_LENGTH:,} characters", entry.header, Code.LIMIT)
        if entry.kind == "keyword" and entry.name in RULES_KEYWORDS:
            raise _invalid(f"`{entry.name}` is built in", entry.header, Code.DUPLICATE)
        first = entry.pattern[0]
        for other in self._entries.get((entry.kind, first), ()):
            if other.pattern == entry.pattern:
                message = f"the {entry.kind} `{entry.name}` is declared twice"
                earlier = Label.whole(other.header, "first declared here")
                raise _Invalid(Diagnostic(Code.DUPLICATE, message, Label.whole(entry.header), related=(earlier,)))
        inflected = {"action": first + "s", "subtype": plural(first)}.get(entry.kind, first)
        for spelling in {first, inflected}:
            self._entries.setdefault((entry.kind, spelling), []).append(entry)
        self.words.update(entry.pattern)
        if entry.kind == "keyword":
            self._keyword_names.add(entry.name)
        elif entry.kind == "ability word":
            self._ability_words.add(entry.name)
        return entry

    def _check(self, entries: list[_Entry]) -> None:
        for entry in entries:
            try:
                self._expand(entry, _SAMPLES)
            except _Invalid as invalid:
                if invalid.diagnostic not in self.diagnostics:
                    self.diagnostics.append(invalid.diagnostic)

    def _use(self, entry: _Entry, text: Text, start: int) -> Match:
        at, arguments = start + len(text.word(start)) + 1, {}
        for part in entry.pattern[1:]:
            if part in _SAMPLES and (argument := _argument(part, text, at)):
                at, arguments[part] = argument
            elif text.word(at) == part:
                at += len(part) + 1
            else:
                text.reach = max(text.reach, at)
                return None
        try:
            value = self._expand(entry, arguments)
        except _Invalid:
            if self._expanding:
                raise
            return None
        if isinstance(value, Node):
            _place(value, (start, at))
        return at, value

    def _expand(self, entry: _Entry, arguments: dict[str, str]) -> Node | str:
        """Read the body afresh, so that no two uses share a node."""
        if entry in self._expanding:
            path = " -> ".join(one.name for one in (*self._expanding[self._expanding.index(entry) :], entry))
            raise _invalid(f"`{entry.name}` is defined in terms of itself: {path}", entry.header, Code.CYCLE)
        self._expansions = self._expansions + 1 if self._expanding else 1
        if self._expansions > MOST_EXPANSIONS:
            message = f"this expands to more than {MOST_EXPANSIONS} other declarations"
            raise _invalid(message, self._expanding[0].header, Code.LIMIT)
        body = [
            line._replace(text=_PARAMETER.sub(lambda found: arguments.get(found[0], found[0]), line.text))
            for line in entry.body
        ]
        self._expanding.append(entry)
        try:
            return self._build(entry, body)
        finally:
            self._expanding.pop()

    def _build(self, entry: _Entry, body: list[Line]) -> Node | str:
        if entry.face is not None:
            return self._token(entry.face)
        if entry.kind == "keyword":
            return DeclaredKeyword(entry.note.lower() or entry.name, self._abilities(body))
        if entry.kind == "action":
            return KeywordAction(entry.name, self._parse(INSTRUCTIONS, Passage(body)).effect)
        if entry.kind == "condition":
            from cardc.dsl.specs import SpecError, is_spec, parse_spec

            source = " ".join(line.text for line in body)
            try:
                condition = parse_spec(source, self) if is_spec(source) else self._parse(JOINED, Passage(body))
            except SpecError as error:
                raise _Invalid(Diagnostic(Code.BAD_DECLARATION, str(error), _label_in(body, error.at))) from None
            return NamedCondition(entry.name, _CONDITION_KINDS[entry.note], condition)
        return entry.header.text

    def _token(self, face: FaceSource) -> TokenFace:
        try:
            frame = read_frame(face)
        except BadFace as bad:
            raise _invalid(str(bad), face.at, Code.BAD_CARD) from None
        colors = tuple(c for c in COLORS if c in face.color_indicator or (frame.cost and c in frame.cost.colors))
        power, toughness = (None, None) if face.power is None else (Num(frame.power), Num(frame.toughness))
        name = None if face.name in frame.subtypes else face.name
        abilities = self._abilities(face.text, [name] if name else [])
        return TokenFace(name, frame.supertypes, frame.types, frame.subtypes, colors, power, toughness, abilities)

    def _abilities(self, body: Sequence[Line], names: Sequence[str] = ()) -> tuple[Ability, ...]:
        passages = [Passage(lines, names, self._ability_words) for lines in paragraphs_of(body)]
        return tuple(ability for passage in passages if passage.words for ability in self._parse(PARAGRAPH, passage))

    def _parse(self, rule: Rule[T], passage: Passage) -> T:
        read = read_words(rule, passage.words, self)
        if isinstance(read, Failure):
            raise _Invalid(read.at(passage))
        return read


def _words(line: Line, text: str) -> tuple[str, ...]:
    return tuple(Passage([line._replace(text=text)]).words.lower().split())


def _entry(declaration: Declaration) -> _Entry:
    kind, header, body = declaration.kind, declaration.header, declaration.body
    title, _, note = (part.strip() for part in header.text.partition(":"))
    pieces = _PARAMETER.split(title)
    parameters = pieces[1::2]
    takes_parameters = kind in ("keyword", "action")
    for parameter in parameters:
        if parameter not in _SAMPLES or not takes_parameters or parameters.count(parameter) > 1:
            hint = "a keyword or action can take <n>, <cost> and <filter>, each once"
            raise _invalid(f"this {kind} cannot take the parameter `{parameter}`", header, hint=hint)
        if not any(parameter in line.text for line in body):
            raise _invalid(f"the parameter `{parameter}` is never used", header)
    for line in body:
        for parameter in _PARAMETER.findall(line.text):
            if parameter not in parameters:
                raise _invalid(f"`{parameter}` is not a parameter of this {kind}", line)
    if kind == "condition" and note not in _CONDITION_KINDS:
        hint = f"write `condition NAME: KIND`, where KIND is one of {', '.join(_CONDITION_KINDS)}"
        raise _invalid("this condition does not say what kind it is", header, hint=hint)
    if note and kind not in ("condition", "keyword"):
        raise _invalid(f"nothing can follow the name of this {kind}", header)
    if bool(body) != (takes_parameters or kind == "condition"):
        raise _invalid(
            f"this {kind} " + ("takes no lines under it" if body else "needs indented lines under it"), header
        )
    pattern = tuple(word for piece in pieces for word in ((piece,) if piece in parameters else _words(header, piece)))
    return _Entry(kind, pieces[0].lower().strip(" —").removesuffix(" for"), pattern, header, body, note)


def _argument(parameter: str, text: Text, at: int) -> tuple[int, str] | None:
    """Where the argument ends, and the words that take the parameter's place."""
    if parameter == "<n>":
        number = NUMBER.read(text, at)
        return (number[0], str(number[1])) if number else (at + 2, "X") if text.word(at) == "x" else None
    rule: Rule[Any] = GROUP_FILTER if parameter == "<filter>" else MANA
    if parameter == "<cost>" and text.word(at) == "—":
        rule, at = COST, at + 2
    found = rule.read(text, at)
    if found is None:
        return None
    words = text.cased[at : found[0] - 1]
    return found[0], f"⟦ {words} ⟧" if parameter == "<cost>" else words


def _place(root: Node, span: Span) -> None:
    """What an expansion says is reported at the words that it was expanded from."""
    pending = [root]
    while pending:
        object.__setattr__(current := pending.pop(), "span", span)
        pending += children(current)


def _label_in(lines: Sequence[Line], at: int) -> Label:
    """The place of an offset into the lines joined by spaces."""
    for line in lines:
        if at <= len(line.text):
            break
        at -= len(line.text) + 1
    return Label(line, at, at + 1)
