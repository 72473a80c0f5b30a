"""An ability's instructions and effects as a nested list, which shows how far each "may" and "if" reaches.

It reads only class names, field names and spans, so a new kind of node needs nothing here.
"""

import re
from collections.abc import Callable, Iterator

from cardc.compiler.ir import Loop
from cardc.dsl.ast.abilities import Modal
from cardc.dsl.ast.base import Ability, Change, Continuous, Effect, Node, children, span_of
from cardc.dsl.ast.flow import Cost, Does, KeywordAction, Steps

Quote = Callable[[Node], str]
_LISTED = (Effect, Continuous, Change)


def in_words(item: Node) -> str:
    """What a node is, from its class's name: "create tokens"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", type(item).__name__).lower()


def outline(item: Node, quote: Quote) -> Iterator[str]:
    """Lines for what is under `item`, apart from costs and the abilities that it grants."""
    if isinstance(item, Modal):
        for number, mode in enumerate(item.modes, 1):
            yield from (f"- mode {number}:", *(f"  {line}" for line in outline(mode, quote)))
        return
    for child in children(item):
        if isinstance(child, _LISTED):
            yield from _entry(child, quote, quote(item))
        elif not isinstance(child, Ability | Cost):
            yield from outline(child, quote)


def _entry(item: Node, quote: Quote, around: str) -> Iterator[str]:
    if isinstance(item, Loop):  # its own words say "each"
        yield from _entry(item.effect, quote, around)
        return
    parts = {} if isinstance(item, KeywordAction) else _listed_parts(item)
    words = quote(item) if span_of(item) or not around else around
    if not parts:
        yield f"- {in_words(item)}: {words}".removesuffix(": ")
    elif isinstance(item, Steps):
        for step in item.steps:
            yield from _entry(step, quote, words)
    elif isinstance(item, Does) and not _listed_parts(item.effect):
        yield f"- {in_words(item.effect)}: {words}"
    else:
        terms = [quote(child) for child in children(item) if not isinstance(child, (*_LISTED, Ability))]
        terms += [value for name in item.__match_args__ if isinstance(value := getattr(item, name), str)]
        title = "as to" if isinstance(item, Does) else in_words(item)
        for number, (field, inner) in enumerate(parts.items()):
            heading = field.replace("_", " ") if number else " ".join(filter(None, [title, *terms]))
            lines = [line for part in inner for line in _entry(part, quote, words)]
            says_nothing = isinstance(item, Continuous) and not any(terms) and len(parts) == 1
            yield from lines if says_nothing else (f"- {heading}:", *(f"  {line}" for line in lines))


def _listed_parts(item: Node) -> dict[str, list[Node]]:
    parts: dict[str, list[Node]] = {}
    for name in item.__match_args__:
        value = getattr(item, name)
        if inner := [part for part in (value if type(value) is tuple else (value,)) if isinstance(part, _LISTED)]:
            parts[name] = [*inner]
    return parts
