"""Copy effects on permanents, and their exceptions."""

from dataclasses import replace
from typing import NamedTuple

from cardc.dsl.ast import continuous as c
from cardc.dsl.ast import copying as k
from cardc.dsl.ast.amounts import exactly
from cardc.dsl.ast.base import Change, Condition, Effect, Ref
from cardc.dsl.ast.conditions import Is
from cardc.dsl.ast.flow import Duration, If, Lasting, steps
from cardc.dsl.ast.qualities import IsType
from cardc.dsl.ast.refs import Chosen, Pronoun, Subject, This
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.grammar.actions.tokens import TOKENS
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import OBJECT_VERB, REF, VERB
from cardc.dsl.grammar.statics.characteristics import BECOME
from cardc.dsl.grammar.statics.replacements import ENTERING


class Exceptions(NamedTuple):
    changes: tuple[Change, ...] = ()
    also: tuple[Effect, ...] = ()


NO_EXCEPTIONS = Exceptions()

ALTERATION: Rule[tuple[Change, ...]] = Rule("alteration")
ALTERATION.add("<change>")
ALTERATION.add(f"{BECOME} <size>", lambda size: (c.SetSize(*size),))
ALTERATION.add("(has | have) no mana cost", lambda: (k.LoseManaCost(),))
ALTERATION.add(
    "has [<granted> [,] and] this ability", lambda more: (*([c.Gain(more)] if more else []), k.GainThisAbility())
)
ALTERATION.add("<alteration> (and | , | , and) <alteration>", lambda before, more: before + more)

COPY = "(it | they | he | she | the token(s) | that token | the copy)"
EXCEPTION: Rule[Exceptions] = Rule("exception")
EXCEPTION.add(f"{COPY} <alteration>", Exceptions)
EXCEPTION.add("(its | his | her) name is <new_name>", lambda name: Exceptions((name,)))
EXCEPTION.add(f"{COPY} enters <entering>", lambda how: Exceptions(also=(how,)))
EXCEPTION.add(
    f"{COPY} enters <entering> if it 's (a | an) <card_type>",
    lambda how, kind: Exceptions(also=(If(Is(This(), IsType(kind)), how),)),  # CR 707.9f
)
EXCEPTIONS: Rule[Exceptions] = Rule("exceptions")
EXCEPTIONS.add("[,] except <exception>")
EXCEPTIONS.add(
    "<exceptions> (and | , | , and) <exception>", lambda a, b: Exceptions(a.changes + b.changes, a.also + b.also)
)

ORIGINAL: Rule[Ref] = Rule("original")
ORIGINAL.add("<object>")
ORIGINAL.add("any <filter>", lambda what: Chosen(what, exactly(1)))


@ENTERING.phrase("as a copy of <original> [<exceptions>]")
def enter_as_copy(original: Ref, but: Exceptions | None) -> Effect:
    changes, also = but or NO_EXCEPTIONS
    return k.EnterAsCopy(original, changes, steps(*also) if also else None)


@OBJECT_VERB.phrase("become(s) (a copy | copies) of <original> [<duration>] [<exceptions>]")
def become_copy(original: Ref, until: Duration | Condition | None, but: Exceptions | None) -> Effect | None:
    changes, also = but or NO_EXCEPTIONS
    return None if also else Lasting(c.Affects(Subject(), (k.BecomeCopy(original, changes),)), until or "none printed")


@TOKENS.phrase("<tokens> <exceptions>")
def token_exceptions(tokens: CreateTokens, but: Exceptions) -> CreateTokens | None:
    is_plain_copy = isinstance(tokens.token, Ref) and not tokens.exceptions
    return replace(tokens, exceptions=but.changes) if is_plain_copy and not but.also else None


VERB.add("populate", k.Populate)
REF.add("the token created this way", lambda: Pronoun("object", False, "token", "created"))
