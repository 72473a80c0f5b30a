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
from cardc.runtime.log.entry import Entry
from cardc.runtime.log.grammar import Line
from cardc.runtime.log.problems import MAX_VIEWED_LINES, Problem
from cardc.runtime.log.replay import STACK_KINDS, Replay
from cardc.runtime.log.tokens import PHRASE, PLACES, QUOTED_OR_ID, TARGET, ids_in, split, unquote

_Json = dict[str, object]
_ZONES_BY_PLACE = {place: zone for zone, place in PLACES.items()}


class Page(NamedTuple):
    html: str
    problem: Problem | None
    """If there is one, the page shows the game up to it."""


class TooLongToView(Exception):
    """The log has more than `MAX_VIEWED_LINES` lines."""


def render(lines: Iterable[str], title: str) -> Page:
    checker = Checker()
    frames: list[_Json] = []
    resynchronised: list[_Json] | None = None
    for line in checker.follow(lines):
        if checker.number > MAX_VIEWED_LINES:
            raise TooLongToView(f"the viewer draws logs of up to {MAX_VIEWED_LINES:,} lines")
        replay = checker.replay
        if replay is None or line.kind == "players":
            continue
        # Snapshots are no steps of their own, as the page draws the stack. Only one after a gap adds anything.
        if line.kind == "snapshot":
            resynchronised = None
            if replay.stack.partial:
                frames[-1]["stack"] = resynchronised = []
        elif line.kind == "entry":
            if resynchronised is not None:
                resynchronised.append(_card(line.entry()))
        else:
            resynchronised = None
            frames.append(_frame(checker.number, line, replay))
    problem = checker.finish()
    players = [unquote(player) for player in checker.replay.priority.players] if checker.replay else []
    game = {"players": players, "frames": frames, "problem": problem and asdict(problem)}
    return Page(_fill_template(title, game), problem)


def _frame(number: int, line: Line, replay: Replay) -> _Json:
    """A line and what it changes. The page adds the changes up, so that its size stays linear in the log's."""
    fields = line.fields
    frame: _Json = {
        "line": number,
        "kind": line.kind,
        "parts": _parts(line.text),
        "ids": line.ids,
        "player": unquote(fields.get("player", "")) if "player" in fields else None,
        "holder": replay.priority.holder and unquote(replay.priority.holder),
        "resolving": ids_in(replay.resolving)[0] if replay.resolving else None,
        "partial": replay.stack.partial or None,
        "object": _thing(fields["object"]) if "object" in fields else None,
        "targets": _things(fields["targets"]) if "targets" in fields else None,
        "zone": fields.get("destination") or _ZONES_BY_PLACE.get(fields.get("place", "")),
        "counter": unquote(fields["counter"]) if "counter" in fields else None,
        **{name: fields.get(name) for name in ("new", "total", "verb")},
    }
    if line.kind in STACK_KINDS:
        entry = replay.stack.entries.get(line.ids[0])
        frame |= {"card": _card(entry)} if entry else {"drop": line.ids[0]}
    return {key: value for key, value in frame.items() if value is not None}


def _parts(text: str) -> list[str | int]:
    """The line as plain text and, as numbers, the ids to link."""
    parts: list[str | int] = []
    end = 0
    for found in QUOTED_OR_ID.finditer(text):
        parts += [text[end : found.start()], int(found[1]) if found[1] else f"“{unquote(found[0])}”"]
        end = found.end()
    return [part for part in (*parts, text[end:]) if part != ""]


def _thing(token: str) -> _Json:
    if ids := ids_in(token):
        return {"id": ids[0], "name": unquote(token.rpartition(" #")[0])}
    return {"name": unquote(token)}


def _things(tokens: str) -> list[_Json]:
    return [_thing(token) for token in split(TARGET, tokens)]


def _card(entry: Entry) -> _Json:
    kind, _, source = entry.label.partition(" of ")
    return {
        "id": entry.id,
        "kind": kind.partition(" ")[0] if entry.text else "spell",
        "source": (_thing(source) if source else None) if entry.text else _thing(entry.label),
        "controller": unquote(entry.controller),
        "original": entry.original,
        "text": unquote(entry.text),
        "choices": [unquote(choice) for choice in split(PHRASE, entry.choices)],
        "targets": _things(entry.targets),
    }


def script_hash() -> str:
    """What a Content-Security-Policy must allow, in this page and in any that holds it in a frame."""
    return b64encode(sha256(_asset("js").encode()).digest()).decode()


def _asset(kind: str) -> str:
    return files(__package__).joinpath(f"viewer.{kind}").read_text(encoding="utf-8")


def _fill_template(title: str, game: object) -> str:
    return Template(_asset("html")).substitute(
        title=escape(title),
        style=_asset("css"),
        script=_asset("js"),
        script_hash=script_hash(),
        game=json.dumps(game, separators=(",", ":")).replace("<", "\\u003c"),  # so no text can close the element
    )
