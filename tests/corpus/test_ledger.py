"""The ledger is up to date, and its digests move with a card's meaning and with nothing else."""

import pytest
from corpus import ledger, readings

from cardc.compiler.batch import compile_all
from cardc.dsl.sources.load import load
from cardc.runtime.persistence.meaning import meaning


def test_the_ledger_is_up_to_date(batch):
    changed = ledger.changes(ledger.parse(ledger.LEDGER.read_text("utf-8")), ledger.entries(batch.cards))
    assert changed == {}, "`make ledger` shows the differences, and `make ledger ARGS=--update` accepts them"


MODULE = '''\
"""A card."""
from api import Card, draw, tap

BONUS = 2

def small(ctx, most=BONUS):
    """Which ones."""
    return [o for o in ctx.all if o.size < most and any(o.tapped for o in o.friends)]

async def resolve(ctx):
    first, second = small(ctx)
    def swap():
        nonlocal first
        first = second
    await tap(first, lambda o: o is second, text="tap it")

CARD = Card(resolve, BONUS)
'''
REWRITTEN = """\
from api import *
async def taps(c):  # a comment
    a, b = little(c)
    def exchange():
        nonlocal a
        a = b
    await tap(
        a,
        lambda a: (a is b),
        text='tap it',
    )
TWO = 2
def little(game, TWO=TWO):
    return [one for one in game.all if one.size < TWO and any(pal.tapped for pal in one.friends)]
CARD = Card(taps, TWO)
"""


def test_layout_names_and_order_do_not_count():
    assert meaning(REWRITTEN) == meaning(MODULE)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("BONUS = 2", "BONUS = 3"),
        ("BONUS = 2", "BONUS = '2'"),
        ("BONUS = 2", "BONUS = 2\nBONUS = 4"),
        ("BONUS = 2", "BONUS = 2\nregister(BONUS)"),
        ("BONUS = 2", "BONUS = 2\ntap = draw"),
        ("tap it", "tap them"),
        ("text=", "hint="),
        ("await tap", "await draw"),
        ("await tap", "tap"),
        ("tap(first", "tap(second"),
        ("o is second", "o is first"),
        ("lambda o: o is second", "lambda second: second is second"),
        ("o.size <", "o.size <="),
        ("o.size", "o.power"),
        ("< most", "< BONUS"),
        ("for o in o.friends", "for p in o.friends"),
        ("        nonlocal first\n", ""),
        ("    await", "        await"),
        ("resolve, BONUS", "BONUS, resolve"),
    ],
)
def test_everything_else_counts(old, new):
    assert meaning(MODULE.replace(old, new)) != meaning(MODULE)


def entry(folder, text, above=""):
    path = folder / "set.rules"
    path.write_text(f"{above}card Ember Dart {{R}}\n  Instant\n  {text}\n", encoding="utf-8")
    return ledger.entries(compile_all(load([path])).cards, jobs=1)


DRAW, GAIN, TYPO, NONSENSE = "Draw a card.", "You gain 2 life.", "Draw a crad.", "Draw draw a card."


@pytest.mark.parametrize(
    ("old", "new", "change"),
    [
        (DRAW, GAIN, "changed"),
        (TYPO, DRAW, "now compiles"),
        (DRAW, TYPO, "now refused"),
        (TYPO, NONSENSE, "refused differently"),
    ],
)
def test_each_kind_of_change(tmp_path, old, new, change):
    assert ledger.changes(entry(tmp_path, old), entry(tmp_path, new)) == {"Ember Dart": change}


@pytest.mark.parametrize("text", [DRAW, TYPO])
def test_moving_a_card_changes_nothing(tmp_path, text):
    assert entry(tmp_path, text, above="\n\n") == entry(tmp_path, text)


def test_the_old_side_is_the_revisions_own_compiler(tmp_path, monkeypatch):
    files = {
        "compiler/batch.py": "def compile_all(sources): return sources",
        "dsl/diagnostics.py": "InputError = render = None",
        "dsl/sources/load.py": (
            "from dataclasses import make_dataclass as made\n"
            "Card = made('Card', ['name', 'python'])\n"
            "def load(paths): return made('Sources', ['cards'])([Card('Ox', 'as it was'), Card('Elk', 'not asked')])"
        ),
    }
    for name, code in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(code, encoding="utf-8")
    (tmp_path / "tests").symlink_to(readings.ROOT / "tests")
    monkeypatch.setattr(readings, "ROOT", tmp_path)
    readings.git("init")
    readings.git("add", *files)
    tree = readings.git("write-tree").decode().strip()
    assert readings.readings_at(tree, ["Ox"]) == {"Ox": "as it was"}
