"""Finds scenarios, and compiles the cards that they use."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager, nullcontext
from pathlib import Path

from cardc.apps.allowance import Overspent
from cardc.apps.loading import load_card
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import Diagnostic, Line
from cardc.dsl.sources.files import read_text
from cardc.dsl.sources.folders import files_in
from cardc.dsl.sources.json_cards import jsonl_kind
from cardc.dsl.sources.load import load, settle
from cardc.dsl.sources.model import CardSource, FaceSource, Sources
from cardc.dsl.sources.scenario_json import read_scenario_lines
from cardc.dsl.sources.scenarios import read_scenarios, tokens_of
from cardc.runtime.model.cards import Card
from cardc.runtime.scenarios.runner import Verdict, record, run
from cardc.terms.scenario import Scenario
from cardc.terms.subtypes import BASIC_LAND_TYPES


class Suite:
    """Scenarios and the cards that they may use. A card is compiled when a scenario first needs it."""

    def __init__(self, sources: Sources, scenarios: Iterable[Scenario] = ()) -> None:
        self._compiler = Compiler(sources)
        everything = (*tokens_of(sources), *map(basic_land, BASIC_LAND_TYPES), *sources.cards)
        self._sources = {card.name: card for card in everything}
        self._tried: set[str] = set()
        self._overspent: set[int] = set()
        self.allowance: Callable[[], AbstractContextManager[None]] = nullcontext
        """Each scenario is played within it."""
        self.cards: dict[str, Card] = {}
        self.scenarios = list(scenarios)
        self.unreadable: list[tuple[str, Diagnostic]] = []
        """The title of each scenario that has a bad line, and the first of them."""
        self.diagnostics = list(dict.fromkeys([*sources.diagnostics, *self._compiler.diagnostics]))
        self.card_problems: dict[str, Sequence[Diagnostic]] = {}
        for source, scenario, problems in read_scenarios(sources):
            self.diagnostics += problems
            if scenario:
                self.scenarios.append(scenario)
            else:
                self.unreadable.append((source.title.text, problems[0]))

    @classmethod
    def read(
        cls,
        paths: Sequence[Path],
        card_paths: Sequence[Path] = (),
        read_sources: Callable[[list[Path]], Sources] = lambda paths: settle(load(paths)),
    ) -> "Suite":
        """A `.jsonl` file among `paths` holds scenarios, unless it holds cards. Those under `card_paths` are not run."""
        interchange = [path for path in paths if jsonl_kind(path) in ("scenario", "unknown")]
        read = [read_scenario_lines(read_text(path), str(path)) for path in interchange]
        own = [path for path in paths if path not in interchange]
        sources = read_sources([*card_paths, *own])
        if card_paths and sources.scenarios:
            files = {os.path.realpath(file) for file, _ in files_in(own).files}
            sources.scenarios = [one for one in sources.scenarios if os.path.realpath(one.title.file) in files]
        sources.diagnostics += [problem for _, problems in read for problem in problems]
        return cls(sources, [scenario for scenarios, _ in read for scenario in scenarios])

    def run(self, scenario: Scenario) -> Verdict:
        if unknown := [name for name in scenario.cards if name not in self._sources]:
            return Verdict("unsupported", f"no such card: {'; '.join(unknown)}")
        for name in scenario.cards:
            if name not in self._tried:
                self._tried.add(name)
                compiled = self._compiler.compile(self._sources[name])
                if compiled.ok:
                    self.cards[name] = load_card(compiled)
                else:
                    self.card_problems[name] = compiled.diagnostics
        try:
            with self.allowance():
                return run(scenario, self.cards)
        except Overspent as limit:
            self._overspent.add(id(scenario))
            return Verdict("fail", f"the game was stopped: {limit}")

    def log(self, scenario: Scenario) -> str:
        """The game log of a scenario that has been run. It is played again, so that a passing suite pays nothing."""
        return "" if id(scenario) in self._overspent else record(scenario, self.cards)


def basic_land(subtype: str) -> CardSource:
    """It has no text: its type gives it its ability (CR 305.6)."""
    face = FaceSource(subtype, Line(subtype, "<basic lands>", 1), "", f"Basic Land — {subtype}", ())
    return CardSource(subtype, "normal", (face,))
