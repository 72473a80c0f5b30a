"""Python names made of a card's own words. Only ASCII letters and digits get into them."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

from cardc.compiler.ir import Loop, Referent
from cardc.compiler.lower.vocabulary import kind_in_words
from cardc.dsl.ast import flow
from cardc.dsl.ast.base import Node
from cardc.dsl.ast.replacements import Instead
from cardc.dsl.ast.zones import IN_PLAY

_LONGEST = 44
_CLAUSE_END = re.compile(
    r"""[.:;"•]|, (?:then|where|except|rounded) | until | unless | for each | equal to | instead| as long as | if | [+—]\s"""
)
_PREAMBLE = re.compile(r'^(?:[^"+•]*?(?::| —) (?!•))?(?:(?:As|At|If|When|Whenever|During|Until) [^,"]*, )*')
_SPELLED = {"+": " plus ", "-": " minus ", "−": " minus ", "'s": "s", "'": "", "’": ""}
_SIGNS = re.compile(r"(?<!\w)[-+−](?=[\dx])|'s\b|['’]")
_WORD = re.compile(r"[a-z0-9]+")
_LOOSE_ENDS = frozenset(
    [
        "a",
        "all",
        "an",
        "and",
        "another",
        "any",
        "as",
        "at",
        "by",
        "each",
        "for",
        "from",
        "if",
        "in",
        "into",
        "is",
        "it",
        "its",
        "of",
        "on",
        "onto",
        "or",
        "that",
        "the",
        "their",
        "this",
        "to",
        "under",
        "up",
        "with",
        "your",
        "target",
        "other",
        "one",
        "minus",
        "plus",
    ]
)
_TYPES = frozenset({"artifact", "battle", "creature", "enchantment", "land", "planeswalker"})
_NOUNS = (
    *("card", "spell", *sorted(_TYPES), "aura", "equipment"),
    *("token", "permanent", "ability", "opponent", "player"),
)


@lru_cache(maxsize=4096)
def name_from(words: str) -> tuple[str, bool]:
    """A name for their first clause, or for as much of it as fits, and whether that is all of them. It may be empty."""
    clause, *others = _CLAUSE_END.split(words.lower().rstrip("."), 1)
    spelled = _SIGNS.sub(lambda sign: _SPELLED[sign[0]], clause)
    found = _WORD.findall(unicodedata.normalize("NFKD", spelled).encode("ascii", "ignore").decode())
    kept: list[str] = []
    length = 0
    for word in found:
        if (length := length + len(word) + 1) > _LONGEST:
            while kept[1:] and kept[-1] in _LOOSE_ENDS:
                kept.pop()
            break
        kept.append(word)
    name = "_".join(kept)
    return f"the_{name}" if name[:1].isdigit() else name, not others and kept == found


def what_it_does(text: str, card: str) -> str:
    """The text after any cost, label or opening clause, and without the card's name."""
    return _PREAMBLE.sub("", text.replace(f"{card}'s", "its").replace(card, "this"))


def first_instruction(effect: Node) -> Node:
    """The one that a resolver is named for."""
    match effect:
        case flow.Steps((first, *_)) | flow.If(then=first) | flow.May(first) | flow.Where(first) | Loop(_, first):
            return first_instruction(first)
        case flow.ForEach(_, first) | flow.Process(first) | Instead(first):
            return first_instruction(first)
    return effect


def snake_case(item: Node) -> str:
    return kind_in_words(item).replace(" ", "_")


def noun_of(nouns: Collection[str]) -> str | None:
    """None of these is a keyword, or a name of the runtime's."""
    found = [noun for noun in _NOUNS if noun in nouns]
    return "permanent" if found[1:] and _TYPES.issuperset(found[:2]) else next(iter(found), None)


def noun_name(referent: Referent) -> str:
    if referent.sort == "any":
        noun = "recipient"
    else:
        usual = "player" if referent.sort == "player" else "permanent" if referent.zones >= IN_PLAY else "card"
        noun = noun_of(referent.nouns) or usual
    return noun.replace("ability", "abilitie") + "s" if referent.plural else noun
