"""`cardc.compile` and `cardc.compile_text`: from card text to cards that can be played."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path

from cardc.apps.loading import load_card, load_module
from cardc.apps.scenarios import basic_land
from cardc.compiler.batch import compile_all
from cardc.compiler.build.outcome import Batch
from cardc.compiler.compile import Compiler
from cardc.dsl.diagnostics import Diagnostic
from cardc.dsl.sources.load import load, settle
from cardc.dsl.sources.model import Sources
from cardc.dsl.sources.rulefile import read_rule_file
from cardc.runtime.model.cards import Card
from cardc.terms.subtypes import BASIC_LAND_TYPES


class CompiledCards(Mapping[str, Card]):
    """The cards that compiled, by full name. The five basic lands can be looked up too, though they are not listed."""

    def __init__(self, batch: Batch) -> None:
        self.diagnostics: list[Diagnostic] = batch.diagnostics
        """All that is wrong with the sources. A card that has an error is left out."""
        self._modules = {card.name: card.python for card in batch.cards if card.python}
        self._refused = {card.name for card in batch.cards if not card.python}
        self._loaded: dict[str, Card] = {}

    def __getitem__(self, name: str) -> Card:
        if name in self._modules:
            if name not in self._loaded:
                self._loaded[name] = load_module(self._modules[name])
            return self._loaded[name]
        if name in self._refused:
            raise KeyError(f"{name!r} did not compile: `diagnostics` says why")
        if name in BASIC_LAND_TYPES:
            return _basic_land(name)
        raise KeyError(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._modules)

    def __len__(self) -> int:
        return len(self._modules)

    def __repr__(self) -> str:
        return f"<{len(self)} cards, {len(self.diagnostics)} diagnostics>"


def compile(*paths: str | PathLike[str] | Iterable[str | PathLike[str]], jobs: int | None = 1) -> CompiledCards:
    """Compile rule files, card data and folders of them, as one set. Raises InputError if one cannot be read.

    A large set is spread over `jobs` processes, or with None over every core.
    """
    each = [Path(one) for given in paths for one in ([given] if isinstance(given, str | PathLike) else given)]
    return CompiledCards(compile_all(settle(load(each)), jobs))


def compile_text(text: str, name: str = "text.rules") -> CompiledCards:
    """Compile the text of a rule file. Diagnostics call it `name`."""
    return CompiledCards(compile_all(settle(read_rule_file(text, name)), 1))


@cache
def _basic_land(name: str) -> Card:
    return load_card(Compiler(Sources()).compile(basic_land(name)))
