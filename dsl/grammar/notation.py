"""The notation in which phrases are written:

word  draw(s)     a word; a word with an optional ending
(a | b c)  [a]    one of these; optionally this
<rule>            another rule, whose value is passed to the phrase's builder (None from an absent [...])
[?tapped]         optional words, passed as a bool
<&rule> <!rule>   the rule must, or must not, match here; nothing is consumed
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_NOTATION = re.compile(r"<[!&]?\w+>|\[\??|[\]()|]|'\w*|[^\s<\[\]()|',]+(?:'t)?(?:\(\w+\))?|,")


class Item(NamedTuple):
    """A parsed piece of notation: a word, a <slot>, or a group of alternatives."""

    kind: str
    text: str = ""
    options: tuple[tuple["Item", ...], ...] = ()
    is_literal: bool = False

    @property
    def width(self) -> int:
        """How many values it yields."""
        if self.kind in ("(", "["):
            return sum(item.width for item in self.options[0])
        return int(self.kind in ("<", "[?"))


def read_pattern(pattern: str) -> tuple[tuple[Item, ...], ...]:
    """Its alternatives."""
    return _read_options(iter(_NOTATION.findall(pattern)))


def _read_options(tokens: Iterator[str]) -> tuple[tuple[Item, ...], ...]:
    options: list[list[Item]] = [[]]
    for token in tokens:
        if token in (")", "]"):
            break
        if token == "|":
            options.append([])
        elif token in ("(", "[", "[?"):
            inner = _read_options(tokens)
            is_literal = token != "[?" and all(item.is_literal for option in inner for item in option)
            options[-1].append(Item(token, "", inner, is_literal))
        elif token[0] == "<":
            options[-1].append(Item(token[1], token[2:-1]) if token[1] in "!&" else Item("<", token[1:-1]))
        else:
            options[-1].append(Item("word", token, (), True))
    return tuple(map(tuple, options))


def spellings(word: str) -> list[str]:
    stem, _, ending = word.partition("(")
    return [stem + ending[:-1], stem] if ending else [stem]


def words_in(pattern: str) -> list[str]:
    return [word for token in _NOTATION.findall(pattern) if token[0] not in "<[]()|" for word in spellings(token)]


def wordings(items: Sequence[Item]) -> tuple[str, ...]:
    """Each way to write some literal items, in the order to try them. Listing them is quicker than compiling a regex."""
    found = [""]
    for item in items:
        if item.kind == "word":
            options = [f"{word} " for word in spellings(item.text)]
        else:
            options = [text for option in sorted(item.options, key=len, reverse=True) for text in wordings(option)]
        found = [before + text for before in found for text in options + [""] * (item.kind == "[")]
    return tuple(found)
