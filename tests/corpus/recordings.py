"""Reads the games of ../shared/recorded, whose FORMAT.md describes them, as scenarios.

The `place` of an entry or check is the `<kind>` of disagreement that it would be, which a failure's reason starts with.
"""

import lzma
import re
from dataclasses import replace
from functools import lru_cache

import msgspec

from cardc.dsl.sources.scenario_json import read_entry, read_expectation, read_seat
from cardc.terms import scenario as model
from cardc.terms.words import COLORS

_TYPES = ("Artifact", "Creature", "Enchantment", "Land", "Planeswalker", "Legendary")
"""A permanent that is not said to have one of these lacks it."""
_WAIT = model.Wait()


class Heading(msgspec.Struct):
    """Enough of a game to choose it by."""

    id: str
    about: list[str]
    players: dict[str, dict]

    @property
    def cards(self):
        zones = (held for seat in self.players.values() for key, held in seat.items() if key not in ("life", "hints"))
        return {placed["name"] for zone in zones for placed in zone}


class _Game(Heading):
    script: list[dict]


heading = msgspec.json.Decoder(Heading).decode


def lines(path):
    with lzma.open(path) as file:
        yield from file


def kind(reason):
    """What a failure is about, whatever its wording. A crash, a limit or a fault in the set-up has no place."""
    place = re.match(r"<([a-z_ ]+)>", reason)
    return place[1].replace("_", " ") if place else "stopped"


def scenario(line):
    game = msgspec.json.decode(line, type=_Game)
    states = [entry for entry in game.script if entry["do"] == "state"]
    keywords = sorted({word for state in states for fact in state["add"] for word in fact.get("keywords", ())})
    script, standing = [], []
    for fields in game.script:
        if fields["do"] == "state":
            entry = read_entry({key: fields[key] for key in ("turn", "step", "player")} | {"do": "wait"})
            dropped = set(fields["drop"])
            kept = [fact for position, fact in enumerate(standing) if position not in dropped]
            added = [_fact(fact, keywords) for fact in fields["add"]]
            standing = kept + added
            again = [whole if fields is states[-1] else brief for whole, brief in kept]
            checks = (*(whole for whole, _ in added), *filter(None, again))
            script += [entry, replace(entry, deed=model.Checks(checks), place="<timing>")]
            continue
        entry = read_entry(fields)
        if fields["do"] not in ("attack", "block") and "in_response_to" not in fields:
            script.append(replace(entry, deed=_WAIT))
        of_token = fields.get("card", "").endswith(" Token")
        script.append(replace(entry, place=f"<{fields['do']}{' token' * of_token}>"))
    seats = {name: read_seat(game.players[name]) for name in model.PLAYERS}
    return model.Scenario(game.id, tuple(sorted(game.cards)), seats, tuple(script), script[-1].when, ())


def _fact(fields, keywords):
    """Its check when it is new and at the game's end, and the lesser one, if any, for the states in between."""
    if fields["that"] != "permanent":
        return _plain_fact(tuple(fields.items()))
    unsaid = {"damage": 0} if "power" in fields else {}
    whole = read_expectation(
        unsaid
        | fields
        | {
            "counters": {"+1/+1": 0, "-1/-1": 0} | fields.get("counters", {}),
            "keywords": _which(keywords, fields.get("keywords", ())),
            "types": _which((*_TYPES, *fields["types"]), fields["types"]),
            "colors": _which(COLORS, fields["colors"]),
        }
    )
    brief = replace(whole, counters={}, types={}, colors={})
    return model.Check(whole, "<permanent>"), model.Check(brief, "<permanent>")


def _which(words, present):
    return {word: word in present for word in words}


@lru_cache(maxsize=50_000)
def _plain_fact(items):
    fields = dict(items)
    subject = "tapped" if "tapped" in fields else fields.get("zone", fields["that"])
    check = model.Check(read_expectation(fields), f"<{subject}>")
    return check, None if fields["that"] == "count" and "name" in fields else check
