"""Turning printed text into the run of words that the grammar reads, and positions in that back into places."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import accumulate

from cardc.dsl.ast.base import Span
from cardc.dsl.diagnostics import Label, Line
from cardc.terms.subtypes import SUBTYPES

_TOKEN = re.compile(
    r"(\w+(?![\w/'-])|\{[^{}\s]*\}|[+-]?(?:\d+|[Xx])/[+-]?(?:\d+|[Xx])(?!\w)|and/or|'(?:s|ve|re)\b"
    r"|\w+(?:-\w+|'(?!(?:s|ve|re)\b)\w+)*|\S)(\s*)"
)
"""A token and the space after it. A plain word comes first only because it is the commonest."""
_STRAIGHT = {"’": "'", "‘": "'", "“": '"', "”": '"'}
_PLAIN = _STRAIGHT | {"−": "-", "–": "—", "İ": "I"} | dict.fromkeys("\xa0\u2007\u2009\u202f", " ")
_ACCENTED = re.compile("[À-ɏḀ-ỿ]")
_REMINDER = re.compile(r" ?\([^()]*(?:\([^()]*\)[^()]*)*\)")
_LABEL = re.compile(r"(?:^|(?<=• )|(?<=— )|(?<=¶ ))([^\n—•¶]+?) — ", re.MULTILINE)
_MODE = re.compile(r"\s*(?:\+ \{|(?:\{P\})+ —)")
_OLDER_WORDING = {
    "enters the battlefield": "enters",
    "enter the battlefield": "enter",
    "his or her": "their",
    "him or her": "them",
    "he or she": "they",
    "converted mana cost": "mana value",
    "comes into play": "enters",
    "come into play": "enter",
    " to your mana pool": "",
    " to their mana pool": "",
    " to his or her mana pool": "",
    "only any time you could cast a sorcery": "only as a sorcery",
    "until the end of turn": "until end of turn",
    "CARDNAME": "~",
    "--": "—",
    " - ": " —",
    "cannot": "can't",
}
_OLDER = re.compile("|".join(_OLDER_WORDING) + r"|\[(?<!.\[)[+-]?\w+\](?=:)| -$", re.MULTILINE)
"""The bracket starts a line. Each alternative begins with a plain character, which lets the search skip ahead."""
_BULLETS = ("•", "- ", "* ")
_STAND_INS = re.compile(
    r"^(?P<mode>[-*])(?= )|(?<=\w)(?P<cost>-)(?=\{|(?:Pay|Discard|Sacrifice|Exile|Tap|Return|Reveal|Remove) )|^—(?=\w+:)",
    re.MULTILINE,
)
_TYPED_MANA = re.compile(r"\{[WUBRG2][WUBRGP]\}|\b(?:\d+[WUBRGC]+|[WUBRGC]{2,})\b|^[WUBRGC](?=[:,])")
_MAYBE_TYPED_MANA = re.compile(r"[\dWUBRGC][WUBRGCP:,]")  # much quicker to rule out
_TYPED_DASH = re.compile(r" (?:--?|–)(?= |$)|(?<=\w)(?:--|—)$", re.MULTILINE)
_BEFORE_TYPE = re.compile(r"\b(?:[Aa]n?|[Aa]ll|[Ee]ach|[Oo]ther|another|[Tt]arget|attacking|\d/\d) $")
_QUOTED = re.compile(r'"([^"]*?)([.,]?)"(?=(\s*[A-Z~•¶])?)')
_INNER_QUOTED = re.compile(r"(?<= )'([A-Z{](?:(?! '[A-Z{]).)*?)[.,]?'(?=\s|$)")

# CR 207.2c
ABILITY_WORDS = frozenset(
    word.strip()
    for word in re.split(
        ",",
        """adamant, addendum, alliance, battalion, bloodrush, celebration, channel, chroma, cohort, constellation,
        converge, council's dilemma, coven, delirium, descend 4, descend 8, disappear, domain, eerie, eminence, enrage,
        fateful hour, fathomless descent, ferocious, flurry, formidable, grandeur, hellbent, heroic, imprint, infusion,
        inspired, join forces, kinship, landfall, lieutenant, magecraft, metalcraft, morbid, opus, pack tactics,
        paradox, parley, radiance, raid, rally, renew, repartee, revolt, secret council, spell mastery, strive,
        survival, sweep, tempting offer, threshold, undergrowth, valiant, vivid, void, will of the council""",
    )
)
RULES_LABELS = frozenset(
    {"boast", "companion", "exhaust", "forecast", "max speed", "power-up", "prize", "solved", "to solve", "visit", "∞"}
)
"""Keywords that are printed like ability words, but carry rules."""


def _swapped(text: str, marks: dict[str, str]) -> str:
    """`str.translate` is slow on text that is not ASCII, as any with a dash or a bullet is."""
    if not text.isascii():
        for old, new in marks.items():
            text = text.replace(old, new)
    return text


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


def _modernise(found: re.Match[str]) -> str:
    old = found[0]
    return (" —" if old == " -" else _OLDER_WORDING.get(old, f" {old[1:-1]}")).ljust(len(old))


def _in_braces(typed: str) -> str:
    """`{2}{W}` for `2W` and `{W/U}` for `{WU}`. It stays one token, so that places still map back."""
    return f"{{{typed[1]}/{typed[2]}}}" if typed[0] == "{" else re.sub(r"\d+|\w", r"{\g<0>}", typed)


def _mark_quotes(found: re.Match[str]) -> str:
    """Tell opening from closing quotes, and move out the punctuation that belongs to the sentence around them."""
    inner = _INNER_QUOTED.sub(lambda quoted: f"“{quoted[1]}”".ljust(len(quoted[0])), found[1])
    outer = "," if found[2] == "," else "." if found[2] and found[3] else " " * len(found[2])
    return f"“{inner}”{outer}"


def without_reminders(text: str) -> str:
    return _REMINDER.sub("", text).strip() if "(" in text else text.strip()


class Passage:
    """One ability's lines. Every step of the normalising keeps the length, so offsets stay those of the source."""

    __slots__ = ("_ends", "_masked", "_pieces", "labels", "lines", "names", "words")

    def __init__(self, lines: Sequence[Line], names: Sequence[str] = (), labels: Collection[str] = ()) -> None:
        """`names` are what the card calls itself, longest first. `labels` are its flavour words, in lower case."""
        self.lines, self.names, self.labels = lines, names, labels
        text = _swapped("\n".join([line.text for line in lines]), _PLAIN)
        text = text.replace("\n+ {", "\n• {")  # CR 702.172b
        if "(" in text:
            for name in (name for name in names if "(" in name):  # the brackets in a name hold no reminder
                text = _mask_name(text, name)
            text = _REMINDER.sub(_blank, text)
        text = _OLDER.sub(_modernise, text)
        if "-" in text or "—" in text or "*" in text:
            text = _STAND_INS.sub(lambda found: {"mode": "•", "cost": "—"}.get(found.lastgroup or "", "-"), text)
        if " — " in text:
            text = _LABEL.sub(lambda found: _blank(found) if _is_label(found, labels) else found[0], text)
        for name in names:
            if name in text or not text.isascii():
                text = _mask_name(text, name)
        if '"' in text:
            text = _QUOTED.sub(_mark_quotes, text)
        self._masked = text
        self._pieces = _TOKEN.split(text)
        """In threes: what lies before a token (nothing, but for the first), the token, and the space after it."""
        self._ends: list[int] = []
        tokens = self._pieces[1::3]
        if _MAYBE_TYPED_MANA.search(text) and (typed := _TYPED_MANA.findall(text)):
            tokens = [_in_braces(token) if token in typed else token for token in tokens]
        if tokens and tokens[-1] == ".":
            tokens.pop()
        self.words = " ".join(tokens) + " " if tokens else ""
        """Each token with one space after it, in its original case."""

    @property
    def printed(self) -> str:
        return "\n".join(filter(None, [self._tidy(line.text) for line in self.lines]))

    def _tidy(self, text: str) -> str:
        """As a clean copy would have it, so that how a card was typed does not show in its code or its prompts."""
        if self.names and "(" in self.names[0]:
            text = text.replace(self.names[0], "~")
        text = " ".join(without_reminders(text).split())
        if "-" in text or not text.isascii():
            text = _TYPED_DASH.sub(" —", _swapped(text, _STRAIGHT))
        if self.names and ("~" in text or "CARDNAME" in text):
            text = re.sub("~|CARDNAME", lambda _: self.names[0], text)
        return text

    def with_word(self, at: Label, word: str) -> "Passage":
        changed = at.line._replace(text=at.line.text[: at.start] + word + at.line.text[at.end :])
        return Passage([changed if line is at.line else line for line in self.lines], self.names, self.labels)

    def _source_range(self, span: Span) -> tuple[int, int]:
        ends = self._ends = self._ends or [*accumulate(map(len, self._pieces))]
        first, count = self.words.count(" ", 0, span[0]), len(ends) // 3
        if first >= count:
            return (end := len(self._masked.rstrip())), end + 1
        last = min(max(self.words.count(" ", 0, span[1]) - 1, first), count - 1)
        end = ends[3 * last + 1]
        if self._pieces[3 * last + 1] == "~":  # the rest of the name was blanked
            source = "\n".join(line.text for line in self.lines)
            blanked = len(self._masked[end:]) - len(self._masked[end:].lstrip(" "))
            end += len(source[end : end + blanked].partition(" (")[0].rstrip())
        return ends[3 * first], end

    def quote(self, span: Span) -> str:
        """The source text of a span."""
        start, end = self._source_range(span)
        return self._tidy(" ".join(line.text for line in self.lines)[start:end])

    def label(self, span: Span, remark: str = "") -> Label:
        start, end = self._source_range(span)
        for line in self.lines[:-1]:
            if start <= len(line.text):
                break
            start, end = start - len(line.text) - 1, end - len(line.text) - 1
        else:
            line = self.lines[-1]
        return Label(line, start, max(min(end, len(line.text)), start + 1), remark)


def _is_label(found: re.Match[str], labels: Collection[str]) -> bool:
    """Whether the words before a dash have no rules meaning (CR 207.2c, d)."""
    word = found[1].strip().lower()
    if word in RULES_LABELS or re.search(rf"enters, choose (\w+ or )?{re.escape(found[1].strip())}\b", found.string):
        return False  # the second kind is an anchor word (CR 614.12c)
    follows_marker = re.search(r"(?:• |^[IV][IV, ]* — )$", found.string[: found.start()], re.MULTILINE) is not None
    names_a_mode = follows_marker and not re.search(r"[{:]|\. ", word)
    # The name of a mode or chapter is a title, so a longer word in lower case is rules text.
    names_a_mode = names_a_mode and not re.search(r"(?<!\S)[a-z]{5}", found[1])
    return word in ABILITY_WORDS or word in labels or names_a_mode


def _unaccented(text: str) -> str:
    """At the same length."""
    return text if text.isascii() else _ACCENTED.sub(lambda found: unicodedata.normalize("NFD", found[0])[0], text)


def _mask_name(text: str, name: str) -> str:
    pieces, start, plain, name = [], 0, _unaccented(text), _unaccented(name)
    while (at := plain.find(name, start)) >= 0:
        end = at + len(name)
        before, after = text[at - 1 : at], text[end : end + 1]
        whole = not (before.isalnum() or after.isalnum() or "-" in (before, after))
        is_name = whole and not text.startswith((" planeswalker", " token", " creature token"), end)
        if name in SUBTYPES and (_BEFORE_TYPE.search(text, max(at - 16, 0), at) or text.startswith(" creature", end)):
            is_name = False  # a short name that is also a subtype: "each Garruk you control"
        pieces += [text[start:at], "~".ljust(len(name)) if is_name else text[at:end]]
        start = end
    return "".join(pieces) + text[start:]


def own_names(name: str, legendary: bool) -> list[str]:
    """What a card's text may call it: its name and, for a legend, the usual shortenings (CR 201.5c)."""
    name = _swapped(name, _PLAIN)
    original = name.removeprefix("A-") or name  # a card rebalanced for Arena speaks of itself by its original's name
    names = [name, original]
    if legendary and original.strip():
        names += [re.split(r",| the | of | and ", original)[0], original.split(",")[0]]
        first = original.split()[0].rstrip(",")
        if "," not in original and first not in ("The", "A"):
            names.append(first)
    if not name.isascii():
        names += [spelling for short in names for spelling in (_unaccented(short), unicodedata.normalize("NFD", short))]
    return sorted(filter(None, set(names)), key=lambda short: (short != name, -len(short), short))


def _is_result_row(line: Line, opening: Line) -> bool:
    """CR 706.3b"""
    return " | " in line.text[:16] and "roll a" in opening.text.lower()


def paragraphs_of(lines: Sequence[Line]) -> list[list[Line]]:
    """Each line by itself, except that bullets stay with the line that introduces them."""
    paragraphs: list[list[Line]] = []
    for line in lines:
        if paragraphs and (
            line.text.lstrip().startswith(_BULLETS) or _MODE.match(line.text) or _is_result_row(line, paragraphs[-1][0])
        ):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs
