"""Random games between real decks, under every invariant.

python -m corpus.soak ../../shared --games 5000     # from the folder tests
"""

import argparse
import gc
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from corpus.ledger import CACHE
from invariants import play_checked

from cardc.apps.loading import load_module
from cardc.apps.simulation import DECISION_CAP
from cardc.compiler.batch import compile_all
from cardc.dsl.sources.decklist import load_decklist
from cardc.dsl.sources.load import load
from cardc.runtime.game import Game
from cardc.runtime.model.state import Settings
from cardc.runtime.setup import Deck
from cardc.terms.names import fold_name

BASICS = ("Plains", "Island", "Swamp", "Mountain", "Forest")
SETTINGS = (Settings(offer_mana_abilities=False),) * 8 + (Settings(), Settings(pay_by_hand=True, ask_forced=True))


class Pool(NamedTuple):
    """Decks are (card names, commander names). A Commander deck has lost the cards that do not compile."""

    modules: dict
    """By name, and None for a card that does not compile: one that starts to changes only the games that draw it."""
    whole_decks: list
    commander_decks: list


class Result(NamedTuple):
    kind: str
    ending: str
    decisions: int = 0
    seconds: float = 0
    remark: str = ""
    """Why it failed or stopped."""


def gather(batch, shared):
    modules = {card.name: card.python for card in batch.cards}
    named = {fold_name(part): name for name in modules if modules[name] for part in (name.split(" // ")[0], name)}
    pool = Pool(modules, [], [])
    for deck in map(load_decklist, sorted(shared.glob("decks/*/*.txt"))):
        main, leaders = (
            [named.get(fold_name(name)) for copies, name, _ in part for _ in range(copies)]
            for part in (deck.main, deck.commanders)
        )
        if leaders and all(leaders):
            pool.commander_decks.append((list(filter(None, main)), leaders))
        elif not leaders and all(main):
            pool.whole_decks.append((main, []))
    return pool


def _share(pool):
    global _pool, _names
    _pool, _names = pool, sorted(pool.modules)
    gc.freeze()  # the collector would walk every card again and again
    gc.set_threshold(50_000, 20, 100)


@cache
def _card(name):
    return load_module(_pool.modules[name])


def _random_deck(random):
    """Cards that two colours can pay for, so that they get cast."""
    colors, names = random.sample(range(5), 2), []
    while len(names) < 24:
        if not _pool.modules[name := random.choice(_names)]:
            continue
        cost = _card(name).faces[0].cost
        if cost is None or set(cost.colors) <= {"WUBRG"[color] for color in colors}:
            names += [name] * random.choice((1, 1, 2))
    return names + [BASICS[color] for color in colors] * 9, []


def play(seed, full_every=1):
    random = Random(seed)
    kind, players = random.choices(("random", "shared", "commander"), (12, 7, 1))[0], random.choice((2, 2, 2, 3, 4))
    shared = _pool.whole_decks if kind == "shared" else _pool.commander_decks
    lists = [_random_deck(random) if kind == "random" else random.choice(shared) for _ in range(players)]
    decks = [Deck([*map(_card, cards)], [*map(_card, commanders)]) for cards, commanders in lists]
    start, is_light = time.process_time(), seed % full_every > 0
    twins_last = 30 if is_light else 100 if seed // full_every % 10 else DECISION_CAP
    try:
        game = Game.new(decks, seed, random.choice(SETTINGS))
        decisions = play_checked(game, random, DECISION_CAP, cards=_card, twins_last=twins_last, light=is_light)
    except Exception as error:  # noqa: BLE001 (every failure is listed, not just the first)
        return Result(kind, "failed", remark=f"seed {seed}: {error!r}")
    ending = "won" if game.winner else "drawn" if game.state.over else "stopped"
    remark = f"seed {seed}: stopped {game.stop_reason or 'at the cap on decisions'}" if ending == "stopped" else ""
    return Result(kind, ending, decisions, time.process_time() - start, remark)


def run(pool, seeds, full_every=1):
    with ProcessPoolExecutor(initializer=_share, initargs=(pool,)) as executor:
        yield from executor.map(partial(play, full_every=full_every), seeds, chunksize=5)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("shared", type=Path, help="the folder with cards/ and decks/")
    parser.add_argument("--games", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--full-every", type=int, default=1, metavar="N", help="check logs, copies and short cuts in one game of N"
    )
    args = parser.parse_args()
    pool = gather(compile_all(load([args.shared / "cards" / "oracle-cards.json.gz"]), cache_folder=CACHE), args.shared)
    results = []
    for result in run(pool, range(args.seed, args.seed + args.games), args.full_every):
        results.append(result)
        if result.remark:
            print(result.remark, flush=True)
    compiled = sum(map(bool, pool.modules.values()))
    print(f"{compiled} cards, {len(pool.whole_decks)} whole decks, {len(pool.commander_decks)} Commander decks")
    print(dict(Counter(result.kind for result in results)), dict(Counter(result.ending for result in results)))
    print(f"{sum(r.decisions for r in results)} decisions, longest game {max(r.seconds for r in results):.1f} s")
    sys.exit(any(result.ending == "failed" for result in results))


if __name__ == "__main__":
    main()
