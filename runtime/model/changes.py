"""The layers, and what every change made in one has (CR 613.1). The kinds of change are in `effects/changes.py`."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING, ClassVar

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
    FORBIDDEN_ABILITY = 7
    """The end of layer 6, where nothing can give back an ability that an object "can't have" (CR 113.11)."""
    BASE_SIZE = 8
    """7a and 7b: characteristic-defining abilities come first in every layer."""
    SIZE = 9
    SWITCH = 10


class Change:
    layer: ClassVar[Layer]

    def apply(self, ctx: Context, obj: GameObject) -> None:
        raise NotImplementedError
