"""The grammar's building blocks: pyparsing elements, steered by the next word.

A `Rule` is a set of phrases, each written in a small notation and compiled to pyparsing elements on first use:

    word  draw(s)     a word; a word with an optional ending
    (a | b c)  [a]    one of these; optionally this
    <rule>            another rule, whose value is passed to the phrase's builder (None from an absent [...])
    [?tapped]         optional words, passed as a bool
    <&rule> <!rule>   the rule must, or must not, match here; nothing is consumed

The longest match wins, so phrases can be added in any order without shadowing each other. A phrase may start with its
own rule, which makes it a suffix. A builder that returns None rejects the match.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import pyparsing as pp

from cardc.dsl.ast.base import Node

if TYPE_CHECKING:
    from cardc.dsl.reading import BadExpansion
    from cardc.dsl.vocabulary import Vocabulary

T = TypeVar("T")
B = TypeVar("B", bound=Callable[..., Any])
Match = tuple[int, Any] | None
ANY_WORD = "*"
_NOTATION = re.compile(r"<[!&]?\w+>|\[\??|[\]()|]|'\w*|[^\s<\[\]()|',]+(?:'t)?(?:\(\w+\))?|,")
_RULES: dict[str, Rule[Any]] = {}
_set_span = Node.span.__set__  # type: ignore[misc, attr-defined]


def word_class(word: str) -> str:
    """What dispatch goes by: the word itself, but one key for all numbers, all sizes and all symbols."""
    if word.isalpha():
        return word
    return "{" if word[0] == "{" else "0" if word.isdigit() else "/" if "/" in word and word != "and/or" else word


class Text(str):
    """A passage's words in lower case, with what one parse of them needs to remember."""

    cased: str
    vocabulary: Vocabulary
    classes: dict[int, str]
    memo: dict[int, Match]
    reach: int
    """The furthest that any phrase has got, by whole runs of literal words."""
    misses: list[tuple[int, Sequence[_Item] | str]]
    """The runs of literal words that did not match, and where."""
    bad_expansions: list[BadExpansion]

    @classmethod
    def of(cls, words: str, vocabulary: Vocabulary) -> Text:
        text = cls(words.lower())
        text.cased, text.vocabulary, text.memo, text.reach = words, vocabulary, {}, 0
        text.misses, text.bad_expansions = [], []
        text.classes, at = {len(words): ""}, 0
        for word in text.split():
            text.classes[at] = word_class(word)
            at += len(word) + 1
        return text

    def word(self, at: int) -> str:
        return self[at : self.find(" ", at)] if at < len(self) else ""

    def furthest(self) -> int:
        """The reach, word by word: where a failure is reported."""
        while self.misses:
            at, run = self.misses.pop()
            items = [_Item("word", word) for word in run.split()] if isinstance(run, str) else run
            self._follow(items, {at})
        return min(self.reach, len(self))

    def _follow(self, items: Sequence[_Item], places: set[int]) -> set[int]:
        for item in items:
            if item.kind == "word":
                ends = [(at, f"{word} ") for at in places for word in _spellings(item.text)]
                places = {at + len(word) for at, word in ends if self.startswith(word, at)}
            else:
                skipped = places if item.kind == "[" else set()
                places = skipped.union(*(self._follow(option, places) for option in item.options))
            if not places:
                break
            self.reach = max(self.reach, *places)
        return places


class _Item(NamedTuple):
    """A parsed piece of notation: a word, a <slot>, or a group of alternatives."""

    kind: str
    text: str = ""
    options: tuple[tuple[_Item, ...], ...] = ()

    @property
    def is_literal(self) -> bool:
        return self.kind == "word" or (self.kind in "([" and all(i.is_literal for o in self.options for i in o))

    @property
    def width(self) -> int:
        """How many values it yields."""
        if self.kind in ("(", "["):
            return sum(item.width for item in self.options[0])
        return int(self.kind in ("<", "[?"))


def _read_notation(tokens: Iterator[str]) -> tuple[tuple[_Item, ...], ...]:
    options: list[list[_Item]] = [[]]
    for token in tokens:
        if token in (")", "]"):
            break
        if token == "|":
            options.append([])
        elif token in ("(", "[", "[?"):
            options[-1].append(_Item(token, options=_read_notation(tokens)))
        elif token[0] == "<":
            options[-1].append(_Item(token[1], token[2:-1]) if token[1] in "!&" else _Item("<", token[1:-1]))
        else:
            options[-1].append(_Item("word", token))
    return tuple(map(tuple, options))


def _spellings(word: str) -> list[str]:
    stem, _, ending = word.partition("(")
    return [stem + ending[:-1], stem] if ending else [stem]


def _first(items: Sequence[_Item]) -> set[str]:
    """The classes of word that can start these items, with "" if they can match nothing."""
    found: set[str] = set()
    for item in items:
        if item.kind == "word":
            return found | {word_class(word) for word in _spellings(item.text)}
        if item.kind in "!&":
            continue
        inner = _RULES[item.text].first() if item.kind == "<" else {w for o in item.options for w in _first(o)}
        found |= inner - {""}
        if item.kind in "<(" and "" not in inner:
            return found
    return found | {""}


def _regex(items: Sequence[_Item]) -> str:
    pieces = []
    for item in items:
        options = _spellings(item.text) if item.kind == "word" else sorted(item.options, key=len, reverse=True)
        inner = "|".join(re.escape(o) + " " if isinstance(o, str) else _regex(o) for o in options)
        pieces.append(f"(?:{inner})" + "?" * (item.kind == "["))
    return "".join(pieces)


class _Words(pp.Regex):
    """A run of literal words. It yields no tokens."""

    def __init__(self, items: Sequence[_Item]) -> None:
        super().__init__(_regex(items))
        self.items = items

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        if found := self.re_match(instring, loc):
            return found.end(), []
        instring.misses.append((loc, self.items))
        raise pp.ParseException(instring, loc, "", self)


class _Phrase:
    """One alternative of a rule: a head that dispatch matches, and a pyparsing expression for the rest."""

    __slots__ = ("_rest", "build", "follow", "head", "head_items", "items", "lead", "order", "rest_items")

    def __init__(self, items: tuple[_Item, ...], build: Callable[..., Any], order: int) -> None:
        self.items, self.build, self.order = items, build, order
        self.lead = _RULES[items[0].text] if items and items[0].kind == "<" else None
        taken = 1 if self.lead is not None else next((n for n, i in enumerate(items) if not i.is_literal), len(items))
        self.head_items, self.rest_items = items[:taken], items[taken:]
        self.head: Callable[[str, int], re.Match[str] | None] | None = None
        self.follow: set[str] | None = None
        self._rest: pp.ParserElement | None = None

    def prepare(self) -> None:
        self.head = re.compile(_regex(self.head_items) if self.lead is None else "").match
        follow = _first(self.rest_items)
        self.follow = None if "" in follow or ANY_WORD in follow else follow

    def finish(self, text: Text, loc: int, values: list[Any]) -> Match:
        if self.rest_items:
            if self._rest is None:
                self._rest = pp.And(_elements(self.rest_items))
            try:
                loc, tokens = self._rest.parseImpl(text, loc)
            except pp.ParseException as error:
                text.reach = max(text.reach, error.loc)
                return None
            values.extend(tokens)
        value = self.build(*values)
        return None if value is None else (loc, value)


def _elements(items: Sequence[_Item]) -> list[pp.ParserElement]:
    elements: list[pp.ParserElement] = []
    run: list[_Item] = []
    for item in (*items, None):
        if item is not None and item.is_literal:
            run.append(item)
            continue
        if run:
            elements.append(_Words(run).leave_whitespace())
            run = []
        if item is None:
            break
        if item.kind == "<":
            elements.append(_RULES[item.text])
        elif item.kind in "!&":
            elements.append(_Peek(_RULES[item.text], item.kind == "&"))
        else:
            elements.append(_Group(item))
    return elements


class Rule(pp.Token, Generic[T]):
    """A nonterminal. Only the phrases that can start with the next word are tried, and each position once."""

    count = 0

    def __init__(self, name: str = "") -> None:
        super().__init__()
        self.skipWhitespace = self.callPreparse = self.mayIndexError = False
        self.customName = name
        self.number = Rule.count = Rule.count + 1
        self.patterns: list[tuple[str | tuple[_Item, ...], Callable[..., Any]]] = []
        self.table: dict[str, list[tuple[str, Any]]] = {}
        self.readers: list[tuple[frozenset[str], Callable[[Text, int], Match]]] = []
        self._phrases: list[_Phrase] | None = None
        self._first: set[str] | None = None
        self._plans: dict[str, _Plan] = {}
        self._after: dict[tuple[int, str], list[_Phrase]] = {}
        if name:
            assert name not in _RULES, f"two rules are named {name}"
            _RULES[name] = self

    def add(self, pattern: str, build: Callable[..., T | None] = lambda value: value) -> None:
        self.patterns.append((pattern, build))

    def phrase(self, *patterns: str) -> Callable[[B], B]:
        """`add` as a decorator."""

        def register(build: B) -> B:
            for pattern in patterns:
                self.add(pattern, build)
            return build

        return register

    def words(self, table: Mapping[str, T]) -> None:
        """A closed vocabulary. The values must be plain data, as they are shared between parses."""
        for phrase, value in table.items():
            spelled = phrase.lower().replace("'s", " 's") + " "
            self.table.setdefault(word_class(spelled.split()[0]), []).append((spelled, value))

    def reader(self, *classes: str) -> Callable[[B], B]:
        """Add a function of (text, position) that returns (end, value) or None, for words of these classes."""

        def register(read: B) -> B:
            self.readers.append((frozenset(classes), read))
            return read

        return register

    def phrases(self) -> list[_Phrase]:
        if self._phrases is None:
            self._phrases = [
                _Phrase(items, build, order)
                for order, (pattern, build) in enumerate(self.patterns)
                for items in (
                    _read_notation(iter(_NOTATION.findall(pattern))) if isinstance(pattern, str) else [pattern]
                )
            ]
        return self._phrases

    def first(self) -> set[str]:
        if self._first is None:
            starts = [_first(phrase.items) for phrase in self.phrases() if phrase.lead is not self]
            self._first = set(self.table).union(*starts, *(classes for classes, _ in self.readers))
        return self._first

    def _plan(self, word: str) -> _Plan:
        def starts(classes: set[str] | frozenset[str]) -> bool:
            return word in classes or ANY_WORD in classes or "" in classes

        own, leads, grows = self._openings
        direct = [phrase for phrase, classes in own if starts(classes)]
        for phrase in direct:
            if phrase.head is None:
                phrase.prepare()
        readers = [read for classes, read in self.readers if starts(classes)]
        return _Plan(self.table.get(word, ()), readers, direct, [lead for lead in leads if starts(lead.first())], grows)

    @cached_property
    def _openings(self) -> tuple[list[tuple[_Phrase, set[str]]], list[Rule[Any]], bool]:
        """The phrases that start with words, and with which; the other rules that start one; whether this rule does."""
        own = [(phrase, _first(phrase.items)) for phrase in self.phrases() if phrase.lead is None]
        leads = {phrase.lead.number: phrase.lead for phrase in self.phrases() if phrase.lead is not None}
        grows = leads.pop(self.number, None) is not None
        return own, list(leads.values()), grows

    def _following(self, lead: Rule[Any], word: str) -> list[_Phrase]:
        """The phrases that start with `lead` and can go on with `word`."""
        found = self._after[lead.number, word] = []
        for phrase in self.phrases():
            if phrase.lead is lead:
                if phrase.head is None:
                    phrase.prepare()
                if phrase.follow is None or word in phrase.follow:
                    found.append(phrase)
        return found

    def read(self, text: Text, loc: int) -> Match:
        """The longest match here. Of two that are as long, the one that was added first."""
        key, memo, classes = loc << 12 | self.number, text.memo, text.classes
        if key in memo:
            return memo[key]
        if (plan := self._plans.get(classes[loc])) is None:
            plan = self._plans[classes[loc]] = self._plan(classes[loc])
        best: Match = None
        best_end, best_order = -1, -1
        for spelled, value in plan.table:
            if loc + len(spelled) > best_end and text.startswith(spelled, loc):
                best_end = loc + len(spelled)
                best = (best_end, value)
            elif " " in spelled[:-1]:
                text.misses.append((loc, spelled))
        for read in plan.readers:
            if (found := read(text, loc)) and found[0] > best_end:
                best, best_end = found, found[0]
        for phrase in plan.direct:
            if head := phrase.head(text, loc):  # type: ignore[misc]
                at = head.end()
                if phrase.follow is not None and classes[at] not in phrase.follow:
                    text.reach = max(text.reach, at)
                elif (found := phrase.finish(text, at, [])) and found[0] > best_end:
                    best, best_end, best_order = found, found[0], phrase.order
            else:
                text.misses.append((loc, phrase.head_items))
        for lead in plan.leads:
            if start := lead.read(text, loc):
                at, value = start
                if (phrases := self._after.get((lead.number, classes[at]))) is None:
                    phrases = self._following(lead, classes[at])
                for phrase in phrases:
                    found = phrase.finish(text, at, [value])
                    if found and (found[0] > best_end or (found[0] == best_end and phrase.order < best_order)):
                        best, best_end, best_order = found, found[0], phrase.order
        if best is not None:
            best = self._mark_and_grow(text, loc, best, plan.grows)
        memo[key] = best
        return best

    def _mark_and_grow(self, text: Text, loc: int, best: tuple[int, Any], grows: bool) -> tuple[int, Any]:
        while True:
            end, value = best
            if isinstance(value, Node) and not hasattr(value, "span"):
                _set_span(value, (loc, end))
            if end > text.reach:  # noqa: PLR1730 (the hottest line of the parser)
                text.reach = end
            if not grows:
                return best
            if (phrases := self._after.get((self.number, text.classes[end]))) is None:
                phrases = self._following(self, text.classes[end])
            for phrase in phrases:
                if (found := phrase.finish(text, end, [value])) and found[0] > best[0]:
                    best = found
            if best[0] == end:
                return best

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        if found := self.read(instring, loc):
            return found[0], [found[1]]
        raise pp.ParseException(instring, loc, "", self)

    def whole(self, text: Text) -> T | None:
        """The value, if the rule matches all of the text."""
        found = self.read(text, 0)
        return found[1] if found and found[0] == len(text) else None


class _Plan(NamedTuple):
    table: Sequence[tuple[str, Any]]
    readers: list[Callable[[Text, int], Match]]
    direct: list[_Phrase]
    leads: list[Rule[Any]]
    grows: bool


class _Group(Rule[tuple[Any, ...]]):
    """A (...) or [...] that yields values."""

    def __init__(self, item: _Item) -> None:
        super().__init__()
        is_flag = item.kind == "[?"
        self.patterns = [
            (option, (lambda: (True,)) if is_flag else (lambda *values: values)) for option in item.options
        ]
        self.absent = None if item.kind == "(" else [False] if is_flag else [None] * item.width

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        if found := self.read(instring, loc):
            return found[0], list(found[1])
        if self.absent is None:
            raise pp.ParseException(instring, loc, "", self)
        return loc, self.absent


class _Peek(pp.Token):
    def __init__(self, rule: Rule[Any], wanted: bool) -> None:
        super().__init__()
        self.skipWhitespace = self.callPreparse = self.mayIndexError = False
        self.rule, self.wanted = rule, wanted

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> tuple[int, Any]:
        if (self.rule.read(instring, loc) is not None) == self.wanted:
            return loc, []
        raise pp.ParseException(instring, loc, "", self)


def series(name: str, item: str, joiner: str, *, single: bool = True) -> Rule[tuple[Any, ...]]:
    """A rule for "a", "a and b" and "a, b, and c", with `joiner` as the last link."""
    commas: Rule[tuple[Any, ...]] = Rule(f"{name}_commas")
    commas.add(f"<{item}> ,", lambda one: (one,))
    commas.add(f"<{name}_commas> <{item}> ,", lambda before, one: (*before, one))
    rule: Rule[tuple[Any, ...]] = Rule(name)
    if single:
        rule.add(f"<{item}>", lambda one: (one,))
    rule.add(f"<{item}> {joiner} <{item}>", lambda one, two: (one, two))
    rule.add(f"<{name}_commas> {joiner} <{item}>", lambda before, last: (*before, last) if len(before) > 1 else None)
    return rule


def lexicon() -> set[str]:
    """Every word that some phrase has."""
    found: set[str] = set()
    for rule in _RULES.values():
        found.update(word for entries in rule.table.values() for spelled, _ in entries for word in spelled.split())
        for pattern, _ in rule.patterns:
            tokens = _NOTATION.findall(pattern) if isinstance(pattern, str) else []
            found.update(word for token in tokens if token[0] not in "<[]()|" for word in _spellings(token))
    return found
