"""The layers, and what every change made in one has (CR 613.1). The kinds of change are in `effects/changes.py`."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from cardc.terms.facets import Facet

if TYPE_CHECKING:
    from cardc.runtime.model.context import Context
    from cardc.runtime.model.objects import GameObject


class Layer(IntEnum):
    COPY = 1
    CONTROL = 2
    TEXT = 3
    TYPE = 4
    COLOR = 5
    ABILITY = 6
    BASE_SIZE = 7
    """7a and 7b: characteristic-defining abilities come first in every layer."""
    SIZE = 8
    SWITCH = 9


class Change:
    layer: ClassVar[Layer]

    @property
    def writes(self) -> int:
        """The facets that it can change, with `EFFECTS` if it can give, take or hand over a static ability."""
        return Facet.CHARACTERISTICS | Facet.CONTROL | Facet.EFFECTS

    @property
    def is_fixed(self) -> bool:
        """Whether it has no value that is measured each time that the layers are applied."""
        return True

    def fixed(self, ctx: Context, obj: GameObject) -> Change:
        """The same change, with its values as they now are for this object."""
        return self

    def apply(self, ctx: Context, obj: GameObject) -> None:
        """The layers apply only fixed changes, which say how."""
        self.fixed(ctx, obj).apply(ctx, obj)


class Part(NamedTuple):
    """The changes that an effect makes in one layer (CR 613.6)."""

    changes: tuple[Change, ...]
    writes: int
    is_fixed: bool
