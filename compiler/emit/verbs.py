"""Each verb as a call into the runtime."""

from cardc.compiler.emit.characteristics import changes_code
from cardc.compiler.emit.comparisons import refuse_unbounded_extreme
from cardc.compiler.emit.filters import matching
from cardc.compiler.emit.flow import act, call_on, own_choice
from cardc.compiler.emit.python import call, counter_kind, literal, tuple_of
from cardc.compiler.emit.scope import Scope, Value, emits, noun_name
from cardc.compiler.problem import unsupported
from cardc.dsl.ast import verbs as v
from cardc.dsl.ast import zone_verbs as z
from cardc.dsl.ast.base import Effect, Node, Ref
from cardc.dsl.ast.refs import Chosen, Each, Several, sort_of


def _argument(item: Node, scope: Scope) -> str:
    return scope.ref(item).code if isinstance(item, Ref) else scope.code(item)


def _plain(kind: type[Effect], function: str, *, acted: bool = False, wait: bool = True) -> None:
    """A verb whose fields are its arguments. `acted` puts the acting player first."""

    @emits(kind)
    def emit(effect: Effect, scope: Scope) -> None:
        arguments = [_argument(getattr(effect, name), scope) for name in effect.__match_args__]
        act(effect, scope, call(function, "ctx", *[scope.actor.code] * acted, *arguments), wait=wait)


_plain(z.Mill, "mill", acted=True)
_plain(z.Scry, "scry", acted=True)
_plain(z.Surveil, "surveil", acted=True)
_plain(z.Reveal, "reveal", acted=True, wait=False)
_plain(z.LookAt, "look_at", acted=True, wait=False)
_plain(v.GainLife, "gain_life", acted=True)
_plain(v.LoseLife, "lose_life", acted=True)
_plain(v.Proliferate, "proliferate", acted=True)
_plain(v.SetLife, "set_life", acted=True)
_plain(v.ExchangeLife, "exchange_life")
_plain(v.Tap, "tap")
_plain(v.Untap, "untap")
_plain(v.Transform, "transform")
_plain(v.Attach, "attach")
_plain(v.Regenerate, "regenerate", wait=False)


emits(z.Destroy)(lambda e, s: act(e, s, call_on("destroy", e.what, s, regenerable=None if e.regenerable else "False")))
emits(z.Exile)(lambda e, s: act(e, s, call_on("exile", e.what, s, until_source_leaves=e.until_this_leaves)))
emits(v.EndGame)(lambda e, s: act(e, s, call("win_game" if e.win else "lose_game", "ctx", s.actor.code)))
emits(v.ExtraTurn)(lambda e, s: s.line(f"ctx.game.extra_turns.append({s.actor.code})"))
emits(v.SkipUntap)(lambda e, s: s.line(call_on("skip_next_untap", e.what, s, *["ctx.you"] * e.yours)))
emits(v.Designate)(lambda e, s: s.line(call_on("designate", e.what, s, literal(e.designation))))
emits(v.Fight)(lambda e, s: act(e, s, call_on("fight", e.one, s, s.ref(e.other).code if e.other else "()")))
emits(v.DealOwnDamage)(
    lambda e, s: act(e, s, call_on("deal_own_damage", e.sources, s, f"lambda o: o.{e.stat}", s.ref(e.recipients).code))
)
emits(v.DivideDamage)(lambda e, s: act(e, s, call_on("deal_divided_damage", e.source, s, s.ref(e.targets).code)))


@emits(z.Draw)
def emit_draw(effect: z.Draw, scope: Scope) -> None:
    """What is then done to "it" is not done to a card that a replacement effect draws (CR 121.6c)."""
    drawn = scope.bindings.made.get((id(effect), "result"))
    function = ("draw_cards", "ctx.game") if drawn and drawn.salient else ("draw", "ctx")
    act(effect, scope, call(*function, scope.actor.code, scope.code(effect.amount)))


@emits(z.Sacrifice, z.Discard)
def emit_give_up(effect: z.Sacrifice | z.Discard, scope: Scope) -> None:
    for part in effect.what.parts if isinstance(effect.what, Several) else (effect.what,):
        referent = scope.bindings.made.get((id(part), "mention"))
        if referent and isinstance(part, Chosen):
            refuse_unbounded_extreme(part.quality)
            scope.assign(referent, noun_name(referent), own_choice(effect, part, scope))
        elif referent and isinstance(part, Each) and isinstance(effect, z.Discard) and referent not in scope.values:
            scope.values[referent] = matching(part.quality, scope, "hand")
            if referent.used:
                scope.assign(referent, "cards", scope.values[referent])
    what = scope.ref(effect.what)
    if isinstance(effect, z.Sacrifice):
        act(effect, scope, call("sacrifice", "ctx", what.code, scope.actor.code))
    else:
        act(effect, scope, call("discard", "ctx", what.code))


def counters_by_kind(counters: tuple[z.Counters, ...], scope: Scope) -> str:
    return f"{{{', '.join(f'{counter_kind(some.kind)}: {scope.code(some.amount)}' for some in counters)}}}"


def _controller(player: str | Ref, scope: Scope) -> str:
    if isinstance(player, str):
        return {"actor": scope.actor.code, "you": "ctx.you", "owner": "None"}[player]
    if not (value := scope.ref(player)).one:
        raise unsupported("a controller who may not be there")
    return value.code


@emits(z.Move)
def emit_move(effect: z.Move, scope: Scope) -> None:
    to = effect.to
    if isinstance(to, z.ToZone):
        code = call_on(f"put_into_{to.zone}", effect.what, scope)
    elif isinstance(to, z.ToLibrary) and to.depth == "top or bottom":
        code = call_on("put_on_top_or_bottom", effect.what, scope, scope.actor.code)
    elif isinstance(to, z.ToLibrary):
        by = scope.actor.code if to.order == "any" else None
        code = call_on("put_into_library", effect.what, scope, str(to.depth), random_order=to.order == "random", by=by)
    else:
        assert isinstance(to, z.ToBattlefield)
        code = call_on(
            "put_onto_battlefield",
            effect.what,
            scope,
            _controller(to.controller, scope),
            tapped=to.tapped,
            attacking=to.attacking,
            transformed=to.transformed,
            counters=counters_by_kind(to.counters, scope) if to.counters else None,
            attached_to=scope.ref(to.attached_to).code if to.attached_to else None,
            being=tuple_of(changes_code(to.being, scope, False)) if to.being else None,
        )
    act(effect, scope, code)


@emits(z.Shuffle)
def emit_shuffle(effect: z.Shuffle, scope: Scope) -> None:
    if effect.what is None:
        scope.line(call("shuffle", "ctx", scope.actor.code))
    else:
        also = scope.actor.code if isinstance(effect.what, Each) else None
        act(effect, scope, call_on("shuffle_into_library", effect.what, scope, also=also))


@emits(v.DealDamage)
def emit_deal_damage(effect: v.DealDamage, scope: Scope) -> None:
    source, parts = scope.ref(effect.source), []
    for part in effect.parts:
        if part.recipients is None:
            raise unsupported("damage with no recipient")
        recipients: Value = scope.ref(part.recipients)
        parts.append(tuple_of([scope.code(part.amount), recipients.code]))
    if sort_of(effect.source) != "object":
        raise unsupported("a player dealing damage")
    act(
        effect, scope, call("deal_damage", "ctx", source.code, *parts, excess_to_controller=effect.excess_to_controller)
    )
