"""Special actions, and cards that wait in exile."""

from cardc.compiler.lower.abilities import definition
from cardc.compiler.lower.costs import has_x
from cardc.compiler.lower.events import Pattern
from cardc.compiler.lower.flow import act
from cardc.compiler.lower.scope import Scope, Value, emits
from cardc.compiler.lower.verbs import plain_verb
from cardc.compiler.python.spelling import call, literal, passes, tuple_of
from cardc.dsl.ast import exiled as x
from cardc.dsl.ast.base import Ability
from cardc.dsl.ast.continuous import Gain

_TIMINGS = {"your turn": "lambda ctx: ctx.game.active is ctx.you", "sorcery": None, "could cast": "could_begin_casting"}

emits(x.BecomeReady)(lambda effect, s: s.line(call(f"become_{effect.how}", "ctx", s.ref(effect.what).code)))
emits(x.IsReady)(lambda test, s, name: f"{literal(test.how)} in {name}.notes")
emits(x.BecomesPlotted)(lambda event, s: Pattern("Plotted"))
emits(x.DiscardedThisTurn)(lambda test, s: "was_discarded_this_turn(ctx, ctx.source)")
emits(x.Encode)(lambda effect, s: act(effect, s, call("encode", "ctx", s.code(Gain(effect.gains), False))))
emits(x.EncodedCard)(lambda ref, s: Value(call("encoded_card", "ctx", literal(s.face.source.name)), "object"))


@emits(x.SpecialAction)
def emit_special_action(action: x.SpecialAction, scope: Scope) -> list[str]:
    scope = scope.but(stem="special_action", x="ctx.x" if has_x(action.cost) else None)
    return definition(
        "SpecialAction",
        scope,
        costs=tuple_of(scope.emit(action.cost)),
        zone="HAND",
        sorcery=action.timing == "sorcery",
        condition=_TIMINGS[action.timing],
        effect=scope.code(action.body),
    )


def linked_trigger(trigger: Ability, scope: Scope) -> str:
    """A trigger that a static ability sets off (CR 603.11)."""
    return scope.module.constant("linked trigger", scope.detached().emit(trigger)[0])


@emits(x.ExiledIfDiscarded)
def emit_exiled_if_discarded(ability: x.ExiledIfDiscarded, scope: Scope) -> list[str]:
    replace = f"lambda ctx: exile_and_trigger(ctx, {linked_trigger(ability.trigger, scope)})"
    return definition(
        "Replacement", scope, zones="(HAND,)", event="ZoneChange", matches="is_being_discarded", replace=replace
    )


emits(x.RevealedAsDrawn)(
    lambda ability, s: definition("RevealedAsDrawn", s, trigger=linked_trigger(ability.trigger, s))
)
plain_verb(x.ExileFaceDown, "exile_face_down")


emits(x.Haunted)(lambda ref, s: Value("haunted_by(ctx.source)", "object"))
emits(x.WhileHaunting)(lambda wrapper, s: s.but(home="exile").emit(wrapper.ability))


passes("could_begin_casting", "is_being_discarded")
