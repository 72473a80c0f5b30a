"""A game of two to four players on a laid-out board, played through `apply`, for what scenarios cannot say."""

from textwrap import dedent

from cardc.apps.loading import load_card
from cardc.apps.scenarios import basic_land
from cardc.compiler.compile import Compiler
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.runtime.game import Game
from cardc.runtime.model.objects import Player
from cardc.runtime.model.prompts import PASS
from cardc.runtime.model.state import GameState, Settings
from cardc.terms.subtypes import BASIC_LAND_TYPES


def compile_cards(rules):
    """The cards of a rule file's text, and the basic lands, by name."""
    sources = read_rule_file(dedent(rules), "table.rules")
    compiler = Compiler(sources)
    compiled = [compiler.compile(card) for card in (*map(basic_land, BASIC_LAND_TYPES), *sources.cards)]
    problems = [*sources.diagnostics, *compiler.diagnostics, *(p for card in compiled for p in card.diagnostics)]
    assert [(problem.card, problem.message) for problem in problems] == []
    return {card.name: load_card(card) for card in compiled}


class Table:
    """Each seat is a dict of zone to card names. Play starts in A's first main phase."""

    def __init__(self, cards, *seats, life=20, **settings):
        state = GameState([Player(seat, "ABCD"[seat], life) for seat in range(len(seats))], 0, Settings(**settings))
        for player, zones in zip(state.players, seats, strict=True):
            for zone, names in {"library": ["Plains"] * 20, **zones}.items():
                for name in reversed(names) if zone == "library" else names:
                    obj = state.new_object(cards[name], cards[name].resting_face, player, zone)
                    obj.summoning_sick = False
                    state.add(obj)
        self.game = Game(state)
        self.go_to("main1")

    @classmethod
    def of(cls, game):
        table = object.__new__(cls)
        table.game = game
        return table

    @property
    def state(self):
        return self.game.state

    @property
    def prompt(self):
        return self.game.waiting_for

    def offered(self):
        return [self.prompt.describe(action) for action in self.game.legal_actions()]

    def do(self, *texts):
        """For each text, take the first action that says just that, or failing that the first that contains it."""
        for text in texts:
            said = list(zip(self.offered(), self.game.legal_actions(), strict=True))
            found = [a for words, a in said if words == text] or [a for words, a in said if text in words]
            assert found, f"{self.prompt.player}, {self.prompt.question}: no {text!r} in {self.offered()}"
            self.game.apply(found[0])

    def resolve(self):
        """Pass until the stack is empty or somebody has a choice to make."""
        while self.prompt and self.prompt.purpose == "priority" and self.state.stack:
            self.game.apply(PASS)

    def go_to(self, step, turn=None):
        """Pass, keep hands and declare no attackers or blockers, until a player has priority in that step."""
        while (self.state.step, self.state.turn, self.prompt.purpose) != (step, turn or self.state.turn, "priority"):
            self.do({"priority": "pass", "mulligan": "no", "choice": "#"}.get(self.prompt.purpose, "done"))

    def player(self, name):
        return self.state.players["ABCD".index(name)]

    def permanent(self, name):
        return next(obj for obj in self.state.battlefield if obj.name == name)

    def names(self, zone, player=None):
        """What is in a zone, bottom first. `player` is the owner, or for the battlefield and stack the controller."""
        if zone in ("battlefield", "stack"):
            return [obj.name for obj in getattr(self.state, zone) if player in (None, obj.controller.name)]
        return [obj.name for obj in self.player(player).zones[zone]]
