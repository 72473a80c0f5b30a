"""Special actions, and cards that wait in exile."""

from cardc.compiler.lower.actions.doing import act, call_on, plain_verb
from cardc.compiler.lower.costs.costs import costs_of, has_x
from cardc.compiler.lower.definitions import definition, zones
from cardc.compiler.lower.events.patterns import Pattern
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import ANNOUNCED_X, Value
from cardc.compiler.lower.vocabulary import constant
from cardc.compiler.python.building import Fields, call, lazily, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, Expr, Name
from cardc.dsl.ast import exiled as x
from cardc.dsl.ast.base import Ability
from cardc.dsl.ast.continuous import Gain

_TIMINGS = {
    "your turn": py("lambda ctx: ctx.game.active is ctx.you"),
    "sorcery": None,
    "could cast": Name("could_begin_casting"),
}

plain_verb(x.ExileFaceDown, "exile_face_down")
emits(x.BecomeReady)(lambda effect, s: s.do(call_on(f"become_{effect.how}", effect.what, s)))
emits(x.IsReady)(lambda test, s, name: py("$0 in $1.designations", string(test.how), name))
emits(x.BecomesPlotted)(lambda event, s: Pattern("Plotted"))
emits(x.DiscardedThisTurn)(lambda test, s: py("was_discarded_this_turn(ctx, ctx.source)"))
emits(x.Encode)(lambda effect, s: act(effect, s, call("encode", CTX, s.code(Gain(effect.gains), False))))
emits(x.EncodedCard)(lambda ref, s: Value(call("encoded_card", CTX, string(s.face.source.name)), "object"))
emits(x.RevealedAsDrawn)(lambda one, s: definition("RevealedAsDrawn", s, trigger=linked_trigger(one.trigger, s)))
emits(x.Haunted)(lambda ref, s: Value(py("haunted_by(ctx.source)"), "object"))
emits(x.WhileHaunting)(lambda wrapper, s: s.but(home="exile").emit(wrapper.ability))


@emits(x.SpecialAction)
def emit_special_action(action: x.SpecialAction, scope: Scope) -> list[Expr]:
    scope = scope.but(kind=x.SpecialAction, x=ANNOUNCED_X if has_x(action.cost) else None)
    return definition(
        "SpecialAction",
        scope,
        costs=costs_of(action.cost, scope),
        zone=constant("hand"),
        sorcery=action.timing == "sorcery",
        condition=_TIMINGS[action.timing],
        effect=scope.code(action.body),
    )


def linked_trigger(trigger: Ability, scope: Scope) -> Expr:
    """A trigger that a static ability sets off (CR 603.11)."""
    return scope.module.constant("linked trigger", scope.detached().emit(trigger)[0])


@emits(x.ExiledIfDiscarded)
def emit_exiled_if_discarded(ability: x.ExiledIfDiscarded, scope: Scope) -> list[Expr]:
    replace = lazily(call("exile_and_trigger", CTX, linked_trigger(ability.trigger, scope)))
    fields: Fields = {"event": Name("ZoneChange"), "matches": Name("is_being_discarded"), "replace": replace}
    return definition("Replacement", scope, zones=zones("hand"), **fields)
