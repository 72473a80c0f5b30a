"""A set of rule files that is being edited, checked again after each change by compiling only what that can affect."""

import re
from collections import ChainMap
from collections.abc import Collection, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from cardc.compiler.compile import Compiler
from cardc.compiler.placing import Places
from cardc.dsl.diagnostics import Diagnostic, Line
from cardc.dsl.grammar.lexis import plural
from cardc.dsl.misreading import known_words
from cardc.dsl.passage import Passage
from cardc.dsl.reading import Failure
from cardc.dsl.sources.load import settle
from cardc.dsl.sources.model import CardSource, Declaration, ScenarioSource, Sources
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.dsl.sources.scenario_syntax import read_scenario
from cardc.dsl.sources.scenarios import card_names
from cardc.terms.names import fold_name

Definition = Declaration | CardSource
"""A piece of vocabulary: a declaration, or a token."""


class _Checked(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    words: set[str]

    def depends_on(self, name: tuple[str, ...], coined: set[str]) -> bool:
        """Whether it may use the declaration, or have a diagnostic that takes one of its words for a slip."""
        return _may_use(self.words, name) or (
            bool(self.diagnostics) and (all(map(self._may_misspell, name)) or any(map(self._may_misspell, coined)))
        )

    def _may_misspell(self, word: str) -> bool:
        letters = set(word)
        return any(abs(len(own) - len(word)) < 2 and len(letters.symmetric_difference(own)) < 3 for own in self.words)


class _Meaning(NamedTuple):
    """All that is said under one name, in order, as the first of two namesakes is the one that counts."""

    text: str
    coined: set[str]
    """The words of its headers that the grammar does not have."""


class Workspace:
    def __init__(self) -> None:
        self.sources = Sources()
        """What the rule files held at the last `check`."""
        self.compiler = Compiler(self.sources)
        self.imported: dict[str, CardSource] = {}
        self.failing: set[str] = set()
        """The names of the cards that do not compile."""
        self.compilations = 0
        self._imported_names: dict[str, str] = {}
        self._files: dict[str, tuple[str, Sources]] = {}
        self._names: object = None
        self._scenarios: dict[ScenarioSource, list[Diagnostic]] = {}
        # These two hold no places, so that lines can move without anything being compiled again.
        self._declarations = Sources()
        self._checked: dict[CardSource, _Checked] = {}

    def set_files(self, texts: dict[str, str]) -> None:
        """Give the text of every rule file, in order."""
        before = self._files
        self._files = {
            file: before[file] if file in before and before[file][0] == text else (text, read_rule_file(text, file))
            for file, text in texts.items()
        }

    def set_imported(self, cards: Iterable[CardSource]) -> None:
        """Cards from card data. They are not compiled, but scenarios may name them and rule files may not repeat them."""
        self.imported = {card.name: card for card in cards}
        self._imported_names = card_names(list(self.imported.values()))

    def check(self, only: Collection[str] = ()) -> list[Diagnostic]:
        """All that `cardc check` would say of the rule files. With `only`, the cards of other files are left out."""
        sources = self.sources = Sources()
        for _, read in self._files.values():
            sources.extend(read)
        named = [self._imported_names.get(fold_name(override.name.text), "") for override in sources.overrides]
        named += [card.name for card in sources.cards]
        sources.cards[:0] = [self.imported[name] for name in dict.fromkeys(named) if name in self.imported]
        # An imported card is checked here only if a rule file gives it its text.
        sources.cards = [
            card for card in settle(sources).cards if any(line.file in self._files for line in lines_of(card))
        ]
        declared = Places()
        if (declarations := declared.take_declarations(sources)) != self._declarations:
            self._change_vocabulary(declarations)
        found = [*sources.diagnostics, *map(declared.restore, self.compiler.diagnostics)]
        found += self._check_cards(declared, only)
        found += self._check_scenarios()
        return list(dict.fromkeys(found))

    def _check_scenarios(self) -> Iterator[Diagnostic]:
        names = ChainMap(card_names([*self.sources.tokens, *self.sources.cards]), self._imported_names)
        before = self._scenarios if names.maps == self._names else {}
        self._names = names.maps
        self._scenarios = {
            each: before[each] if each in before else read_scenario(each, names)[1] for each in self.sources.scenarios
        }
        return chain.from_iterable(self._scenarios.values())

    def _check_cards(self, declared: Places, only: Collection[str]) -> Iterator[Diagnostic]:
        before, self.failing = self._checked, set()
        self._checked = before if only else {}
        for placed in self.sources.cards:
            if only and not any(line.file in only for line in lines_of(placed)):
                continue
            places = Places(declared)
            card = places.take_card(placed)
            if (checked := before.get(card)) is None:
                self.compilations += 1
                checked = _Checked(self.compiler.compile(card).diagnostics, _words_used(card))
            self._checked[card] = checked
            if any(found.severity == "error" for found in checked.diagnostics):
                self.failing.add(card.name)
            yield from map(places.restore, checked.diagnostics)

    def _change_vocabulary(self, declarations: Sources) -> None:
        before, now = _meanings(self._declarations), _meanings(declarations)
        earlier = self.compiler.vocabulary
        readings = {key: read for key, read in earlier.parsed.items() if not isinstance(read, Failure)}
        self._declarations, self.compiler = declarations, Compiler(declarations)
        kept = {card: checked for card, checked in self._checked.items() if not _points_elsewhere(card, checked)}
        changed = [name for name in before.keys() | now.keys() if before.get(name) != now.get(name)]
        others = {name: _words_in(now[name].text) for name in now.keys() - changed}
        while changed:
            name = changed.pop()
            coined = set().union(*(meanings[name].coined for meanings in (before, now) if name in meanings))
            kept = {card: checked for card, checked in kept.items() if not checked.depends_on(name, coined)}
            readings = {key: read for key, read in readings.items() if not _may_use(_split(key[1]), name)}
            for user in [other for other, words in others.items() if _may_use(words, name)]:
                changed.append(user)
                del others[user]
        # A card that says "creature type" names none of them.
        self._checked = kept if self.compiler.vocabulary.own_subtypes == earlier.own_subtypes else {}
        self.compiler.vocabulary.parsed.update(readings)


def lines_of(item: Definition) -> Iterator[Line]:
    """A declaration's header and body, or a card's names and abilities."""
    if isinstance(item, Declaration):
        yield from (item.header, *item.body)
    else:
        for face in item.faces:
            yield from (face.at, *face.text)


def name_of(definition: Definition) -> str:
    """The words that every use starts with."""
    if isinstance(definition, CardSource):
        return definition.name
    return re.split(r"[<:—]", definition.header.text)[0].strip()


def _meanings(declarations: Sources) -> dict[tuple[str, ...], _Meaning]:
    meanings: dict[tuple[str, ...], _Meaning] = {}
    for item in definitions_in(declarations):
        name, lines = tuple(_words_read(name_of(item))), [line.text for line in lines_of(item)]
        text, coined = meanings.get(name, ("", set[str]()))
        kind = item.kind if isinstance(item, Declaration) else _frame(item)
        header = _words_in(re.sub(r"<\w*>", " ", lines[0]))
        meanings[name] = _Meaning("\n".join([text, kind, *lines]), coined | (header - known_words()))
    return meanings


def definitions_in(sources: Sources) -> list[Definition]:
    return [*sources.declarations, *sources.tokens]


def _points_elsewhere(card: CardSource, checked: _Checked) -> bool:
    """A line of the declarations is known by its position among them, which has changed."""
    labels = (label for found in checked.diagnostics for label in (found.at, *found.related))
    return any(label.line.file != card.faces[0].at.file for label in labels)


def _frame(token: CardSource) -> str:
    face = token.faces[0]
    return f"{face.type_line} {face.power} {face.toughness} {face.loyalty} {face.color_indicator} {len(token.problems)}"


def _words_read(text: str) -> list[str]:
    return _split(Passage([Line(text, "", 0)]).words)


def _split(text: str) -> list[str]:
    return re.findall(r"\w+", text.lower())


def _words_in(text: str) -> set[str]:
    """Both as written and as the grammar reads them, which is with older wording changed and ability words gone."""
    return {*_split(text), *re.findall(r"\w[\w'-]*", text.lower()), *_words_read(text)}


def _words_used(card: CardSource) -> set[str]:
    texts = [*(line.text for line in lines_of(card)), *(face.type_line for face in card.faces)]
    return _words_in("\n".join(texts))


def _may_use(words: Collection[str], name: tuple[str, ...]) -> bool:
    return all(word in words or f"{word}s" in words or plural(word) in words for word in name)
