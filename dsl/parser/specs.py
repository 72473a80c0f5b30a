"""Condition specs: `LifeGainedThisTurn(minimum=3) and not DuringYourTurn`.

Each spec is defined by the English that it abbreviates, so the two cannot give different trees.
"""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable
from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar

import pyparsing as pp

from cardc.dsl.ast.amounts import Comparison, Devotion, Num
from cardc.dsl.ast.base import Condition
from cardc.dsl.ast.conditions import Compare, both, either, negated
from cardc.dsl.ast.qualities import IsSubtype, any_of
from cardc.dsl.ast.refs import You
from cardc.dsl.diagnostics import Line
from cardc.dsl.grammar.conditions import JOINED, controls, counted
from cardc.dsl.grammar.lexis import COLORS, SUBTYPE
from cardc.dsl.grammar.nouns.filters import GROUP_FILTER
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import AMOUNT
from cardc.dsl.parser.diagnosis import diagnose
from cardc.dsl.parser.passage import Passage
from cardc.dsl.parser.reading import Failure, KnownWords, read_words

T = TypeVar("T")
_COMPARISONS: dict[str, Comparison] = {"<": "<", "<=": "<=", "==": "==", "=": "==", ">=": ">=", ">": ">"}


class SpecError(Exception):
    """`at` is an offset into the spec."""

    def __init__(self, message: str, at: int = 0) -> None:
        super().__init__(message)
        self.at = at


class _Specs:
    """Each method whose name has a capital is a spec."""

    def __init__(self, vocabulary: KnownWords) -> None:
        self._vocabulary = vocabulary

    def _read(self, rule: Rule[T], english: str | int) -> T:
        passage = Passage([Line(str(english), "", 1)])
        read = read_words(rule, passage.words, self._vocabulary)
        if isinstance(read, Failure):
            raise SpecError(f'in "{english}": {diagnose(passage, [rule], self._vocabulary, read)[0].message}')
        return read

    def LifeGainedThisTurn(self, minimum: int = 1) -> Condition:
        return self._read(JOINED, f"you gained {_number(minimum)} or more life this turn")

    def LifeLostThisTurn(self, minimum: int = 1) -> Condition:
        return self._read(JOINED, f"you lost {_number(minimum)} or more life this turn")

    def DevotionGE(self, colors: str, minimum: int) -> Condition:
        return Compare(Devotion(You(), self._read(COLORS, colors)), ">=", Num(_number(minimum)))

    def IsPresent(self, filter: str, minimum: int = 1) -> Condition:
        return counted(self._read(GROUP_FILTER, filter), (">=", Num(_number(minimum))))

    def DuringYourTurn(self) -> Condition:
        return self._read(JOINED, "it's your turn")

    def UnlessControlsSubtype(self, subtype: str, *others: str) -> Condition:
        wanted = any_of(*(IsSubtype(self._read(SUBTYPE, name)) for name in (subtype, *others)))
        return negated(controls(You(), (">=", Num(1)), wanted))

    def Compare(self, left: str | int, comparison: str, right: str | int) -> Condition:
        if comparison not in _COMPARISONS:
            raise SpecError(f"`{comparison}` is not one of {', '.join(_COMPARISONS)}")
        return Compare(self._read(AMOUNT, left), _COMPARISONS[comparison], self._read(AMOUNT, right))


SPEC_NAMES = tuple(name for name in vars(_Specs) if name[0].isupper())


def _number(value: object) -> int:
    if not isinstance(value, int):
        raise SpecError(f'a number is needed in place of "{value}"')
    return value


Build = Callable[[_Specs], Condition]


class _Named(NamedTuple):
    name: str
    value: str | int


def _call(_: str, at: int, tokens: pp.ParseResults) -> Build:
    name, *arguments = tokens

    def build(specs: _Specs) -> Condition:
        if name not in SPEC_NAMES:
            raise SpecError(f"`{name}` is not a spec; the specs are {', '.join(SPEC_NAMES)}", at)
        spec: Callable[..., Condition] = getattr(specs, name)
        plain = [argument for argument in arguments if not isinstance(argument, _Named)]
        named = dict(argument for argument in arguments if isinstance(argument, _Named))
        if len(plain) + len(named) < len(arguments):
            raise SpecError(f"{name}: an argument is given twice", at)
        try:
            inspect.signature(spec).bind(*plain, **named)
            return spec(*plain, **named)
        except (TypeError, SpecError) as error:
            raise SpecError(f"{name}: {error}", at) from None

    return build


def _negation(tokens: pp.ParseResults) -> Build:
    build: Build = tokens[0]
    return lambda specs: negated(build(specs))


def _joined_by(join: Callable[[Condition, Condition], Condition]) -> Callable[[pp.ParseResults], Build]:
    return lambda tokens: lambda specs: reduce(join, [build(specs) for build in list(tokens)])


@cache
def _grammar() -> pp.ParserElement:
    def word(text: str) -> pp.ParserElement:
        return pp.Keyword(text).suppress()

    def action(element: pp.ParserElement, act: Callable[..., Any]) -> pp.ParserElement:
        return element.set_parse_action(act)

    value = (action(pp.Regex("[0-9]{1,7}"), lambda t: int(t[0])) | pp.QuotedString('"')).set_name("a number or text")
    named = action(pp.Regex("[a-z]+") + pp.Suppress("=") - value, lambda t: [_Named(t[0], t[1])])
    arguments = pp.Suppress("(") - pp.Opt(pp.DelimitedList(named | value)) - pp.Suppress(")")
    spec, term = pp.Forward(), pp.Forward()
    term <<= (
        action(word("not") - term, _negation)
        | pp.Suppress("(") - spec - pp.Suppress(")")
        | action(pp.Regex(r"[A-Z]\w*") + pp.Opt(arguments), _call)
    ).set_name("a spec")
    every = action(term + (word("and") - term)[...], lambda t: _joined_by(both)(t.copy()))
    spec <<= action(every + (word("or") - every)[...], lambda t: _joined_by(either)(t.copy()))
    return spec


def is_spec(source: str) -> bool:
    """Whether it starts as a spec does, and not as English."""
    return re.match(r"(?:not\b|[\s(])*(?:[A-Z][a-z]+[A-Z]\w*|[A-Z]\w*\()", source) is not None


def parse_spec(source: str, vocabulary: KnownWords) -> Condition:
    try:
        build: Build = _grammar().parse_string(source, parse_all=True)[0]
        return build(_Specs(vocabulary))
    except pp.ParseBaseException as error:
        raise SpecError(f"this spec cannot be read: {error.msg.lower()}", error.loc) from None
    except RecursionError:
        raise SpecError("this spec is nested too deeply to read") from None
