"""Where the vocabulary that rule files declare joins the grammar."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from cardc.dsl.ast.base import Effect
from cardc.dsl.ast.qualities import IsSubtype
from cardc.dsl.grammar.abilities import KEYWORD_NAME
from cardc.dsl.grammar.lexis import SUBTYPE
from cardc.dsl.grammar.nouns.filters import NON
from cardc.dsl.grammar.nouns.refs import MANY_NOUN, ONE_NOUN
from cardc.dsl.grammar.phrases import Match, Rule, Text
from cardc.dsl.grammar.rules import CONDITION, EVENT, KEYWORD, OBJECT_VERB, VERB

DECLARED_TOKEN: Rule[object] = Rule("declared_token")
IT_DOES: Rule[Effect] = Rule("it_does")  # the body of an action that an object takes
IT_DOES.add("it <object_verbs>")
_SUBTYPE_AS: dict[str, Callable[[str], object]] = {
    "one noun": str.lower,
    "many noun": str.lower,
    "non": lambda subtype: (IsSubtype, subtype),
}


def _read(kind: str, text: Text, at: int) -> Match:
    found = text.vocabulary.read(kind, text, at)
    return (found[0], _SUBTYPE_AS[kind](found[1])) if found and kind in _SUBTYPE_AS else found


_RULES: dict[str, Rule[Any]] = {
    "keyword": KEYWORD,
    "keyword name": KEYWORD_NAME,
    "action": VERB,
    "object action": OBJECT_VERB,
    "condition": CONDITION,
    "trigger": EVENT,
    "token": DECLARED_TOKEN,
    "subtype": SUBTYPE,
    "one noun": ONE_NOUN,
    "many noun": MANY_NOUN,
    "non": NON,
}
_READERS = {kind: rule.reader()(partial(_read, kind)) for kind, rule in _RULES.items()}


def admit(kind: str, words: Iterable[str]) -> None:
    """Have the grammar ask the vocabulary at these words. Asking at every word would rule out no phrase early."""
    if kind in _RULES:
        _RULES[kind].widen(_READERS[kind], words)
