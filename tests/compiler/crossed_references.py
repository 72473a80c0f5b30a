"""Abilities that cross each kind of antecedent with each kind of verb and pronoun. The rules fix what each can mean.

Each is a card, Probe, that brings up itself or a Field Ox, and then does something to a pronoun.
"""

from itertools import product
from typing import NamedTuple

PROBE, OX = "Probe", "Field Ox"
BOARD, STACK = {"battlefield"}, {"stack"}
CARDS = {"graveyard", "exile", "hand", "library"}


class Thing(NamedTuple):
    name: str
    zone: str
    """Where it is by the time of the pronoun."""
    called: str
    """The nouns that the text gives it."""
    participle: str = ""


class Opening(NamedTuple):
    type_line: str
    words: str
    """Up to where the last instruction starts."""
    things: tuple[Thing, ...]
    ox_starts: str
    play: str
    """What sets it off."""


class Case(NamedTuple):
    opening: Opening
    ending: str
    sensible: frozenset[str]
    """The things that both the pronoun and the verb fit."""
    doubtful: frozenset[str]
    """Those that the verb fits, and the pronoun only loosely."""

    @property
    def text(self):
        return (
            self.opening.words
            + (self.ending[0].upper() if self.opening.words.endswith(". ") else self.ending[0])
            + self.ending[1:]
            + "."
        )


SOURCE = Thing(PROBE, "battlefield", "")
FRAMES = [
    ("Creature — Elf", "Whenever this creature attacks, ", (SOURCE,), "attack"),
    ("Creature — Elf", "When this creature enters, ", (SOURCE,), "cast"),
    ("Creature — Elf", "{0}: ", (), "activate"),
]
ANTECEDENTS = [
    ("sacrifice another creature", "battlefield", Thing(OX, "graveyard", "creature permanent", "sacrificed")),
    ("discard a creature card", "hand", Thing(OX, "graveyard", "card", "discarded")),
    ("exile another target creature", "battlefield", Thing(OX, "exile", "creature permanent", "exiled")),
    ("exile target creature card from a graveyard", "graveyard", Thing(OX, "exile", "card", "exiled")),
    ("reveal the top card of your library", "library", Thing(OX, "library", "card", "revealed")),
    ("mill a card", "library", Thing(OX, "graveyard", "card", "milled")),
    ("return another target creature to its owner's hand", "battlefield", Thing(OX, "hand", "creature permanent")),
    ("destroy another target creature", "battlefield", Thing(OX, "graveyard", "creature permanent")),
    ("remove another target creature from combat", "battlefield", Thing(OX, "battlefield", "creature permanent")),
    (
        "return target creature card from your graveyard to the battlefield",
        "graveyard",
        Thing(OX, "battlefield", "creature card"),
    ),
]
_MARK = "put a charge counter on this creature. "
_DEAD, _SPELL = Thing(OX, "graveyard", "creature permanent"), Thing(OX, "stack", "spell")
_LIVE = Thing(OX, "battlefield", "creature permanent")
EVENTS = [
    Opening("Creature — Elf", "Whenever another creature dies, ", (_DEAD,), "battlefield", "kill"),
    Opening("Creature — Elf", f"Whenever another creature dies, {_MARK}", (_DEAD, SOURCE), "battlefield", "kill"),
    Opening("Creature — Elf", "Whenever you cast a creature spell, ", (_SPELL,), "hand", "cast ox"),
    Opening("Creature — Elf", f"Whenever you cast a creature spell, {_MARK}", (_SPELL, SOURCE), "hand", "cast ox"),
    Opening("Creature — Elf", "Whenever this creature attacks, ", (SOURCE,), "hand", "attack"),
    Opening("Creature — Elf", "When this creature dies, ", (Thing(PROBE, "graveyard", "card"),), "hand", "die"),
    Opening(
        "Creature — Elf",
        "Whenever another creature enters, you may sacrifice this creature. If you do, ",
        (_LIVE, Thing(PROBE, "graveyard", "card")),
        "hand",
        "cast ox",
    ),
    Opening(
        "Creature — Elf",
        "Whenever another creature dies, sacrifice this creature. ",
        (_DEAD, Thing(PROBE, "graveyard", "")),
        "battlefield",
        "kill",
    ),
    Opening(
        "Enchantment — Aura\n  Enchant creature", "When enchanted creature dies, ", (_DEAD,), "battlefield", "host"
    ),
    Opening(
        "Enchantment — Aura\n  Enchant creature",
        "When this Aura enters, put a charge counter on enchanted creature. ",
        (_LIVE,),
        "battlefield",
        "cast",
    ),
]
VERBS = {
    "{} gets +2/+2 until end of turn": BOARD,
    "{} gains flying until end of turn": BOARD | STACK,
    "put a +1/+1 counter on {}": BOARD,
    "put a stun counter on {}": BOARD | {"exile"},
    "tap {}": BOARD,
    "destroy {}": BOARD,
    "sacrifice {}": BOARD,
    "{} phases out": BOARD,
    "put {} onto the battlefield": CARDS,
    "exile {}": (BOARD | STACK | CARDS) - {"exile"},
    "put {} on the bottom of its owner's library": BOARD | STACK | CARDS,
    "counter {}": STACK,
    "you gain life equal to {}'s mana value": BOARD | STACK | CARDS,
}
"""Each with the zones in which the rules let it do anything."""


def openings():
    for (type_line, start, mentioned, play), (words, ox_starts, ox) in product(FRAMES, ANTECEDENTS):
        for way in (f"{words}. ", f"you may {words}. If you do, "):
            whole = start + (way[0].upper() + way[1:] if start.endswith(": ") else way)
            yield Opening(type_line, whole, (*mentioned, ox), ox_starts, play)
    yield from EVENTS


def pronouns(opening):
    """Each with the things that it fits, and those that it could be stretched to."""
    things = opening.things
    yield "it", things, ()
    others = [thing for thing in things if thing.name != PROBE]
    for noun in ("creature", "permanent", "spell"):
        called = [thing for thing in others if noun in thing.called]
        yield f"that {noun}", called, [] if noun == "spell" else others
    cards = [thing for thing in things if "card" in thing.called or (thing.zone in CARDS and thing in others)]
    yield "that card", cards, [thing for thing in others if thing.zone == "stack"]
    for thing in others:
        if thing.participle:
            yield f"the {thing.participle} {thing.called.split()[0]}", [thing], ()


def cases():
    for opening, (verb, zones) in product(openings(), VERBS.items()):
        for pronoun, *groups in pronouns(opening):
            sensible, doubtful = (frozenset(thing.name for thing in group if thing.zone in zones) for group in groups)
            yield Case(opening, verb.format(pronoun).replace("it's", "its"), sensible, doubtful - sensible)


def card(opening, text):
    size = "\n  2/2\n  Vigilance" * opening.type_line.startswith("Creature")
    return f"card {PROBE} {{1}}\n  {opening.type_line}{size}\n  {text}\n"
