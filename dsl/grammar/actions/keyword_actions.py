"""Keyword actions that need more than the standard library's text can say, and the events of taking them."""

from dataclasses import replace

from cardc.dsl.ast import keyword_actions as k
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import Body, DeclaredKeyword, Instructions, Static, Triggered
from cardc.dsl.ast.amounts import Num, Variable, exactly
from cardc.dsl.ast.base import Ability, Amount, Effect, Ref
from cardc.dsl.ast.combat import AsItAttacks
from cardc.dsl.ast.conditions import Did, Is
from cardc.dsl.ast.continuous import Restriction
from cardc.dsl.ast.designations import Marked
from cardc.dsl.ast.events import Enters
from cardc.dsl.ast.flow import May, Repeat, Steps, Where
from cardc.dsl.ast.refs import Pronoun, Subject, Target, This, You, is_plural
from cardc.dsl.ast.replacements import Replace
from cardc.dsl.ast.tokens import TokenFace
from cardc.dsl.ast.verbs import Transform
from cardc.dsl.grammar.actions.sentences import reflexive
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import ABILITY, CHANGE, CONDITION, KEYWORD, OBJECT_EVENT, OBJECT_VERB, PLAYER_EVENT, VERB

OBJECT_VERB.add("explore(s) [again]", lambda: k.Explore(Subject()))
OBJECT_VERB.add("explore(s) <count> times", lambda count: Repeat(k.Explore(Subject()), count))
OBJECT_VERB.add("connive(s) [<count>]", lambda count: k.Connive(Subject(), count or Num(1)))
OBJECT_VERB.add("endure(s) <count>", lambda count: k.Endure(Subject(), count))
VERB.add("bolster(s) <count>", k.Bolster)
VERB.add("incubate(s) <size_of_action>", k.Incubate)
VERB.add("incubate(s) <size_of_action> twice", lambda count: Repeat(k.Incubate(count), Num(2)))
VERB.add("airbend <objects>", k.Airbend)
VERB.add("unattach <objects>", k.Unattach)
VERB.add("unattach <attachment>", k.Unattach, wins=True)
ATTACHMENT: Rule[Ref] = Rule("attachment")  # never the creature that wears it
ATTACHMENT.add("it", lambda: Pronoun("object", False, "equipment"))
VERB.add("fateseal <count>", k.Fateseal)
VERB.add("time travel(s)", k.TimeTravel)
VERB.add("exploit a creature", k.Exploit)
VERB.add("exert <this>", k.Exert)
VERB.add("convert <objects>", Transform)  # CR 701.28a
SIZE_OF_ACTION: Rule[Amount] = Rule("size_of_action")
SIZE_OF_ACTION.add("<number>", Num)
SIZE_OF_ACTION.add("x", Variable)


@VERB.phrase("earthbend <count>")
def earthbend(count: Amount) -> Effect:
    return k.Earthbend(Target(q.all_of(q.IsType("Land"), q.ControlledBy(You())), exactly(1)), count)


@ABILITY.phrase("you may exert <this> as (it | he | she) attacks [. when you do , <body>]")
def exert_as_it_attacks(this: Ref, then: Body | None) -> Ability:
    """CR 701.43d"""
    offer = May(k.Exert(this))
    return AsItAttacks(Instructions(Steps((offer, reflexive(Did(You()), None, then))) if then else offer))


@KEYWORD.phrase("tribute <count>")
def tribute(count: Amount) -> Ability:
    return DeclaredKeyword("tribute", (Static(Replace(Enters(This()), None, k.OfferTribute(count))),))


CONDITION.add("tribute wasn't paid", lambda: Is(This(), q.Not(Marked("tribute paid"))))
CHANGE.add("can't transform", lambda: (Restriction("CANT_TRANSFORM"),))

OBJECT_EVENT.add("(explores | explored)", lambda: lambda what: k.Performs(what, "explore"))
OBJECT_EVENT.add("explores <chosen>", lambda card: lambda what: k.Performs(what, "explore into", other=card))
OBJECT_EVENT.add("connives", lambda: lambda what: k.Performs(what, "connive"))
OBJECT_EVENT.add("exploits <chosen>", lambda victim: lambda what: k.Performs(what, "exploit", other=victim))
PLAYER_EVENT.add("exert(s) <chosen>", lambda what: lambda player: k.Performs(what, "exert", player))


@VERB.phrase("create(s) (a | an) <token> attached to <object>")
def create_attached(token: TokenFace, host: Ref) -> Effect | None:
    """A Role is declared as "Royal Role", and named Royal (CR 111.10m)."""
    if "Role" in token.subtypes and token.name:
        token = replace(token, name=token.name.removesuffix(" Role"))
    return None if is_plural(host) else k.CreateAttached(token, host)


@KEYWORD.phrase("<keyword> , where x is <amount>")
def keyword_where(keyword: Ability, x: Amount) -> Ability | None:
    match keyword:
        case DeclaredKeyword(name, (Triggered(body=Instructions(effect)) as ability,)):
            return DeclaredKeyword(name, (replace(ability, body=Instructions(Where(effect, x))),))
        case _:
            return None
