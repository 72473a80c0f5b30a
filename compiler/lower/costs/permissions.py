"""Permissions: as static abilities, as effects that last, and as casting during a resolution."""

from cardc.compiler import ir
from cardc.compiler.lower.actions.doing import act, call_by, record_outcome
from cardc.compiler.lower.costs.costs import costs_of
from cardc.compiler.lower.definitions import Conditions, definition, static_ability
from cardc.compiler.lower.nouns.filters import matching, predicate
from cardc.compiler.lower.scope import Scope, emits, reads
from cardc.compiler.lower.statics.durations import duration_of
from cardc.compiler.lower.values import ANNOUNCED_X, SOURCE, YOU, Value
from cardc.compiler.lower.vocabulary import constant, counter_kind, mana_cost
from cardc.compiler.problem import unsupported
from cardc.compiler.python.building import Fields, awaited, call, conjunction, lazily, list_of, spread, string, tuple_of
from cardc.compiler.python.quoting import py
from cardc.compiler.python.tree import TRUE, Expr, Name
from cardc.dsl.ast import permissions as p
from cardc.dsl.ast import qualities as q
from cardc.dsl.ast.abilities import DeclaredKeyword
from cardc.dsl.ast.amounts import Num
from cardc.dsl.ast.base import Quality, Ref, walk
from cardc.dsl.ast.casting import AlternativeCost
from cardc.dsl.ast.continuous import Gain
from cardc.dsl.ast.flow import Cost
from cardc.dsl.ast.qualities import is_place
from cardc.dsl.ast.refs import Chosen, Each, Host, Located, Target, This, sort_of

_DURATIONS: dict[type, Expr] = {
    p.WhileExiled: Name("while_exiled"),
    p.UntilAnotherExiled: Name("is_last_exiled"),
    p.ThroughTheirNextTurn: Name("END_OF_YOUR_NEXT_TURN"),
}

emits(p.CastAsInstant)(lambda test, scope: py("was_cast_as_instant(ctx.source)"))
emits(p.NoSpellYet)(lambda test, scope: py("not ctx.you.has_cast_a_spell"))
emits(p.BeingCast)(lambda ref, scope: SOURCE)


def _costs(cost: Cost | None, scope: Scope, own: bool) -> Expr | None:
    """They are paid as the spell's costs are, so they can see nothing of the ability that gives the permission."""
    if cost is None:
        return None
    if not own and any(isinstance(part, This | Host | ir.Pronoun) for part in walk(cost)):
        raise unsupported("a cost for another spell that refers back to this ability")
    paying = scope.but(values={}, outer=None, function=None, actor=YOU, x=ANNOUNCED_X if own else None)
    return costs_of(cost, paying) if cost.parts else Name("WITHOUT_PAYING")


def _check_is_way_to_cast(keyword: str, scope: Scope) -> None:
    printed = [one for one in scope.face.abilities if isinstance(one, DeclaredKeyword) and one.name == keyword]
    parts = [part for one in printed for part in one.abilities]
    if parts and not any(isinstance(part, AlternativeCost | p.OwnPermission) for part in parts):
        raise unsupported(f"casting a card using {keyword}")


def _word(word: str | None) -> Expr | None:
    return string(word) if word else None


@emits(p.Terms)
def emit_terms(terms: p.Terms, scope: Scope, own: bool = False) -> Fields:
    if not all(isinstance(counters.amount, Num) for counters in terms.enters_with):
        raise unsupported("a measured number of counters here")
    if own and terms.using and not scope.granted:
        _check_is_way_to_cast(terms.using, scope)
    counters = [tuple_of([counter_kind(one.kind), scope.code(one.amount)]) for one in terms.enters_with]
    return {
        "lands": terms.lands,
        "face": _word(terms.face),
        "instead": _costs(terms.instead, scope, own),
        "additional": _costs(terms.additional, scope, own),
        "discount": terms.discount and mana_cost(terms.discount),
        "any_mana": _word(terms.any_mana),
        "flash": terms.flash,
        "exile_instead_of": _word(terms.exile_instead_of),
        "spares_permanents": terms.spares_permanents,
        "enters_tapped": terms.enters_tapped,
        "enters_with": tuple_of(counters) if counters else None,
        "using": _word(terms.using),
        "hasty": terms.hasty,
        "gains": scope.code(Gain(terms.gains), False) if terms.gains else None,
    }


def _split(play: p.MayPlay) -> tuple[Ref | None, list[Quality]]:
    """The cards that may be played, if the words say where they are, and what the resulting spell must be."""
    cards, only = play.cards, [] if play.only is None else [play.only]
    if any(isinstance(part, ir.Pronoun) for test in only for part in walk(test)) and isinstance(cards, ir.Pronoun):
        raise unsupported("comparing the spell with something that is not named")
    if not isinstance(cards, Chosen | Each):
        return cards, only
    if isinstance(cards, Chosen) and cards.at_random:
        raise unsupported("casting at random")
    if not {q.Kind("spell"), q.IsType("Land")}.intersection(q.asserted(cards.quality)):
        return Each(cards.quality), only
    parts = q.conjuncts(cards.quality)
    places = [part for part in parts if is_place(part)]
    only += [part for part in parts if not is_place(part) and part != q.Kind("spell")]
    if len(places) > 1:
        raise unsupported("two places to cast from")
    return Each(places[0]) if places else None, only


def _cards(cards: Ref, scope: Scope) -> Expr:
    if isinstance(cards, Each) and isinstance(cards.quality, q.AnyOf) and is_place(cards.quality):
        return list_of([spread(matching(place, scope).code) for place in cards.quality.parts])
    return scope.ref(cards).many


def _only(tests: list[Quality], scope: Scope) -> Expr | None:
    spell, inner = scope.parameter("spell")
    code = conjunction(inner.code(test, spell) for test in tests)
    return None if code == TRUE else lazily(code, spell)


def _require_terms(play: p.MayPlay) -> None:
    """With no place named, a permission only changes how cards that can already be cast are cast."""
    terms = play.terms
    only_mana = terms.any_mana and terms == p.Terms(any_mana=terms.any_mana)
    if terms.lands or terms.face or not (terms.flash or terms.instead or only_mana):
        raise unsupported("a permission that does not say where the cards are")


def _is_about_this(cards: Ref) -> bool:
    return isinstance(cards.what if isinstance(cards, Located) else cards, This)


@emits(p.MayPlay)
def emit_may_play(play: p.MayPlay, scope: Scope, conditions: Conditions) -> list[Expr]:
    cards, only = _split(play)
    is_one = isinstance(play.cards, Chosen) and play.cards.quantity.most == Num(1)
    if (isinstance(play.cards, Chosen) and not (is_one and play.once_a_turn)) or play.terms.later:
        raise unsupported("this limit on a permission")
    if _is_about_this(play.cards):
        raise unsupported("a card's permission for itself in this place")
    if cards is None:
        _require_terms(play)
    if isinstance(play.player, Each | Chosen) and any(isinstance(part, ir.Pronoun) for part in walk(play.cards)):
        raise unsupported("a permission for each player's own cards")
    fields: Fields = {
        "players": predicate(play.player, scope, "player", "player"),
        "cards": cards and lazily(_cards(cards, scope.expression())),
        "only": _only(only, scope),
        "once_a_turn": play.once_a_turn,
    }
    return [static_ability("Permission", scope, conditions, **fields, **scope.emit(play.terms))]


@emits(p.LetPlay)
def emit_let_play(effect: p.LetPlay, scope: Scope) -> None:
    if effect.duration == "none printed":
        _cast_now(effect, scope)
    else:
        _permit(effect, scope)


def _cast_now(effect: p.LetPlay, scope: Scope) -> None:
    play = effect.continuous
    cards, only = _split(play)
    if cards is None or play.terms.flash or play.terms.later or play.terms.look:
        raise unsupported("a permission with no duration")
    most = play.cards.quantity.most if isinstance(play.cards, Chosen) else None
    if isinstance(play.cards, Chosen) and play.cards.quantity.least not in (Num(0), Num(1)):
        raise unsupported("casting exactly this many")
    fields = scope.emit(play.terms, _is_about_this(play.cards))
    is_priced = play.terms.instead or play.terms.additional
    terms = scope.module.constant("terms", call("Terms", keyword=_word(scope.keyword) if is_priced else None, **fields))
    must = effect.must and not (isinstance(play.cards, Chosen) and play.cards.quantity.least == Num(0))
    options = _cards(cards, scope)
    code = call_by(
        "cast_now", scope, options, terms, only=_only(only, scope), most=most and scope.code(most), must=must
    )
    mention, result = scope.ability.defined(play.cards, "mention"), scope.ability.defined(effect, "result")
    if isinstance(play.cards, Chosen | Each) and mention is not None and mention.used:
        chosen = scope.values[result] = scope.assign(mention, "cast", Value(awaited(code), "object"))
        record_outcome(effect, scope, call("bool", chosen.code))
    else:
        act(effect, scope, code)


def _permit(effect: p.LetPlay, scope: Scope) -> None:
    play, later = effect.continuous, scope.detached()
    cards, only = _split(play)
    once = isinstance(play.cards, Chosen) and play.cards.quantity.most is not None
    if isinstance(play.cards, Chosen) and play.cards.quantity.most not in (None, Num(1)):
        raise unsupported("this limit on a permission")
    if cards is None:
        _require_terms(play)
    # "Spells from your graveyard" takes in the cards that arrive later (CR 611.2c), but "those cards" does not.
    fixed = cards is not None and any(
        isinstance(part, ir.Pronoun | Target) and sort_of(part) != "player" for part in walk(cards)
    )
    fixed = fixed or _is_about_this(play.cards)
    if (type(effect.duration) in _DURATIONS or play.terms.look) and not fixed:
        raise unsupported("this duration for cards that are not yet known")
    given = [_cards(cards, scope)] if cards is not None and fixed else []
    fields: Fields = {
        "players": Name("is_permitted"),
        "cards": Name("permitted_cards") if fixed else cards and lazily(_cards(cards, later)),
        "only": _only(only, later),
        "condition": Name("on_a_later_turn") if play.terms.later else None,
    }
    (permission,) = definition("Permission", scope, **fields, **scope.emit(play.terms, _is_about_this(play.cards)))
    until = _DURATIONS.get(type(effect.duration)) or duration_of(effect.duration, scope)
    theirs = isinstance(effect.duration, p.ThroughTheirNextTurn)
    if theirs and (only or play.terms.gains):
        raise unsupported("these terms in a permission for another player's turn")
    if play.terms.look:
        scope.do(call_by("look_at", scope, *given))
    held = scope.module.constant("permission", permission)
    scope.do(call_by("permit", scope, held, until, *given, once=once, theirs=theirs))


@emits(p.OwnPermission)
def emit_own_permission(own: p.OwnPermission, scope: Scope) -> list[Expr]:
    if own.terms.later or own.zone == "library" or any(isinstance(part, q.Targets) for part in walk(own)):
        raise unsupported("this permission on the card itself")
    return definition(
        "OwnPermission",
        scope,
        zone=constant(own.zone) if own.zone else None,
        exclusive=own.exclusive,
        asked_about=own.asked_about,
        only=own.only and _only([own.only], scope),
        condition=own.condition and scope.check(own.condition),
        link=string(scope.link) if scope.own_cost else None,
        **scope.emit(own.terms, True),
    )


reads(p.ThroughTheirNextTurn, p.UntilAnotherExiled, p.WhileExiled)
