"""A set of rule files that is being edited, checked again after each change by compiling only what that can affect."""

import re
from collections import ChainMap
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from cardc.compiler.build.relocation import Places
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import Diagnostic, Line
from cardc.dsl.parser.declarations import Entry, entries_in, type_of
from cardc.dsl.parser.diagnosis import known_words
from cardc.dsl.parser.reading import Failure
from cardc.dsl.parser.usage import Definitions, inflected
from cardc.dsl.sources.dungeon_records import drop_repeated_dungeons
from cardc.dsl.sources.load import settle
from cardc.dsl.sources.model import CardSource, Declaration, ScenarioSource, Sources
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.dsl.sources.scenario_syntax import read_scenario
from cardc.dsl.sources.scenarios import card_names, scenario_names
from cardc.terms.names import fold_name

Definition = Declaration | CardSource
"""A piece of vocabulary: a declaration, or a token."""


class _Checked(NamedTuple):
    diagnostics: tuple[Diagnostic, ...]
    texts: set[str]
    """All that was read for it."""

    def may_misspell(self, words: Collection[str]) -> bool:
        """Whether it may have a diagnostic that takes one of its own words for one of these, or for a slip."""
        owns = {own for text in self.texts for own in text.lower().split()} if self.diagnostics and words else ()
        return any(abs(len(own) - len(word)) < 2 and len({*own} ^ {*word}) < 3 for word in words for own in owns)


class Workspace:
    def __init__(self) -> None:
        self.sources = Sources()
        """What the rule files held at the last `check`."""
        self.compiler = Compiler(self.sources)
        self.imported: dict[str, CardSource] = {}
        self.failing: set[str] = set()
        """The names of the cards that do not compile."""
        self.compilations = 0
        self._dungeons: list[Declaration] = []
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

    def set_imported(self, files: Collection[Sources]) -> None:
        """Card data. Its cards are not compiled, but scenarios may name them and rule files may not repeat them."""
        self._dungeons = [dungeon for file in files for dungeon in file.declarations]
        self.imported = {card.name: card for file in files for card in file.cards}
        self._imported_names = card_names(list(self.imported.values()))

    def check(self, only: Collection[str] = ()) -> list[Diagnostic]:
        """All that `cardc check` would say of the rule files. With `only`, the cards of other files are left out."""
        sources = self.sources = Sources(declarations=list(self._dungeons))
        for _, read in self._files.values():
            sources.extend(read)
        drop_repeated_dungeons(sources)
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
        names = ChainMap(scenario_names(self.sources), self._imported_names)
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
                compiled = self.compiler.compile(card)
                texts = self.compiler.vocabulary.parsed.all_read_for(compiled.parsed.texts)
                # A listed keyword is passed over as a flavour word until a declaration takes its name.
                checked = _Checked(compiled.diagnostics, texts.union(card.keywords))
            self._checked[card] = checked
            if any(found.severity == "error" for found in checked.diagnostics):
                self.failing.add(card.name)
            yield from map(places.restore, checked.diagnostics)

    def _change_vocabulary(self, declarations: Sources) -> None:
        before, now = _namesakes(self._declarations), _namesakes(declarations)
        earlier = self.compiler.vocabulary
        self._declarations, self.compiler = declarations, Compiler(declarations)
        vocabulary = self.compiler.vocabulary
        # No text need name these: a card may say "creature type", and an ability word is not read at all.
        if (vocabulary.own_subtypes, vocabulary.labels(())) != (earlier.own_subtypes, earlier.labels(())):
            self._checked = {}
            return
        edited: list[Entry] = []
        renamed: list[Entry] = []
        for name in before.keys() | now.keys():
            old, new = before.get(name, []), now.get(name, [])
            if [entry.heading for entry in old] != [entry.heading for entry in new]:
                renamed += [*old, *new]
            else:
                edited += [one for one, other in zip(old, new, strict=True) if one.wording != other.wording]
        # A keyword can be spoken of without the rest of its heading.
        bare = [replace(entry, pattern=entry.pattern[:1]) for entry in renamed if entry.kind == "keyword"]
        changed = Definitions([*edited, *renamed, *bare])
        words = {word for entry in renamed for word in _telling_words(entry)}
        vocabulary.parsed.adopt(earlier.parsed, changed, lambda reading: not isinstance(reading, Failure))
        self._checked = {
            card: checked
            for card, checked in self._checked.items()
            if not (
                any(changed.named_in(checked.texts)) or checked.may_misspell(words) or _points_elsewhere(card, checked)
            )
        }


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


def _namesakes(declarations: Sources) -> dict[str, list[Entry]]:
    """Those that start with one word compete, so their order counts, as does that of dungeons."""
    found: dict[str, list[Entry]] = {}
    for entry in entries_in(declarations):
        found.setdefault("" if entry.kind == "dungeon" else entry.pattern[0], []).append(entry)
    return found


def _telling_words(entry: Entry) -> set[str]:
    """Its first word, and the others that the grammar does not have."""
    coined = {part for part in entry.pattern if not type_of(part)} - known_words()
    return {entry.pattern[0], inflected(entry), *coined}


def _points_elsewhere(card: CardSource, checked: _Checked) -> bool:
    """A line of the declarations is known by its position among them, which has changed."""
    labels = (label for found in checked.diagnostics for label in (found.at, *found.related))
    return any(label.line.file != card.faces[0].at.file for label in labels)
