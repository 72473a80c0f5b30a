"""Triggered abilities: where they work, what they watch for and what X is in them."""

from cardc.compiler import ir
from cardc.compiler.ir import Pronoun
from cardc.compiler.lower.abilities import (
    definition,
    home_zones,
    is_spell,
    morph_has_x,
    named,
    printed_abilities,
    spell_has_x,
)
from cardc.compiler.lower.costs import has_x
from cardc.compiler.lower.events import Pattern, matcher, pattern_of, with_roles
from cardc.compiler.lower.mana import mana_trigger_fields
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, constant, kind_in_words, literal, tuple_of
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import events, forms
from cardc.dsl.ast.base import Condition, EventPattern, walk
from cardc.dsl.ast.conditions import Is
from cardc.dsl.ast.exiled import BecomesPlotted
from cardc.dsl.ast.qualities import InZone, Status
from cardc.dsl.ast.refs import Each, Host, Several, This


def _is_own(event: EventPattern) -> bool:
    subject = getattr(events.plain(event), "subject", None)
    return isinstance(subject, This) or (
        isinstance(subject, Several) and any(isinstance(p, This) for p in subject.parts)
    )


def _zone_stated(event: EventPattern) -> str | None:
    """In "... from this card while it's exiled", the event says where the ability works (CR 113.6b)."""
    match event:
        case events.Provided(inner, Is(Pronoun(), InZone(zone))) if [*events.roles_of(inner).values()] == [This()]:
            return zone
    return None


def _zones(ability: a.Triggered, options: tuple[EventPattern, ...]) -> list[str]:
    """Where it must be to trigger (CR 113.6k)."""
    zones = []
    for option in options:
        event = events.plain(option)
        if stated := _zone_stated(option):
            zones.append(stated)
        elif isinstance(event, events.Leaves) and isinstance(event.subject, Host):
            zones.append("battlefield")  # an Aura sees its host leave, and is then found where it went (CR 113.6m)
        elif not _is_own(event):
            zones += home_zones(ability)
        elif isinstance(event, events.Casts):
            zones.append("stack")
        elif isinstance(event, BecomesPlotted):
            zones.append("exile")
        elif isinstance(event, events.IsPutInto | events.Leaves):
            zones.append(event.destination if isinstance(event, events.IsPutInto) else event.origin)
        elif isinstance(event, events.ActivatesKeyword) or getattr(event, "how", "") == "discard":
            zones += ["graveyard", "exile"]
        elif getattr(event, "how", "sacrifice") not in ("sacrifice", "destroy"):
            raise unsupported("a trigger on moving this card from a hidden zone")
        else:
            zones.append("battlefield")
    if (
        len(options) > 1
        and len(set(zones)) > 1
        and not all(isinstance(events.roles_of(event).get("subject"), This) for event in options)
    ):
        raise unsupported("a trigger that works from several zones")
    if zones != ["battlefield"] * len(zones) and any(
        isinstance(events.roles_of(e).get("subject"), Several) for e in options
    ):
        raise unsupported("a trigger that works from several zones")
    return list(dict.fromkeys(zones))


def _x_of_trigger(options: tuple[EventPattern, ...], scope: Scope) -> str | None:
    """The X that was chosen for the spell or ability that the trigger is about (CR 107.3e, m, 701.37c)."""
    if options and all(_is_own(e) and isinstance(e, events.Enters | events.Casts) for e in options):
        return "ctx.source.cast.x" if not scope.granted and spell_has_x(scope) else None
    if len(options) != 1:
        return None
    event = events.plain(options[0])
    if isinstance(event, events.Casts) and Status("with X") in walk(event):
        return "ctx.event.subject.cast.x"
    is_paid_for = isinstance(event, events.ActivatesKeyword | events.BecomesDesignated) and _is_own(event)
    if is_paid_for and any(has_x(one.cost) for one in printed_abilities(scope) if isinstance(one, a.Activated)):
        return "ctx.event.x"
    return None


def _check_event_is_watchable(ability: a.Triggered, options: tuple[EventPattern, ...], scope: Scope) -> None:
    if any(isinstance(events.roles_of(event).get("subject"), Each) for event in options):
        raise unsupported("a trigger on all of several things doing something")
    if scope.keyword and any(isinstance(events.plain(event), events.Leaves) and _is_own(event) for event in options):
        measures = [part.referent.node for part in walk(ability) if isinstance(part, ir.DefinedX)]
        if any(isinstance(part, Each) for measure in measures for part in walk(measure)):
            raise unsupported("a keyword's X that has to be measured just before this leaves")  # CR 603.10a


def _per(pattern: Pattern) -> str | None:
    if isinstance(pattern.per, tuple):
        return tuple_of(map(literal, pattern.per))
    return None if pattern.per == "event" else literal(pattern.per)


@emits(a.Triggered)
def emit_triggered(ability: a.Triggered, scope: Scope) -> list[str]:
    event = ability.event
    options = events.alternatives(event) if isinstance(event, EventPattern) else ()
    _check_event_is_watchable(ability, options, scope)
    stem = kind_in_words(events.plain(options[0])).replace(" ", "_") if options else "trigger"
    if options and isinstance(options[0], events.StepBegins):
        stem = f"{options[0].step}_step"
    scope, zones = named(scope, stem), _zones(ability, options) if scope.outer is None else []
    if scope.home is not None and scope.outer is None:
        zones = [scope.home]
    if is_spell(scope) and (not zones or "battlefield" in zones):
        raise unsupported("this trigger on an instant or sorcery")
    if scope.outer is None:
        scope.x = _x_of_trigger(options, scope)
        if options and all(_is_own(e) and isinstance(e, forms.IsTurnedUp) for e in options) and morph_has_x(scope):
            scope.x = "ctx.event.amount"
    patterns = [(option, pattern_of(option, scope.expression())) for option in options]
    on = [call("On", p.kind, matcher(p, o, scope), per=_per(p)) for o, p in patterns]
    inner = with_roles(ability, scope)
    mana = mana_trigger_fields(ability, inner)
    return definition(
        "Triggered" if mana is None else "ManaTrigger",
        scope,
        zones=tuple_of(map(constant, zones)) if zones and zones != ["battlefield"] else None,
        on=tuple_of(on) if on else None,
        own="True" if on and all("event.subject is ctx.source" in p.tests for _, p in patterns) else None,
        state=scope.check("state", event) if isinstance(event, Condition) else None,
        condition=inner.check("if", ability.condition.condition) if ability.condition else None,
        effect=inner.code(ability.body),
        per_turn=ability.per_turn,
        **(mana or {}),
    )
