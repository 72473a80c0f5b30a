"""The grammar's building blocks: pyparsing elements, steered by the next word.

A `Rule` is a set of phrases, each written in the small language of `notation` and compiled to pyparsing elements on
first use. The longest match wins, so phrases can be added in any order without shadowing each other. A phrase may start
with its own rule, which makes it a suffix. A builder that returns None rejects the match.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar

import pyparsing as pp

from cardc.dsl.ast.base import Node
from cardc.dsl.grammar.notation import Item, read_pattern, spellings, wordings, words_in
from cardc.dsl.grammar.text import Match as Match  # noqa: PLC0414 (readers need these with `Rule`)
from cardc.dsl.grammar.text import Text as Text  # noqa: PLC0414
from cardc.dsl.grammar.text import word_class as word_class  # noqa: PLC0414
from cardc.dsl.grammar.word_sets import ALWAYS, any_of, bit_of, rarest

T = TypeVar("T")
B = TypeVar("B", bound=Callable[..., Any])
ANY_WORD = "*"
_MOST_TELLING = 40
"""A rule with more phrases has a telltale in nearly any text."""
_RULES: dict[str, Rule[Any]] = {}
_set_span = vars(Node)["span"].__set__


def _first(items: Sequence[Item]) -> set[str]:
    """The classes of word that can start these items, with "" if they can match nothing."""
    found: set[str] = set()
    for item in items:
        if item.kind == "word":
            return found.union(map(word_class, spellings(item.text)))
        if item.kind in "!&":
            continue
        inner = _RULES[item.text].first if item.kind == "<" else set[str]().union(*map(_first, item.options))
        if item.kind in "<(" and "" not in inner:
            return found | inner if found else inner
        found |= inner - {""}
    return found | {""}


def _telltales(items: Sequence[Item]) -> int:
    """Some classes of word, of which any match of these items has at least one."""
    found = []
    for item in reversed(items):
        if item.kind == "word":
            found.append(_word_telltales(item.text))
        elif item.kind == "<":
            found.append(_RULES[item.text].telltales)
        elif item.kind == "(":
            found.append(any_of(map(_telltales, item.options)))
    return found[0] if len(found) == 1 else rarest(found)


@cache
def _word_telltales(word: str) -> int:
    return any_of(bit_of(word_class(spelled)) for spelled in spellings(word))


def _admits(classes: set[str], word: str) -> bool:
    return word in classes or ANY_WORD in classes or "" in classes


def _same(value: Any) -> Any:
    return value


class _NoMatch(pp.ParseException):
    """Most attempts fail, and the text keeps how far they got, so this carries nothing."""

    __init__ = Exception.__init__


class _Sequence(pp.ParseExpression):
    """Like `And`, for elements that skip no white space and have no parse actions, and so need no wrapping."""

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> _Tokens:
        values: list[Any] = []
        for element in self.exprs:
            loc, more = element.parseImpl(instring, loc)
            values += more
        return loc, values


class _Words(pp.Token):
    """A run of literal words. It yields no tokens."""

    def __init__(self, items: Sequence[Item]) -> None:
        super().__init__()
        self.items, self.wordings = items, wordings(items)

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> _Tokens:
        for words in self.wordings:
            if instring.startswith(words, loc):
                return loc + len(words), []
        instring.misses.append((loc, self.items))
        raise _NoMatch


_Tokens = tuple[int, list[Any]]


class _Phrase:
    """One alternative of a rule: a head that dispatch matches, and a pyparsing expression for the rest."""

    __slots__ = ("build", "follow", "head_items", "heads", "items", "lead", "order", "rest", "rest_items", "telltales")
    heads: tuple[str, ...]
    follow: set[str] | None
    """What can come after the head, or None for anything."""
    telltales: int
    """Those of the rest."""

    def __init__(self, items: tuple[Item, ...], build: Callable[..., Any], order: int) -> None:
        self.items, self.build, self.order = items, build, order
        self.lead = _RULES[items[0].text] if items and items[0].kind == "<" else None
        taken = 1 if self.lead is not None else next((n for n, i in enumerate(items) if not i.is_literal), len(items))
        self.head_items, self.rest_items = items[:taken], items[taken:]
        self.rest: Callable[[Text, int], _Tokens] | None = None

    def prepare(self) -> _Phrase:
        """Work out what dispatch needs to know."""
        follow = _first(self.rest_items)
        self.follow, self.telltales = None if _admits(follow, "") else follow, _telltales(self.rest_items)
        self.heads = () if self.lead else wordings(self.head_items)
        return self

    def heads_from(self, word: str) -> tuple[str, ...]:
        """The heads that can match at a word of this class."""
        if len(self.heads) == 1:
            return self.heads
        return tuple([head for head in self.heads if not head or word_class(head.partition(" ")[0]) == word])

    def finish(self, text: Text, loc: int, *lead: Any) -> Match:
        """For a phrase that has more than its head."""
        if (rest := self.rest) is None:
            elements = _elements(self.rest_items)
            rest = self.rest = (_Sequence(elements) if len(elements) > 1 else elements[0]).parseImpl
        try:
            loc, values = rest(text, loc)
        except _NoMatch:
            return None
        value = self.build(*lead, *values)
        return None if value is None else (loc, value)


def _elements(items: Sequence[Item]) -> list[pp.ParserElement]:
    elements: list[pp.ParserElement] = []
    run: list[Item] = []
    for item in (*items, None):
        if item is not None and item.is_literal:
            run.append(item)
            continue
        if run:
            elements.append(_Words(run))
            run = []
        if item is None:
            break
        if item.kind == "<":
            elements.append(_Slot(_RULES[item.text]))
        elif item.kind in "!&":
            elements.append(_Peek(_RULES[item.text], item.kind == "&"))
        else:
            elements.append(_Group(item))
    return elements


class _Lead:
    """The phrases that start with one rule."""

    __slots__ = ("before_any", "by_word", "phrases", "rule", "rule_telltales", "telltales")

    def __init__(self, rule: Rule[Any], phrases: list[_Phrase]) -> None:
        self.rule, self.rule_telltales, self.phrases = rule, rule.telltales, [phrase.prepare() for phrase in phrases]
        self.telltales = any_of(phrase.telltales for phrase in phrases)
        self.by_word: dict[str, tuple[_Phrase, ...]] = {}
        self.before_any = tuple(phrases) if all(phrase.follow is None for phrase in phrases) else ()
        """All of them, if the next word makes no difference."""

    def before(self, word: str) -> tuple[_Phrase, ...]:
        """Those that can go on with this class of word. They are kept in `by_word`."""
        found = self.by_word[word] = tuple([one for one in self.phrases if one.follow is None or word in one.follow])
        return found


_Plan = tuple[
    Sequence[tuple[str, Any]],
    Sequence[Callable[[Text, int], Match]],
    Sequence[tuple[_Phrase, Sequence[str]]],
    Sequence[_Lead],
    _Lead | None,
]
"""What to try for one class of word. A plain tuple unpacks faster than a named one."""


class Rule(Generic[T]):
    """A nonterminal. Only the phrases that can start with the next word are tried, and each position once."""

    count = 0
    _in_use: list[Rule[Any]] = []  # noqa: RUF012

    def __init__(self, name: str = "") -> None:
        self.name = name
        self.number = Rule.count = Rule.count + 1
        self.patterns: list[tuple[str | tuple[Item, ...], Callable[..., Any]]] = []
        self.table: dict[str, list[tuple[str, Any]]] = {}
        self.readers: list[tuple[set[str], Callable[[Text, int], Match]]] = []
        self._plans: dict[str, _Plan | None] = {}
        if name:
            assert name not in _RULES, f"two rules are named {name}"
            _RULES[name] = self

    def add(self, pattern: str, build: Callable[..., T | None] = _same, *, wins: bool = False) -> None:
        """Of two matches that are as long, the one added first is taken, unless the later one `wins`."""
        self.patterns.insert(0 if wins else len(self.patterns), (pattern, build))

    def phrase(self, *patterns: str, wins: bool = False) -> Callable[[B], B]:
        """`add` as a decorator."""

        def register(build: B) -> B:
            for pattern in patterns:
                self.add(pattern, build, wins=wins)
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
            self.readers.append((set(classes), read))
            return read

        return register

    def widen(self, read: Callable[[Text, int], Match], words: Iterable[str]) -> None:
        """Call one of its readers for these words as well."""
        classes = next(classes for classes, reader in self.readers if reader is read)
        if new := set(map(word_class, words)) - classes:
            classes |= new
            while Rule._in_use:
                stale = Rule._in_use.pop()
                stale._plans = {}
                for cached in ("first", "telltales", "_openings", "_leads", "_prepared"):
                    vars(stale).pop(cached, None)

    @cached_property
    def _phrases(self) -> list[_Phrase]:
        return [
            _Phrase(items, build, order)
            for order, (pattern, build) in enumerate(self.patterns)
            for items in (read_pattern(pattern) if isinstance(pattern, str) else [pattern])
        ]

    @cached_property
    def first(self) -> set[str]:
        Rule._in_use.append(self)
        starts = [_first(phrase.items) for phrase in self._phrases if phrase.lead is not self]
        return set(self.table).union(*starts, *(classes for classes, _ in self.readers))

    @cached_property
    def telltales(self) -> int:
        """Some classes of word, of which any match has at least one."""
        if _admits(self.first, "") or len(self.patterns) > _MOST_TELLING:
            return ALWAYS
        vars(self)["telltales"] = ALWAYS  # for a phrase that leads back here
        words = set(self.table).union(*(classes for classes, _ in self.readers))
        phrases = [_telltales(phrase.items) for phrase in self._phrases if phrase.lead is not self]
        return any_of([*map(bit_of, words), *phrases]) or ALWAYS

    @cached_property
    def _openings(self) -> list[tuple[_Phrase, set[str] | None]]:
        starts = [(phrase, _first(phrase.items)) for phrase in self._phrases if phrase.lead is None]
        return [(phrase, None if _admits(classes, "") else classes) for phrase, classes in starts]

    @cached_property
    def _leads(self) -> dict[Rule[Any], _Lead]:
        phrases: dict[Rule[Any], list[_Phrase]] = {}
        for phrase in self._phrases:
            if phrase.lead is not None:
                phrases.setdefault(phrase.lead, []).append(phrase)
        return {rule: _Lead(rule, own) for rule, own in phrases.items()}

    @cached_property
    def _prepared(self) -> set[_Phrase]:
        return set()

    def _plan(self, word: str) -> _Plan | None:
        if not _admits(self.first, word):
            return None
        phrases = [phrase for phrase, classes in self._openings if classes is None or word in classes]
        self._prepared.update([phrase.prepare() for phrase in phrases if phrase not in self._prepared])
        return (
            self.table.get(word, ()),
            tuple([read for classes, read in self.readers if _admits(classes, word)]),
            tuple([(phrase, phrase.heads_from(word)) for phrase in phrases]),
            tuple([lead for rule, lead in self._leads.items() if rule is not self and _admits(rule.first, word)]),
            self._leads.get(self),
        )

    def read(self, text: Text, loc: int) -> Match:
        """The longest match here."""
        word, ahead, memo = text.spots[loc]
        if self in memo:
            return memo[self]
        try:
            plan = self._plans[word]
        except KeyError:
            plan = self._plans[word] = self._plan(word)
        if plan is None:
            return None
        table, readers, direct, leads, suffixes = plan
        best: Match = None
        end = order = -1
        if table:
            for spelled, value in table:
                if loc + len(spelled) > end and text.startswith(spelled, loc):
                    best = (end := loc + len(spelled), value)
                elif " " in spelled[:-1]:
                    text.misses.append((loc, spelled))
        if readers:
            for read in readers:
                if (found := read(text, loc)) and found[0] > end:
                    best, end = found, found[0]
        if direct:
            for phrase, heads in direct:
                if not phrase.telltales & ahead:
                    continue
                for head in heads:
                    if text.startswith(head, loc):
                        break
                else:
                    text.misses.append((loc, phrase.head_items))
                    continue
                at = loc + len(head)
                if not phrase.rest_items:
                    if at > end and (value := phrase.build()) is not None:
                        best, end, order = (at, value), at, phrase.order
                elif phrase.follow is not None and text.classes[at] not in phrase.follow:
                    text.misses.append((at, ()))
                elif found := phrase.finish(text, at):
                    if found[0] > end:
                        best, end, order = found, found[0], phrase.order
                else:
                    text.misses.append((at, ()))
        for lead in leads:
            if lead.telltales & ahead and lead.rule_telltales & ahead and (start := lead.rule.read(text, loc)):
                at, value = start
                if (phrases := lead.before_any or lead.by_word.get(text.classes[at])) is None:
                    phrases = lead.before(text.classes[at])
                for phrase in phrases:
                    if phrase.rest_items:
                        found = phrase.finish(text, at, value) if phrase.telltales & ahead else None
                    elif phrase.build is _same and value is not None:
                        found = start
                    else:
                        found = None if at < end or (built := phrase.build(value)) is None else (at, built)
                    if found and (found[0] > end or (found[0] == end and phrase.order < order)):
                        best, end, order = found, found[0], phrase.order
        while best is not None:
            value = best[1]
            if isinstance(value, Node) and value.span is None:
                _set_span(value, (loc, end))
            if end > text.reach:  # noqa: PLR1730 (the hottest line of the parser)
                text.reach = end
            if suffixes is None:
                break
            if (phrases := suffixes.by_word.get(text.classes[end])) is None:
                phrases = suffixes.before(text.classes[end])
            for phrase in phrases:
                if phrase.telltales & ahead and (found := phrase.finish(text, end, value)) and found[0] > best[0]:
                    best = found
            if best[0] == end:
                break
            end = best[0]
        memo[self] = best
        return best

    def whole(self, text: Text) -> T | None:
        """The value, if the rule matches all of the text."""
        found = self.read(text, 0)
        return found[1] if found and found[0] == len(text) else None


class _Slot(pp.Token):
    def __init__(self, rule: Rule[Any]) -> None:
        super().__init__()
        self.read = rule.read

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> _Tokens:
        if found := self.read(instring, loc):
            return found[0], [found[1]]
        instring.misses.append((loc, ()))
        raise _NoMatch


class _Group(pp.Token):
    """A (...) or [...] that yields values."""

    def __init__(self, item: Item) -> None:
        super().__init__()
        is_flag = item.kind == "[?"
        rule: Rule[tuple[Any, ...]] = Rule()
        rule.patterns = [(one, (lambda: (True,)) if is_flag else (lambda *values: values)) for one in item.options]
        self.read = rule.read
        self.absent = None if item.kind == "(" else (False,) if is_flag else (None,) * item.width

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> _Tokens:
        if found := self.read(instring, loc):
            return found[0], [*found[1]]
        if self.absent is None:
            instring.misses.append((loc, ()))
            raise _NoMatch
        return loc, [*self.absent]


class _Peek(pp.Token):
    def __init__(self, rule: Rule[Any], wanted: bool) -> None:
        super().__init__()
        self.read, self.wanted = rule.read, wanted

    def parseImpl(self, instring: Text, loc: int, do_actions: bool = True) -> _Tokens:
        if (self.read(instring, loc) is not None) == self.wanted:
            return loc, []
        instring.misses.append((loc, ()))
        raise _NoMatch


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
            found.update(words_in(pattern) if isinstance(pattern, str) else ())
    return found
