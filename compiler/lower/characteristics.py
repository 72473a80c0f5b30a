"""Changes to characteristics and control. With `live`, a change is a static ability's, and is measured afresh."""

from collections.abc import Sequence

from cardc.compiler.lower.amounts import deferred
from cardc.compiler.lower.filters import (
    declared_subtypes,
    declared_types,
    keyword_name,
    of_chosen_subtype,
    require_choice,
)
from cardc.compiler.lower.flow import act
from cardc.compiler.lower.scope import YOU, Scope, Value, emits
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call, constant, constants, literal, tuple_of
from cardc.dsl.ast import characteristics as k
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast.base import Amount, Change, Node, walk
from cardc.dsl.ast.refs import is_plural
from cardc.dsl.ast.verbs import ChooseWord


def _size(amount: Amount | None, scope: Scope, live: bool) -> str:
    return "None" if amount is None else deferred(amount, scope, "ctx, it") if live else scope.code(amount)


def _words(words: tuple[str, ...]) -> str | None:
    return constants(words) if words else None


def _retyping(change: str, scope: Scope, **fields: str | None) -> str:
    """The runtime takes a subtype that it does not know for a creature type, so it is told when some are not."""
    has_others = any(kind != "Creature" for kind in scope.module.own_subtypes.values())
    return call(change, **fields, declared=declared_subtypes(scope) if has_others else None)


emits(c.Boost, c.SetSize)(
    lambda x, s, live: call(type(x).__name__, _size(x.power, s, live), _size(x.toughness, s, live))
)
emits(c.SwitchSize)(lambda x, s, live: "SwitchSize()")
emits(c.BecomeColors)(lambda x, s, live: call("AddColors" if x.adding else "SetColors", _words(x.colors) or "()"))
emits(c.Rename)(lambda x, s, live: call("Rename", literal(x.name or s.face.source.name)))
emits(c.LoseTypes)(lambda x, s, live: _retyping("LoseTypes", s, types=_words(x.types), supertypes=_words(x.supertypes)))
emits(c.Control)(lambda x, s, live: "Control()" if s.actor is YOU else f"GiveControl({s.actor.code}.seat)")
emits(k.BecomeEvery)(lambda x, s, live: call("AddTypes", subtypes=constant(f"{x.family}s")))
emits(k.CantHave)(lambda x, s, live: call("CantHave", *map(keyword_name, x.keywords)))
emits(k.OffBattlefield)(lambda ref, s: Value("cards_off_battlefield(ctx)", "object"))


@emits(k.LoseEvery)
def emit_lose_every(change: k.LoseEvery, scope: Scope, live: bool) -> str:
    if change.family in ("creature type", "land type"):
        return _retyping("LoseTypes", scope, subtypes_of=constant(change.family.removesuffix(" type")))
    return _retyping("LoseTypes", scope, subtypes=constant(f"{change.family}s"))


@emits(c.Lose)
def emit_lose(change: c.Lose, scope: Scope, live: bool) -> str:
    keywords = change.keywords
    return "LoseAllAbilities()" if isinstance(keywords, str) else call("Lose", *map(keyword_name, keywords))


@emits(c.BecomeTypes)
def emit_become_types(change: c.BecomeTypes, scope: Scope, live: bool) -> str:
    return _retyping(
        "AddTypes" if change.adding else "SetTypes",
        scope,
        types=_words(change.types),
        subtypes=tuple_of(map(literal, change.subtypes)) if change.subtypes else None,
        supertypes=_words(change.supertypes),
    )


@emits(k.Choice)
def emit_choice(choice: k.Choice, scope: Scope, live: bool) -> str:
    if choice.chooser is None:
        require_choice(choice.what, scope)
        return "lambda ctx: " * live + f"chosen_{choice.what}s(ctx)"
    if live or is_plural(choice.chooser):
        raise unsupported("a choice in this place")
    chooser = scope.ref(choice.chooser).code
    if choice.what in ("color", "colors"):
        return f"await {call('pick_colors', 'ctx', chooser, several=choice.what == 'colors')}"
    family, also = constant(f"{choice.what}s"), declared_types(choice.what, scope)
    return f"await {call('pick_subtypes', 'ctx', chooser, family, also=also)}"


@emits(k.BecomeChosen)
def emit_become_chosen(change: k.BecomeChosen, scope: Scope, live: bool) -> str:
    how, chosen = "Add" if change.adding else "Set", scope.code(change.choice, live)
    is_color = change.choice.what in ("color", "colors")
    return call(f"{how}Colors", chosen) if is_color else _retyping(f"{how}Types", scope, subtypes=chosen)


@emits(k.GainProtection)
def emit_gain_protection(change: k.GainProtection, scope: Scope, live: bool) -> str:
    colors = scope.code(change.colors, live) if isinstance(change.colors, k.Choice) else constants(change.colors)
    return call("GainProtection", colors, spares_source=change.spares_source)


@emits(k.GainActivated)
def emit_gain_activated(change: k.GainActivated, scope: Scope, live: bool) -> str:
    others = scope.ref(change.of).many
    return f"GainActivated(lambda ctx: {others})" if live else f"Gain(*activated_abilities(ctx, {others}))"


@emits(k.GainVariants)
def emit_gain_variants(change: k.GainVariants, scope: Scope, live: bool) -> str:
    keyword, others = keyword_name(change.keyword), scope.expression().ref(change.of).many
    return f"GainVariants({keyword}, lambda ctx: {others})" if live else f"Gain(*variants_of({keyword}, {others}))"


emits(k.ExchangeControl)(lambda x, s: act(x, s, call("exchange_control", "ctx", s.ref(x.permanents).code), wait=False))


@emits(k.LoseOthers)
def emit_lose_others(loss: k.LoseOthers, scope: Scope, given: Sequence[Change]) -> str:
    types = [kind for change in given if isinstance(change, c.BecomeTypes) for kind in change.types]
    if not (types if loss.what == "card types" else any(isinstance(x, c.Gain | c.BecomeTypes) for x in given)):
        raise unsupported('"all other" in an effect that gives none')
    if loss.what == "card types":
        return _retyping("LoseTypes", scope, types=f"[kind for kind in CARD_TYPES if kind not in {constants(types)}]")
    return "LoseAllAbilities()" if loss.what == "abilities" else _retyping("LoseTypes", scope, subtypes_of="CREATURE")


def changes_code(changes: Sequence[Change], scope: Scope, live: bool) -> list[str]:
    """What loses "all other" abilities or types comes first, so that those which the effect gives are left."""
    given = [change for change in changes if not isinstance(change, k.LoseOthers)]
    losses = [scope.code(change, given) for change in changes if isinstance(change, k.LoseOthers)]
    return [*losses, *(scope.code(change, live) for change in given)]


def after_choosing(described: Sequence[Node], scope: Scope) -> Scope:
    """Ask for the colour or type "of your choice" that these speak of."""
    choices = [part.what for item in described for part in walk(item) if isinstance(part, k.OfYourChoice)]
    if len(choices) > 1:
        raise unsupported("several such choices in one instruction")
    for what in choices:
        scope.emit(ChooseWord(what))
    return scope.but(has_chosen=True) if choices else scope


@emits(k.OfYourChoice)
def emit_of_your_choice(test: k.OfYourChoice, scope: Scope, name: str) -> str:
    if not scope.has_chosen:
        raise unsupported("a choice in this place")
    if test.what == "color":
        return f"bool({name}.colors.intersection(chosen_colors(ctx)))"
    return of_chosen_subtype(name, scope)
