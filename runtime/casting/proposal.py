"""A spell that is being considered or announced: whether it can be cast, its choices and its cost (CR 601.2, 601.3)."""

from functools import lru_cache
from itertools import repeat
from operator import is_

from cardc.runtime.casting.announce import can_go_through, choose_x, has_x, possible_xs
from cardc.runtime.casting.costs import OWN_MANA_COST, PayMana
from cardc.runtime.casting.granting import gained_as, proposed_spell
from cardc.runtime.casting.modes import choose_modes
from cardc.runtime.casting.object_costs import RevealCost
from cardc.runtime.casting.payment import Bill
from cardc.runtime.casting.permissions import OwnPermission
from cardc.runtime.casting.prohibitions import CANT_CAST, may_begin_casting
from cardc.runtime.casting.spell_text import spell_text
from cardc.runtime.casting.targets import choose_targets
from cardc.runtime.casting.totals import AbilityCostChange, change_keyword_cost
from cardc.runtime.casting.ways_to_play import AdditionalCost, CostChange, Splice, Way
from cardc.runtime.effects.asking import Cancelled, confirm, pick_many
from cardc.runtime.effects.changes import Gain
from cardc.runtime.effects.foresight import foresee_spell
from cardc.runtime.effects.layers import refresh
from cardc.runtime.model.abilities import Instructions, Modes, SpellAbility, evaluate
from cardc.runtime.model.context import Context
from cardc.runtime.model.costs import Cost
from cardc.runtime.model.objects import CastRecord, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.facets import Facet
from cardc.terms.keywords import FLASH
from cardc.terms.words import INSTANT

_MOST_REPEATS = 100


class Proposal:
    """A spell as it would be if cast this way, and the costs chosen for it so far."""

    def __init__(self, game: GameState, player: Player, way: Way) -> None:
        instead = way.instead
        self.way = way
        self.exclusive = spell_text(way.face.printed[-1]).exclusive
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
        self._is_for_some_spells = bool(way.grants) and any(grant.only for grant in way.grants)
        self.costs: list[Cost] = [cost for one in terms for cost in one.additional] if terms else []
        if instead is not None:
            self.costs += instead
        elif way.face.cost is not None:
            self.costs.append(_paying(way.face.cost))
        self.additional: list[AdditionalCost] = []
        self.times_paid: list[tuple[AdditionalCost, int]] = []
        self.spliced: list[Instructions | Modes] = []
        self._note_additional_costs()

    def _is_restricted(self) -> bool:
        """Whether it is legal may depend on what it is, once every choice has been made."""
        return self._is_for_some_spells or CANT_CAST in self.ctx.game.standing

    def bill(self) -> Bill:
        """The total cost: increases, then reductions (CR 601.2f)."""
        ctx, spell = self.ctx, self.spell
        bill = Bill(ctx, ctx.you, self.costs, "spell")
        for part in ctx.announced:
            if part.instructions.costs:
                bill.add(ctx, part.instructions.costs)
        text = spell_text(spell.abilities)
        bill.only = text.spends_only
        for own in text.cost_changes:
            if own.condition is None or own.condition(ctx):
                bill.change(own.mana, evaluate(own.times, ctx))
        for change, owner in ctx.game.in_force(CostChange) if CostChange in ctx.game.standing else ():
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
            if terms.any_mana and bill.any_mana != "type":
                bill.any_mana = terms.any_mana
        return bill

    def is_allowed(self) -> bool:
        return (self.way.face.cost is not None or self.way.instead is not None) and self.may_begin()  # CR 118.6

    def may_begin(self) -> bool:
        """CR 601.3, but for what the choices still to be made could change."""
        ctx, way = self.ctx, self.way
        if way.alternative is not None and way.alternative.condition is not None and not way.alternative.condition(ctx):
            return False
        conditions = spell_text(self.spell.abilities).conditions
        return (
            (not self.exclusive or all(own.zone == way.card.zone for own in self.exclusive))
            and may_begin_casting(ctx.game, ctx.you, self.spell)
            and (not way.grants or meets_own_conditions(ctx.game, ctx.you, way))
            and (not conditions or all(holds(ctx) for holds in conditions))
        )

    def is_legal(self) -> bool:
        """With the choices that have been made so far (CR 601.2e, 601.3a, b)."""
        for grant in self.way.grants:
            if not grant.covers(self.spell):
                return False
        return not self.ctx.game.ruled(CANT_CAST, self.ctx.you, self.spell)

    def _take_x(self) -> None:
        """X is part of its mana value, on which what the layers give it may depend (CR 202.3e)."""
        spell, game = self.spell, self.ctx.game
        spell.cast = spell.cast._replace(x=self.ctx.x)
        if not game.layers_read & Facet.SPELLS or not game.layers_read & Facet.COST:
            return
        if spell in game.spells:
            refresh(game)
        else:
            foresee_spell(game, spell, self.way.card)
            if self.kept:
                self.kept.apply(self.ctx, spell)

    def is_timely(self) -> bool:
        spell = self.spell
        if self.ctx.game.has_sorcery_timing(self.ctx.you):
            return True
        if self.terms and any(terms.sorcery for terms in self.terms):
            return False
        return INSTANT in spell.types or FLASH in spell.keywords or self._is_given_flash()

    def _is_given_flash(self) -> bool:
        way = self.way
        if way.alternative is not None and way.alternative.flash:
            return True
        return any(ability.keyword == FLASH for ability in self.lent) or any(grant.terms.flash for grant in way.grants)

    def is_possible(self, is_paid_for: bool = False) -> bool:
        """Whether it can be given targets and paid for, if need be with an optional cost that helps.

        `is_paid_for` if it is already known that the player has the mana, and that nothing else is owed.
        """
        is_plain = is_paid_for and not self._is_restricted()
        if can_go_through(self.ctx, self._effects(), self.costs, _is_free) if is_plain else self._goes_through():
            return True
        return bool(self.additional) and any(self._goes_through_with(cost) for cost in self.additional if cost.optional)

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
        follows = self._is_restricted() or self._cost_follows_choices()
        works = can_go_through(self.ctx, self._effects(), self.costs, self._will_do, follows, self._may_need_more_x)
        if self.ctx.x != self.spell.cast.x:  # no X that was only supposed stays with it
            self._take_x()
        return works

    def _may_need_more_x(self) -> bool:
        game = self.ctx.game
        if self._is_restricted() or (game.layers_read & Facet.SPELLS and game.layers_read & Facet.COST):
            return True
        return CostChange in game.standing and any(change.may_read_x for change, _ in game.standing[CostChange])

    def _will_do(self) -> bool:
        """Whether it is legal and can be paid for, with the choices that are being supposed."""
        if self.ctx.x != self.spell.cast.x:
            self._take_x()
        return (not self._is_restricted() or self.is_legal()) and self.bill().affordable()

    def _effects(self) -> list[Instructions | Modes]:
        effects = spell_text(self.spell.abilities).effects(self.ctx)
        return effects + self.spliced if self.spliced else effects

    def _is_affordable(self) -> bool:
        return self.bill().affordable()

    def _cost_follows_choices(self) -> bool:
        text, changes = spell_text(self.spell.abilities), self.ctx.game.standing.get(CostChange)
        if text.has_dearer_choices or (text.has_modes and self.additional):
            return True
        return changes is not None and any(change.reads_targets for change, _ in changes)

    def _has_x(self) -> bool:
        return self.bill().has_x if any(map(is_, self.costs, repeat(OWN_MANA_COST))) else has_x(self.costs)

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
        follows = self._cost_follows_choices()
        if self._has_x():
            by_choices, by_x = follows or self._is_restricted(), self._may_need_more_x
            ctx.x = await choose_x(ctx, possible_xs(ctx, self._effects(), self.costs, self._will_do, by_choices, by_x))
            self._take_x()
        # A mode is ruled out by its cost only where no target could make up for that.
        priced = self._is_affordable if follows and not self._is_cheaper_for_some_target() else _is_free
        modes: list[Instructions] = []
        for effect in self._effects():
            modes += await choose_modes(ctx, effect, priced)
        await choose_targets(ctx, modes, self._will_do if follows else self.is_legal if self._is_restricted() else None)
        if self._is_restricted() and not self.is_legal():  # CR 601.2e
            raise Cancelled

    def _is_cheaper_for_some_target(self) -> bool:
        others = [change for change, _ in self.ctx.game.standing.get(CostChange, ())]
        return any(change.reads_targets for change in (*spell_text(self.spell.abilities).cost_changes, *others))

    def _note_additional_costs(self) -> None:
        """A spell can be given one cost twice, and each instance is paid on its own (CR 702.56b)."""
        known = self.additional.copy()
        for ability in spell_text(self.spell.abilities).additional:
            if ability in known:
                known.remove(ability)
            else:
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


_paying = lru_cache(1024)(PayMana)


def _is_free() -> bool:
    return True


def _text_of(card: GameObject) -> list[Instructions | Modes]:
    return [ability.effect for ability in card.abilities.other if isinstance(ability, SpellAbility)]


def meets_own_conditions(game: GameState, player: Player, way: Way) -> bool:
    """A card's own permission asks about the card where it is."""
    own = [grant.terms.condition for grant in way.grants if isinstance(grant.terms, OwnPermission)]
    return all(holds is None or holds(Context(game, way.card, player)) for holds in own)
