"""What a spell or an ability does on resolution: its targets, and its resolver."""

from collections.abc import Callable
from functools import partial

from cardc.compiler import ir
from cardc.compiler.ir import Referent
from cardc.compiler.lower.actions.doing import instruct
from cardc.compiler.lower.definitions import definition, labels
from cardc.compiler.lower.events.history import define_noted
from cardc.compiler.lower.function import add_once
from cardc.compiler.lower.naming import noun_name
from cardc.compiler.lower.nouns.amounts import deferred
from cardc.compiler.lower.nouns.comparisons import split_joint
from cardc.compiler.lower.nouns.filters import ANY_TARGET, matching
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.lower.statics.durations import define_watchers
from cardc.compiler.lower.values import Value, located
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Argument, Fields, call, lazily, list_of, number, string, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, NONE, Assign, Expr, Gap, Name
from cardc.dsl.ast.abilities import Body, Enchant, Modal
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Effect, Node, span_of, walk
from cardc.dsl.ast.comparisons import Alike, Joint
from cardc.dsl.ast.qualities import Among, InZone, Kind, OtherThan, all_of, conjuncts
from cardc.dsl.ast.refs import Chosen, Target, TopCards, is_plural
from cardc.dsl.ast.zone_verbs import Destroy, Exile, Move, Sacrifice

_DECORATORS = {"SpellAbility": "spell_ability", "Activated": "activated", "Triggered": "triggered"}
_ACCESSORS = {"object": "ctx.target_objects($0)", "player": "ctx.target_players($0)", "any": "ctx.targets[$0]"}


def _share_a_zone(target: Target, whose: Kind) -> bool:
    """Several targets "from a player's graveyard" are all from the same one."""
    owners = [part.owner for part in conjuncts(target.quality) if isinstance(part, InZone)]
    return is_plural(target) and any(isinstance(owner, Chosen) and owner.quality == whose for owner in owners)


def _target(target: Target, scope: Scope, divides: Node | None = None, only_if: Node | None = None) -> Expr:
    least, most, tests = target.quantity.least, target.quantity.most, conjuncts(target.quality)
    if most == Num(1) and any(isinstance(part, Alike) and part.aspect != "owner" for part in tests):
        raise unsupported("one target that is compared with nothing")
    of_one_opponent = _share_a_zone(target, Kind("opponent"))
    has_one_owner = of_one_opponent or _share_a_zone(target, Kind("player"))
    each, joint = split_joint(all_of(target.quality, Alike("owner")) if has_one_owner else target.quality, scope, CTX)
    options = matching(each, scope.expression())
    is_from_group = any(isinstance(part, Among) for part in conjuncts(each))  # which may have moved (CR 400.7)
    found = (located(options.code) if is_from_group else options).code
    return call(
        "Target",
        string(scope.quote(target, "a target")),
        Name("any_target") if found == ANY_TARGET else lazily(found),
        together=joint,
        of_one_opponent=of_one_opponent and not any(isinstance(part, Joint) for part in tests),
        one_each=any(isinstance(part, Alike) and part.one_each for part in tests),
        least=None if least == Num(1) else deferred(least, scope),
        most=None if most == Num(1) else NONE if most is None else deferred(most, scope),
        divides=divides and deferred(divides, scope),
        only_if=only_if and lazily(scope.expression().code(only_if)),
    )


emits(Enchant)(lambda enchant, s: definition("Enchant", s.but(keyword="enchant"), target=_target(enchant.target, s)))


def _may_have_moved(target: Referent, moved: set[bool]) -> bool:
    """Whether it can be an object that was moved as an earlier target. `moved` says of each whether it was a card."""
    return (
        ("card" in target.nouns) in moved
        and target.sort != "player"
        and not any(isinstance(part, OtherThan | ir.Besides) for part in walk(target.node))
    )


def _follows_a_move(target: Referent, body: ir.Instructions) -> bool:
    """Whether an instruction that is over before it is named may have moved it, as "exile this card" may (CR 400.7)."""
    if not target.moved or (written := span_of(target.node)) is None:
        return False
    verbs = (Exile, Move) if "card" in target.nouns else (Destroy, Exile, Move, Sacrifice)
    return any(
        isinstance(part, verbs)
        and not isinstance(part.what, Target | TopCards)
        and (span := span_of(part)) is not None
        and span[1] <= written[0]
        for part in walk(body)
    )


def _bring_in(scope: Scope, place: Gap, assignment: Assign, before_first_use: list[Expr]) -> None:
    add_once(place, assignment)
    while before_first_use:
        scope.do(before_first_use.pop())


def _target_names(targets: list[Referent]) -> list[str]:
    names = ["target" if one.sort == "any" else f"target_{noun_name(one)}" for one in targets]
    return [f"{name}_{names[: at + 1].count(name)}" if names.count(name) > 1 else name for at, name in enumerate(names)]


def with_effect(
    kind: str, body: Body, scope: Scope, leading: tuple[str, list[Expr]] = ("", []), /, **fields: Argument
) -> list[Expr]:
    """An ability that resolves. With no modes, it is a decorator of its resolver, whose other arguments are `leading`."""
    name, items = leading
    if isinstance(body, Modal) or kind not in _DECORATORS:
        given: Fields = {name: tuple_of(items) if items or name == "costs" else None} if name else {}
        return definition(kind, scope, **given, **fields, effect=scope.code(body))
    decorator = partial(
        call, _DECORATORS[kind], string(scope.text), *items, **labels(scope, linked=bool(name)) | fields
    )
    return [scope.code(body, None, decorator)]


@emits(ir.Instructions)
def emit_instructions(
    body: ir.Instructions, scope: Scope, effect: Effect | None = None, decorator: Callable[..., Expr] | None = None
) -> Expr:
    """`effect` is the part that is left to do, if not all. `decorator` is still to be given the targets."""
    chosen = {
        slot.referent: Value(py(_ACCESSORS[slot.referent.sort], number(index)), slot.referent.sort)
        for index, slot in enumerate(body.targets)
    }
    announced = scope.but(function=None, values={**scope.values, **chosen})
    watching = scope.detached().but(values=dict(chosen))
    scope = scope.but(noted=define_noted(body, announced), watchers=define_watchers(body, watching))
    specs, known = [], dict(scope.values)
    for slot in body.targets:  # each knows only the targets that are chosen before it
        specs.append(_target(slot.phrase, scope.but(function=None, values=dict(known)), slot.divides, slot.only_if))
        known[slot.referent] = chosen[slot.referent]

    def write(inner: Scope) -> None:
        moved: set[bool] = set()
        assert inner.function is not None
        for (referent, value), hint in zip(chosen.items(), _target_names([*chosen]), strict=True):
            name, place = inner.local(hint), inner.function.keep_place()
            may_be_gone = _may_have_moved(referent, moved) or _follows_a_move(referent, body)
            first = [py("ctx.stop_following($0)", name)] if may_be_gone else []
            if referent.moved:
                moved.add("card" in referent.nouns)
            inner.values[referent] = Value(
                name, value.sort, on_use=partial(_bring_in, inner, place, Assign(name, value.code), first)
            )
        instruct(effect or body.effect, inner)

    noted = tuple_of(scope.noted.values()) if scope.noted else None
    durations = tuple_of(dict.fromkeys(scope.watchers.values())) if scope.watchers else None
    if decorator is not None:
        return scope.define(
            effect or body.effect,
            write,
            decorator(targets=list_of(specs) if specs else None, noted=noted, durations=durations),
        )
    resolver = scope.define(effect or body.effect, write)
    return call("Instructions", resolver, targets=tuple_of(specs) if specs else None, noted=noted, durations=durations)


reads(Target)
