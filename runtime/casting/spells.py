"""Casting a spell (CR 601.2) and playing a land (CR 305)."""

from functools import lru_cache

from cardc.runtime.casting.announce import arrival_events, can_announce, can_go_through, choose_x, possible_xs
from cardc.runtime.casting.costs import OWN_MANA_COST, PayMana
from cardc.runtime.casting.granting import Gifts, considered_as, gained_as, gifts_to, proposed_spell
from cardc.runtime.casting.modes import choose_modes
from cardc.runtime.casting.object_costs import RevealCost
from cardc.runtime.casting.payment import Bill
from cardc.runtime.casting.permissions import OwnPermission
from cardc.runtime.casting.prohibitions import BANS, CANT_CAST, CANT_PLAY_LANDS, may_begin_casting
from cardc.runtime.casting.targets import choose_targets
from cardc.runtime.casting.totals import AbilityCostChange, change_keyword_cost
from cardc.runtime.casting.ways_to_play import (
    AdditionalCost,
    AlternativeCost,
    CastOnlyIf,
    CostChange,
    OwnCostChange,
    Splice,
    Way,
)
from cardc.runtime.effects.asking import Cancelled, confirm, pick_many
from cardc.runtime.effects.changes import Gain
from cardc.runtime.effects.continuous import modify
from cardc.runtime.effects.entering import plan_entry
from cardc.runtime.effects.layers import refresh
from cardc.runtime.effects.pipeline import commit, perform_moves
from cardc.runtime.model.abilities import Enchant, Instructions, Keyword, Modes, SpellAbility, evaluate
from cardc.runtime.model.cards import Face
from cardc.runtime.model.casting_terms import Terms
from cardc.runtime.model.changes import Change
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.events import Entry, SpellCast, ZoneChange
from cardc.runtime.model.knowledge import remember_what_is_shown
from cardc.runtime.model.mana import SpendsOnly
from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.runtime.model.watching import watch_casting
from cardc.runtime.verbs.permanents import trigger_now
from cardc.runtime.verbs.stack import divert_if_awaited
from cardc.terms.facets import Facet
from cardc.terms.keywords import FLASH, HASTE
from cardc.terms.words import BATTLEFIELD, CREATURE, INSTANT, STACK

EXTRA_LANDS = "may play more lands"

_MOST_REPEATS = 100
_HASTE = Gain(Keyword(keyword=HASTE))


async def _do_nothing(ctx: Context) -> None:
    """An Aura spell has a target and no instructions (CR 303.4a)."""


def _effects_of(spell: GameObject) -> list[Instructions | Modes]:
    """In the order that they are followed. A fused spell has one for each half (CR 702.102d)."""
    abilities, ctx = spell.abilities.other, spell.context
    assert ctx is not None
    effects: list[Instructions | Modes] = [
        a.effect for a in abilities if isinstance(a, SpellAbility) and (not a.only_if or a.only_if(ctx))
    ]
    if effects:
        return effects
    enchant = next((ability for ability in abilities if isinstance(ability, Enchant)), None)
    return [] if enchant is None else [Instructions(_do_nothing, (enchant.target,))]


class Proposal:
    """A spell as it would be if cast this way, and the costs chosen for it so far."""

    def __init__(self, game: GameState, player: Player, way: Way) -> None:
        instead = way.instead
        self.way = way
        self.exclusive = [a for a in way.face.printed[-1].other if isinstance(a, OwnPermission) and a.exclusive]
        terms = way.terms
        self.terms = terms = (*terms, *(a for a in self.exclusive if a not in terms)) if self.exclusive else terms
        record = None
        if terms or way.alternative:
            paid_for = tuple((ability.link, 0) for ability in way.priced)
            record = CastRecord(way.card.zone, player.seat, paid=way.keywords, terms=terms, paid_for=paid_for)
        self.spell = spell = proposed_spell(game, player, way.card, way.face, record)
        assert spell.context is not None
        self.ctx = spell.context
        self.lent = gained_as(game, way.card, way.face)
        """The abilities that effects give the card where it is."""
        self.kept = None
        """Those of them that it is cast by, which stay with it (CR 400.7g). Only one instance is paid for."""
        if self.lent and (used := [ability for ability in self.lent if ability.keyword in way.keywords]):
            self.kept = Gain(*dict.fromkeys(used))
            self.kept.apply(self.ctx, spell)
        self.costs: list[Cost] = [cost for one in terms for cost in one.additional]
        if instead is not None:
            self.costs += instead
        elif way.face.cost is not None:
            self.costs.append(PayMana(way.face.cost))
        self.additional: list[AdditionalCost] = []
        self.times_paid: list[tuple[AdditionalCost, int]] = []
        self.spliced: list[Instructions | Modes] = []
        self._note_additional_costs()

    def bill(self) -> Bill:
        """The total cost: increases, then reductions (CR 601.2f)."""
        ctx, spell = self.ctx, self.spell
        bill = Bill(ctx, ctx.you, self.costs, "spell")
        for part in ctx.announced:
            bill.add(ctx, part.instructions.costs)
        for ability in spell.abilities.other:
            if isinstance(ability, OwnCostChange) and (ability.condition is None or ability.condition(ctx)):
                bill.change(ability.mana, evaluate(ability.times, ctx))
            elif isinstance(ability, SpendsOnly):
                bill.only = ability
        for change, owner in ctx.game.in_force(CostChange):
            if change.applies(owner, spell):
                times = change.per_spell(owner, spell) if change.per_spell else evaluate(change.times, owner)
                bill.change(change.mana, times, colored_only=change.colored_only)
                bill.add(ctx, change.extra)
                bill.minimum = max(bill.minimum, change.minimum)
        if AbilityCostChange in ctx.game.standing:
            for keyword in self.way.keywords[:1]:
                change_keyword_cost(bill, ctx, keyword, self.way.instead or ())
            for additional in self.additional:
                for _ in range(spell.cast.paid.count(additional.label or additional.keyword)):
                    change_keyword_cost(bill, ctx, additional.keyword, additional.costs)
        for terms in self.terms:
            if terms.discount is not None:
                bill.change(terms.discount, -1)
        if loose := [terms.any_mana for terms in self.terms if terms.any_mana]:
            bill.any_mana = "type" if "type" in loose else "color"
        return bill

    def is_allowed(self) -> bool:
        return (self.way.face.cost is not None or self.way.instead is not None) and self.may_begin()  # CR 118.6

    def may_begin(self) -> bool:
        """CR 601.3"""
        ctx, way = self.ctx, self.way
        conditions = [a.condition for a in self.spell.abilities.other if isinstance(a, CastOnlyIf)]
        if way.alternative is not None and way.alternative.condition is not None:
            conditions.append(way.alternative.condition)
        return (
            (not self.exclusive or all(own.zone == way.card.zone for own in self.exclusive))
            and may_begin_casting(ctx.game, ctx.you, self.spell)
            and (not way.grants or _meets_own_conditions(ctx.game, ctx.you, way))
            and (not conditions or all(holds(ctx) for holds in conditions))
            and (self._is_legal() or self._is_legal_for_some_x())
        )

    def _is_legal(self) -> bool:
        """What must hold of the spell as it now stands, and so is asked again once X is chosen (CR 601.2e)."""
        ctx, spell = self.ctx, self.spell
        return all(grant.covers(spell) for grant in self.way.grants) and not ctx.game.ruled(CANT_CAST, ctx.you, spell)

    def _legal_xs(self) -> list[int]:
        spell, found = self.spell, []
        before = spell.cast
        for x in possible_xs(self.ctx, self._effects(), self.costs, self._is_affordable):
            spell.cast = before._replace(x=x)
            if self._is_legal():
                found.append(x)
        spell.cast = before
        return found

    def _is_legal_for_some_x(self) -> bool:
        """CR 601.3a"""
        return self._has_x() and bool(self._legal_xs())

    def is_timely(self) -> bool:
        spell = self.spell
        if self.ctx.game.has_sorcery_timing(self.ctx.you):
            return True
        if any(terms.sorcery for terms in self.terms):
            return False
        return INSTANT in spell.types or FLASH in spell.keywords or self._is_given_flash()

    def _is_given_flash(self) -> bool:
        way = self.way
        if way.alternative is not None and way.alternative.flash:
            return True
        return any(ability.keyword == FLASH for ability in self.lent) or any(grant.terms.flash for grant in way.grants)

    def is_possible(self) -> bool:
        """Whether it can be given targets and paid for, if need be with an optional cost that helps."""
        return self._goes_through() or any(self._goes_through_with(cost) for cost in self.additional if cost.optional)

    def _goes_through_with(self, additional: AdditionalCost) -> bool:
        before = self.costs, self.spell.cast, self.ctx.__dict__.copy()
        self._take_on(additional)
        works = self._goes_through()
        self.costs, self.spell.cast, self.ctx.__dict__ = before
        return works

    def _take_on(self, additional: AdditionalCost) -> None:
        names = (additional.keyword or "additional", *filter(None, [additional.label]))
        self.costs = [*self.costs, *additional.costs]
        cast, instance = self.spell.cast, sum(earlier is additional for earlier, _ in self.times_paid)
        paid_for = (*cast.paid_for, (additional.link, instance))
        self.spell.cast = cast._replace(paid=(*cast.paid, *names), paid_for=paid_for)
        self.ctx.takes_all_modes |= additional.all_modes

    def _goes_through(self) -> bool:
        return can_go_through(self.ctx, self._effects(), self.costs, self._is_affordable, self._cost_follows_choices())

    def _effects(self) -> list[Instructions | Modes]:
        return _effects_of(self.spell) + self.spliced

    def _is_affordable(self) -> bool:
        return self.bill().affordable()

    def _cost_follows_choices(self) -> bool:
        for ability in self.spell.abilities.other:
            if isinstance(ability, SpellAbility) and isinstance(ability.effect, Modes):
                if self.additional or ability.effect.modes[0].costs:
                    return True
            elif isinstance(ability, OwnCostChange) and ability.reads_targets:
                return True
        return any(change.reads_targets for change, _ in self.ctx.game.standing.get(CostChange, ()))

    def _has_x(self) -> bool:
        return self.bill().has_x if OWN_MANA_COST in self.costs else any(cost.has_x for cost in self.costs)

    async def announce(self) -> None:
        """CR 601.2b to d"""
        ctx, spell = self.ctx, self.spell
        self._note_additional_costs()  # it may have gained some on the stack
        for additional in self.additional:
            if additional.optional:
                await self._offer(additional)
        spliced: list[GameObject] = []
        for card in ctx.you.hand:
            for splice in card.abilities.other:
                if isinstance(splice, Splice) and splice.onto(ctx, spell) and await self._offer_splice(card, splice):
                    spliced.append(card)
                    break  # CR 702.47b
        if len(spliced) > 1 and len({card.name for card in spliced}) > 1:
            order = await pick_many(ctx.game, ctx.you, "Whose text comes next?", spliced, len(spliced), None, "order")
            self.spliced = [effect for card in order for effect in _text_of(card)]
        if self._has_x():
            ctx.x = await choose_x(ctx, self._legal_xs())
            spell.cast = spell.cast._replace(x=ctx.x)
            if ctx.game.layers_read & Facet.SPELLS:  # what it is given may depend on its mana value
                refresh(ctx.game)
        follows = self._cost_follows_choices()
        # A mode is ruled out by its cost only where no target could make up for that.
        priced = self._is_affordable if follows and not self._is_cheaper_for_some_target() else lambda: True
        modes = [mode for effect in self._effects() for mode in await choose_modes(ctx, effect, priced)]
        await choose_targets(ctx, modes, self._is_affordable if follows else None)

    def _is_cheaper_for_some_target(self) -> bool:
        changes = [a for a in self.spell.abilities.other if isinstance(a, OwnCostChange)]
        changes += [change for change, _ in self.ctx.game.standing.get(CostChange, ())]
        return any(change.reads_targets for change in changes)

    def _note_additional_costs(self) -> None:
        """A spell can be given one cost twice, and each instance is paid on its own (CR 702.56b)."""
        known = list(self.additional)
        for ability in self.spell.abilities.other:
            if ability in known:
                known.remove(ability)
            elif isinstance(ability, AdditionalCost):
                self.additional.append(ability)
                self.costs += () if ability.optional else ability.costs

    async def _offer(self, additional: AdditionalCost) -> None:
        ctx, times = self.ctx, 0
        while times < (_MOST_REPEATS if additional.repeatable else 1):
            is_able = self._goes_through_with(additional)
            if not await confirm(ctx.game, ctx.you, additional.text, "cost", is_able=is_able):
                break
            self._take_on(additional)
            times += 1
        self.times_paid.append((additional, times))

    async def _offer_splice(self, card: GameObject, splice: Splice) -> bool:
        before = self.costs, self.spliced
        self.costs = [*self.costs, *splice.costs, RevealCost(lambda ctx: (card,))]
        self.spliced = [*self.spliced, *_text_of(card)]
        if self._goes_through() and await confirm(self.ctx.game, self.ctx.you, f"{card.name}: {splice.text}", "cost"):
            return True
        self.costs, self.spliced = before
        return False


def _text_of(card: GameObject) -> list[Instructions | Modes]:
    return [ability.effect for ability in card.abilities.other if isinstance(ability, SpellAbility)]


def _meets_own_conditions(game: GameState, player: Player, way: Way) -> bool:
    """A card's own permission asks about the card where it is."""
    own = [grant.terms.condition for grant in way.grants if isinstance(grant.terms, OwnPermission)]
    return all(holds is None or holds(Context(game, way.card, player)) for holds in own)


def can_cast(game: GameState, player: Player, way: Way, is_paid_for: bool = False) -> bool:
    """`is_paid_for` if it is already known that the player has the mana, and that nothing else is owed."""
    if is_paid_for and way.alternative is None and not way.grants and game.standing.keys().isdisjoint(BANS):
        effects = _plain_effects(way.face) if way.card.abilities is way.face.printed[-1] else None
        if effects is not None and (INSTANT in way.face.types or game.has_sorcery_timing(player)):
            if not effects:
                return True
            ctx = proposed_spell(game, player, way.card, way.face).context
            assert ctx is not None
            return all(can_announce(ctx, effect) for effect in effects)
    proposal = Proposal(game, player, way)
    return proposal.is_timely() and proposal.is_allowed() and proposal.is_possible()


@lru_cache(4096)
def _plain_effects(face: Face) -> list[Instructions | Modes] | None:
    """Those that need targets or modes, for a spell that nothing else of its own could keep from being cast."""
    abilities = face.printed[-1]
    spells = [ability for ability in abilities.other if isinstance(ability, SpellAbility) and not ability.only_if]
    if len(spells) < len(abilities.other) or (spells and abilities.statics):
        return None
    return [one.effect for one in spells if isinstance(one.effect, Modes) or one.effect.targets]


def _is_around(ctx: Context) -> bool:
    return not all(map(ctx.game.has_left, ctx.modified))


def _is_still_yours(ctx: Context) -> bool:
    return any(not ctx.game.has_left(obj) and obj.controller is ctx.you for obj in ctx.modified)


def _keep_gifts(spell: GameObject, gifts: Gifts) -> None:
    """CR 400.7b. A second instance of an alternative cost could do nothing (CR 118.9a, 702.152b)."""
    kept = []
    for (gain, _), giver in gifts.items():
        if gain not in kept or not _is_alternative_cost(gain):
            kept.append(gain)
            giver.game.note_change(Facet.STACK)
            modify(giver, spell, gain, until=_is_around)


def _is_alternative_cost(gain: Change) -> bool:
    abilities = gain.abilities if isinstance(gain, Gain) else ()
    return {one.keyword for one in abilities} == {one.keyword for one in abilities if isinstance(one, AlternativeCost)}


async def cast(game: GameState, player: Player, way: Way) -> GameObject | None:
    """Returns the spell, or None if the casting was abandoned and everything put back (CR 733.1)."""
    proposal, card = Proposal(game, player, way), way.card
    spell, position = proposal.spell, game.zone_of(card).index(card)
    spell.id = spell.timestamp = proposal.ctx.stacked_at = game.next_id()
    as_instant = not game.has_sorcery_timing(player)
    remember_what_is_shown(game)
    game.remove(card)  # CR 601.2a
    spell.wear(spell.face)
    game.add(spell)
    knowledge = watch_casting(game, card, spell)
    if proposal.kept:
        modify(proposal.ctx, spell, proposal.kept, until=_is_around)
    refresh(game)
    game.announcing = player
    try:
        await proposal.announce()
        gifts = gifts_to(game, spell)  # their source may be about to pay for it
        spent = await proposal.bill().settle()
    except Cancelled:
        game.remove(spell)
        game.add(card, position)
        if knowledge:
            knowledge.restore(game)
        refresh(game)
        return None
    finally:
        game.announcing = None
    spell.cast = spell.cast._replace(spent=spent, as_instant=as_instant, payment=proposal.ctx)
    gifts |= gifts_to(game, spell)
    del proposal.ctx.being_cast
    _keep_gifts(spell, gifts)
    card.successor = spell
    if "foretold" in card.designations:  # CR 702.143c
        spell.designate("foretold")
    for grant in way.grants:
        grant.note_use()
        if grant.terms.gains is not None:
            modify(grant.ctx or proposal.ctx, spell, grant.terms.gains, until=_is_around)
        if grant.terms.hasty and CREATURE in spell.types:
            modify(proposal.ctx, spell, _HASTE, until=_is_still_yours)
    moved = ZoneChange(card, STACK, player, "cast", arrived=spell)
    announced = SpellCast(spell, player)
    commit(game, [moved, *arrival_events(spell), announced])  # CR 601.2i
    divert_if_awaited(game, announced)
    for cost, times in proposal.times_paid:
        if cost.when_paid is not None and times:
            own = proposal.ctx.fork()
            own.keep(times_paid=times)
            trigger_now(own, cost.when_paid)
    return spell


def has_land_play(game: GameState, player: Player) -> bool:
    """CR 305.2"""
    allowed = 1 + sum(game.rule_amounts(EXTRA_LANDS, player))
    return player.lands_played < allowed and not game.ruled(CANT_PLAY_LANDS, player)


def can_play_land_as(game: GameState, player: Player, way: Way) -> bool:
    """Whether the permission covers this land, and no prohibition does."""
    if not way.grants and CANT_PLAY_LANDS not in game.standing:
        return True
    land = considered_as(game, way.card, way.face)
    return (
        all(grant.covers(land) for grant in way.grants)
        and _meets_own_conditions(game, player, way)
        and not game.ruled(CANT_PLAY_LANDS, player, land)
    )


def enter_on_terms(entry: Entry, chosen: tuple[Terms, ...]) -> None:
    for terms in chosen:
        entry.subject.tapped |= terms.enters_tapped
        for kind, count in terms.enters_with:
            entry.add_counters(kind, count)


async def play_land(game: GameState, player: Player, way: Way) -> None:
    player.lands_played += 1
    for grant in way.grants:
        grant.note_use()
    entry = plan_entry(game, way.card, player, way.face)
    enter_on_terms(entry, way.terms)
    await perform_moves(game, [ZoneChange(way.card, BATTLEFIELD, player, "play", entry=entry)])
    for grant in way.grants:
        if grant.terms.gains is not None and grant.ctx is not None:
            modify(grant.ctx, entry.subject, grant.terms.gains, until=_is_around)
