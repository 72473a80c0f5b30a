"""Doing something several times, for each of something, or by half."""

from collections.abc import Sequence
from dataclasses import replace

from cardc.dsl.ast import flow as f
from cardc.dsl.ast.amounts import Arithmetic, CountOf, Half, Num, Quantity, exactly
from cardc.dsl.ast.base import (
    Amount,
    Effect,
    Quality,
    Ref,
    children,
    rewritten,
    walk,
)
from cardc.dsl.ast.comparisons import Alike
from cardc.dsl.ast.flow import UnroundedHalf
from cardc.dsl.ast.mana import AddMana, Symbols
from cardc.dsl.ast.qualities import Among, ControlledBy, InZone, Kind, all_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Each, Pronoun, Target, is_plural, sort_of
from cardc.dsl.ast.tokens import CreateTokens
from cardc.dsl.ast.verbs import DealDamage, GainLife, LoseLife, Proliferate
from cardc.dsl.ast.zone_verbs import Discard
from cardc.dsl.grammar.actions.sentences import SENTENCES, in_order, scaled
from cardc.dsl.grammar.phrases import Rule
from cardc.dsl.grammar.rules import COUNT, OBJECT_VERB, SENTENCE, VERB

VERB.add("<verb> for each <per>", scaled)
OBJECT_VERB.add("<object_verb> for each <per>", scaled)
VERB.add("<verb> once for each <per>", f.Repeat)
VERB.add("<verb> twice", lambda do: f.Repeat(do, Num(2)) if isinstance(do, f.KeywordAction | Proliferate) else None)
VERB.add("<verb> <count> times", f.Repeat)
OBJECT_VERB.add("<object_verb> <count> times", f.Repeat)


@SENTENCE.phrase("for each <group_filter> , <sentence>")
def for_each(what: Quality, effect: Effect) -> Effect:
    """One instruction that can be multiplied is, so that all of it happens at once (CR 608.2f)."""
    words = [part for part in walk(effect) if isinstance(part, Pronoun | Target | Chosen)]
    if sort_of(Each(what)) == "player" and any(isinstance(word, Target) for word in words):
        return _target_for_each(what, effect, words) or f.ForEach(Each(what), effect)
    if isinstance(effect, CreateTokens) and words == [effect.token] == [Pronoun("object", False)]:
        return replace(effect, token=Each(what))
    # "That player" is the same each time unless it is the one reached, or the things bring players up.
    is_fixed = sort_of(Each(what)) == "object" and not any(isinstance(part, Chosen) for part in walk(what))
    is_same = all(is_fixed and isinstance(word, Pronoun) and word.sort == "player" for word in words)
    if is_same and (in_one := _life_and_damage(effect, CountOf(Each(what)))):
        return in_one
    if isinstance(effect, Discard) and words == [effect.what] and effect.what == Chosen(Kind("card"), exactly(1)):
        words = []  # no card is discarded for one thing rather than another
    return (not words and not effect.composite and scaled(effect, CountOf(Each(what)))) or f.ForEach(Each(what), effect)


def _life_and_damage(effect: Effect, count: Amount) -> Effect | None:
    """Each gain, loss or dealing as one event of the whole amount, if it has no other instruction but fixed mana."""
    match effect:
        case AddMana(_, Symbols((_,))):
            return scaled(effect, count)
        case f.Does(_, inner):
            return (whole := _life_and_damage(inner, count)) and replace(effect, effect=whole)
        case f.Steps(parts):
            wholes = [whole for part in parts if (whole := _life_and_damage(part, count))]
            return replace(effect, steps=tuple(wholes)) if len(wholes) == len(parts) else None
    return scaled(effect, count) if isinstance(effect, GainLife | LoseLife | DealDamage) else None


def _target_for_each(players: Quality, effect: Effect, words: Sequence[Ref]) -> Effect | None:
    """ "Up to one target creature that player controls", for each, is any number with no two of one player's."""
    match words:
        case [Target(quality, Quantity(Num(0), Num(1))) as target, Pronoun("player") as player]:
            pass
        case _:
            return None
    tests = [part for part in conjuncts(quality) if any(word is player for word in children(part))]
    if len(tests) != 1 or not isinstance(tests[0], ControlledBy | InZone):
        return None
    theirs = rewritten(quality, lambda part: Each(players) if part is player else None)
    apart = Alike("controller" if isinstance(tests[0], ControlledBy) else "owner", differ=True, one_each=True)
    several = Target(all_of(theirs, apart), Quantity(Num(0), None))
    return rewritten(effect, lambda part: several if part is target else None)


@SENTENCE.phrase("for each of <ref> , <sentence>")
def for_each_of(group: Ref, effect: Effect) -> Effect | None:
    group = Pronoun("object", True) if group == Pronoun("any", None) else group
    if isinstance(group, Each):
        return for_each(group.quality, effect)
    return for_each(Among(group), effect) if is_plural(group) and sort_of(group) == "object" else None


@SENTENCE.phrase("for each <per> , <sentence>")
def for_each_counted(count: Amount, effect: Effect) -> Effect | None:
    if any(isinstance(part, Target) for part in walk(effect)):
        return None
    return (_life_and_damage(effect, count) if effect.composite else scaled(effect, count)) or f.Repeat(effect, count)


VERB.add("repeat this process [any number of times]", f.RepeatProcess)
SENTENCES.add("repeat the following process <count> times . <sentences>", lambda n, s: (f.Repeat(in_order(s), n),))
SENTENCES.add(
    "<sentences> . [then] repeat this process <more_times> <&end>",
    lambda before, more: (f.Repeat(in_order(before), Arithmetic(more, "+", Num(1))),),
)
MORE_TIMES: Rule[Amount] = Rule("more_times")
MORE_TIMES.add("once", lambda: Num(1))
MORE_TIMES.add("<count> more times")

COUNT.add("half <count>", UnroundedHalf)
ROUNDING: Rule[tuple[bool]] = Rule("rounding")
ROUNDING.add("[,] rounded up", lambda: (True,))
ROUNDING.add("[,] rounded down", lambda: (False,))


def _rounded(effect: Effect, how: tuple[bool]) -> Effect | None:
    done = rewritten(effect, lambda part: Half(part.amount, how[0]) if isinstance(part, UnroundedHalf) else None)
    return None if done is effect else done


VERB.add("<verb> <rounding>", _rounded)
OBJECT_VERB.add("<object_verb> <rounding>", _rounded)


@SENTENCES.phrase("<sentences> . round <up_or_down> each time <&end>")
def rounding_all(before: tuple[Effect, ...], how: tuple[bool]) -> tuple[Effect, ...] | None:
    after = tuple(_rounded(sentence, how) for sentence in before)
    return tuple(new or old for new, old in zip(after, before, strict=True)) if any(after) else None


UP_OR_DOWN: Rule[tuple[bool]] = Rule("up_or_down")
UP_OR_DOWN.words({"up": (True,), "down": (False,)})
