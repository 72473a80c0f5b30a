"""Replacement and prevention effects."""

from dataclasses import replace

from cardc.dsl.ast import replacements as r
from cardc.dsl.ast.base import Amount, Condition, Effect, EventPattern, Ref
from cardc.dsl.ast.conditions import ReplacementCondition, negated
from cardc.dsl.ast.events import DealsDamage, Enters
from cardc.dsl.ast.flow import Duration, Lasting, steps
from cardc.dsl.ast.refs import Subject, is_plural
from cardc.dsl.ast.replacements import Replace
from cardc.dsl.grammar.kit import Rule
from cardc.dsl.grammar.rules import CLAUSE, OBJECT_VERB, SENTENCE, STATIC
from cardc.dsl.grammar.sentences import scaled

REPLACEMENT: Rule[Replace] = Rule("replacement")
STATIC.add("<replacement>")


def _only_if(condition: Condition, replacement: Replace) -> Replace | None:
    return None if replacement.condition else replace(replacement, condition=ReplacementCondition(condition))


REPLACEMENT.add("(if <condition> | as long as <condition> | during <during>) , <replacement>", _only_if)
REPLACEMENT.add("<replacement> if <condition>", lambda replacement, condition: _only_if(condition, replacement))
REPLACEMENT.add("<replacement> unless <condition>", lambda replacement, cond: _only_if(negated(cond), replacement))

ENTERING: Rule[Effect] = Rule("entering")  # what follows "enters"
ENTERING.add("tapped", r.EnterTapped)
ENTERING.add(
    "with <counters_list> on (it | them | him | her)",
    lambda counters: steps(*(r.EnterWithCounters(some.amount, some.kind) for some in counters)),
)
ENTERING.add(
    "with a number of [additional] <counter> on (it | him | her) equal to <amount>",
    lambda kind, amount: r.EnterWithCounters(amount, kind),
)
ENTERING.add("<entering> for each <per>", scaled)
ENTERING.add("tapped [and] <entering>", lambda more: steps(r.EnterTapped(), more))
REPLACEMENT.add("<object> enter(s) <entering>", lambda what, how: Replace(Enters(what), None, how))
REPLACEMENT.add("as <this> enters , <instructions>", lambda this, body: Replace(Enters(this), None, body.effect))
OBJECT_VERB.add("enter(s) <entering>", lambda how: r.EntersSo(Subject(), how))

WOULD: Rule[EventPattern] = Rule("would")
WOULD.add("<doer> would <object_event>", lambda subject, event: event(subject))
WOULD.add("<player> would <player_event>", lambda player, event: event(player))

WOULD.add("<damage> would be dealt <dealt>", lambda kind, parties: DealsDamage(*parties, *kind))

INSTEAD: Rule[Effect] = Rule("instead")
INSTEAD.add("(<clauses> instead | instead <clauses>)", r.Instead)
INSTEAD.add("prevent that damage", r.Prevent)
INSTEAD.add("prevent <count> of that damage", r.Prevent)
REPLACEMENT.add("if <would> , <instead>", lambda event, effect: Replace(event, None, effect))
SENTENCE.add(
    "if <would> <duration> , <instead>", lambda event, until, effect: Lasting(Replace(event, None, effect), until)
)

DEALT: Rule[tuple[Ref | None, Ref | None]] = Rule("dealt")  # (by, to)
DEALT.add("to <recipients>", lambda to: (None, to))
DEALT.add("by <objects>", lambda by: (by, None))
DEALT.add("to <recipients> by <objects>", lambda to, by: (by, to))


def _prevention(
    combat: tuple[bool | None], parties: tuple[Ref | None, Ref | None] | None, shield: Amount | None = None
) -> Replace:
    by, to = parties or (None, None)
    return Replace(DealsDamage(by, to, *combat), None, r.Prevent(shield, shield is not None))


REPLACEMENT.add("prevent all <damage> that would be dealt <dealt>", _prevention)
CLAUSE.add(
    "prevent all <damage> that would be dealt [<dealt>] <duration>",
    lambda kind, parties, until: Lasting(_prevention(kind, parties), until),
)
CLAUSE.add(
    "prevent all <damage> that would be dealt <duration> <dealt>",
    lambda kind, until, parties: Lasting(_prevention(kind, parties), until),
)
CLAUSE.add(
    "prevent all <damage> [that] <objects> would deal <duration>",
    lambda kind, by, until: Lasting(_prevention(kind, (by, None)), until),
)


@CLAUSE.phrase("prevent the next <count> <damage> that would be dealt to <ref> <duration>")
def shield(amount: Amount, kind: tuple[bool | None], to: Ref, until: Duration) -> Effect | None:
    return None if is_plural(to) else Lasting(_prevention(kind, (None, to), amount), until)
