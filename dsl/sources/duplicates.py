"""Cards are looked up by name, so a second card with one name would silently hide the first."""

from dataclasses import replace

from cardc.dsl.diagnostics import Code, Diagnostic, Label
from cardc.dsl.sources.model import CardSource, Sources

_OVERRIDE = "rename one, or write `override` for `card` to give the imported card new text"


def refuse_duplicates(sources: Sources) -> None:
    """Give a problem to each card that repeats an earlier one's name, unless its reader has refused it already."""
    first: dict[str, CardSource] = {}
    for index, card in enumerate(sources.cards):
        if any(problem.severity == "error" for problem in card.problems):
            continue
        earlier = first.setdefault(card.name, card)
        if earlier is not card:
            problem = Diagnostic(
                Code.DUPLICATE,
                "two cards have this name",
                Label.whole(card.faces[0].at),
                card.name,
                "rename one" if card.faces[0].at.in_rule_file == earlier.faces[0].at.in_rule_file else _OVERRIDE,
                related=(Label.whole(earlier.faces[0].at, "first declared here"),),
            )
            sources.cards[index] = replace(card, problems=(*card.problems, problem))
