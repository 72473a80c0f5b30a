"""Searching, digging and piles as calls into the runtime."""

from cardc.compiler.lower.actions.doing import act, call_by, call_on, plain_verb
from cardc.compiler.lower.naming import noun_name
from cardc.compiler.lower.nouns.comparisons import split_joint
from cardc.compiler.lower.nouns.filters import matching
from cardc.compiler.lower.nouns.refs import quantity
from cardc.compiler.lower.scope import Scope, emits
from cardc.compiler.lower.values import Value
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import ZERO, awaited, call
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import CTX, FALSE, Expr
from cardc.dsl.ast import library as lib
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Quality
from cardc.dsl.ast.qualities import InZone, Kind, all_of, any_of
from cardc.dsl.ast.refs import Chosen, Each, Several, is_plural
from cardc.dsl.ast.zone_verbs import Search


@emits(Search)
def emit_search(effect: Search, scope: Scope) -> None:
    wanted = effect.wanted
    own = FALSE if scope.ref(effect.owner).code != scope.actor.code else None

    def options(quality: Quality) -> Expr:
        return matching(all_of(quality, any_of(*(InZone(zone, effect.owner) for zone in effect.zones))), scope).code

    if isinstance(wanted, Several):
        kinds = [options(part.quality) for part in wanted.parts if isinstance(part, Chosen)]
        code = call_by("search_for_each", scope, *kinds, own=own)
    elif isinstance(wanted, Each):
        code = call_by("search_for_all", scope, options(wanted.quality), own=own)
    elif not isinstance(wanted, Chosen) or wanted.at_random or "library" not in effect.zones:
        raise unsupported("this kind of search")
    else:
        least, most = quantity(wanted.quantity, scope)
        each, joint = split_joint(wanted.quality, scope)
        if effect.zones != ("library",):
            code = call_by(
                "search_zones", scope, options(wanted.quality), least, most, own=own, optional=effect.optional
            )
        else:
            least = least if wanted.quality == Kind("card") else ZERO  # CR 701.23b
            code = call_by("search", scope, options(each), least, most, own=own, together=joint)
    act(effect, scope, code)


@emits(lib.TurnOverUntil)
def emit_turn_over(effect: lib.TurnOverUntil, scope: Scope) -> None:
    owner, amount = scope.ref(effect.owner).code, effect.wanted.quantity.least
    fitting = matching(all_of(effect.wanted.quality, InZone("library", effect.owner)), scope)
    wanted = scope.assign(object(), "wanted", fitting).code
    top = call("top_cards_until", owner, wanted, *[] if amount == Num(1) else [scope.code(amount)])
    found = scope.ability.referent(effect.wanted, "mention")
    code = call("exile_one_by_one", CTX, top) if effect.exile else call_by("reveal", scope, top)
    act(effect, scope, code, wait=effect.exile, keep=found.used)
    if found.used:
        cards = scope.value_of(scope.ability.referent(effect, "result")).code
        scope.assign(found, noun_name(found), Value(py("[each for each in $0 if each in $1]", cards, wanted), "object"))


@emits(lib.EndOfGraveyard)
def emit_end_of_graveyard(ref: lib.EndOfGraveyard, scope: Scope) -> Value:
    if is_plural(ref.player) or isinstance(ref.player, Each | Chosen):
        raise unsupported("this card of several graveyards")
    cards = matching(all_of(ref.quality, InZone("graveyard", ref.player)), scope).code
    return Value(py("$0[-1:]" if ref.top else "$0[:1]", cards), "object")


plain_verb(lib.Separate, "separate", acted=True)
emits(lib.Pile)(lambda pile, s: Value(awaited(call_on("choose_pile", pile.chooser, s)), "object"))
emits(lib.BottomCard)(lambda card, s: Value(call("bottom_cards", s.ref(card.player).code), "object"))
emits(lib.OutsideCards)(lambda cards, s: Value(py("outside_cards(ctx)"), "object"))
