"""From a card's source to its syntax trees."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cardc.dsl.ast.abilities import Spell
from cardc.dsl.ast.base import Ability, Condition, TooLarge
from cardc.dsl.ast.conditions import negated
from cardc.dsl.ast.forms import TextChange
from cardc.dsl.ast.layouts import GoverningLine, StationBar
from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.grammar.abilities import PARAGRAPH, SPELL_EFFECT, SPELL_PARAGRAPH
from cardc.dsl.parser.diagnosis import diagnose
from cardc.dsl.parser.faces import BadFace, Frame, read_frame
from cardc.dsl.parser.levels import written_out
from cardc.dsl.parser.passage import Passage, own_names, paragraphs_of
from cardc.dsl.parser.reading import Failure
from cardc.dsl.parser.vocabulary import Vocabulary
from cardc.dsl.sources import limits
from cardc.dsl.sources.model import CardSource, FaceSource
from cardc.terms.words import PERMANENT_TYPES

LAYOUTS = frozenset(
    {
        "normal",
        "prototype",
        "split",
        "adventure",
        "modal_dfc",
        "transform",
        "saga",
        "class",
        "case",
        "leveler",
        "flip",
        "prepare",
        "meld",
        "mutate",
    }
)
_ON_SPELLS = (SPELL_EFFECT, SPELL_PARAGRAPH)


@dataclass(frozen=True, slots=True)
class Paragraph:
    passage: Passage
    abilities: tuple[Ability, ...]


@dataclass(frozen=True)
class ParsedFace(Frame):
    source: FaceSource
    paragraphs: tuple[Paragraph, ...]


@dataclass(frozen=True, slots=True)
class ParsedCard:
    """With an error among the diagnostics, the faces hold only what could be read."""

    source: CardSource
    faces: tuple[ParsedFace, ...]
    diagnostics: tuple[Diagnostic, ...]
    texts: Collection[str] = ()
    """The words of every passage that was read for it, whether that succeeded or not."""


class _Unread(NamedTuple):
    """A face whose frame has been read, and whose text is ready to be."""

    source: FaceSource
    frame: Frame
    passages: list[Passage]


def parse_card(card: CardSource, vocabulary: Vocabulary) -> ParsedCard:
    return parse_cards([card], vocabulary)[0]


def parse_cards(cards: Sequence[CardSource], vocabulary: Vocabulary) -> list[ParsedCard]:
    unread = [_normalised(card, vocabulary) for card in cards]
    return [_parsed(card, faces, vocabulary) for card, faces in zip(cards, unread, strict=True)]


def _normalised(card: CardSource, vocabulary: Vocabulary) -> list[_Unread | Diagnostic]:
    """Each face, or why it cannot be read."""
    if card.problems and any(problem.severity == "error" for problem in card.problems):
        return []
    labels = vocabulary.labels(card.keywords)
    faces: list[_Unread | Diagnostic] = []
    for face in card.faces:
        try:
            frame = read_frame(face)
        except BadFace as bad:
            faces.append(bad.diagnostic(face, card.name))
            continue
        if refusal := _refusal(card, face, frame):
            return [*faces, refusal]
        names = own_names(face.name, "Legendary" in frame.supertypes)
        faces.append(_Unread(face, frame, [Passage(lines, names, labels) for lines in paragraphs_of(face.text)]))
    return faces


def _parsed(card: CardSource, unread: list[_Unread | Diagnostic], vocabulary: Vocabulary) -> ParsedCard:
    problems, faces = list(card.problems), []
    with vocabulary.reading_card() as texts:
        for each in unread:
            if isinstance(each, Diagnostic):
                problems.append(each)
            else:
                faces.append(_face(card, each, vocabulary, problems))
    return ParsedCard(card, tuple(faces), tuple(problems), texts)


def _face(card: CardSource, unread: _Unread, vocabulary: Vocabulary, problems: list[Diagnostic]) -> ParsedFace:
    face, frame, passages = unread
    paragraphs = _paragraphs(card, frame, passages, vocabulary, problems)
    if any(isinstance(one, GoverningLine) for paragraph in paragraphs for one in paragraph.abilities):
        is_station = any(isinstance(paragraph.abilities[0], StationBar) for paragraph in paragraphs)
        size = (frame.power, frame.toughness) if is_station and face.power is not None else None
        try:
            paragraphs = _striated(card, paragraphs, size, problems)
        except TooLarge as limit:
            problems.append(Diagnostic(Code.LIMIT, str(limit), Label.whole(face.at), card.name))
            paragraphs = []
        frame = replace(frame, power=0, toughness=0) if size else frame  # CR 721.2c
    return ParsedFace(**vars(frame), source=face, paragraphs=tuple(paragraphs))


def _striated(
    card: CardSource, paragraphs: list[Paragraph], size: tuple[int, int] | None, problems: list[Diagnostic]
) -> list[Paragraph]:
    plain = []
    for paragraph, own in zip(paragraphs, written_out([one.abilities for one in paragraphs], size), strict=True):
        if own is None:
            message, at = "this kind of ability cannot depend on a level", Label.whole(paragraph.passage.lines[0])
            problems.append(Diagnostic(Code.UNSUPPORTED, message, at, card.name, gap="ability of a level"))
        elif own:
            plain.append(Paragraph(paragraph.passage, own))
    return plain


def _refusal(card: CardSource, face: FaceSource, frame: Frame) -> Diagnostic | None:
    at = Label.whole(face.at)
    if sum(len(line.text) for line in face.text) > limits.TEXT_LENGTH:
        return Diagnostic(
            Code.LIMIT, f"a face can have at most {limits.TEXT_LENGTH:,} characters of text", at, card.name
        )
    if "Planeswalker" in frame.types and face.loyalty is None and face is card.faces[0]:
        return Diagnostic(Code.BAD_CARD, "a planeswalker needs a line such as `Loyalty: 3`", at, card.name)
    if "Battle" in frame.types and face.defense is None:
        return Diagnostic(Code.BAD_CARD, "a battle needs a line such as `Defense: 4`", at, card.name)
    if card.layout in ("flip", "prepare") and len(card.faces) != 2:
        return Diagnostic(Code.BAD_CARD, f"a card with the {card.layout} layout needs two faces", at, card.name)
    if "Adventure" in frame.subtypes and frame.cost is None:
        return Diagnostic(Code.BAD_CARD, "an Adventure needs a mana cost", at, card.name)
    if card.layout not in LAYOUTS:
        what = f"cards with the {card.layout} layout"
    elif card.layout == "split" and PERMANENT_TYPES.intersection(frame.types) and "Room" not in frame.subtypes:
        what = "split permanents other than Rooms"
    else:
        return None
    return Diagnostic(Code.UNSUPPORTED, f"{what} are not supported", at, card.name, gap=what)


def _paragraphs(
    card: CardSource, frame: Frame, passages: list[Passage], vocabulary: Vocabulary, problems: list[Diagnostic]
) -> list[Paragraph]:
    is_spell = "Instant" in frame.types or "Sorcery" in frame.types
    paragraphs: list[Paragraph] = []
    effect: list[Passage] = []
    found: list[Diagnostic] = []
    place = 0
    for passage in passages:
        if not passage.words:
            continue
        read = vocabulary.read_once(SPELL_PARAGRAPH if is_spell else PARAGRAPH, passage.words)
        if not isinstance(read, Failure):
            paragraphs.append(Paragraph(passage, read))
        elif not is_spell:
            found += diagnose(passage, [PARAGRAPH], vocabulary, read)
        else:
            effect.append(passage)
            place = len(paragraphs)
    if effect:
        names, labels = effect[0].names, effect[0].labels
        joined = [line for passage in effect for line in _closed(passage.lines, passage is effect[-1])]
        changes = [one for p in paragraphs for a in p.abilities for one in getattr(a, "abilities", (a,))]
        change = next((one for one in changes if isinstance(one, TextChange)), None)
        passage = (
            effect[0] if len(effect) == 1 and not change else Passage(_reworded(joined, change, False), names, labels)
        )
        read = vocabulary.read_once(SPELL_EFFECT, passage.words)
        if isinstance(read, Failure):
            # Each line by itself, so that all are reported, and as whichever of an ability or instructions it is nearer.
            at = passage.label((read.at, read.at))
            owners = [n for n, one in enumerate(effect) for _ in _closed(one.lines, one is effect[-1])]
            start = owners[passage.lines.index(at.line)]
            alone = [diagnose(one, _ON_SPELLS, vocabulary) for one in effect[start:]]
            if change or not alone[0] or (start and alone[0][0].at.start < at.start):
                alone[0] = diagnose(passage, [SPELL_EFFECT], vocabulary, read)[:1]
            # A later line may need those before it, so failing to read it alone says nothing.
            found += [*alone[0], *(each for line in alone[1:] for each in line if each.code is not Code.UNREADABLE)]
        elif change is None:
            paragraphs.insert(place, Paragraph(passage, read))
        else:
            changed = Passage(_reworded(joined, change, True), names, labels)
            if isinstance(other := vocabulary.read_once(SPELL_EFFECT, changed.words), Failure):
                found += diagnose(changed, [SPELL_EFFECT], vocabulary, other)[:1]
            else:
                paragraphs[place:place] = [
                    Paragraph(passage, _only_if(read, negated(change.condition))),
                    Paragraph(changed, _only_if(other, change.condition)),
                ]
    problems += [replace(each, card=card.name) for each in found]
    return paragraphs


def _closed(lines: Sequence[Line], is_last: bool) -> Sequence[Line]:
    """A mark after a list of modes keeps what follows out of the last one."""
    return lines if is_last or len(lines) == 1 else [*lines, lines[-1]._replace(text="¶")]


def _reworded(lines: Sequence[Line], change: TextChange | None, applies: bool) -> Sequence[Line]:
    """The text as it is with the change or without it (CR 612)."""
    if change is None:
        return lines
    pattern = rf"(?i)\b{change.old}\b" if change.old else r"\[[^][]*\]" if applies else r"[][]"
    if change.old and not applies:
        return lines
    return [line._replace(text=re.sub(pattern, lambda old: change.new.ljust(len(old[0])), line.text)) for line in lines]


def _only_if(spells: tuple[Ability, ...], condition: Condition) -> tuple[Ability, ...]:
    return tuple(replace(spell, only_if=condition) for spell in spells if isinstance(spell, Spell))
