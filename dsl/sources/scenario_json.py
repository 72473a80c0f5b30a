"""Reads the scenario interchange format: one JSON object a line."""

import json
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.sources import limits
from cardc.terms import scenario as model
from cardc.terms.scenario import MOST_CARDS, MOST_TURNS, PLAYERS, Hint, Scenario
from cardc.terms.words import BATTLEFIELD, COLORS, EXILE, GRAVEYARD, HAND, LIBRARY, STEPS, ZONES, Zone

T = TypeVar("T")
_SET_UP_ZONES: tuple[Zone, ...] = (BATTLEFIELD, HAND, GRAVEYARD, EXILE, LIBRARY)
_KINDS = {str: "a string", int: "a whole number", bool: "true or false", list: "a list", dict: "an object"}
_SHOWN = 100


class _Bad(ValueError):
    pass


def _typed(value: object, kind: type[T], path: str) -> T:
    if not isinstance(value, kind) or type(value) is not kind:
        raise _Bad(f"{path} must be {_KINDS[kind]}")
    if isinstance(value, int) and abs(value) >= 10**model.MOST_DIGITS:
        raise _Bad(f"{path} can have at most {model.MOST_DIGITS} digits")
    return value


class _Fields:
    """A JSON object that remembers what was read from it, so that a misspelt key is an error."""

    def __init__(self, value: object, path: str) -> None:
        self.left: dict[str, Any] = dict(_typed(value, dict, path))
        self.path = path
        self.children: list[_Fields] = []

    def need(self, key: str, kind: type[T]) -> T:
        if key not in self.left:
            raise _Bad(f"{self.path} has no `{key}`")
        return _typed(self.left.pop(key), kind, f"{self.path}.{key}")

    def get(self, key: str, kind: type[T]) -> T | None:
        return self.need(key, kind) if key in self.left else None

    def one_of(self, key: str, allowed: Sequence[T]) -> T:
        word = self.need(key, str)
        for known in allowed:
            if known == word:
                return known
        raise _Bad(f"{self.path}.{key} must be one of {', '.join(map(str, allowed))}")

    def up_to(self, key: str, least: int, most: int) -> int:
        if not least <= (number := self.need(key, int)) <= most:
            raise _Bad(f"{self.path}.{key} must be from {least} to {most}")
        return number

    def player(self) -> str:
        return self.one_of("player", PLAYERS)

    def any_player(self) -> str | None:
        return self.player() if "player" in self.left else None

    def strings(self, key: str) -> tuple[str, ...]:
        return tuple(_typed(item, str, f"each of {self.path}.{key}") for item in self.get(key, list) or ())

    def table(self, key: str, kind: type[T]) -> dict[str, T]:
        return {k: _typed(v, kind, f"{self.path}.{key}.{k}") for k, v in (self.get(key, dict) or {}).items()}

    def child(self, key: str) -> "_Fields":
        self.children.append(_Fields(self.need(key, dict), f"{self.path}.{key}"))
        return self.children[-1]

    def each(self, key: str) -> "list[_Fields]":
        items = [_Fields(item, f"{self.path}.{key}[{n}]") for n, item in enumerate(self.get(key, list) or ())]
        self.children += items
        return items

    def finish(self) -> None:
        if self.left:
            raise _Bad(f"{self.path} has an unknown key `{next(iter(self.left))}`")
        for child in self.children:
            child.finish()


def read_scenario_lines(text: str, file: str) -> tuple[list[Scenario], list[Diagnostic]]:
    """The scenarios, and a diagnostic for each line that is not one."""
    if text.count("\n") > limits.RECORDS:
        message = f"a file of scenarios can have at most {limits.RECORDS:,} lines"
        return [], [Diagnostic(Code.LIMIT, message, Label(Line("", file, 1), 0, 0))]
    scenarios, diagnostics = [], []
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        try:
            if len(line) > limits.RECORD_BYTES:
                raise _Bad(f"a scenario can have at most {limits.RECORD_BYTES:,} characters")
            scenarios.append(_scenario(_Fields(json.loads(line), "scenario")))
        except (ValueError, RecursionError) as error:
            message = str(error) if isinstance(error, _Bad) else f"this line is not JSON: {error}"
            diagnostics.append(Diagnostic(Code.BAD_SCENARIO, message, Label.whole(Line(line[:_SHOWN], file, number))))
    return scenarios, diagnostics


def read_seat(value: object) -> model.Seat:
    return _part(_seat, value, "player")


def read_entry(value: object) -> model.Entry:
    return _part(_entry, value, "entry")


def read_expectation(value: object) -> model.Expectation:
    return _part(_expectation, value, "expectation")


def _part(read: Callable[[_Fields], T], value: object, path: str) -> T:
    """One part of a scenario, for a format that is made of the same parts. Raises ValueError if it is not one."""
    part = read(fields := _Fields(value, path))
    fields.finish()
    return part


def _scenario(fields: _Fields) -> Scenario:
    players = fields.child("players")
    scenario = Scenario(
        fields.need("id", str),
        fields.strings("cards"),
        {name: _seat(players.child(name)) for name in PLAYERS},
        tuple(map(_entry, fields.each("script"))),
        _moment(fields.child("stop_after")),
        tuple(model.Check(_expectation(that)) for that in fields.each("expect")),
    )
    fields.finish()
    copies = (placed.copies for seat in scenario.seats.values() for zone in seat.zones.values() for placed in zone)
    if sum(copies) > model.MOST_NAMED:
        raise _Bad(f"the most copies that a scenario can name is {model.MOST_NAMED:,}")
    return scenario


def _entry(fields: _Fields) -> model.Entry:
    return model.Entry(_moment(fields), fields.player(), _deed(fields))


def _moment(fields: _Fields) -> model.Moment:
    return model.Moment(fields.up_to("turn", 1, MOST_TURNS), fields.one_of("step", STEPS))


def _seat(fields: _Fields) -> model.Seat:
    zones = {zone: tuple(map(_placed, fields.each(zone))) for zone in _SET_UP_ZONES}
    return model.Seat(fields.need("life", int), zones, tuple(map(_hint, fields.each("hints"))))


def _placed(fields: _Fields) -> model.Placed:
    return model.Placed(
        fields.need("name", str), fields.up_to("count", 0, MOST_CARDS), bool(fields.get("tapped", bool))
    )


def _hint(fields: _Fields) -> Hint:
    if "pick" in fields.left:
        return Hint("pick", fields.strings("pick"), fields.get("amount", int))
    match next(iter(fields.left), None):
        case "yes":
            return Hint("yes" if fields.need("yes", bool) else "no")
        case "number":
            return Hint("number", number=fields.need("number", int))
        case "mode":
            return Hint("mode", number=fields.need("mode", int))
        case "color":
            return Hint("color", word=fields.one_of("color", (*COLORS, "C")))
        case "word":
            return Hint("word", word=fields.need("word", str))
        case "cost":
            return Hint("cost", word=fields.need("cost", str))
        case _:
            raise _Bad(f"{fields.path} must have one of yes, pick, number, mode, color, word, cost")


def _deed(fields: _Fields) -> model.Deed:
    match verb := fields.need("do", str):
        case "cast" | "use":
            return model.Play(
                "cast" if verb == "cast" else "use",
                fields.need("card", str),
                fields.strings("targets"),
                keyword=fields.get("with", str) if verb == "cast" else None,
                line=fields.need("line", str) if verb == "use" else None,
                in_response_to=fields.get("in_response_to", str),
            )
        case "play_land":
            return model.Play("play_land", fields.need("card", str))
        case "tap_for_mana":
            return model.TapForMana(fields.need("mana", str))
        case "wait" | "pass":
            return model.Wait(once=verb == "pass")
        case "attack":
            return model.Attack(fields.need("card", str), fields.get("defender", str))
        case "block":
            return model.Block(fields.need("card", str), fields.need("attacker", str))
        case "put_counters":
            return model.PutCounters(fields.need("card", str), fields.need("kind", str), fields.need("count", int))
        case "check":
            return model.Check(_expectation(fields.child("expect")))
        case _:
            raise _Bad(f"{fields.path}.do is `{verb}`, which is not something that a player can do")


def _expectation(fields: _Fields) -> model.Expectation:
    need, get = fields.need, fields.get
    match that := need("that", str):
        case "life":
            return model.Life(fields.player(), need("is", int))
        case "count":
            zone, player = fields.one_of("zone", ZONES), fields.any_player()
            return model.Count(zone, need("is", int), player, get("name", str), get("tapped", bool), get("token", bool))
        case "permanent":
            return model.Permanent(
                need("name", str),
                fields.any_player(),
                get("power", int),
                get("toughness", int),
                get("tapped", bool),
                get("damage", int),
                fields.table("counters", int),
                fields.table("keywords", bool),
                fields.table("types", bool),
                fields.table("colors", bool),
            )
        case "player_counters":
            return model.PlayerCounters(fields.player(), need("kind", str), need("is", int))
        case "attached":
            return model.Attached(fields.player(), need("name", str), need("to", str), need("is", bool))
        case "won" | "lost":
            return model.Outcome(fields.player(), "won" if that == "won" else "lost", need("is", bool))
        case "can":
            if not isinstance(play := _deed(fields.child("action")), model.Play):
                raise _Bad(f"{fields.path}.action must be a cast, use or play_land")
            return model.Can(fields.player(), play, need("is", bool))
        case _:
            raise _Bad(f"{fields.path}.that is `{that}`, which is not something that can be expected")
