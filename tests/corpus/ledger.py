"""Lists the shared cards that the working tree reads differently from the committed ledger.

make ledger ARGS="--names"
"""

import argparse
import difflib
import json
import os
import sys
from collections import Counter
from pathlib import Path

from corpus import readings
from corpus.readings import CARDS, ROOT, git

from cardc.compiler.batch import compile_all
from cardc.compiler.build.pools import process_pool
from cardc.dsl.diagnostics import InputError
from cardc.dsl.output import replace_file
from cardc.dsl.sources.load import load
from cardc.runtime.persistence import meaning

LEDGER = Path(__file__).with_name("ledger.tsv")
CACHE = ROOT / ".ledger_cache"
_REFUSED = "refused "


def entries(outcomes, jobs=None, known=None):
    """What the ledger says of each card. `known` has the meanings of modules seen before, and gains the new ones."""
    known = {} if known is None else known
    keys = {card.python: meaning.digest(card.python, 24) for card in outcomes if card.python}
    new = [python for python, key in keys.items() if key not in known]
    with process_pool(jobs or os.cpu_count()) as pool:
        meanings = pool.map(meaning.meaning, new, chunksize=200) if pool else map(meaning.meaning, new)
        known.update(zip(map(keys.get, new), meanings, strict=True))
    return {card.name: known[keys[card.python]] if card.python else _refusal(card.diagnostics) for card in outcomes}


def _refusal(diagnostics):
    """Files and line numbers are left out: they move when a rule file gains a line."""
    said = [
        (found.code.value, found.message, found.hint, [(at.line.text, *at[1:]) for at in (found.at, *found.related)])
        for found in diagnostics
    ]
    codes = sorted({found.code.value for found in diagnostics if found.severity == "error"})
    return f"{_REFUSED}{','.join(codes)} {meaning.digest(ascii(said), 8)}"


def compile_working_tree(sources, jobs=None):
    """Each card's outcome and its entry. Both are kept between runs, so only what a change touches is done again."""
    outcomes = compile_all(sources, jobs, cache_folder=CACHE).cards
    kept = CACHE / f"meanings-{meaning.digest(Path(meaning.__file__).read_text('utf-8'), 12)}.json"
    known = json.loads(kept.read_bytes()) if kept.exists() else {}
    found = entries(outcomes, jobs, known)
    replace_file(kept, json.dumps(known).encode(), durable=False)
    return {card.name: card for card in outcomes}, found


def parse(text):
    return dict(line.split("\t") for line in text.splitlines())


def written(found):
    return "".join(f"{name}\t{entry}\n" for name, entry in sorted(found.items()))


def committed(revision=None):
    """A revision, by default the one that last changed the ledger, and the ledger that it holds."""
    path = LEDGER.relative_to(ROOT).as_posix()
    revision = revision or git("log", "-1", "--format=%h", "--", path).decode().strip() or "HEAD"
    return revision, parse(git("show", f"{revision}:{path}").decode())


def changes(old, new):
    """The kind of change for each card whose entry differs, in order of name."""
    names = sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
    return {name: _change(old.get(name), new.get(name)) for name in names}


def _change(old, new):
    if old is None or new is None:
        return "added" if old is None else "removed"
    if old.startswith(_REFUSED):
        return "refused differently" if new.startswith(_REFUSED) else "now compiles"
    return "now refused" if new.startswith(_REFUSED) else "changed"


def difference(source, before, after, revision):
    """A card's text, and the diff between two readings of it."""
    text = [f"  | {line}" for face in source.faces for line in (face.type_line, *(line.text for line in face.text))]
    diff = difflib.unified_diff(before.splitlines(), after.splitlines(), revision, "working tree", lineterm="")
    return "\n".join([*text, *(list(diff) or [f"no difference: the ledger of {revision} was out of date"]), ""])


def _report(args):
    sources = load([CARDS])
    outcomes, new = compile_working_tree(sources, args.jobs)
    if args.update:
        replace_file(LEDGER, written(new).encode())
    revision, old = committed(args.against)
    changed = changes(old, new)
    shown = {} if args.names or args.update else {card.name: card for card in sources.cards if card.name in changed}
    before = readings.readings_at(revision, shown) if shown else {}
    for name, change in changed.items():
        print(f"{change}: {name}")
        if name in shown:
            print(difference(shown[name], before.get(name, ""), readings.reading(outcomes[name]), revision))
    tally = "".join(f", {count} {change}" for change, count in sorted(Counter(changed.values()).items()))
    print(f"{len(changed)} of {len(new)} cards differ from {revision}{tally}")
    if parse(LEDGER.read_text("utf-8")) != new:
        sys.exit(f"{LEDGER.name} is out of date: if these changes are meant, run again with --update")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--against", metavar="REV", help="default: the revision that last changed the ledger")
    parser.add_argument("--names", action="store_true", help="list the cards without diffs")
    parser.add_argument("--update", action="store_true", help="rewrite the ledger, and list the cards without diffs")
    parser.add_argument("--jobs", type=int, metavar="N", help="default: every core")
    try:
        _report(parser.parse_args())
    except InputError as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
