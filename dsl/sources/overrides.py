"""Gives imported cards the text that `override` blocks write for them."""

from dataclasses import replace

from cardc.dsl.diagnostics import Code, Diagnostic, Label
from cardc.dsl.sources import limits
from cardc.dsl.sources.model import Override, Sources
from cardc.terms.names import fold_name


def apply_overrides(sources: Sources) -> None:
    """One that cannot be applied is an error, so that a card never keeps its old text unnoticed."""
    overrides, sources.overrides = sources.overrides, []
    faces: dict[str, list[tuple[int, int]]] = {}
    for index, card in enumerate(sources.cards if overrides else ()):
        for side, face in enumerate(card.faces):
            if not face.at.in_rule_file:
                faces.setdefault(fold_name(face.name), []).append((index, side))
    for places in faces.values():  # a card's own name comes before another card's face
        places[:] = [place for place in places if len(sources.cards[place[0]].faces) == 1] or places
    first: dict[str, Override] = {}
    for override in overrides:
        name = fold_name(override.name.text)
        if (earlier := first.setdefault(name, override)) is not override:
            related = (Label.whole(earlier.name, "first overridden here"),)
            at = Label.whole(override.name)
            message = "this card is overridden twice"
            sources.diagnostics.append(Diagnostic(Code.DUPLICATE, message, at, hint="keep one", related=related))
        elif problem := _fault(override, faces.get(name, []), sources):
            sources.diagnostics.append(problem)
        else:
            index, side = faces[name][0]
            card = sources.cards[index]
            changed = (*card.faces[:side], replace(card.faces[side], text=override.text), *card.faces[side + 1 :])
            sources.cards[index] = replace(card, faces=changed)


def _fault(override: Override, places: list[tuple[int, int]], sources: Sources) -> Diagnostic | None:
    from difflib import get_close_matches

    at = Label.whole(override.name)
    if len(override.text) > limits.TEXT_LINES:
        return Diagnostic(Code.LIMIT, f"a card can have at most {limits.TEXT_LINES} lines of text", at)
    if len(places) > 1:
        related = tuple(Label.whole(sources.cards[index].faces[side].at, "one is here") for index, side in places)
        return Diagnostic(
            Code.DUPLICATE, "several imported cards have this name", at, hint="rename one", related=related
        )
    if places:
        return None
    faces = [face for card in sources.cards for face in card.faces if not face.at.in_rule_file]
    names = {fold_name(face.name): face.name for face in faces}
    close = [names[name] for name in get_close_matches(fold_name(override.name.text[:200]), names, n=1, cutoff=0.8)]
    hint = f"did you mean `{close[0]}`?" if close else "load the card data with this file, and name one face at a time"
    return Diagnostic(Code.BAD_DECLARATION, "no imported card or face has this name", at, hint=hint)
