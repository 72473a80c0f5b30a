"""Card names as people type them."""

import re
import unicodedata

_PLAIN = str.maketrans(
    {"æ": "ae", "œ": "oe", "‘": "'", "’": "'", "ʼ": "'", "“": '"', "”": '"', "‐": "-", "–": "-", "—": "-", "꞉": ":"}
    | dict.fromkeys(map(chr, range(0x300, 0x370)))  # the accents that NFKD splits from their letters
)


def fold_name(name: str) -> str:
    """The key to look a name up by: blind to case, accents, curly quotes, spacing and MTGO's `/` for `//`.

    >>> fold_name("Æthér’s  Rise//Fall")
    "aether's rise // fall"
    """
    name = name.lower() if name.isascii() else unicodedata.normalize("NFKD", name).casefold().translate(_PLAIN)
    return " ".join((re.sub("/+", " // ", name) if "/" in name else name).split())
