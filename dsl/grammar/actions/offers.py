"""Choices that decide what else happens: "unless", "if a player does", and paying any amount."""

from dataclasses import replace

from cardc.dsl.ast import flow as f
from cardc.dsl.ast.abilities import Instructions, Triggered
from cardc.dsl.ast.amounts import CountOf, Num, ThatMuch
from cardc.dsl.ast.base import Condition, Effect, Node, Quality, Ref, rewritten, walk
from cardc.dsl.ast.conditions import Compare, Negated, TriggerCondition, both, negated
from cardc.dsl.ast.mana import PayEnergy, PayLife, PayMana
from cardc.dsl.ast.qualities import Kind, Not, all_of, sort_of_quality
from cardc.dsl.ast.refs import Chosen, ControllerOf, Each, Pronoun, Target, You, sort_of
from cardc.dsl.ast.zone_verbs import Discard, Sacrifice
from cardc.dsl.grammar.abilities import TRIGGERED
from cardc.dsl.grammar.actions.alternatives import with_same_damage
from cardc.dsl.grammar.actions.sentences import done_by_actor, in_order
from cardc.dsl.grammar.conditions import DID
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import AMOUNT, CLAUSE, FILTER, PER, SENTENCE, VERB


def _is_price(part: Effect) -> bool:
    if isinstance(part, Sacrifice | Discard) and isinstance(part.what, Chosen):
        return part.what.quantity.least == part.what.quantity.most
    return isinstance(part, PayMana | PayLife | PayEnergy)


def _one_at_a_time(effect: Effect, player: Ref) -> tuple[Each, Effect] | None:
    """In "destroy each creature unless its controller pays", each creature is a choice of its own."""
    word = player.what if isinstance(player, ControllerOf) else player
    if not isinstance(word, Pronoun) or word.plural:
        return None
    named = [part for part in walk(effect) if isinstance(part, Each | Target) and sort_of(part) == word.sort]
    if len(named) != 1 or not isinstance(each := named[0], Each):
        return None
    if not any(part is each for part in _arguments(effect)):
        return None
    return each, rewritten(effect, lambda part: Pronoun(word.sort, False, participle="each") if part is each else None)


def _arguments(effect: Effect) -> list[object]:
    return [getattr(part, name, None) for part in walk(effect) for name in ("subject", "what", "recipients")]


def unless(effect: Effect, player: Ref, way_out: f.Cost | Effect) -> Effect | None:
    if isinstance(way_out, Effect):
        way_out = with_same_damage(way_out, effect)
    way_out = way_out if isinstance(player, You) else done_by_actor(way_out)
    if each := _one_at_a_time(effect, player):
        inner = unless(each[1], player, way_out)
        return inner and f.ForEach(each[0], inner)
    if isinstance(way_out, f.Cost):
        return f.UnlessPays(effect, player, way_out) if all(map(_is_price, way_out.parts)) else None
    if isinstance(player, Each | Chosen):
        return None
    return f.UnlessDoes(effect, f.May(way_out) if isinstance(player, You) else f.Does(player, f.May(way_out)))


WAY_OUT: Rule[f.Cost | Effect] = Rule("way_out")
WAY_OUT.add("<payment>", lambda cost: cost if all(map(_is_price, cost.parts)) else None)
WAY_OUT.add("<act>")
WAY_OUT.add("<verb> and <verb>", f.steps)
CLAUSE.add("<clause> unless <player> <way_out>", unless)
CLAUSE.add("<clause> unless <anyone> <act>", lambda effect, who, act: f.UnlessDoes(effect, f.Does(who, f.May(act))))
SENTENCE.add("unless <player> <way_out> , <clauses>", lambda player, way_out, effect: unless(effect, player, way_out))
VERB.add("pay(s) <price> or <price>", lambda *prices: f.OneOf(tuple(f.Pay(f.Cost((price,))) for price in prices)))

WHO_DID: Rule[Quality] = Rule("who_did")
WHO_DID.add("who (do | does | did) <!player_event>", f.DidIt)
WHO_DID.add("who (don't | doesn't | didn't | can't) <!player_event>", lambda: Not(f.DidIt()))
WHO_DID.add("who (do | does) <&third_person>", f.DidIt)
WHO_DID.add("who (don't | doesn't | can't) <&third_person>", lambda: Not(f.DidIt()))
FILTER.add("<filter> <who_did>", lambda who, did: all_of(who, did) if sort_of_quality(who) == "player" else None)


def _someone_did() -> Condition:
    return Compare(CountOf(Each(all_of(Kind("player"), f.DidIt()))), ">=", Num(1))


DID.add("(a | any) player does", _someone_did, wins=True)
DID.add("(no one | no player) does", lambda: negated(_someone_did()))

CURRENCY: Rule[str] = Rule("currency")
CURRENCY.words({"mana": "mana", "life": "life", "{e}": "energy"})
VERB.add("pay(s) any amount of <currency>", f.PayAnyAmount)
VERB.add("pay(s) one or more <currency>", lambda what: f.PayAnyAmount(what, 1))
AMOUNT.add("the [total] [amount of] <currency> [you] paid this way", lambda _: ThatMuch("paid"))
PER.add("({e} | 1 life | {1}) [you] paid this way", lambda: ThatMuch("paid"))


@TRIGGERED.phrase("<triggered> . do this only once each turn")
def only_once_each_turn(ability: Triggered) -> Triggered | None:
    """It stops triggering once its controller has accepted the offer that it starts with (CR 603.2h)."""
    if not isinstance(ability.body, Instructions):
        return None
    whole: Node = ability.body.effect
    first, *rest = whole.steps if isinstance(whole, f.Steps) else (ability.body.effect,)
    offer = first.effect if isinstance(first, f.Where) else first
    if not isinstance(offer, f.May):
        return None
    fresh: Condition = Negated(f.DoneThisTurn())
    condition = both(ability.condition.condition, fresh) if ability.condition else fresh
    noted = rewritten(first, lambda part: replace(part, once_a_turn=True) if part is offer else None)
    body = Instructions(in_order((noted, *rest)))
    return replace(ability, condition=TriggerCondition(condition), body=body)
