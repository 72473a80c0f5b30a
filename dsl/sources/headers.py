"""A face's header in a rule file: its name, then its mana cost in braces."""

import re
from typing import NamedTuple

from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.sources.fields import clean_mana_cost, clean_name

NO_COST = "{}"
"""Says that all before it is the name, and that there is no mana cost."""

_MOST_WORDS = 16
_BRACKETS = re.compile(r"[][()}]")
_COLORED = r"(?:[WUBRGC2](?:/[WUBRGP]){1,2}|[WUBRGC])"
_COST = re.compile(rf"X*(?:\d{{1,2}})?X*{_COLORED}*")
_LIKE_NO_NAME = re.compile(r"\d[WUBRGC]|/|([WUBRG])\1")
_LIKE_EITHER = re.compile(r"\d|[A-Z]+|[a-z]")
_GLUED = re.compile(rf"(?<=\s)(?:\d{{1,2}}|X|\d?{_COLORED}+)(?=\{{)")


class BareCost(NamedTuple):
    """The end of a name that reads as mana symbols without their braces."""

    name: str
    """What would be left of the name."""
    cost: str
    at: Label
    certain: bool
    """False if names end that way too, as `Plan B` does."""

    def diagnostic(self) -> Diagnostic:
        written = self.at.line.text[self.at.start : self.at.end]
        name, cost = name_and_cost(self.at.line)
        hint = f"write `{self.name} {self.cost}`; if it is part of the name, write `{name} {cost or NO_COST}`"
        if self.certain:
            return Diagnostic(Code.BAD_CARD, f"`{written}` is a mana cost without its braces", self.at, hint=hint)
        message = f"`{written}` is taken as part of the name, so this has no mana cost"
        return Diagnostic(Code.BAD_CARD, message, self.at, hint=hint, severity="warning")


def name_and_cost(header: Line) -> tuple[str, str]:
    name, brace, cost = header.text.partition("{")
    return clean_name(name), "" if brace + cost == NO_COST else clean_mana_cost(brace + cost)


def bare_cost(header: Line) -> BareCost | None:
    text = header.text
    if "{" in text:
        glued = _GLUED.search(text, endpos=text.index("{") + 1)
        if not (glued and (name := clean_name(text[: glued.start()]))) or text.endswith(NO_COST):
            return None
        return BareCost(name, clean_mana_cost(text[glued.start() :]), Label(header, *glued.span()), True)
    for word in list(re.finditer(r"\S+", text))[1:][-_MOST_WORDS:]:
        written = text[word.start() :]
        spaced = _BRACKETS.sub(" ", written)
        symbols = "".join(spaced.split())
        # A word in mixed case, such as `Grubb`, is a name.
        if symbols not in (symbols.upper(), symbols.lower()) or not (symbols and _COST.fullmatch(symbols.upper())):
            continue
        certain = bool(_LIKE_NO_NAME.search(symbols.upper()) or (spaced != written and re.search("[WUBRG]", symbols)))
        cost, name = clean_mana_cost(spaced), clean_name(text[: word.start()]).rstrip(" ,:-–—")
        if (certain or _LIKE_EITHER.fullmatch(symbols)) and name and cost.startswith("{"):
            return BareCost(name, cost, Label(header, word.start(), len(text)), certain)
    return None
