"""The keywords, actions, conditions and tokens that rule files declare, and their expansion where they are used."""

import hashlib
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, TypeVar

from cardc.dsl.ast.abilities import DeclaredKeyword
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Ability, Node, Span
from cardc.dsl.ast.conditions import NamedCondition
from cardc.dsl.ast.designations import Dungeon
from cardc.dsl.ast.flow import KeywordAction, Pay
from cardc.dsl.ast.spans import place_all
from cardc.dsl.ast.tokens import TokenFace
from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.grammar.abilities import KEYWORD_NAME, PARAGRAPH, TRIGGER
from cardc.dsl.grammar.actions.sentences import INSTRUCTIONS
from cardc.dsl.grammar.conditions import JOINED
from cardc.dsl.grammar.costs.costs import cost_of
from cardc.dsl.grammar.events.events import either
from cardc.dsl.grammar.frames.declared import IT_DOES, admit
from cardc.dsl.grammar.lexis import MANA, NAME, NUMBER
from cardc.dsl.grammar.nouns.filters import GROUP_FILTER
from cardc.dsl.grammar.phrases import Match, Rule, Text
from cardc.dsl.grammar.rules import BODY, COST
from cardc.dsl.grammar.text import BadExpansion
from cardc.dsl.parser.declarations import (
    CONDITION_KINDS,
    PARAMETER,
    SAMPLES,
    Entry,
    Invalid,
    definitions_in,
    entry_of,
    invalid,
    type_of,
    unplaced_face,
)
from cardc.dsl.parser.diagnosis import diagnose
from cardc.dsl.parser.dungeons import read_dungeon
from cardc.dsl.parser.faces import BadFace, read_frame
from cardc.dsl.parser.passage import Passage, paragraphs_of
from cardc.dsl.parser.reading import Failure, read_words
from cardc.dsl.parser.usage import ANY_DUNGEON, Definitions, Reading, Readings, inflected
from cardc.dsl.sources import limits
from cardc.dsl.sources.dungeon_records import ONLY_BY_NAME
from cardc.dsl.sources.model import CardSource, Declaration, FaceSource, Sources
from cardc.dsl.sources.standard import standard_library
from cardc.terms.keywords import RULES_KEYWORDS
from cardc.terms.subtypes import SUBTYPES
from cardc.terms.words import COLORS

T = TypeVar("T")
_READS = ("keyword", "action", "object action", "condition", "trigger", "token", "subtype")
MOST_LEVELS = 16
MOST_EXPANSIONS = 200
"""Declarations that one use may expand to, all levels together."""


def _beyond(standard: Sources, sources: Sources) -> Sources:
    """Leave out what repeats the standard library word for word, as its own files do when they are checked."""

    def wording(item: Declaration | CardSource) -> tuple[object, ...]:
        if isinstance(item, Declaration):
            return item.kind, item.header.text, *(line.text for line in item.body)
        return tuple(map(unplaced_face, item.faces))

    known = {*map(wording, standard.declarations), *map(wording, standard.tokens)}
    return replace(
        sources,
        declarations=[item for item in sources.declarations if wording(item) not in known],
        tokens=[item for item in sources.tokens if wording(item) not in known],
    )


class Vocabulary:
    def __init__(self, sources: Sources) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.words: set[str] = set()
        self.plurals: set[str] = set()
        """Of the declared subtypes."""
        self.parsed: Readings[tuple[Ability, ...] | Failure] = Readings()
        """They hold only under this vocabulary."""
        self._entries: dict[tuple[str, str], list[Entry]] = {}
        self._ability_words: set[str] = set()
        self._keyword_names: set[str] = set(RULES_KEYWORDS)
        self._expanding: list[Entry] = []
        self._expansions = self._expanded_length = 0
        self._outermost = ""
        self._card_texts: set[str] | None = None
        self._card_length = 0
        self._card_limit = sys.maxsize
        self.has_own = bool(sources.declarations or sources.tokens)
        standard = standard_library()
        self._standard = self._declare_all(standard)
        own = self._declare_all(_beyond(standard, sources))
        self.own = Definitions(entry for entry in own if entry.body or entry.face)
        """The author's definitions that have a body."""
        self._check(own)
        self.own_subtypes = {
            entry.title: "Creature" if entry.note.lower() in ("", "kindred") else entry.note.capitalize()
            for entry in own
            if entry.kind == "subtype" and entry.title not in SUBTYPES
        }
        """Each with its card type."""

    def check_standard_library(self) -> None:
        """An author's declarations are always checked. The standard ones are left to the tests, to start quickly."""
        self._check(self._standard)

    def labels(self, listed: Iterable[str]) -> set[str]:
        """The words before a dash that have no rules meaning, on a card whose data lists these keywords."""
        return ({word.lower() for word in listed} | self._ability_words) - self._keyword_names

    @contextmanager
    def reading_card(self) -> Iterator[set[str]]:
        """Gathers the passages that are read for one card. An author's keywords can multiply, so they share a limit."""
        self._card_texts, self._card_length = set(), 0
        self._card_limit = limits.CARD_EXPANDED_LENGTH if self.own else sys.maxsize
        try:
            yield self._card_texts
        finally:
            self._card_texts, self._card_limit = None, sys.maxsize

    def read_once(self, rule: Rule[tuple[Ability, ...]], words: str) -> tuple[Ability, ...] | Failure:
        """A kept reading is charged to the card as a new one is, so no result depends on what was read before."""
        key, before = (rule.number, words), self._card_length
        if (kept := self.parsed.kept.get(key)) and before + kept.expanded <= self._card_limit:
            self._start(words)
            self._card_length += kept.expanded
            return kept.value
        read = read_words(rule, words, self)
        # Reporting a failure expands more, but only the first time.
        if self._card_length <= self._card_limit and not (self.own and isinstance(read, Failure)):
            self.parsed.kept[key] = Reading(read, self._card_length - before)
        return read

    def _start(self, words: str) -> None:
        self._outermost, self._expanded_length = words, 0
        if self._card_texts is not None:
            self._card_texts.add(words)

    def text(self, words: str, thorough: bool = False) -> Text:
        """Words to be read. Unless they come from an expansion, they may expand up to the limit afresh."""
        if self._expanding:
            self.parsed.note(words, self._outermost)
        else:
            self._start(words)
        return Text.of(words, self, thorough=thorough)

    def read(self, kind: str, text: Text, at: int) -> Match:
        """The longest use of a declaration of this kind that starts here."""
        entries = self._entries.get(("keyword" if kind == "keyword name" else kind, text.classes[at]))
        if entries is None:
            return None
        best: Match = None
        for entry in entries:
            if kind == "keyword name":
                name = entry.note.lower() or entry.name
                found = (at + len(name) + 1, name) if text.startswith(name + " ", at) else None
            else:
                found = self._use(entry, text, at)
            if found and (best is None or found[0] > best[0]):
                best = found
        return best

    def dungeons(self, name: str | None) -> tuple[Dungeon, ...]:
        """The declared dungeon of this name or, with none, those that a player may choose from (CR 701.49a, d)."""
        self.parsed.note(ANY_DUNGEON, self._outermost)
        entries = [entry for (kind, _), some in self._entries.items() if kind == "dungeon" for entry in some]
        wanted = [one for one in entries if (one.name == name if name else one.note != ONLY_BY_NAME)]
        try:
            found = [self._expand(entry, {}) for entry in wanted]
        except Invalid:
            if self._expanding:
                raise
            return ()
        return tuple(dungeon for dungeon in found if isinstance(dungeon, Dungeon))

    def has_keyword(self, name: str) -> bool:
        return name in self._keyword_names or any((kind, name) in self._entries for kind in ("action", "object action"))

    def form_of(self, word: str) -> str | None:
        """The header of the keyword or action that starts with this word."""
        entries = self._entries.get(("keyword", word)) or self._entries.get(("action", word))
        return entries[0].header.text if entries else None

    def definition_at(self, words: str, span: Span) -> Line | None:
        """The header of the declaration that exactly these words of a passage use."""
        text = self.text(words)
        for kind in _READS:
            for entry in self._entries.get((kind, text.word(span[0])), ()):
                if (found := self._use(entry, text, span[0])) and found[0] == span[1]:
                    return entry.header
        return None

    def digest_of_own(self, passages: Iterable[Passage]) -> str:
        """A digest of the author's declarations that these passages name, at any depth. Empty if there are none."""
        used: dict[Line, Entry] = {}
        for passage in passages if self.own else ():
            pending = [passage.words]
            while pending:
                for entry in self.own.named_in([pending.pop()]):
                    if entry.header not in used:
                        used[entry.header] = entry
                        pending.append(body := Passage(entry.body).words)
                        self.parsed.note(body, passage.words)
        wordings = sorted(
            ascii((*one.pattern, Passage(one.body).words, unplaced_face(one.face))) for one in used.values()
        )
        return hashlib.sha256("".join(wordings).encode()).hexdigest()[:16] if used else ""

    def _declare_all(self, sources: Sources) -> list[Entry]:
        entries = []
        for item in definitions_in(sources):
            try:
                if isinstance(item, CardSource):
                    self.diagnostics += item.problems
                entries.append(self._add(entry_of(item)))
            except Invalid as error:
                self.diagnostics += error.diagnostics
        return entries

    def _add(self, entry: Entry) -> Entry:
        if entry.kind == "keyword" and entry.name in RULES_KEYWORDS:
            raise invalid(f"`{entry.name}` is built in", entry.header, Code.DUPLICATE, "give yours another name")
        first = entry.pattern[0]
        for other in self._entries.get((entry.kind, first), ()):
            if other.pattern == entry.pattern:
                message = f"the {entry.kind} `{entry.name}` is declared twice"
                earlier = Label.whole(other.header, "first declared here")
                at, hint = Label.whole(entry.header), "rename or remove one"
                raise Invalid(Diagnostic(Code.DUPLICATE, message, at, hint=hint, related=(earlier,)))
        second = inflected(entry)
        for spelling in {first, second}:
            self._entries.setdefault((entry.kind, spelling), []).append(entry)
        self.words.update((*entry.pattern, second))
        for kind in (entry.kind, "keyword name") if entry.kind == "keyword" else (entry.kind,):
            admit(kind, (first, second))
        if entry.kind == "keyword":
            self._keyword_names.add(entry.name)
        elif entry.kind == "subtype":
            for kind, spelling in (("one noun", first), ("many noun", second), ("non", f"non-{first}")):
                self._entries.setdefault((kind, spelling), []).append(entry)
                admit(kind, [spelling])
            self.words.add(f"non-{first}")
            self.plurals.update({second} - {first})
        elif entry.kind == "ability word":
            self._ability_words.add(entry.name)
        return entry

    def _check(self, entries: list[Entry]) -> None:
        for entry in entries:
            self._expanded_length = 0
            try:
                self._expand(entry, {part: SAMPLES[kind] for part in entry.pattern if (kind := type_of(part))})
            except Invalid as error:
                self.diagnostics += error.diagnostics
        self.diagnostics[:] = dict.fromkeys(self.diagnostics)

    def _use(self, entry: Entry, text: Text, start: int) -> Match:
        at, arguments = start + len(text.word(start)) + 1, {}
        for part in entry.pattern[1:]:
            if (kind := type_of(part)) and (argument := _argument(kind, text, at)):
                at, arguments[part] = argument
            elif text.word(at) == part:
                at += len(part) + 1
            else:
                text.reach = max(text.reach, at)
                return None
        try:
            value = self._expand(entry, arguments)
        except Invalid as error:
            if self._expanding:
                raise
            text.bad_expansions.append(BadExpansion((start, at), entry.name, error.diagnostics[0]))
            return None
        if isinstance(value, Node):
            place_all(value, (start, at))
        return at, value

    def _expand(self, entry: Entry, arguments: dict[str, str]) -> Node | str:
        """Read the body afresh, so that no two uses share a node."""
        if entry in self._expanding:
            raise _cycle(self._expanding[self._expanding.index(entry) :])
        self._expansions = self._expansions + 1 if self._expanding else 1
        if self._expansions > MOST_EXPANSIONS or len(self._expanding) > MOST_LEVELS:
            message = f"this expands to more than {MOST_EXPANSIONS} other declarations, or {MOST_LEVELS} levels deep"
            raise invalid(message, self._expanding[0].header, Code.LIMIT)
        if self._card_length > self._card_limit:
            raise invalid(f"one card can expand to at most {self._card_limit:,} characters", entry.header, Code.LIMIT)
        body = [_filled(line, arguments) for line in entry.body]
        if any(len(line.text) > 2 * limits.LINE_LENGTH for line in body):
            raise invalid(
                f"a line expands to more than {2 * limits.LINE_LENGTH:,} characters", entry.header, Code.LIMIT
            )
        length = sum(len(line.text) for line in body)
        self._expanded_length += length
        self._card_length += length
        if self._expanded_length > limits.EXPANDED_LENGTH:
            message = f"one ability can expand to at most {limits.EXPANDED_LENGTH:,} characters"
            raise invalid(message, entry.header, Code.LIMIT)
        self._expanding.append(entry)
        try:
            return self._build(entry, body)
        except Invalid as error:
            written = dict(zip(body, entry.body, strict=True))
            raise Invalid(*(_unfilled(found, written, arguments) for found in error.diagnostics)) from None
        finally:
            self._expanding.pop()

    def _build(self, entry: Entry, body: list[Line]) -> Node | str:
        if entry.face is not None:
            return self._token(entry.face)
        if entry.kind == "keyword":
            return DeclaredKeyword(entry.note.lower() or entry.name, tuple(one for one, _ in self._abilities(body)))
        if entry.kind == "action":
            action = KeywordAction(entry.name, self._parse(INSTRUCTIONS, Passage(body)).effect)
            return Pay(cost_of(action)) if isinstance(action.effect, Pay) else action
        if entry.kind == "object action":
            return KeywordAction(entry.name, self._parse(IT_DOES, Passage(body)))
        if entry.kind == "dungeon":
            return read_dungeon(entry.title, body, lambda line: self._parse(BODY, Passage([line])))
        if entry.kind == "trigger":
            events = [self._parse(TRIGGER, Passage([line])) for line in body]
            event = either(*events) if len(events) > 1 else events[0]
            assert event is not None
            return event
        if entry.kind == "condition":
            from cardc.dsl.parser.specs import SpecError, is_spec, parse_spec

            source = " ".join(line.text for line in body)
            try:
                condition = parse_spec(source, self) if is_spec(source) else self._parse(JOINED, Passage(body))
            except SpecError as error:
                raise Invalid(Diagnostic(Code.BAD_DECLARATION, str(error), _label_in(body, error.at))) from None
            return NamedCondition(entry.name, CONDITION_KINDS[entry.note], condition)
        return entry.title

    def _token(self, face: FaceSource) -> TokenFace:
        try:
            frame = read_frame(face)
        except BadFace as bad:
            raise Invalid(bad.diagnostic(face)) from None
        colors = tuple(c for c in COLORS if c in face.color_indicator or (frame.cost and c in frame.cost.colors))
        power, toughness = (None, None) if face.power is None else (Num(frame.power), Num(frame.toughness))
        name = None if face.name in frame.subtypes else face.name
        read = self._abilities(face.text, [name] if name else [])
        abilities, texts = tuple(ability for ability, _ in read), tuple(passage.printed for _, passage in read)
        types = frame.supertypes, frame.types, frame.subtypes
        return TokenFace(name, *types, colors, power, toughness, abilities, texts)

    def _abilities(self, body: Sequence[Line], names: Sequence[str] = ()) -> list[tuple[Ability, Passage]]:
        passages = [Passage(lines, names, self._ability_words) for lines in paragraphs_of(body)]
        return [(one, passage) for passage in passages if passage.words for one in self._parse(PARAGRAPH, passage)]

    def _parse(self, rule: Rule[T], passage: Passage) -> T:
        read = read_words(rule, passage.words, self)
        if isinstance(read, Failure):
            raise Invalid(*diagnose(passage, [rule], self, read))
        return read


def _cycle(entries: list[Entry]) -> Invalid:
    """The same error wherever the cycle was entered."""
    start = entries.index(min(entries, key=lambda entry: entry.pattern))
    first, *others = entries[start:] + entries[:start]
    path = " -> ".join(entry.name for entry in (first, *others, first))
    last = others[-1] if others else first
    back = next((line for line in last.body if first.pattern[0] in line.text.lower()), last.header)
    related = (*(Label.whole(one.header, "through this") for one in others), Label.whole(back, "which leads back here"))
    message, hint = f"`{first.name}` is defined in terms of itself: {path}", "write one of them out in full"
    return Invalid(Diagnostic(Code.CYCLE, message, Label.whole(first.header), hint=hint, related=related))


def _filled(line: Line, arguments: dict[str, str]) -> Line:
    return line._replace(text=PARAMETER.sub(lambda found: arguments.get(found[0], found[0]), line.text))


def _unfilled(found: Diagnostic, written: dict[Line, Line], arguments: dict[str, str]) -> Diagnostic:
    """Move a caret from a line with its arguments filled in to the line as its author wrote it."""
    if (line := written.get(found.at.line)) is None:
        return found
    start, end = found.at.start, found.at.end
    for parameter in PARAMETER.finditer(line.text):
        size = len(arguments.get(parameter[0], parameter[0]))
        if start >= parameter.start() + size:
            start, end = (place + len(parameter[0]) - size for place in (start, end))
        elif start >= parameter.start():
            start, end = parameter.span()
            break
    return replace(found, at=Label(line, start, min(end, len(line.text) + 1)))


_ARGUMENT_RULES: dict[str, Rule[Any]] = {"filter": GROUP_FILTER, "keyword": KEYWORD_NAME, "name": NAME, "cost": MANA}


def _argument(kind: str, text: Text, at: int) -> tuple[int, str] | None:
    """Where the argument ends, and the words that take the parameter's place."""
    if kind == "n":
        number = NUMBER.read(text, at)
        return (number[0], str(number[1])) if number else (at + 2, "X") if text.word(at) == "x" else None
    rule: Rule[Any] = _ARGUMENT_RULES[kind]
    if kind == "cost" and text.word(at) == "—":
        rule, at = COST, at + 2
    found = rule.read(text, at)
    if found is None:
        return None
    words = text.cased[at : found[0] - 1]
    return found[0], f"⟦ {words} ⟧" if kind == "cost" else words


def _label_in(lines: Sequence[Line], at: int) -> Label:
    """The place of an offset into the lines joined by spaces."""
    for line in lines:
        if at <= len(line.text):
            break
        at -= len(line.text) + 1
    return Label(line, at, at + 1)
