"""Putting, removing, moving and doubling counters."""

from cardc.dsl.ast import counters as c
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Amount, Effect, Ref
from cardc.dsl.ast.costs import RemoveSomeCounters
from cardc.dsl.ast.flow import AtOnce, OneOf
from cardc.dsl.ast.refs import Actor, Chosen, Pronoun, Target, This
from cardc.dsl.ast.zone_verbs import Counters
from cardc.dsl.grammar.actions.sentences import with_verb
from cardc.dsl.grammar.lexis import is_counter_kind
from cardc.dsl.grammar.phrases import Rule, series
from cardc.dsl.grammar.rules import VERB

COUNTERS_ON: Rule[Effect] = Rule("counters_on")


@COUNTERS_ON.phrase("<counters_list> on <objects>")
def of_each_kind(counters: tuple[Counters, ...], on: Ref) -> Effect:
    """Several kinds are put on in one event."""
    puts = tuple(v.PutCounters(some.amount, some.kind, on) for some in counters)
    return AtOnce(puts) if len(puts) > 1 else puts[0]


COUNTERS_ON.add("another <counter> on <objects>", lambda kind, on: v.PutCounters(Num(1), kind, on))
COUNTERS_ON.add("a number of <counter> on <objects> equal to <amount>", lambda kind, on, n: v.PutCounters(n, kind, on))
COUNTERS_ON.add("a number of <counter> equal to <amount> on <objects>", lambda kind, n, on: v.PutCounters(n, kind, on))
series("counters_on_list", "counters_on", "and")
VERB.add("put(s) <counters_on_list>", with_verb)
VERB.add("distribute <count> <counter> among <target>", lambda n, kind, among: v.DistributeCounters(kind, n, among))
VERB.add("remove(s) <count> <counter> from <objects>", v.RemoveCounters)
VERB.add("remove(s) all <counter> from <objects>", lambda kind, off: v.RemoveCounters(None, kind, off))
VERB.add("get(s) <count> <counter>", lambda amount, kind: v.PutCounters(amount, kind, Actor()))
VERB.add("get(s) <energy>", lambda amount: v.PutCounters(amount, "energy", Actor()))
VERB.add("proliferate(s)", v.Proliferate)


VERB.add("get(s) (an additional | another) <counter>", lambda kind: v.PutCounters(Num(1), kind, Actor()))
VERB.add("get(s) a number of <counter> equal to <amount>", lambda kind, n: v.PutCounters(n, kind, Actor()))
VERB.add("get(s) an amount of {e} equal to <amount>", lambda amount: v.PutCounters(amount, "energy", Actor()))
VERB.add("lose(s) all <counter>", lambda kind: v.RemoveCounters(None, kind, Actor()))
VERB.add("lose(s) all counters", lambda: c.RemoveEveryCounter(Actor()))
VERB.add("put(s) up to <count> <counter> on <object>", lambda most, kind, on: v.PutCounters(v.UpTo(most), kind, on))

ANY_COUNTER: Rule[tuple[str | None]] = Rule("any_counter")
ANY_COUNTER.add("<counter>", lambda kind: (kind,))
ANY_COUNTER.add("counter(s)", lambda: (None,))

VERB.add("remove(s) all counters from <recipients>", c.RemoveEveryCounter)
VERB.add("remove(s) (those counters | all of them | them all | them) [from it]", c.ThoseCounters)


@VERB.phrase("remove(s) <how_many_removed> <any_counter> from [?among] <ref>")
def remove_some(some: tuple[Amount, bool], kind: tuple[str | None], spread: bool, off: Ref) -> Effect:
    return RemoveSomeCounters(some[0], some[1], kind[0], off, spread)


VERB.add(
    "remove(s) up to <count> <any_counter> from <ref>",
    lambda most, kind, off: RemoveSomeCounters(v.UpTo(most), False, kind[0], off),
)
VERB.add(
    "move(s) <quantity> <any_counter> from <object> onto <object>", lambda n, k, a, b: c.MoveCounters(n, k[0], a, b)
)
VERB.add(
    "move(s) all <any_counter> from <object> onto <object>", lambda kind, a, b: c.MoveCounters(None, kind[0], a, b)
)
COUNTERS_ON.add("<its> <any_counter> on <object>", lambda of, kind, onto: c.MatchCounters(kind[0], of, onto))
COUNTERS_ON.add("(those counters | the same number of each kind of counter) on <object>", c.ThoseCounters)
VERB.add("double(s) the number of <counter> on <ref>", c.DoubleCounters)
VERB.add("double(s) the number of each kind of counter on <ref>", lambda on: c.DoubleCounters(None, on))
VERB.add("double(s) the number of each kind of counter you have", lambda: c.DoubleCounters(None, Actor()))
VERB.add(
    "distribute <count> <counter> among <chosen>",
    lambda n, kind, among: c.ShareOutCounters(n, kind, among) if _is_any_number(among) else None,
)


def _is_any_number(among: Chosen) -> bool:
    return among.quantity.least == Num(0) and among.quantity.most is None and not among.at_random


series("counters_choice", "counters", "or", single=False)
COUNTER_NAME: Rule[str] = Rule("counter_name")
COUNTER_NAME.add("<keyword_name>")
COUNTER_NAME.add("<size_change>", lambda size: "+1/+1" if size == (Num(1), Num(1)) else None)
series("counter_names", "counter_name", "(or | and)", single=False)


def _one_of_each(kinds: tuple[str, ...]) -> tuple[Counters, ...] | None:
    """A keyword that is no kind of counter is refused (CR 122.1b)."""
    return tuple(Counters(kind, Num(1)) for kind in kinds) if all(map(is_counter_kind, kinds)) else None


KINDS: Rule[tuple[Counters, ...]] = Rule("counter_options")
KINDS.add("<counters_choice>")
KINDS.add("(a | an) <counter_names> counter", _one_of_each)
KINDS.add("a counter from among <counter_names>", _one_of_each)


@COUNTERS_ON.phrase("[your choice of] <counter_options> on <object>")
def one_kind(options: tuple[Counters, ...], on: Ref) -> Effect | None:
    """The object is named in each branch, so it must be a phrase that picks nothing."""
    if not isinstance(on, This | Pronoun | Target):
        return None
    return OneOf(tuple(v.PutCounters(some.amount, some.kind, on) for some in options))
