"""Reads all the scenarios of some sources, against the cards that they may use."""

from collections.abc import Iterator, Sequence

from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.sources.model import CardSource, ScenarioSource, Sources
from cardc.dsl.sources.scenario_syntax import read_scenario
from cardc.terms.names import fold_name
from cardc.terms.scenario import Scenario
from cardc.terms.subtypes import BASIC_LAND_TYPES


def read_scenarios(sources: Sources) -> Iterator[tuple[ScenarioSource, Scenario | None, list[Diagnostic]]]:
    """Each scenario's source, with what it says or what is wrong with it."""
    names = card_names([*sources.tokens, *sources.cards] if sources.scenarios else [])
    for source in sources.scenarios:
        yield source, *read_scenario(source, names)


def card_names(cards: Sequence[CardSource]) -> dict[str, str]:
    """Each folded name that a scenario may use, with its card's full name. The basic lands are always there."""
    names = {fold_name(land): land for land in BASIC_LAND_TYPES}
    names |= {fold_name(face.name): card.name for card in cards for face in card.faces}
    return names | {fold_name(card.name): card.name for card in cards}
