"""Changes to characteristics and control. With `live`, a change is a static ability's, and is measured afresh."""

from collections.abc import Sequence

from cardc.compiler.lower.actions.doing import act, call_on
from cardc.compiler.lower.nouns.amounts import deferred
from cardc.compiler.lower.nouns.qualities import declared_subtypes, declared_types, of_chosen
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.statics.continuous import IT
from cardc.compiler.lower.values import Value
from cardc.compiler.lower.vocabulary import constant, constants, keyword_name, strings
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Argument, awaited, call, lazily, string
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, NONE, Expr
from cardc.dsl.ast import characteristics as k
from cardc.dsl.ast import continuous as c
from cardc.dsl.ast.base import Amount, Change, Node, walk
from cardc.dsl.ast.refs import is_plural
from cardc.dsl.ast.verbs import ChooseWord


def _size(amount: Amount | None, scope: Scope, live: bool) -> Expr:
    return NONE if amount is None else deferred(amount, scope, IT) if live else scope.code(amount)


def _words(words: tuple[str, ...]) -> Expr | None:
    return constants(words) if words else None


def _retyping(change: str, scope: Scope, **fields: Argument) -> Expr:
    """The runtime takes a subtype that it does not know for a creature type, so it is told when some are not."""
    has_others = any(kind != "Creature" for kind in scope.module.own_subtypes.values())
    return call(change, **fields, declared=declared_subtypes(scope) if has_others else None)


emits(c.Boost, c.SetSize)(
    lambda x, s, live: call(type(x).__name__, _size(x.power, s, live), _size(x.toughness, s, live))
)
emits(c.SwitchSize)(lambda x, s, live: call("SwitchSize"))
emits(c.BecomeColors)(lambda x, s, live: call("AddColors" if x.adding else "SetColors", _words(x.colors) or py("()")))
emits(c.Rename)(lambda x, s, live: call("Rename", string(x.name or s.face.source.name)))
emits(c.LoseTypes)(lambda x, s, live: _retyping("LoseTypes", s, types=_words(x.types), supertypes=_words(x.supertypes)))
emits(c.Control)(lambda x, s, live: py("Control()" if s.actor.is_you else "GiveControl($0.seat)", s.actor.code))
emits(k.BecomeEvery)(lambda x, s, live: call("AddTypes", subtypes=constant(f"{x.family}s")))
emits(k.CantHave)(lambda x, s, live: call("CantHave", *map(keyword_name, x.keywords)))
emits(k.OffBattlefield)(lambda ref, s: Value(py("cards_off_battlefield(ctx)"), "object"))
emits(k.ExchangeControl)(lambda x, s: act(x, s, call_on("exchange_control", x.permanents, s), wait=False))


@emits(k.LoseEvery)
def emit_lose_every(change: k.LoseEvery, scope: Scope, live: bool) -> Expr:
    if change.family in ("creature type", "land type"):
        return _retyping("LoseTypes", scope, subtypes_of=constant(change.family.removesuffix(" type")))
    return _retyping("LoseTypes", scope, subtypes=constant(f"{change.family}s"))


@emits(c.Lose)
def emit_lose(change: c.Lose, scope: Scope, live: bool) -> Expr:
    keywords = change.keywords
    return call("LoseAllAbilities") if isinstance(keywords, str) else call("Lose", *map(keyword_name, keywords))


@emits(c.BecomeTypes)
def emit_become_types(change: c.BecomeTypes, scope: Scope, live: bool) -> Expr:
    return _retyping(
        "AddTypes" if change.adding else "SetTypes",
        scope,
        types=_words(change.types),
        subtypes=strings(change.subtypes) if change.subtypes else None,
        supertypes=_words(change.supertypes),
    )


@emits(k.Choice)
def emit_choice(choice: k.Choice, scope: Scope, live: bool) -> Expr:
    if choice.chooser is None:
        chosen = call(f"chosen_{choice.what}s", CTX)
        return lazily(chosen) if live else chosen
    if live or is_plural(choice.chooser):
        raise unsupported("a choice in this place")
    if choice.what in ("color", "colors"):
        return awaited(call_on("pick_colors", choice.chooser, scope, several=choice.what == "colors"))
    family, also = constant(f"{choice.what}s"), declared_types(choice.what, scope)
    return awaited(call_on("pick_subtypes", choice.chooser, scope, family, also=also))


@emits(k.BecomeChosen)
def emit_become_chosen(change: k.BecomeChosen, scope: Scope, live: bool) -> Expr:
    how, chosen = "Add" if change.adding else "Set", scope.code(change.choice, live)
    is_color = change.choice.what in ("color", "colors")
    return call(f"{how}Colors", chosen) if is_color else _retyping(f"{how}Types", scope, subtypes=chosen)


@emits(k.GainProtection)
def emit_gain_protection(change: k.GainProtection, scope: Scope, live: bool) -> Expr:
    colors = scope.code(change.colors, live) if isinstance(change.colors, k.Choice) else constants(change.colors)
    return call("GainProtection", colors, spares_source=change.spares_source)


@emits(k.GainActivated)
def emit_gain_activated(change: k.GainActivated, scope: Scope, live: bool) -> Expr:
    return py(
        "GainActivated(lambda ctx: $0)" if live else "Gain(*activated_abilities(ctx, $0))", scope.ref(change.of).many
    )


@emits(k.GainVariants)
def emit_gain_variants(change: k.GainVariants, scope: Scope, live: bool) -> Expr:
    keyword, others = keyword_name(change.keyword), scope.expression().ref(change.of).many
    return py("GainVariants($0, lambda ctx: $1)" if live else "Gain(*variants_of($0, $1))", keyword, others)


@emits(k.LoseOthers)
def emit_lose_others(loss: k.LoseOthers, scope: Scope, given: Sequence[Change]) -> Expr:
    types = [kind for change in given if isinstance(change, c.BecomeTypes) for kind in change.types]
    if not (types if loss.what == "card types" else any(isinstance(x, c.Gain | c.BecomeTypes) for x in given)):
        raise unsupported('"all other" in an effect that gives none')
    if loss.what == "card types":
        return _retyping(
            "LoseTypes", scope, types=py("[kind for kind in CARD_TYPES if kind not in $0]", constants(types))
        )
    if loss.what == "abilities":
        return call("LoseAllAbilities")
    return _retyping("LoseTypes", scope, subtypes_of=constant("creature"))


def after_choosing(described: Sequence[Node], scope: Scope) -> Scope:
    """Ask for the colour or type "of your choice" that these speak of."""
    choices = [part.what for item in described for part in walk(item) if isinstance(part, k.OfYourChoice)]
    if len(choices) > 1:
        raise unsupported("several such choices in one instruction")
    for what in choices:
        scope.emit(ChooseWord(what))
    return scope.but(has_chosen=True) if choices else scope


@emits(k.OfYourChoice)
def emit_of_your_choice(test: k.OfYourChoice, scope: Scope, name: Expr) -> Expr:
    if not scope.has_chosen:
        raise unsupported("a choice in this place")
    return of_chosen(test.what, name, scope)
