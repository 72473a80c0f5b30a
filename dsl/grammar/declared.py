"""Where the vocabulary that rule files declare joins the grammar."""

from cardc.dsl.ast.base import Effect
from cardc.dsl.grammar.abilities import KEYWORD_NAME
from cardc.dsl.grammar.kit import ANY_WORD, Match, Rule, Text
from cardc.dsl.grammar.lexis import SUBTYPE
from cardc.dsl.grammar.rules import CONDITION, EVENT, KEYWORD, OBJECT_VERB, VERB

DECLARED_TOKEN: Rule[object] = Rule("declared_token")
IT_DOES: Rule[Effect] = Rule("it_does")  # the body of an action that an object takes
IT_DOES.add("it <object_verbs>")


def _join(rule: Rule[object], kind: str) -> None:
    @rule.reader(ANY_WORD)
    def read(text: Text, at: int) -> Match:
        return text.vocabulary.read(kind, text, at)


for _rule, _kind in (
    (KEYWORD, "keyword"),
    (KEYWORD_NAME, "keyword name"),
    (VERB, "action"),
    (OBJECT_VERB, "object action"),
    (CONDITION, "condition"),
    (EVENT, "trigger"),
    (DECLARED_TOKEN, "token"),
    (SUBTYPE, "subtype"),
):
    _join(_rule, _kind)  # type: ignore[arg-type]
