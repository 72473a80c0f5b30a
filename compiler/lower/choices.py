"""Making choices, and reading them later."""

from collections.abc import Iterator

from cardc.compiler.ir import Pronoun
from cardc.compiler.lower.filters import declared_types, matching
from cardc.compiler.lower.flow import act, record_outcome
from cardc.compiler.lower.scope import YOU, Scope, Value, emits
from cardc.compiler.problem import Problem, unsupported
from cardc.compiler.python.spelling import call, constants, literal, tuple_of
from cardc.dsl.ast import choices as c
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.base import Node, walk, walk_all
from cardc.dsl.ast.history import AsAnnounced
from cardc.dsl.ast.library import Pile
from cardc.dsl.ast.refs import Chosen, Each, Several, Target
from cardc.dsl.diagnostics import Code


def _in_others(item: Node | None, scope: Scope) -> Iterator[Node]:
    """The parts of the card's abilities, but for the one that has this item."""
    for ability in scope.face.abilities:
        if not any(part is item for part in walk_all(ability)):
            yield from walk_all(ability)


def _require(kind: type[Node], what: str, scope: Scope) -> None:
    if scope.granted or not any(isinstance(part, kind) for part in _in_others(None, scope)):
        raise Problem(Code.NO_ANTECEDENT, f"nothing on this card chooses a {what}")


@emits(v.UpTo)
def emit_up_to(amount: v.UpTo, scope: Scope) -> str:
    choice = call("choose_up_to", "ctx", scope.actor.code, scope.code(amount.most))
    return scope.assign(amount, "how_many", Value(f"await {choice}", "number")).code


@emits(v.Choose)
def emit_choose(effect: v.Choose, scope: Scope) -> None:
    referent = scope.ability.defined(effect.what, "mention")
    parts = effect.what.parts if isinstance(effect.what, Several) else ()
    referents = [referent, *(scope.ability.defined(part, "mention") for part in parts)]
    if isinstance(effect.what, Target) and scope.actor is not YOU:
        raise unsupported("a target that another player chooses")
    is_linked = any(isinstance(part, Pronoun) and part.participle == "chosen" for part in _in_others(effect, scope))
    if is_linked and isinstance(effect.what, Chosen | Target):
        chosen = scope.ref(effect.what).code
        scope.line(call("remember_choice", "ctx", chosen))
    elif isinstance(effect.what, Target) and any(isinstance(part, AsAnnounced) for part in walk(effect.what)):
        return  # the target is there to say when the ability can be activated
    elif not any(one and one.used for one in referents) or isinstance(effect.what, Each):
        raise unsupported("a choice that the rest of the ability does not use")
    if isinstance(effect.what, Chosen | Several | Pile):
        if isinstance(effect.what, Chosen) and (options := scope.ability.defined(effect.what, "options")):
            scope.assign(options, "options", matching(effect.what.quality, scope))
        record_outcome(effect, scope, f"bool({scope.ref(effect.what).code})")


@emits(v.ChooseWord)
def emit_choose_word(effect: v.ChooseWord, scope: Scope) -> None:
    def spelled(words: tuple[str, ...]) -> str | None:
        if not words:
            return None
        return constants(words) if effect.what in ("color", "card type") else tuple_of(map(literal, words))

    also = None if effect.among else declared_types(effect.what, scope)
    function = f"choose_{effect.what.replace(' ', '_')}"
    act(
        effect,
        scope,
        call(function, "ctx", scope.actor.code, among=spelled(effect.among), but=spelled(effect.excluded), also=also),
    )


@emits(c.ChooseName)
def emit_choose_name(effect: c.ChooseName, scope: Scope) -> None:
    test = f"lambda card: {scope.expression().code(effect.quality, 'card')}" if effect.quality else None
    act(effect, scope, call("choose_card_name", "ctx", scope.actor.code, of=test))


@emits(c.HasChosenName)
def emit_has_chosen_name(test: c.HasChosenName, scope: Scope, name: str) -> str:
    _require(c.ChooseName, "card name", scope)
    return call("has_chosen_name", "ctx", name)


@emits(c.ChosenNumber)
def emit_chosen_number(amount: c.ChosenNumber, scope: Scope) -> str:
    _require(c.ChooseNumber, "number", scope)
    return "chosen_number(ctx)"


emits(c.ChooseNumber)(lambda e, s: act(e, s, call("choose_number", "ctx", s.actor.code, str(e.least), str(e.most))))
emits(c.LinkedPlayer)(lambda ref, s: Value("players_among(remembered_choice(ctx))", "player"))
emits(c.LinkedObjects)(lambda ref, s: Value("objects_among(remembered_choice(ctx))", "object"))
