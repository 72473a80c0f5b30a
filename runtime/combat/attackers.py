"""Declaring attackers (CR 508), one creature at a time. Only choices that lead to a legal attack are offered."""

from cardc.runtime.casting.costs import PayMana, can_use_tap_symbol
from cardc.runtime.combat import rules
from cardc.runtime.combat.rules import AsItAttacks, limit_on, rules_on, toll_bill, tolls
from cardc.runtime.effects.asking import Cancelled, confirm, pick, pick_many
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.events import Attack, Event, Tapping
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import BANDING, DEFENDER, VIGILANCE
from cardc.terms.words import BATTLE, CREATURE

Attacks = dict[GameObject, Entity]
_ENTANGLING = (
    rules.MUST_ATTACK,
    rules.GOADED,
    rules.ATTACKS_ONLY_ALONE,
    rules.FEWEST_FELLOW_ATTACKERS,
    rules.MOST_ATTACKERS,
    rules.ATTACK_TOLL,
)


def can_attack(game: GameState, obj: GameObject) -> bool:
    """CR 508.1a"""
    return (
        CREATURE in obj.types
        and not obj.tapped
        and BATTLE not in obj.types
        and (can_use_tap_symbol(obj) or game.ruled(rules.ATTACKS_AS_THOUGH_HASTY, obj))
        and (DEFENDER not in obj.keywords or game.ruled(rules.ATTACKS_DESPITE_DEFENDER, obj))
    )


def cant_attack(game: GameState, creature: GameObject, defender: Entity) -> bool:
    """While it is judged, "defending player" is the one that this attack would give it (CR 508.5)."""
    before, creature.attacking = creature.attacking, defender
    forbidden = any(rules_on(game, rules.CANT_ATTACK, creature, defender))
    creature.attacking = before
    return forbidden


def _open_attacks(game: GameState) -> dict[GameObject, list[Entity]]:
    """What each creature could attack, were it the only one to consider."""
    able = [obj for obj in game.battlefield if obj.controller is game.active and can_attack(game, obj)]
    defenders = game.attackable() if able else []
    if rules.CANT_ATTACK not in game.standing:
        return dict.fromkeys(able, defenders)
    allowed = {obj: [d for d in defenders if not cant_attack(game, obj, d)] for obj in able}
    return {obj: its for obj, its in allowed.items() if its}


def _obeyed(game: GameState, creature: GameObject, defender: Entity) -> int:
    """How many requirements this one attack obeys. Each player who goaded it makes two (CR 701.15b to d)."""
    goaders = {ctx.you for _, ctx in game.rules_for(rules.GOADED, creature)}
    elsewhere = len(goaders - {defender}) if isinstance(defender, Player) else 0
    return len(list(rules_on(game, rules.MUST_ATTACK, creature, defender))) + len(goaders) + elsewhere


class _Legality:
    """Which attacks obey every restriction and as many requirements as can be obeyed (CR 508.1c, d).

    Restrictions on the attack as a whole depend only on its size, so the best attack of each size is found greedily.
    """

    def __init__(self, game: GameState, options: dict[GameObject, list[Entity]]) -> None:
        self.game = game
        pairs = [(obj, defender) for obj, defenders in options.items() for defender in defenders]
        self.score = {pair: _obeyed(game, *pair) for pair in pairs}
        self.toll = {pair: tolls(game, rules.ATTACK_TOLL, *pair) for pair in pairs}
        limit = limit_on(game, rules.MOST_ATTACKERS, options)
        self.sizes = {
            obj: range(
                1 + max(game.rule_amounts(rules.FEWEST_FELLOW_ATTACKERS, obj), default=0),
                1 + (1 if game.ruled(rules.ATTACKS_ONLY_ALONE, obj) else len(options)),
            )
            for obj in options
        }
        self.largest = len(options) if limit is None else min(limit, len(options))
        best_first = sorted(pairs, key=lambda pair: (bool(self.toll[pair]), -self.score[pair]))
        self.preferred: Attacks = {}
        for obj, defender in best_first:
            self.preferred.setdefault(obj, defender)
        # Nobody has to pay a cost in order to obey a requirement.
        free = [self._filled({}, size) for size in range(self.largest + 1)]
        self.needed = max(self._total(attacks) for attacks in free if attacks is not None and not self.costs(attacks))

    def costs(self, attacks: Attacks) -> list[PayMana]:
        return [cost for pair in attacks.items() for cost in self.toll[pair]]

    def is_legal(self, attacks: Attacks) -> bool:
        return self._reaches(attacks, len(attacks))

    def can_complete(self, attacks: Attacks) -> bool:
        return any(self._reaches(attacks, size) for size in range(len(attacks), self.largest + 1))

    def _total(self, attacks: Attacks) -> int:
        return sum(self.score[pair] for pair in attacks.items())

    def _filled(self, attacks: Attacks, size: int) -> Attacks | None:
        if size > self.largest or any(size not in self.sizes[obj] for obj in attacks):
            return None
        spare = [pair for pair in self.preferred.items() if pair[0] not in attacks and size in self.sizes[pair[0]]]
        filled = attacks | dict(spare[: size - len(attacks)])
        return filled if len(filled) == size else None

    def _reaches(self, attacks: Attacks, size: int) -> bool:
        filled = self._filled(attacks, size)
        return filled is not None and self._total(filled) >= self.needed and self._is_affordable(filled)

    def _is_affordable(self, attacks: Attacks) -> bool:
        """The attackers are tapped before the cost is paid, so they cannot be tapped for the mana (CR 508.1f, i)."""
        if not (costs := self.costs(attacks)):
            return True
        for obj in attacks:
            obj.tapped = VIGILANCE not in obj.keywords
        affordable = toll_bill(self.game, self.game.active, next(iter(attacks)), costs).affordable()
        for obj in attacks:
            obj.tapped = False
        return affordable


async def declare_attackers(game: GameState) -> None:
    if not (options := _open_attacks(game)):
        return
    legality = _Legality(game, options) if any(kind in game.standing for kind in _ENTANGLING) else None
    attacks = await _choose_attacks(game, options, legality)
    if legality is not None:
        attacks = await _without_unpaid(game, attacks, legality)
    if attacks:
        await _choose_bands(game, attacks)
        await _attack(game, attacks, legality.costs(attacks) if legality else [])


async def _choose_attacks(
    game: GameState, options: dict[GameObject, list[Entity]], legality: _Legality | None
) -> Attacks:
    player, attacks = game.active, Attacks()
    while True:
        left = {obj: defenders for obj, defenders in options.items() if obj not in attacks}
        if legality is not None:
            left = {obj: left[obj] for obj in legality.preferred if obj in left}  # those that must attack come first
            left = {obj: [d for d in its if legality.can_complete(attacks | {obj: d})] for obj, its in left.items()}
        may_stop = legality is None or legality.is_legal(attacks)
        able = [obj for obj, defenders in left.items() if defenders]
        if (attacker := await pick(game, player, "Attack with?", able, "attacker", optional=may_stop)) is None:
            return attacks
        defender = await pick(game, player, f"What does {attacker} attack?", left[attacker], "defender", about=attacker)
        assert defender is not None
        attacks[attacker] = defender


async def _without_unpaid(game: GameState, attacks: Attacks, legality: _Legality) -> Attacks:
    """A player who declines to pay for a creature does not attack with it."""
    for attacker in [pair[0] for pair in attacks.items() if legality.toll[pair]]:
        others = {obj: defender for obj, defender in attacks.items() if obj is not attacker}
        if legality.is_legal(others) and not await confirm(game, game.active, f"Pay for {attacker} to attack?"):
            attacks = others
    return attacks


async def _choose_bands(game: GameState, attacks: Attacks) -> None:
    """CR 702.22c, d"""
    loose = list(attacks)
    for leader in [obj for obj in attacks if BANDING in obj.keywords]:
        if leader not in loose:
            continue
        band = [leader]
        while True:
            has_guest = any(BANDING not in member.keywords for member in band)
            able = [obj for obj in loose if obj not in band and attacks[obj] is attacks[leader]]
            able = [obj for obj in able if BANDING in obj.keywords or not has_guest]
            if not (more := await pick_many(game, game.active, f"Band {leader} with?", able, 0, 1)):
                break
            band += more
        for member in band:
            loose.remove(member)
            member.band = tuple(obj for obj in attacks if obj in band)


async def _attack(game: GameState, attacks: Attacks, costs: list[PayMana]) -> None:
    player = game.active
    events: list[Event] = [Tapping(attacker) for attacker in attacks if VIGILANCE not in attacker.keywords]
    offers = [(ability, ctx) for ability, ctx in game.in_force(AsItAttacks) if ctx.source in attacks]
    if costs or offers:
        commit(game, events)
        events = []
    if costs:
        try:
            await toll_bill(game, player, next(iter(attacks)), costs).settle()
        except Cancelled:
            return
    attacks = {obj: defender for obj, defender in attacks.items() if obj.live and obj.controller is player}  # CR 508.1k
    for attacker, defender in attacks.items():
        attacker.attacking = defender
        game.attackers.append(attacker)
    for ability, ctx in offers:
        await ability.offer.resolve(ctx.fork())
    declared = game.declared_attacks = tuple(Attack(obj, defender, player) for obj, defender in attacks.items())
    game.attacking_power = sum(obj.power for obj in attacks)
    commit(game, [*events, *declared])
