"""Triggered abilities: where they work, what they watch for and what X is in them."""

from cardc.compiler import ir
from cardc.compiler.lower.abilities.abilities import home_zones
from cardc.compiler.lower.abilities.instructions import with_effect
from cardc.compiler.lower.costs.costs import has_x, morph_has_x, spell_has_x
from cardc.compiler.lower.costs.mana import mana_trigger_fields
from cardc.compiler.lower.definitions import is_spell, printed_abilities, zones
from cardc.compiler.lower.events.parties import matcher, pattern_of, with_roles
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import strings
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import call, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr, Name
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


def _is_only_own(event: EventPattern) -> bool:
    """Its subject can be nothing but the source itself."""
    plain = events.plain(event)
    subject = events.roles_of(plain).get("subject")
    meant = subject.referent.node if isinstance(subject, ir.Pronoun) else subject
    return isinstance(meant, This) and not isinstance(plain, events.ActivatesKeyword)


def _zone_stated(event: EventPattern) -> str | None:
    """In "... from this card while it's exiled", the event says where the ability works (CR 113.6b)."""
    match event:
        case events.Provided(inner, Is(ir.Pronoun(), InZone(zone))) if [*events.roles_of(inner).values()] == [This()]:
            return zone
    return None


def _zones(ability: a.Triggered, options: tuple[EventPattern, ...]) -> list[str]:
    """Where it must be to trigger (CR 113.6k)."""
    found = []
    for option in options:
        event = events.plain(option)
        if stated := _zone_stated(option):
            found.append(stated)
        elif isinstance(event, events.Leaves) and isinstance(event.subject, Host):
            found.append("battlefield")  # an Aura sees its host leave, and is then found where it went (CR 113.6m)
        elif not _is_own(event):
            found += home_zones(ability)
        elif isinstance(event, events.Casts):
            found.append("stack")
        elif isinstance(event, BecomesPlotted):
            found.append("exile")
        elif isinstance(event, events.IsPutInto | events.Leaves):
            found.append(event.destination if isinstance(event, events.IsPutInto) else event.origin)
        elif isinstance(event, events.ActivatesKeyword) or getattr(event, "how", "") == "discard":
            found += ["graveyard", "exile"]
        elif getattr(event, "how", "sacrifice") not in ("sacrifice", "destroy"):
            raise unsupported("a trigger on moving this card from a hidden zone")
        else:
            found.append("battlefield")
    if (distinct := list(dict.fromkeys(found))) in ([], ["battlefield"]):
        return distinct
    subjects = [events.roles_of(event).get("subject") for event in options]
    is_mixed = len(options) > 1 and len(distinct) > 1 and not all(isinstance(one, This) for one in subjects)
    if is_mixed or any(isinstance(one, Several) for one in subjects):
        raise unsupported("a trigger that works from several zones")
    return distinct


def _x_of_trigger(options: tuple[EventPattern, ...], scope: Scope) -> Expr | None:
    """The X that was chosen for the spell or ability that the trigger is about (CR 107.3e, m, 701.37c)."""
    if options and all(_is_own(e) and isinstance(e, events.Enters | events.Casts) for e in options):
        return py("ctx.source.cast.x") if not scope.granted and spell_has_x(scope) else None
    if options and all(_is_own(e) and isinstance(e, forms.IsTurnedUp) for e in options) and morph_has_x(scope):
        return py("ctx.event.amount")
    if len(options) != 1:
        return None
    event = events.plain(options[0])
    if isinstance(event, events.Casts) and Status("with X") in walk(event):
        return py("ctx.event.subject.cast.x")
    is_paid_for = isinstance(event, events.ActivatesKeyword | events.BecomesDesignated) and _is_own(event)
    if is_paid_for and any(has_x(one.cost) for one in printed_abilities(scope) if isinstance(one, a.Activated)):
        return py("ctx.event.x")
    return None


def _check_event_is_watchable(ability: a.Triggered, options: tuple[EventPattern, ...], scope: Scope) -> None:
    if any(isinstance(events.roles_of(event).get("subject"), Each) for event in options):
        raise unsupported("a trigger on all of several things doing something")
    if scope.keyword and any(isinstance(events.plain(event), events.Leaves) and _is_own(event) for event in options):
        measures = [part.referent.node for part in walk(ability) if isinstance(part, ir.DefinedX)]
        if any(isinstance(part, Each) for measure in measures for part in walk(measure)):
            raise unsupported("a keyword's X that has to be measured just before this leaves")  # CR 603.10a


def _on(event: EventPattern, scope: Scope) -> Expr:
    pattern = pattern_of(event, scope.expression())
    per = (
        strings(pattern.per)
        if isinstance(pattern.per, tuple)
        else None
        if pattern.per == "event"
        else string(pattern.per)
    )
    return call("On", Name(pattern.kind), matcher(pattern, event, scope), per=per)


@emits(a.Triggered)
def emit_triggered(ability: a.Triggered, scope: Scope) -> list[Expr]:
    event = ability.event
    options = events.alternatives(event) if isinstance(event, EventPattern) else ()
    _check_event_is_watchable(ability, options, scope)
    scope, places = scope.but(kind=a.Triggered), _zones(ability, options) if scope.outer is None else []
    if scope.home is not None and scope.outer is None:
        places = [scope.home]
    if is_spell(scope) and (not places or "battlefield" in places):
        raise unsupported("this trigger on an instant or sorcery")
    if scope.outer is None:
        x = _x_of_trigger(options, scope)
        scope.x = None if x is None else Value(x, "number", True)
    on = [_on(option, scope) for option in options]
    inner = with_roles(ability, scope)
    mana = mana_trigger_fields(ability, inner)
    return with_effect(
        "Triggered" if mana is None else "ManaTrigger",
        ability.body,
        inner,
        ("on", on),
        zones=zones(*places) if places and places != ["battlefield"] else None,
        own=bool(on) and all(map(_is_only_own, options)),
        state=scope.check(event) if isinstance(event, Condition) else None,
        condition=ability.condition and inner.check(ability.condition.condition),
        per_turn=ability.per_turn,
        **(mana or {}),
    )
