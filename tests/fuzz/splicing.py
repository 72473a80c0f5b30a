"""Makes new cards from those that parse, by swapping, nesting and repeating their phrases."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from hypothesis import strategies as st

from cardc.apps.allowance import Overspent, allowance
from cardc.apps.loading import load_card
from cardc.compiler.compile import Compiler
from cardc.compiler.explain import explain
from cardc.dsl.ast.base import Node, span_of, walk
from cardc.dsl.diagnostics import Line, printable, render
from cardc.dsl.parser.cards import parse_card
from cardc.dsl.sources import limits
from cardc.dsl.sources.model import Sources

SPLICES = st.randoms(use_true_random=True)
"""Hypothesis draws only the seed: its own choices favour the first few of a long list."""
ODD_WORDS = [
    *[
        "0",
        "1",
        "X",
        "9999999",
        "99999999",
        "²",
        "٣",
        "-1",
        "+X/-X",
        "0/0",
        "{X}",
        "{0}",
        "{T}",
        "{Q}",
        "{E}",
        "{}",
        "{٣}",
    ],
    *[
        "it",
        "they",
        "that",
        "and",
        "or",
        "not",
        "may",
        "each",
        "other",
        "target",
        "instead",
        "~",
        "class",
        "None",
        "ctx",
    ],
    *"\"'\\()[]{}.,:;—•|¶⟦⟧#\0İßŉ\ud800",
]


class Phrase(NamedTuple):
    kind: type
    start: int
    end: int


class Sample(NamedTuple):
    card: object
    face: int
    others: tuple
    """The face's other lines."""
    words: str
    phrases: list


def _kind(node):
    """Effect, amount, condition and so on."""
    return next(kind for kind in type(node).__mro__ if Node in kind.__bases__)


class Splicer:
    def __init__(self, cards):
        self.compiler = Compiler(Sources())
        self.samples, self.wordings = [], defaultdict(list)
        for card in cards:
            for number, face in enumerate(parse_card(card, self.compiler.vocabulary).faces):
                for paragraph in face.paragraphs:
                    self._add(card, number, paragraph)

    def _add(self, card, face, paragraph):
        words, lines = paragraph.passage.words, paragraph.passage.lines
        nodes = [node for ability in paragraph.abilities for node in walk(ability) if span_of(node)]
        phrases = list(dict.fromkeys(Phrase(_kind(node), *node.span) for node in nodes))
        if len(phrases) > 1:
            others = tuple(line for line in card.faces[face].text if line not in lines)
            self.samples.append(Sample(card, face, others, words, phrases))
            for kind, start, end in phrases:
                self.wordings[kind].append(words[start:end])

    def card(self, random):
        sample = random.choice(self.samples)
        edit = random.choices([self.swapped, self.joined, self.pumped, self.garbled], [12, 3, 1, 3])[0]
        host = sample if random.random() < 0.8 else random.choice(self.samples)
        return with_words(host, edit(sample, random))

    def swapped(self, sample, random):
        """Up to three phrases give way to others of their kinds."""
        words, untouched = sample.words, len(sample.words)
        chosen = random.choices(sample.phrases, k=random.randint(1, 3))
        for kind, start, end in sorted(chosen, key=lambda phrase: -phrase.start):
            if end <= untouched:
                words, untouched = words[:start] + random.choice(self.wordings[kind]) + words[end:], start
        return words

    def joined(self, sample, random):
        kind, _, end = random.choice(sample.phrases)
        times = random.choice([1] * 12 + [2, 3, 40, 400])
        link = random.choice(["and ", "or ", ". ", ", then ", ". If you do , ", ". When you do , ", ". Otherwise , "])
        return sample.words[:end] + _repeated(link + random.choice(self.wordings[kind]), times) + sample.words[end:]

    def pumped(self, sample, random):
        """What one phrase has around another is repeated, up to the longest line allowed."""
        pairs = [(a, b) for a in sample.phrases for b in sample.phrases if a.start <= b.start and b.end <= a.end]
        nested = [(a, b) for a, b in pairs if a.kind is b.kind and a != b]
        outer, inner = random.choice(nested or pairs)
        return pump(sample.words, outer, inner, random.choice([2, 2, 3, 8, 25, 120, limits.LINE_LENGTH]))

    def garbled(self, sample, random):
        words = sample.words.split()
        at = random.randrange(len(words))
        words[at : at + random.randint(0, 2)] = random.choices(ODD_WORDS, k=random.randint(0, 2))
        return " ".join(words)


def _repeated(words, times):
    return words * min(times, limits.LINE_LENGTH * 9 // 10 // len(words))


def pump(words, outer, inner, times):
    before, after = words[outer.start : inner.start], words[inner.end : outer.end]
    times = min(times, (limits.LINE_LENGTH - len(words)) // max(len(before + after), 1))
    return words[: outer.start] + before * times + words[inner.start : inner.end] + after * times + words[outer.end :]


def with_words(sample, words):
    printed = words.replace(" 's", "'s").replace("“ ", '"').replace(" ”", '"').replace("• ", "\n• ").replace("¶ ", "\n")
    lines = [Line(text.strip(), "spliced.rules", 1) for text in printed.split("\n") if text.strip()]
    faces = list(sample.card.faces)
    faces[sample.face] = replace(faces[sample.face], text=(*sample.others, *lines))
    return replace(sample.card, faces=tuple(faces))


def assert_compiles_or_is_refused(compiler, card):
    """Returns how far it got."""
    try:
        with allowance():  # so that work without end is a finding, and not a run that never finishes
            compiled = compiler.compile(card)
        if compiled.ok:
            assert printable(load_card(compiled).name) == printable(card.name)
            assert explain(compiled.ir)
            return "compiles"
    except (Exception, Overspent) as error:
        error.add_note(f"The text: {[line.text for face in card.faces for line in face.text]!a}")
        raise
    assert any(found.severity == "error" for found in compiled.diagnostics)
    assert all(found.at.line.file in render(found) and found.message for found in compiled.diagnostics)
    return "is not read" if compiled.parsed.diagnostics else "is read, then refused"
