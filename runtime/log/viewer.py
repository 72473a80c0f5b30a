"""Draws a game log as one HTML page that needs nothing else."""

import json
from base64 import b64encode
from collections.abc import Iterable
from dataclasses import asdict
from hashlib import sha256
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from cardc.runtime.log.checker import Checker
from cardc.runtime.log.frames import Frames
from cardc.runtime.log.problems import MAX_VIEWED_LINES, Problem

_SCRIPTS = ("game.js", "text.js", "table.js", "rows.js", "controls.js")  # each may use those before it


class Page(NamedTuple):
    html: str
    problem: Problem | None
    """If there is one, the page shows the game up to it."""


class TooLongToView(Exception):
    """The log has more than `MAX_VIEWED_LINES` lines."""


def render(lines: Iterable[str], title: str) -> Page:
    checker, frames = Checker(), None
    for line in checker.follow(lines):
        if checker.number > MAX_VIEWED_LINES:
            raise TooLongToView(f"the viewer draws logs of up to {MAX_VIEWED_LINES:,} lines")
        if frames:
            frames.add(checker.number, line)
        elif checker.replay:
            frames = Frames(checker.replay, checker.version)
    problem = checker.finish()
    game: dict[str, object] = {"version": checker.version, "problem": problem and asdict(problem)}
    if frames:
        frames.close()
        game |= {"players": frames.players, "frames": frames.frames}
        game |= {"names": frames.names, "staleNames": frames.stale_names}
    return Page(_fill_template(title, game), problem)


def script_hash() -> str:
    """What a Content-Security-Policy must allow, in this page and in any that holds it in a frame."""
    return b64encode(sha256(_script().encode()).digest()).decode()


def _script() -> str:
    return "\n".join(map(_asset, _SCRIPTS))


def _asset(name: str) -> str:
    return files(__package__).joinpath("page").joinpath(name).read_text(encoding="utf-8")


def _fill_template(title: str, game: object) -> str:
    return Template(_asset("page.html")).substitute(
        title=escape(title),
        style=_asset("page.css"),
        script=_script(),
        script_hash=script_hash(),
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),  # so no text can close the element
    )
