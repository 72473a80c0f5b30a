"""Writing out the lines whose meaning takes in those under them: level bars, station symbols and backup."""

from collections.abc import Sequence
from copy import deepcopy

from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import layouts as y
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.amounts import Comparison, Num, exactly
from cardc.dsl.ast.base import Ability, Change, Condition
from cardc.dsl.ast.conditions import Is, both, negated
from cardc.dsl.ast.continuous import Affects, BecomeTypes, Gain, SetSize
from cardc.dsl.ast.events import Enters
from cardc.dsl.ast.flow import If, Lasting, steps
from cardc.dsl.ast.refs import Target, This
from cardc.dsl.ast.verbs import Designate, PutCounters
from cardc.dsl.grammar.frames.layouts import Abilities, is_marked, only_while


def written_out(paragraphs: Sequence[Abilities], size: tuple[int, int] | None) -> list[Abilities | None]:
    """Each paragraph as plain abilities, or None if it has none. `size` is that of a station card."""
    last_station = max((n for n, own in enumerate(paragraphs) if isinstance(own[0], y.StationBar)), default=None)
    gate: Condition | None = None
    results: list[Abilities | None] = []
    for number, own in enumerate(paragraphs):
        below = tuple(one for later in paragraphs[number + 1 :] for one in later if not isinstance(one, y.Backup))
        own = tuple(_backup(one, below) if isinstance(one, y.Backup) else one for one in own)
        match own[0]:
            case y.ClassBar() as bar:
                results.append((_gain_level(bar),))
                gate = is_marked(f"level {bar.level}")
                continue
            case y.LevelBar(least, most):  # CR 711.2
                gate, own = _holds("level", ">=", least), ()
                gate = gate if most is None else both(gate, _holds("level", "<=", most))
            case y.LevelSize(power, toughness) if gate is not None:
                own = (_itself(SetSize(power, toughness)),)
            case y.StationBar(least):  # CR 721.2
                gate, own = _holds("charge", ">=", least), own[1:]
                if size is not None and number == last_station:
                    own += (_itself(BecomeTypes((), ("Creature",), (), True), SetSize(Num(size[0]), Num(size[1]))),)
        results.append(own if gate is None else only_while(gate, own))
    return results


def _holds(kind: str, comparison: Comparison, count: int) -> Condition:
    return Is(This(), q.HasCounters(kind, comparison, Num(count)))


def _itself(*changes: Change) -> Ability:
    return a.Static(Affects(This(), changes))


def _gain_level(bar: y.ClassBar) -> Ability:
    """CR 716.2a. A Class keeps a designation for each level that it has reached."""
    is_next = negated(is_marked(f"level {bar.level}"))
    if bar.level > 2:
        is_next = both(is_marked(f"level {bar.level - 1}"), is_next)
    return a.Activated(
        bar.cost, a.Instructions(Designate(This(), f"level {bar.level}")), sorcery=True, condition=is_next
    )


def _backup(backup: y.Backup, below: Abilities) -> Ability:
    """CR 702.165a"""
    target = Target(q.IsType("Creature"), exactly(1))
    shares = Lasting(Affects(target, (Gain(deepcopy(below)),)), "end of turn")
    effect = steps(PutCounters(backup.amount, "+1/+1", target), If(Is(target, q.OtherThan(This())), shares))
    return a.DeclaredKeyword("backup", (a.Triggered(Enters(This()), None, a.Instructions(effect)),))
