"""How a compiler reads the shared cards. It uses released names alone, so that it also runs on an old revision."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from cardc.compiler.batch import compile_all
from cardc.dsl.diagnostics import InputError, render
from cardc.dsl.sources.load import load

ROOT = Path(__file__).parents[2]
SHARED = ROOT.parent / "shared"
CARDS = SHARED / "cards" / "oracle-cards.json.gz"


def git(*arguments):
    done = subprocess.run(["git", *arguments], cwd=ROOT, capture_output=True, check=False)
    if done.returncode:
        raise InputError(f"git {' '.join(arguments)}: {done.stderr.decode().strip()}")
    return done.stdout


def reading(outcome):
    """A card's Python, or why there is none."""
    return outcome.python or "".join(f"{render(found)}\n" for found in outcome.diagnostics)


def export(revision, folder):
    """Writes a Git revision's files to `folder`/cardc, where they can be imported as its package."""
    package = Path(folder, "cardc")
    ZipFile(BytesIO(git("archive", "--format=zip", revision))).extractall(package)
    # The package is kept to this folder, or it would be filled up with the installed one's modules.
    own = b"".join(file.read_bytes() for file in package.glob("cardc/__init__.py"))
    (package / "__init__.py").write_bytes(own + b"\n__path__ = __path__[:1]\n")
    return package


def readings_at(revision, names, cards=CARDS):
    """The reading of each of these cards by the compiler of a Git revision."""
    with TemporaryDirectory() as folder:
        export(revision, folder)
        done = subprocess.run(
            [sys.executable, "-m", "corpus.readings", str(cards)],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": os.pathsep.join((folder, str(ROOT / "tests")))},
            input=json.dumps(list(names)).encode(),
            stdout=subprocess.PIPE,
            check=False,
        )
    if done.returncode:
        raise InputError(f"the compiler of {revision} could not be run")
    return json.loads(done.stdout)


def _answer():
    sources, names = load([Path(sys.argv[1])]), set(json.load(sys.stdin))
    batch = compile_all(replace(sources, cards=[card for card in sources.cards if card.name in names]))
    json.dump({card.name: reading(card) for card in batch.cards}, sys.stdout)


if __name__ == "__main__":
    _answer()
