"""Searching, digging and piles as calls into the runtime."""

from cardc.compiler.lower.comparisons import split_joint
from cardc.compiler.lower.filters import matching
from cardc.compiler.lower.flow import act
from cardc.compiler.lower.refs import quantity
from cardc.compiler.lower.scope import Scope, Value, emits, noun_name
from cardc.compiler.lower.verbs import plain_verb
from cardc.compiler.problem import unsupported
from cardc.compiler.python.spelling import call
from cardc.dsl.ast import library as lib
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Quality
from cardc.dsl.ast.qualities import InZone, Kind, all_of, any_of
from cardc.dsl.ast.refs import Chosen, Each, Several, is_plural
from cardc.dsl.ast.zone_verbs import Search


@emits(Search)
def emit_search(effect: Search, scope: Scope) -> None:
    wanted, player = effect.wanted, scope.actor.code
    own = "False" if scope.ref(effect.owner).code != player else None

    def options(quality: Quality) -> str:
        return matching(all_of(quality, any_of(*(InZone(zone, effect.owner) for zone in effect.zones))), scope).code

    if isinstance(wanted, Several):
        kinds = [options(part.quality) for part in wanted.parts if isinstance(part, Chosen)]
        code = call("search_for_each", "ctx", player, *kinds, own=own)
    elif isinstance(wanted, Each):
        code = call("search_for_all", "ctx", player, options(wanted.quality), own=own)
    elif not isinstance(wanted, Chosen) or wanted.at_random or "library" not in effect.zones:
        raise unsupported("this kind of search")
    else:
        least, most = quantity(wanted.quantity, scope)
        each, together = split_joint(wanted.quality, scope)
        if effect.zones != ("library",):
            code = call(
                "search_zones", "ctx", player, options(wanted.quality), least, most, own=own, optional=effect.optional
            )
        else:
            least = least if wanted.quality == Kind("card") else "0"  # CR 701.23b
            code = call("search", "ctx", player, options(each), least, most, own=own, together=together)
    act(effect, scope, code)


@emits(lib.TurnOverUntil)
def emit_turn_over(effect: lib.TurnOverUntil, scope: Scope) -> None:
    owner, count = scope.ref(effect.owner).code, effect.wanted.quantity.least
    wanted = scope.local("wanted")
    scope.line(f"{wanted} = {matching(all_of(effect.wanted.quality, InZone('library', effect.owner)), scope).code}")
    more = [] if count == Num(1) else [scope.code(count)]
    top = call("top_cards_until", owner, wanted, *more)
    found, result = scope.ability.referent(effect.wanted, "mention"), scope.ability.referent(effect, "result")
    if effect.exile:
        act(effect, scope, call("exile_one_by_one", "ctx", top), keep=found.used)
    else:
        act(effect, scope, call("reveal", "ctx", scope.actor.code, top), wait=False, keep=found.used)
    if found.used:
        cards = scope.value_of(result).code
        scope.assign(found, noun_name(found), Value(f"[o for o in {cards} if o in {wanted}]", "object"))


@emits(lib.EndOfGraveyard)
def emit_end_of_graveyard(ref: lib.EndOfGraveyard, scope: Scope) -> Value:
    if is_plural(ref.player) or isinstance(ref.player, Each | Chosen):
        raise unsupported("this card of several graveyards")
    cards = matching(all_of(ref.quality, InZone("graveyard", ref.player)), scope).code
    return Value(f"{cards}[-1:]" if ref.top else f"{cards}[:1]", "object")


plain_verb(lib.Separate, "separate", acted=True)
emits(lib.Pile)(lambda pile, s: Value(f"await {call('choose_pile', 'ctx', s.ref(pile.chooser).code)}", "object"))
emits(lib.BottomCard)(lambda card, s: Value(call("bottom_cards", s.ref(card.player).code), "object"))
emits(lib.OutsideCards)(lambda cards, s: Value("outside_cards(ctx)", "object"))
