"""Declaring blockers (CR 509): an attacker, then who blocks it, so that no sequence of answers is a dead end."""

from cardc.runtime.casting.costs import PayMana
from cardc.runtime.combat import rules
from cardc.runtime.combat.block_search import BlockRules, Pair, completions
from cardc.runtime.combat.rules import limit_on, toll_bill, tolls
from cardc.runtime.combat.status import attacking_creatures
from cardc.runtime.effects.asking import Cancelled, confirm, pick
from cardc.runtime.effects.legality import is_protected
from cardc.runtime.effects.pipeline import commit
from cardc.runtime.model.events import BecomesBlocked, Block, Event, Unblocked
from cardc.runtime.model.objects import GameObject, Player, defending_player
from cardc.runtime.model.state import GameState
from cardc.terms.keywords import FLYING, MENACE, REACH
from cardc.terms.words import BATTLE, CREATURE

_ENTANGLING = (
    rules.MUST_BLOCK,
    rules.MUST_BE_BLOCKED,
    rules.LURES,
    rules.EXTRA_BLOCKS,
    rules.BLOCKS_ANY_NUMBER,
    rules.FEWEST_FELLOW_BLOCKERS,
    rules.MOST_BLOCKING,
    rules.BLOCK_TOLL,
)
_ON_PAIRS = (rules.BLOCKED_DESPITE, rules.BLOCKS_DESPITE, rules.CANT_BE_BLOCKED, rules.CANT_BLOCK)


def untapped_creatures(game: GameState, player: Player) -> list[GameObject]:
    return [obj for obj in game.battlefield if obj.controller is player and CREATURE in obj.types and not obj.tapped]


def _waived(game: GameState, blocker: GameObject, attacker: GameObject) -> list[str]:
    if rules.BLOCKED_DESPITE not in game.standing and rules.BLOCKS_DESPITE not in game.standing:
        return []
    found = [*game.rules_for(rules.BLOCKED_DESPITE, attacker), *game.rules_for(rules.BLOCKS_DESPITE, blocker, attacker)]
    return [rule.despite for rule, _ in found if isinstance(rule, rules.CombatRule)]


def can_block(game: GameState, blocker: GameObject, attacker: GameObject) -> bool:
    """CR 509.1a, b"""
    waived = _waived(game, blocker, attacker)
    if FLYING in attacker.keywords and FLYING not in waived and blocker.keywords.isdisjoint((FLYING, REACH)):
        return False
    return not (
        BATTLE in blocker.types
        or is_protected(game, attacker, blocker)
        or game.ruled(rules.CANT_BLOCK, blocker, attacker)
        or (
            game.ruled(rules.CANT_BE_BLOCKED, attacker, blocker)
            and any(rule.keyword not in waived for rule, _ in game.rules_for(rules.CANT_BE_BLOCKED, attacker, blocker))
        )
    )


def _able_blockers(
    game: GameState, creatures: list[GameObject], attackers: list[GameObject]
) -> dict[GameObject, list[GameObject]]:
    """With no rule on blocking in force, attackers that have the same abilities have the same blockers."""
    is_ruled = any(kind in game.standing for kind in _ON_PAIRS)
    found: dict[object, list[GameObject]] = {}
    able = {}
    for attacker in attackers:
        likeness = attacker if is_ruled or "protection" in attacker.keywords else attacker.abilities
        if likeness not in found:
            found[likeness] = [blocker for blocker in creatures if can_block(game, blocker, attacker)]
        able[attacker] = found[likeness]
    return able


def fewest_blockers(game: GameState, attacker: GameObject) -> int:
    return max([2 if MENACE in attacker.keywords else 1, *game.rule_amounts(rules.FEWEST_BLOCKERS, attacker)])


class _Declaration:
    """One player's blocks so far, while each creature can block one attacker and nothing is required."""

    def __init__(self, game: GameState, player: Player, attackers: list[GameObject]) -> None:
        self.game, self.player = game, player
        self.creatures = untapped_creatures(game, player)
        self.able = _able_blockers(game, self.creatures, attackers)
        """Who could block each attacker whose blockers are still to be chosen."""
        self.fewest = {a: fewest_blockers(game, a) for a in attackers}
        self.most = {a: min([len(self.creatures), *game.rule_amounts(rules.MOST_BLOCKERS, a)]) for a in attackers}
        self.blocks: list[Pair] = []

    def _count(self, attacker: GameObject) -> int:
        return sum(blocked is attacker for _, blocked in self.blocks)

    def blockers_for(self, attacker: GameObject) -> list[GameObject]:
        """Who can be added to its blockers."""
        busy, count = {blocker for blocker, _ in self.blocks}, self._count(attacker)
        free = [obj for obj in self.able[attacker] if obj not in busy]
        most = min(count + len(free), self.most[attacker])
        return free if most > count and most >= self.fewest[attacker] else []

    def blockable(self) -> list[GameObject]:
        busy = {blocker for blocker, _ in self.blocks}
        return [
            attacker
            for attacker, able in self.able.items()
            if self.fewest[attacker] <= self.most[attacker]
            # Counting is slow on a large board, and is needed only if the busy ones might be too many.
            and (len(able) - len(busy) >= self.fewest[attacker] or len(set(able) - busy) >= self.fewest[attacker])
        ]

    def may_leave(self, attacker: GameObject) -> bool:
        """Whether it can do without more blockers."""
        return self._count(attacker) >= self.fewest[attacker]

    def is_legal(self) -> bool:
        return True

    async def pay(self) -> None:
        """Pay what the blocks cost, leaving out those that go unpaid (CR 509.1d to f)."""


class _EntangledDeclaration(_Declaration):
    """The same where one block bears on others, so that each answer must be shown to lead to legal blocks."""

    def __init__(self, game: GameState, player: Player, attackers: list[GameObject]) -> None:
        super().__init__(game, player, attackers)
        always = {b: len(game.rule_amounts(rules.MUST_BLOCK, b)) for b in self.creatures}
        pairs = [(b, a) for a, blockers in self.able.items() for b in blockers]
        self.rules = BlockRules(
            pairs={(b, a): self._requirements(b, a) - always[b] for b, a in pairs},
            capacity=self.most | {b: self._capacity(b) for b in self.creatures},
            required=always | {a: len(game.rule_amounts(rules.MUST_BE_BLOCKED, a)) for a in attackers},
            fewest=self.fewest,
            company={b: max(game.rule_amounts(rules.FEWEST_FELLOW_BLOCKERS, b), default=0) for b in self.creatures},
            most_blocking=limit_on(game, rules.MOST_BLOCKING, self.creatures),
        )
        self.toll = {b: tolls(game, rules.BLOCK_TOLL, b) for b in self.creatures}
        free = [pair for pair in pairs if not self.toll[pair[0]]]  # nobody has to pay in order to obey a requirement
        *_, self.witness = completions(self.rules, [], free, 0)
        """The legal blocks found last. Most answers only need a small change to them."""
        self.needed = self.rules.obeyed(self.witness)
        self._traits = {creature: self.rules.traits(creature) for creature in (*self.creatures, *attackers)}
        self._judged: dict[object, bool] = {}

    def _requirements(self, blocker: GameObject, attacker: GameObject) -> int:
        amounts = self.game.rule_amounts
        return len(amounts(rules.MUST_BLOCK, blocker, attacker)) + len(amounts(rules.LURES, attacker, blocker))

    def _capacity(self, blocker: GameObject) -> int:
        if self.game.ruled(rules.BLOCKS_ANY_NUMBER, blocker):
            return len(self.able)
        return 1 + sum(self.game.rule_amounts(rules.EXTRA_BLOCKS, blocker))

    def costs(self, blocks: list[Pair]) -> list[PayMana]:
        return [cost for blocker in dict.fromkeys(blocker for blocker, _ in blocks) for cost in self.toll[blocker]]

    async def pay(self) -> None:
        for blocker in dict.fromkeys(blocker for blocker, _ in self.blocks if self.toll[blocker]):
            others = [pair for pair in self.blocks if pair[0] is not blocker]
            if self._is_legal(others) and not await confirm(self.game, self.player, f"Pay for {blocker} to block?"):
                self.blocks = others
        if costs := self.costs(self.blocks):
            try:
                await toll_bill(self.game, self.player, self.blocks[0][0], costs).settle()
            except Cancelled:
                self.blocks = []

    def _is_legal(self, blocks: list[Pair]) -> bool:
        if not self.rules.allow(blocks) or self.rules.obeyed(blocks) < self.needed:
            return False
        costs = self.costs(blocks)
        return not costs or toll_bill(self.game, self.player, blocks[0][0], costs).affordable()

    def _can_complete(self, fixed: list[Pair], closed: GameObject | None = None) -> bool:
        pairs = [(b, a) for a, blockers in self.able.items() if a is not closed for b in blockers]
        pairs, busy = [pair for pair in pairs if pair not in fixed], [blocker for blocker, _ in fixed]
        if self._is_legal(fixed + [pair for pair in self.witness if pair[0] not in busy and pair in pairs]):
            return True
        unpaid = [pair for pair in pairs if not self.toll[pair[0]] or pair[0] in busy]
        for open_pairs in (unpaid,) if len(unpaid) == len(pairs) else (unpaid, pairs):
            blocks = next(completions(self.rules, fixed, open_pairs, self.needed), None)
            if blocks is not None and self._is_legal(blocks):
                self.witness = blocks
                return True
        return False

    def _likeness(self, creature: GameObject) -> object:
        """Equal for creatures that could trade places in any blocks from here on."""
        if any(creature in pair for pair in self.blocks) or self.toll.get(creature):
            return creature
        return self._traits[creature]

    def _can_add(self, blocker: GameObject, attacker: GameObject) -> bool:
        key = len(self.blocks), len(self.able), self._likeness(blocker), self._likeness(attacker)
        if key not in self._judged:
            pair = blocker, attacker
            self._judged[key] = pair not in self.blocks and self._can_complete([*self.blocks, pair])
        return self._judged[key]

    def blockers_for(self, attacker: GameObject) -> list[GameObject]:
        owed = self._owed()
        able = [blocker for blocker in self.able[attacker] if self._can_add(blocker, attacker)]
        return sorted(able, key=lambda blocker: (blocker, attacker) not in owed)

    def blockable(self) -> list[GameObject]:
        owed = [attacker for _, attacker in self._owed()]
        blockable = [a for a, able in self.able.items() if any(self._can_add(blocker, a) for blocker in able)]
        return sorted(blockable, key=lambda attacker: attacker not in owed)

    def _owed(self) -> list[Pair]:
        """A least way to meet the requirements from here. It is offered first."""
        pairs = [(b, a) for a, blockers in self.able.items() for b in blockers if not self.toll[b]]
        pairs = [pair for pair in pairs if pair not in self.blocks]
        return next(completions(self.rules, self.blocks, pairs, self.needed), [])

    def may_leave(self, attacker: GameObject) -> bool:
        return super().may_leave(attacker) and self._can_complete(self.blocks, attacker)

    def is_legal(self) -> bool:
        return self._is_legal(self.blocks)


async def declare_blockers(game: GameState) -> None:
    attackers = attacking_creatures(game)
    blocks: list[Pair] = []
    for player in game.in_turn_order:
        if facing := [obj for obj in attackers if obj.attacking and defending_player(obj.attacking) is player]:
            blocks += await _choose_blocks(game, player, facing)
    attackers = attacking_creatures(game)  # a player may have conceded
    blocks = [(b, a) for b, a in blocks if b.live and a.attacking and b.controller is defending_player(a.attacking)]
    # CR 702.22h
    blocks = list(dict.fromkeys((b, one) for b, a in blocks for one in a.band or (a,) if one in attackers))
    events: list[Event] = []
    for blocker, attacker in blocks:
        attacker.blocked = True
        attacker.blockers += (blocker,)
        blocker.blocking += (attacker,)
        events += [Block(blocker, attacker, attacker.attacking), BecomesBlocked(attacker, blocker, attacker.attacking)]
    game.declared_blockers = tuple(blocker for blocker, _ in blocks)
    commit(game, [*(Unblocked(one, one.attacking) for one in attackers if not one.blocked), *events])


async def _choose_blocks(game: GameState, player: Player, facing: list[GameObject]) -> list[Pair]:
    entangled = any(kind in game.standing for kind in _ENTANGLING)
    made = (_EntangledDeclaration if entangled else _Declaration)(game, player, facing)
    while attacker := await pick(
        game,
        player,
        "Block which attacker?",
        made.blockable(),
        "blocked",
        optional=made.is_legal(),
    ):
        question = f"Block {attacker} with?"
        while blocker := await pick(
            game,
            player,
            question,
            made.blockers_for(attacker),
            "blocker",
            optional=made.may_leave(attacker),
            about=attacker,
        ):
            made.blocks.append((blocker, attacker))
        del made.able[attacker]
    await made.pay()
    return [pair for pair in made.blocks if pair[0].live]  # CR 509.1g
