"""A card's fields as people type them, respelled as Scryfall has them."""

import re
from functools import lru_cache

from cardc.terms.mana import SYMBOL_PATTERN

_COST = re.compile(f"(?:{SYMBOL_PATTERN})*")
_TYPED_SYMBOL = re.compile(r"\{([^{}]*)\}|\(([^()]*)\)|((?:[0-9]+|[A-Z])(?:/[A-Z])*)|(\S)")
_TYPE_DASH = re.compile(r" ?(?:--+|[—–−]) ?| - ?|- ")


@lru_cache(maxsize=4096)
def clean_mana_cost(text: str) -> str:
    """`2WW` and `{2}{w}{w}` as `{2}{W}{W}`. What is not a mana cost comes back unchanged."""
    cost = "".join(f"{{{''.join(parts).replace(' ', '')}}}" for parts in _TYPED_SYMBOL.findall(text.upper()))
    return cost if _COST.fullmatch(cost) else text


@lru_cache(maxsize=4096)
def clean_type_line(text: str) -> str:
    """`Creature - Elf` as `Creature — Elf`. The hyphen of `Assembly-Worker` stays."""
    return _TYPE_DASH.sub(" — ", " ".join(text.split()), count=1).strip(" —")
