"""What every kind of ability has in common, as a definition for the runtime."""

from cardc.compiler.lower.scope import Scope
from cardc.compiler.lower.values import YOU, Value
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.python.building import Argument, Fields, call, string, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import Expr, Name
from cardc.dsl.ast.abilities import DeclaredKeyword
from cardc.dsl.ast.base import Condition, Node, children, walk
from cardc.dsl.ast.conditions import And, Is
from cardc.dsl.ast.qualities import InZone
from cardc.dsl.ast.refs import This

_LINKED = ("Activated", "ManaAbility", "Replacement", "Triggered")
Conditions = tuple[Node, ...]
"""Those that a continuous effect stands under."""


def definition(kind: str, scope: Scope, /, **fields: Argument) -> list[Expr]:
    return [call(kind, text=string(scope.text), **labels(scope, linked=kind in _LINKED) | fields)]


def labels(scope: Scope, *, linked: bool) -> Fields:
    return {
        "keyword": string(scope.keyword) if scope.keyword else None,
        "link": string(scope.link) if linked and scope.link else None,
    }


def static_ability(kind: str, scope: Scope, conditions: Conditions, /, **fields: Argument) -> Expr:
    """An ability that is in force for as long as its conditions hold."""
    return call(kind, text=string(scope.text), **static_fields(scope, conditions, fields))


def static_fields(scope: Scope, conditions: Conditions, fields: Fields) -> Fields:
    if scope.home is not None and scope.outer is None:
        fields["zones"] = zones(scope.home)
    parts = tuple(part for wrapper in conditions for part in children(wrapper) if isinstance(part, Condition))
    if scope.outer is None and (required := _zones_required(parts)):
        fields["zones"] = required
    joined = parts[0] if len(parts) == 1 else And(parts) if parts else None
    return {**labels(scope, linked=False), "condition": joined and scope.check(joined), **fields}


def zones(*names: str) -> Expr:
    return tuple_of(map(constant, names))


def _zone_of_source(test: Node) -> str | None:
    match test:
        case Is(This(), InZone(zone)):
            return zone
    return None


def _zones_required(conditions: tuple[Condition, ...]) -> Expr | None:
    """An ability that says where its source must be works there (CR 113.6b)."""
    tests = [test for one in conditions for test in (one.parts if isinstance(one, And) else (one,))]
    for test in tests:
        if zone := _zone_of_source(test):
            return zones(zone)
    return Name("ZONES") if any(_zone_of_source(part) for test in tests for part in walk(test)) else None


def granted(abilities: tuple[Node, ...], scope: Scope, home: str | None = None) -> list[Expr]:
    """Abilities for another object. They see nothing of the one that grants them."""
    own = scope.but(granted=True, values={}, outer=None, function=None, actor=YOU, x=None, keyword="")
    own.kind, own.home, own.replacing, own.has_chosen, own.locals, own.variables = Node, home, None, False, (), ()
    return [code for one in abilities for code in own.but(text=scope.quote(one, scope.text)).emit(one)]


def printed_abilities(scope: Scope) -> list[Node]:
    """The face's abilities, with those that its keywords stand for."""
    found = scope.face.abilities
    return [inner for one in found for inner in (one.abilities if isinstance(one, DeclaredKeyword) else (one,))]


def is_spell(scope: Scope) -> bool:
    return not scope.granted and scope.outer is None and bool({"Instant", "Sorcery"} & set(scope.face.types))


def cast_x(scope: Scope) -> Value | None:
    """The X that the source was cast for, if it has one in its mana cost."""
    has_x = scope.face.cost and scope.face.cost.xs and not scope.granted
    return Value(py("ctx.source.cast.x"), "number", True) if has_x else None
