"""A card's fields as people type them, respelled as Scryfall has them."""

import re
import unicodedata
from functools import lru_cache

from cardc.dsl.sources import limits
from cardc.terms.mana import SYMBOL_PATTERN
from cardc.terms.words import COLOR_NAMES, COLORS

_COST = re.compile(f"(?:{SYMBOL_PATTERN})*")
_TYPED_SYMBOL = re.compile(r"\{([^{}]*)\}|\(([^()]*)\)|((?:[0-9]+|[A-Z])(?:/[A-Z])*)|(\S)")
_ORDERS = "WU UB BR RG GW WB UR BG RW GU GWU WUB UBR BRG RGW WBG URW BGU RWB GUR WUBR UBRG BRGW RGWU GWUB WUBRG"
_PRINTED_ORDER = {frozenset(order): order for order in _ORDERS.split()}
_TYPE_DASH = re.compile(r" ?(?:--+|[—–−]) ?| - ?|- ")
_FORMATTED_NUMBER = re.compile(r"-?[0-9]{1,9}(?:[.,]0{1,2}|\.0+|(?:[.,][0-9]+)?[Ee]\+0?[0-9])")
_WIDE_DIGITS = str.maketrans("０１２３４５６７８９", "0123456789")
_COLOR_LETTERS = {name: letter for letter, name in COLOR_NAMES.items()}


@lru_cache(maxsize=4096)
def clean_mana_cost(text: str) -> str:
    """`2WW` and `{2}{w}{w}` as `{2}{W}{W}`, colours in printed order. What is not a mana cost comes back unchanged."""
    if len(text) > limits.LINE_LENGTH:
        return text
    symbols = ["".join(parts).replace(" ", "") for parts in _TYPED_SYMBOL.findall(text.upper())]
    colors = frozenset(symbols) & frozenset(COLORS)
    if "/" not in text and (order := _PRINTED_ORDER.get(colors)):
        in_order = iter(sorted((symbol for symbol in symbols if symbol in colors), key=order.index))
        symbols = [next(in_order) if symbol in colors else symbol for symbol in symbols]
    cost = "".join(f"{{{symbol}}}" for symbol in symbols)
    return cost if _COST.fullmatch(cost) else text


@lru_cache(maxsize=4096)
def clean_type_line(text: str) -> str:
    """`Creature - Elf` as `Creature — Elf`. The hyphen of `Assembly-Worker` stays."""
    return _TYPE_DASH.sub(" — ", clean_name(text), count=1).strip(" —")


def clean_name(text: str) -> str:
    """Single spaces between the words, and each accent in one piece with its letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


@lru_cache(maxsize=256)
def clean_stat(value: str | float | None) -> str | None:
    """A power, toughness, loyalty or defense. A spreadsheet's `2.0` or `2.00E+00` is `2`."""
    text = "" if value is None else "".join(str(value).split()).replace("−", "-").translate(_WIDE_DIGITS)
    if _FORMATTED_NUMBER.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    return text or None


def clean_colors(text: str) -> tuple[str, ...]:
    """`WU`, `W, U` and `white/blue` as `("U", "W")`. Other words, such as `Colorless`, name no colour."""
    words = [_COLOR_LETTERS.get(word, word).upper() for word in re.findall("[a-z]+", text.lower())]
    return tuple(sorted({letter for word in words if not word.strip("WUBRG") for letter in word}))
