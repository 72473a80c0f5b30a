"""Making choices, and reading them later."""

from collections.abc import Iterator

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import act, call_by, call_on, record_outcome
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.nouns.qualities import declared_types
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import constants, strings
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import awaited, call, number
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, NONE, Expr, Lambda
from cardc.dsl.ast import choices as c
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast.base import Node, walk, walk_all
from cardc.dsl.ast.history import AsAnnounced
from cardc.dsl.ast.library import Pile
from cardc.dsl.ast.refs import Chosen, Each, Several, Target


def _in_others(item: Node, scope: Scope) -> Iterator[Node]:
    """The parts of the card's abilities, but for the one that has this item."""
    for ability in scope.face.abilities:
        if not any(part is item for part in walk_all(ability)):
            yield from walk_all(ability)


@emits(v.UpTo)
def emit_up_to(amount: v.UpTo, scope: Scope) -> Expr:
    choice = call_by("choose_up_to", scope, scope.code(amount.most))
    return scope.assign(amount, "how_many", Value(awaited(choice), "number")).code


@emits(v.Choose)
def emit_choose(effect: v.Choose, scope: Scope) -> None:
    parts = effect.what.parts if isinstance(effect.what, Several) else ()
    referents = [scope.ability.defined(part, "mention") for part in (effect.what, *parts)]
    if isinstance(effect.what, Target) and not scope.actor.is_you:
        raise unsupported("a target that another player chooses")
    is_linked = any(isinstance(part, ir.Pronoun) and part.participle == "chosen" for part in _in_others(effect, scope))
    if is_linked and isinstance(effect.what, Chosen | Target):
        scope.do(call_on("remember_choice", effect.what, scope))
    elif isinstance(effect.what, Target) and any(isinstance(part, AsAnnounced) for part in walk(effect.what)):
        return  # the target is there to say when the ability can be activated
    elif not any(one and one.used for one in referents) or isinstance(effect.what, Each):
        raise unsupported("a choice that the rest of the ability does not use")
    if isinstance(effect.what, Chosen | Several | Pile):
        if isinstance(effect.what, Chosen) and (options := scope.ability.defined(effect.what, "options")):
            scope.assign(options, "options", matching(effect.what.quality, scope))
        record_outcome(effect, scope, call("bool", scope.ref(effect.what).code))


@emits(v.ChooseWord)
def emit_choose_word(effect: v.ChooseWord, scope: Scope) -> None:
    def spelled(words: tuple[str, ...]) -> Expr | None:
        if not words:
            return None
        return constants(words) if effect.what in ("color", "card type") else strings(words)

    also = None if effect.among else declared_types(effect.what, scope)
    function = f"choose_{effect.what.replace(' ', '_')}"
    act(effect, scope, call_by(function, scope, among=spelled(effect.among), but=spelled(effect.excluded), also=also))


@emits(c.ChooseName)
def emit_choose_name(effect: c.ChooseName, scope: Scope) -> None:
    card, inner = scope.parameter("card")
    test = effect.quality and Lambda((card,), inner.code(effect.quality, card))
    act(effect, scope, call_by("choose_card_name", scope, of=test))


@emits(c.ChooseNumber)
def emit_choose_number(effect: c.ChooseNumber, scope: Scope) -> None:
    most = NONE if effect.most is None else number(effect.most)
    act(effect, scope, call_by("choose_number", scope, number(effect.least), most))


emits(c.HasChosenName)(lambda test, s, name: call("has_chosen_name", CTX, name))
emits(c.ChosenNumber)(lambda amount, s: py("chosen_number(ctx)"))
emits(c.LinkedPlayer)(lambda ref, s: Value(py("players_among(remembered_choice(ctx))"), "player"))
emits(c.LinkedObjects)(lambda ref, s: Value(py("objects_among(remembered_choice(ctx))"), "object"))
