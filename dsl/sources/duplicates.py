"""Cards are looked up by name, so a second card with one name would silently hide the first."""

from dataclasses import replace

from cardc.dsl.diagnostics import Code, Diagnostic, Label
from cardc.dsl.sources.model import CardSource, Sources


def refuse_duplicates(sources: Sources) -> Sources:
    """Give a problem to each card that repeats an earlier one's name, unless its reader has refused it already."""
    first: dict[str, CardSource] = {}
    for index, card in enumerate(sources.cards):
        if card.problems:
            continue
        earlier = first.setdefault(card.name, card)
        if earlier is not card:
            problem = Diagnostic(
                Code.DUPLICATE,
                "two cards have this name",
                Label.whole(card.faces[0].at),
                card.name,
                related=(Label.whole(earlier.faces[0].at, "first declared here"),),
            )
            sources.cards[index] = replace(card, problems=(problem,))
    return sources
