"""Asking a player. Wide choices are asked one step at a time, so no prompt has exponentially many answers."""

from collections.abc import Callable, Sequence
from itertools import combinations
from operator import itemgetter
from typing import Any, TypeVar, cast

from cardc.runtime.model.context import Context
from cardc.runtime.model.objects import Entity, GameObject, Player
from cardc.runtime.model.prompts import CANCEL, DONE, NO, YES, Action, Number, Option, Pick, Prompt, Purpose
from cardc.runtime.model.size_limits import ANSWER_LIMIT
from cardc.runtime.model.state import GameState

T = TypeVar("T")
E = TypeVar("E", bound=Entity)
_RANGES = 1_000
"""A number with too many values to list is narrowed down, to one of this many ranges at a time."""


class Cancelled(Exception):
    """The announcement under way was abandoned, or turned out to be illegal."""


def _asks_forced(game: GameState, purpose: Purpose) -> bool:
    return game.settings.ask_forced or (game.settings.ask_targets and purpose in ("target", "blocker"))


async def ask(
    game: GameState,
    player: Player,
    purpose: Purpose,
    question: str,
    answers: dict[Action, Any],
    about: Entity | None = None,
    labels: Sequence[str] = (),
) -> Any:
    if len(game.in_turn_order) < len(game.players):
        if not (left := {action: one for action, one in answers.items() if not _has_gone(one)}):
            return next(iter(answers.values()))  # nothing can be done to any of them
        answers = left
        if player.lost and (purpose in ("cost", "payment") or not (game.resolving or game.announcing)):
            return answers.get(NO, answers.get(DONE, next(iter(answers.values()))))  # CR 800.4d, f
    if len(answers) == 1 and not _asks_forced(game, purpose):
        return next(iter(answers.values()))
    if player.lost:
        player = await _stand_in(game, player)
    game.choices_made += len(answers) > 1
    if game.announcing is player:
        answers[CANCEL] = CANCEL
    answer = await Prompt(player, purpose, question, answers, about, labels)
    if answer is CANCEL:
        raise Cancelled
    return answer


def _has_gone(option: object) -> bool:
    """With a player who has left the game since the options were listed."""
    if isinstance(option, GameObject):
        return not option.live and (option.owner.lost or option.controller.lost)
    return isinstance(option, Player) and option.lost


async def _stand_in(game: GameState, gone: Player) -> Player:
    """Who makes a choice for a player who has left the game (CR 800.4g, h)."""
    controller = game.announcing or (game.resolving.controller if game.resolving else gone)
    if controller.lost:
        return game.next_player(gone)
    others = [player for player in game.in_turn_order if player is not controller]
    return await pick(game, controller, f"Who chooses for {gone}?", others) or controller


async def confirm(
    game: GameState, player: Player, question: str, purpose: Purpose = "effect", *, is_able: bool = True
) -> bool:
    """For a player who is not able, "no" is a forced choice."""
    return bool(await ask(game, player, purpose, question, {YES: True, NO: False} if is_able else {NO: False}))


async def agrees_to_pay(game: GameState, player: Player, question: str) -> bool:
    """A loop goes on as a mandatory one for as long as nobody does (CR 732.6)."""
    if (game.examination and game.examination.declines_to_pay) or not await confirm(game, player, question):
        return False
    game.resolutions_in_a_row = 0
    return True


async def pick(
    game: GameState,
    player: Player,
    question: str,
    options: Sequence[E],
    purpose: Purpose = "choice",
    *,
    optional: bool = False,
    about: Entity | None = None,
) -> E | None:
    """One of the options, or None if there are none or the player declines."""
    if not options:
        return None
    answers: dict[Action, E | None] = {Pick(option.id): option for option in options}
    if optional:
        answers[DONE] = None
    picked: E | None = await ask(game, player, purpose, question, answers, about)
    return picked


def as_they_now_are(ctx: Context, options: Sequence[E]) -> dict[E, E]:
    """Each option by what to offer for it: one that the ability has moved is picked where it is (CR 400.7j)."""
    offered: dict[E, E] = {}
    for option in options:
        now = ctx.locate(option)[-1:] if isinstance(option, GameObject) and not option.live else ()
        offered[cast(E, now[0]) if now else option] = option
    return offered


async def pick_many(
    game: GameState,
    player: Player,
    question: str,
    options: Sequence[E],
    least: int,
    most: int | None,
    purpose: Purpose = "choice",
    about: Entity | None = None,
    *,
    together: Callable[[list[E]], bool] | None = None,
) -> list[E]:
    """Between `least` and `most` of the options, or all of them if there are too few (CR 609.3).

    `together` must hold of those picked. What it holds of, it must hold of every part of.
    """
    left = list(options)
    picked: list[E] = []
    while together is not None and least > 0 and not can_make_up([], left, least, together):
        least -= 1
    if together is None and least >= len(left) and purpose != "order" and not _asks_forced(game, purpose):
        return left
    if not left and not least and most != 0 and purpose == "target" and game.settings.ask_forced:
        await ask(game, player, purpose, question, {DONE: None}, about)
    while most is None or len(picked) < most:
        if together is not None:
            left = [o for o in left if can_make_up([*picked, o], [x for x in left if x is not o], least, together)]
        one = await pick(game, player, question, left, purpose, optional=len(picked) >= least, about=about)
        if one is None:
            break
        left.remove(one)
        picked.append(one)
    return picked


def can_make_up(picked: list[E], left: Sequence[E], least: int, together: Callable[[list[E]], bool]) -> bool:
    """Whether these can be added to until there are `least`, with `together` holding of them all."""
    return any(together([*picked, *more]) for more in combinations(left, max(least - len(picked), 0)))


async def pick_option(
    game: GameState, player: Player, question: str, options: Sequence[tuple[str, T]], purpose: Purpose
) -> T:
    answers: dict[Action, T] = dict(zip(map(Option, range(len(options))), map(itemgetter(1), options)))
    picked: T = await ask(game, player, purpose, question, answers, labels=[*map(itemgetter(0), options)])
    return picked


async def pick_number(
    game: GameState,
    player: Player,
    question: str,
    least: int,
    most: int,
    purpose: Purpose = "number",
    about: Entity | None = None,
) -> int:
    if least == most and about is not None:
        return least
    while most - least >= ANSWER_LIMIT.most:
        width = (most - least) // _RANGES + 1
        ranges = [(low, min(low + width - 1, most)) for low in range(least, most + 1, width)]
        options = [(f"{low:,} to {high:,}", (low, high)) for low, high in ranges]
        least, most = await pick_option(game, player, question, options, purpose)
    return int(await ask(game, player, purpose, question, {Number(n): n for n in range(least, most + 1)}, about))


async def divide(game: GameState, player: Player, total: int, among: Sequence[E], least: int) -> dict[E, int]:
    """Share out `total`, giving each at least `least`."""
    shares: dict[E, int] = {}
    for after, one in zip(range(len(among) - 1, -1, -1), among, strict=True):
        most = total - after * least
        question = f"How much for {one}?"
        shares[one] = await pick_number(game, player, question, least if after else most, most, "assignment", one)
        total -= shares[one]
    return shares
