"""Replacement effects that change an event's amount and nothing else."""

from cardc.compiler.emit.continuous import standing
from cardc.compiler.emit.events import Pattern, matcher, pattern_of
from cardc.compiler.emit.scope import Scope, emits
from cardc.dsl.ast.base import Node
from cardc.dsl.ast.multiplying import MoreCounters, MoreTokens


def rescaling(kind: str, times: int, plus: int) -> str:
    """The statement that multiplies the amount of the event being replaced, or else adds to it."""
    change = f"*= {times}" if times != 1 else f"{'-' if plus < 0 else '+'}= {abs(plus)}"
    return f"ctx.event_as({kind}).amount {change}"


def _replacement(item: Node, pattern: Pattern, line: str, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    matches = matcher(pattern, item, scope)
    signature = "async def {}(ctx: Context) -> None:"
    replace = scope.define(f"{scope.stem}_replace", signature, scope.text, lambda inner: inner.line(line))
    return [standing("Replacement", scope, conditions, event=pattern.kind, matches=matches, replace=replace)]


@emits(MoreCounters)
def emit_more_counters(more: MoreCounters, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    pattern = pattern_of(more.event, scope.expression())
    return _replacement(more, pattern, rescaling(pattern.kind, more.times, more.plus), scope, conditions)


@emits(MoreTokens)
def emit_more_tokens(more: MoreTokens, scope: Scope, conditions: tuple[Node, ...]) -> list[str]:
    pattern = Pattern("TokenCreation", ("event.player is ctx.you",))
    return _replacement(more, pattern, rescaling(pattern.kind, more.times, 0), scope, conditions)
