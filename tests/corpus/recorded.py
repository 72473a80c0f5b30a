"""Plays the games recorded in XMage, and lists those whose result is not the noted one.

make recorded ARGS="--changed"
"""

import argparse
import gc
import lzma
import os
import sys
import time
from collections import Counter
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from corpus import ledger, recordings
from corpus.readings import CARDS, SHARED

from cardc.apps.allowance import allowance
from cardc.apps.scenarios import Suite
from cardc.compiler.build.pools import process_pool
from cardc.dsl.diagnostics import InputError, render
from cardc.dsl.output import replace_file
from cardc.dsl.sources.load import load

DISAGREEMENTS = Path(__file__).with_name("disagreements.tsv")
FILES = sorted(SHARED.glob("recorded/*.jsonl.xz"))
AGREES = "agrees"


class Played(NamedTuple):
    id: str
    about: list
    result: str
    """`agrees`, or the verdict and the kind of disagreement."""


@cache
def suite():
    cards = Suite.read([], [CARDS])
    cards.allowance = allowance
    return cards


def result(scenario, verdict):
    if verdict.result == "fail":
        return f"fail\t{recordings.kind(verdict.reason)}"
    if verdict.result == "unsupported":
        is_refused = any(name in suite().card_problems for name in scenario.cards)
        return f"unsupported\t{'refused card' if is_refused else 'unknown card'}"
    return AGREES


def play(line):
    game = recordings.heading(line)
    scenario = recordings.scenario(line)
    return Played(game.id, game.about, result(scenario, suite().run(scenario)))


def noted():
    return dict(line.split("\t", 1) for line in DISAGREEMENTS.read_text("utf-8").splitlines())


def note(games):
    """What is noted of other games stays."""
    results = noted() | {game.id: game.result for game in games}
    text = "".join(f"{id}\t{result}\n" for id, result in sorted(results.items()) if result != AGREES)
    replace_file(DISAGREEMENTS, text.encode())


def changes(games, known):
    """(mended, broken or different; a line about it) for each game whose result is not the known one."""
    for game in games:
        if (before := known.get(game.id, AGREES)) != game.result:
            change = "broken" if before == AGREES else "mended" if game.result == AGREES else "different"
            story = f"{before} -> {game.result}".replace("\t", ": ")
            yield change, f"{change} {game.id} ({'; '.join(game.about)}): {story}"


def chosen(path, wanted=(), first=None):
    """The first lines of a file whose headings pass all the tests that are `wanted`."""
    try:
        found = (line for line in recordings.lines(path) if all(test(recordings.heading(line)) for test in wanted))
        return list(islice(found, first))
    except (OSError, EOFError, lzma.LZMAError, ValueError) as error:
        raise InputError(f"{path}: cannot be read as recorded games: {error}") from None


def _wanted(args):
    if args.card:
        yield lambda game: any(name in game.about for name in args.card)
    if args.changed or args.against:
        _, now = ledger.compile_working_tree(load([CARDS]), args.jobs)
        names = ledger.changes(ledger.committed(args.against)[1], now)
        yield lambda game: not game.cards.isdisjoint(names)


def _show(id, files):
    line = next((line for path in files for line in chosen(path, [lambda game: game.id == id], 1)), None)
    if line is None:
        raise InputError(f"there is no game {id}")
    scenario = recordings.scenario(line)
    verdict = suite().run(scenario)
    if verdict.result == "unsupported":
        print(*(render(found) for name in scenario.cards for found in suite().card_problems.get(name, ())), sep="\n")
    else:
        print(suite().log(scenario))
    print(f"{id} ({'; '.join(recordings.heading(line).about)}): {verdict.result}\n{verdict.reason}".strip())


def _compare(args):
    known, wanted, results, changed = noted(), list(_wanted(args)), Counter(), Counter()
    suite()
    gc.freeze()  # the collector would walk every card again and again
    gc.set_threshold(50_000, 20, 100)
    with process_pool(args.jobs) as pool:
        play_all = partial(pool.map, chunksize=10) if pool else map
        for path in args.files:
            games = list(play_all(play, chosen(path, wanted, args.first)))
            results.update(game.result for game in games)
            for change, line in changes(games, known):
                changed[change] += 1
                print(line)
            if args.update:
                note(games)
            print(f"{path.name}: {len(games)} played", file=sys.stderr, flush=True)
    if args.card and not results:
        raise InputError(f"no game is about {' or '.join(args.card)}; give a card's full name")
    for name, count in results.most_common():
        print(f"{count:>7} {name}".replace("\t", ": "))
    seconds = time.process_time() + sum(os.times()[2:4])
    print(", ".join(f"{changed[change]} {change}" for change in ("mended", "broken", "different")))
    print(f"{results.total()} games in {seconds:.0f} CPU seconds: {results.total() / seconds:.1f} a second")
    if changed and not args.update:
        sys.exit(f"{DISAGREEMENTS.name} is out of date: if these changes are meant, run again with --update")


def _positive(text):
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number from 1")
    return int(text)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    option = parser.add_argument
    option("files", nargs="*", type=Path, default=FILES, help="default: all of ../shared/recorded")
    option("--card", action="append", metavar="NAME", help="the games that are about this card; may be repeated")
    option("--changed", action="store_true", help="the games that use a card that `make ledger` lists")
    option("--against", metavar="REV", help="--changed, since the ledger of this revision")
    option("--first", type=_positive, metavar="N", help="at most this many games from each file")
    option("--jobs", type=_positive, default=os.cpu_count(), metavar="N", help="default: every core")
    option("--show", metavar="ID", help="print one game's log, and why it disagrees")
    option("--update", action="store_true", help="note the results of the games played, after each file")
    args = parser.parse_args()
    try:
        if not args.files:
            raise InputError(f"there are no recorded games in {SHARED}")
        _show(args.show, args.files) if args.show else _compare(args)
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
