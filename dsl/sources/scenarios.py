"""Reads all the scenarios of some sources, against the cards that they may use."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.sources.model import CardSource, ScenarioSource, Sources
from cardc.dsl.sources.scenario_syntax import TOKEN_SUFFIX, read_scenario
from cardc.dsl.sources.standard import standard_library
from cardc.terms.names import fold_name
from cardc.terms.scenario import Scenario
from cardc.terms.subtypes import BASIC_LAND_TYPES


def read_scenarios(sources: Sources) -> Iterator[tuple[ScenarioSource, Scenario | None, list[Diagnostic]]]:
    """Each scenario's source, with what it says or what is wrong with it."""
    names = scenario_names(sources) if sources.scenarios else {}
    for source in sources.scenarios:
        yield source, *read_scenario(source, names)


def scenario_names(sources: Sources) -> dict[str, str]:
    """A token goes by its name with `token` after it, or without unless a card has that name."""
    tokens = {fold_name(token.name): token.name for token in tokens_of(sources)}
    bare = {fold_name(token.name): token.name + TOKEN_SUFFIX for token in sources.tokens}
    return tokens | bare | card_names(sources.cards)


def tokens_of(sources: Sources) -> list[CardSource]:
    """Those that a scenario may start with. Of several with one name, the last counts."""
    tokens = []
    for token in (*sources.tokens, *standard_library().tokens, *sources.declared_tokens):
        face = token.faces[0]
        if face.name in face.type_line.split():  # CR 111.4
            face = replace(face, name=f"{face.name} Token")
        tokens.append(replace(token, name=token.name + TOKEN_SUFFIX, layout="normal", faces=(face,)))
    return tokens


def card_names(cards: Sequence[CardSource]) -> dict[str, str]:
    """Each folded name that a scenario may use, with its card's full name. The basic lands are always there."""
    names = {fold_name(land): land for land in BASIC_LAND_TYPES}
    names |= {fold_name(face.name): card.name for card in cards for face in card.faces}
    return names | {fold_name(card.name): card.name for card in cards}
