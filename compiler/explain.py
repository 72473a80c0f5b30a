"""How a card was read, in plain words: its abilities' kinds, targets, conditions and pronouns."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from cardc.compiler import ir
from cardc.compiler.outline import in_words, outline
from cardc.dsl.ast import abilities as a
from cardc.dsl.ast import casting, conditions, flow, refs
from cardc.dsl.ast.base import Ability, Condition, Node, children, span_of, walk
from cardc.dsl.ast.continuous import StaticWhere
from cardc.dsl.ast.permissions import OwnPermission
from cardc.dsl.ast.replacements import Replace
from cardc.dsl.ast.tokens import TokenFace
from cardc.dsl.parser.passage import Passage

# What is inside these may have been written in a declaration, so it cannot be quoted from the card.
_DECLARED = (a.DeclaredKeyword, flow.KeywordAction, conditions.NamedCondition)

_KINDS: dict[type[Ability], str] = {
    a.Spell: "Spell ability: its instructions are followed when the spell resolves (CR 113.3a).",
    a.Activated: "Activated ability: pay its cost to put it on the stack (CR 602.2).",
    a.Triggered: "Triggered ability: it goes on the stack the next time a player would get priority (CR 603.3).",
    a.Chapter: "Chapter ability: it triggers when the lore counters reach its number (CR 714.2b).",
    a.Static: "Static ability: it applies continuously, without using the stack (CR 604.1).",
    a.RulesKeyword: "Keyword ability, built into the rules.",
    a.DeclaredKeyword: "Keyword ability, declared in a rule file.",
    a.Enchant: "Keyword ability: it says what the Aura can target and be attached to (CR 702.5a).",
    a.Protection: "Keyword ability: protection (CR 702.16).",
    casting.AdditionalCost: "Additional cost: it is paid along with the spell's mana cost (CR 118.8).",
    casting.AlternativeCost: "Alternative cost: it may be paid instead of the spell's mana cost (CR 118.9).",
    OwnPermission: "Static ability: it gives another way to cast the card (CR 601.3).",
    casting.CastOnlyIf: "Static ability: it limits when the spell can be cast (CR 601.3).",
    casting.OwnCostChange: "Static ability: it changes the spell's total cost (CR 601.2f).",
}
_MANA = "Mana ability: it resolves at once, without using the stack (CR 605.3b)."
_LOYALTY = "Loyalty ability: one a turn for each permanent, when a sorcery could be cast (CR 606.3)."
_REPLACEMENT = "Static ability with a replacement effect: it changes an event as that happens (CR 614.1)."


def explain(card: ir.Card) -> str:
    """Describe a card that compiles."""
    lines = []
    for face in card.faces:
        lines.append(face.source.name)
        if not face.paragraphs:
            lines.append("  It has no rules text.")
        for paragraph in face.paragraphs:
            lines += ["", *(f"  {line}" for line in paragraph.passage.printed.split("\n"))]
            lines += _indented(_indented(explain_paragraph(paragraph)))
        lines.append("")
    return "\n".join(lines).rstrip()


def explain_paragraph(paragraph: ir.Paragraph) -> Iterator[str]:
    for ability in paragraph.abilities:
        yield from _Reading(paragraph.passage).of(ability.tree)


def _indented(lines: Iterator[str]) -> Iterator[str]:
    return (f"  {line}" for line in lines)


def _kind(ability: Ability) -> str:
    match ability:
        case a.Activated() if ability.is_loyalty:
            return _LOYALTY
        case a.Activated() if ability.is_mana:
            return _MANA
        case a.Static() if any(isinstance(part, Replace) for part in walk(ability)):
            return _REPLACEMENT
        case a.RulesKeyword(name) | a.DeclaredKeyword(name):
            return f"{name.capitalize()}: {_KINDS[type(ability)].lower()}"
        case _:
            return (
                _KINDS.get(type(ability)) or f"Ability with rules of its own: {_title(ability)}{_rule_cited(ability)}."
            )


def _title(ability: Ability) -> str:
    name = getattr(ability, "name", "") or getattr(ability, "keyword", "")
    return name if name and isinstance(name, str) and not children(ability) else in_words(ability)


def _rule_cited(item: Node) -> str:
    cited = re.search(r"CR \d{3}(?:\.\d+[a-z]?)?", type(item).__doc__ or "")
    return f" ({cited[0]})" if cited else ""


def _written(root: Node, phrase: Node) -> Iterator[tuple[Node, Node]]:
    """The nodes for the card's own words, each with the nearest that has a span. It stops at abilities in `root`."""
    phrase = root if span_of(root) else phrase
    yield root, phrase
    if not isinstance(root, _DECLARED):
        for child in children(root):
            yield from [(child, phrase)] if isinstance(child, Ability) else _written(child, phrase)


def _check_in(part: Node) -> tuple[Condition, str] | None:
    """The condition that a node holds, and when that is checked."""
    match part:
        case conditions.TriggerCondition(condition):
            return condition, "when the ability would trigger, and again when it resolves (CR 603.4)"
        case conditions.StaticCondition(condition):
            return condition, "continuously (CR 611.3a)"
        case conditions.ReplacementCondition(condition):
            return condition, "just before the event would happen (CR 614.4)"
        case flow.If(condition):
            return condition, "once, when that instruction is reached (CR 608.2c)"
        case flow.Lasting(duration=Condition() as condition):
            return condition, "continuously, and the effect ends for good once it is false (CR 611.2b)"
        case a.Triggered(event=Condition() as condition):
            return condition, "continuously, and the ability triggers when it is true (CR 603.8)"
        case a.Activated(condition=Condition() as condition) | a.Activated(had_while=Condition() as condition):
            return condition, "only as the ability is activated (CR 602.5)"
        case (
            casting.CastOnlyIf(condition=condition)
            | casting.AlternativeCost(condition=Condition() as condition)
            | OwnPermission(condition=Condition() as condition)
            | casting.OwnCostChange(condition=Condition() as condition)
        ):
            return condition, "only as the spell is cast (CR 601.2)"
        case _:
            return None


@dataclass(frozen=True, slots=True)
class _Reading:
    passage: Passage

    def of(self, ability: Ability, declared: bool = False) -> Iterator[str]:
        yield _kind(ability)
        if isinstance(ability, a.DeclaredKeyword):
            for meant in ability.abilities:
                yield from _indented(self.of(meant, declared=True))
        elif declared:
            yield from _indented(self._declared_details(ability))
        else:
            yield from _indented(self._details(ability))
            yield from _indented(outline(ability, self._quote))

    def _declared_details(self, ability: Ability) -> Iterator[str]:
        if any(isinstance(part, refs.Target) for part in walk(ability)):
            yield "It targets, as its declaration says."
        for part in walk(ability):
            if check := _check_in(part):
                yield f"Its condition is checked {check[1]}."

    def _details(self, ability: Ability) -> Iterator[str]:
        if isinstance(ability, a.Triggered) and ability.event and (event := self._quote(ability.event)):
            yield f"Triggers on: {event}"
        if isinstance(ability, a.Activated) and (cost := self._quote(ability.cost)):
            yield f"Cost: {cost}"
        parts = {id(part): (part, phrase) for part, phrase in _written(ability, ability)}  # a phrase can serve twice
        for part, phrase in parts.values():
            if isinstance(part, Ability) and part is not ability:
                # A declared token's abilities all have the span of the words that name the token.
                declared = isinstance(phrase, TokenFace) and span_of(part) == span_of(phrase)
                yield "It creates or grants:"
                yield from _indented(self.of(part, declared))
            else:
                yield from self._notes(part, phrase)

    def _notes(self, part: Node, phrase: Node) -> Iterator[str]:
        if isinstance(part, a.Modal):
            yield f"It has {len(part.modes)} modes, chosen as it goes on the stack (CR 700.2)."
        if isinstance(part, refs.Target):
            yield f"Target: {self._quote(part) or self._quote(phrase)}"
        if isinstance(part, flow.KeywordAction):
            yield f'"{part.name}" is a keyword action, declared in a rule file.'
        if check := _check_in(part):
            words = self._quote(check[0])
            yield f"The condition{f' {words}' if words else ''} is checked {check[1]}."
        # A verb's subject is bound too, but it is not a word of its own.
        if not isinstance(part, ir.Subject | ir.Loop | ir.DefinedX) and (referents := ir.meant_by(part)):
            words, meant = self._quote(phrase), " and ".join(map(self._meaning, referents))
            others = dict.fromkeys(map(self._meaning, part.passed_over if isinstance(part, ir.Pronoun) else ()))
            meant += "".join(f", not {other}" for other in others if other != meant)
            if isinstance(part, ir.WasDone):
                yield f"{words} asks {meant}."
            elif isinstance(part, ir.Besides):
                yield f"{words} leaves out {meant}."
            elif isinstance(part, ir.Rest):
                group, *picks = map(self._meaning, referents)
                yield f"{words} means {group}{''.join(f', less {pick}' for pick in picks)}."
            elif part is phrase:
                yield f"{words} means {meant}."
            else:
                yield f"In {words}, the pronoun means {meant}."
        if isinstance(part, flow.Where | StaticWhere) and (end := span_of(part.definition)):
            # A count's own span leaves out "the number of", so the words are taken from the whole clause.
            definition = re.split(r"(?i)where X is ", self.passage.quote((0, end[1])))[-1]
            yield f'X means "{definition}".'

    def _meaning(self, referent: ir.Referent) -> str:
        if isinstance(referent.node, refs.This):
            return "the object that has this ability"
        if isinstance(referent.node, refs.You):
            return "you"
        if referent.parts:
            return (" and " if referent.word == "several" else " or ").join(map(self._meaning, referent.parts))
        if referent.is_on_another_line:
            return f"what was {referent.word} to pay the additional cost"
        quoted = self._quote(referent.node)
        if isinstance(referent.node, refs.Host) and not quoted:
            return f"the {referent.node.noun} that this is attached to"
        if isinstance(referent.node, refs.ControllerOf | refs.OwnerOf) and not span_of(referent.node):
            whose = "controller" if isinstance(referent.node, refs.ControllerOf) else "owner"
            return f"the {whose} of {quoted or 'that object'}"
        words = quoted or "an earlier instruction"
        match referent.origin:
            case "role" if not quoted or referent.word == "stacked":
                return f"the {referent.sort if referent.sort == 'player' else 'object'} that the event is about"
            case "result" if isinstance(referent.node, refs.Chosen):
                return f"all that could be chosen as {words}"
            case "result" if not referent.word:
                return words
            case "mention":
                return words
            case "role":
                return f"{words} in the event"
            case "result" if referent.word == "either":  # the binder has retired its participle
                return f"what {words} acted on"
            case "result":
                return f"what was {referent.word} by {words}"
            case "cost":
                return f"what was {referent.word} to pay {words}"
            case "number":
                return f"the amount in {words}"
            case "linked":
                return "what another ability of this card exiled (CR 607.2a)"
            case "outcome" if isinstance(referent.node, flow.UnlessPays):
                return f"whether the cost in {words} was paid"
            case "outcome":
                return f"whether {words} was done"
            case _:
                assert_never(referent.origin)

    def _quote(self, part: Node) -> str:
        """Its words in quotation marks, or nothing if it was implied rather than written."""
        spans = [span] if (span := span_of(part)) else [found for inner in walk(part) if (found := span_of(inner))]
        if not spans:
            return ""
        return f'"{self.passage.quote((min(start for start, _ in spans), max(end for _, end in spans)))}"'
