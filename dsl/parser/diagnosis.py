"""Why a passage cannot be read: a typo, an undeclared keyword, a faulty declaration, or wording that cardc lacks.

A word is called a typo only if the passage reads better with the correction in its place.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from cardc.dsl.ast.base import Span
from cardc.dsl.diagnostics import Code, Diagnostic, Label
from cardc.dsl.grammar.lexis import RULED_COUNTERS
from cardc.dsl.grammar.phrases import Rule, lexicon
from cardc.dsl.grammar.rules import RIDER
from cardc.dsl.official import KEYWORD_ABILITIES, KEYWORD_ACTIONS
from cardc.dsl.parser.passage import ABILITY_WORDS, Passage
from cardc.dsl.parser.reading import Failure, KnownWords, read_words
from cardc.dsl.sources import limits
from cardc.dsl.spelling import is_unlikely_word, near_words
from cardc.terms.subtypes import SUBTYPES

_MOST_TYPOS = 4
_MOST_GUESSES = 8
_WORD = re.compile(r"[^\W\d_][\w'-]*")
_OFFICIAL = "|".join(sorted(KEYWORD_ABILITIES, key=lambda name: (-len(name), name)))
_OFFICIAL_KEYWORD = rf"(?:^|(?<=[,;] )|(?<=has )|(?<=have )|(?<=gains )|(?<=gain )|(?<=with )|(?<=and ))({_OFFICIAL}) "
_OFFICIAL_ACTION = rf"({'|'.join(sorted(KEYWORD_ACTIONS))})(?:e?[sd])? "
_VARIANT = re.compile(r"^(equip|enchant|hexproof|protection) |(walk|cycling|offering) $")
_ARGUMENT = r"(?P<n>(?:\d+|x) )?(?P<cost>(?:\{[^ ]*\} )+|— (?=\{|pay|discard|sacrifice|exile|tap)[^:]*$)?"
_KEYWORD_LINE = re.compile(rf"(?P<name>(?:[^\W\d][\w'-]* ){{1,5}}?){_ARGUMENT}(?=$|[,;])")
_GRANTED = re.compile(rf"(?P<name>[\w'-]+ ){_ARGUMENT}(?=$|[,.]|and |until |as long )")
_ACTION = re.compile(r"(?P<name>[\w'-]+ )(?P<n>(?:\d+|x) )?(?=$|[,.•”]|and |target )")
_ABILITY_WORD = re.compile(r"(?P<name>(?:[^\W\d][\w'-]* ){1,4})(?=— .)")
_ALTERNATIVE = re.compile(r"(?<=\. )[^.]*?\b(otherwise|instead) [^.]*")
_UNPLACED = {
    "otherwise": (
        'the instruction before this has no "if" for "otherwise" to answer',
        'put it straight after an instruction with "if" (a trigger\'s own does not count), or write "If you don\'t"',
    ),
    "instead": (
        'it is not clear how much "instead" replaces, or for how long',
        'write both ways in full, with their durations: "If ..., ... Otherwise, ..."',
    ),
}
_UNSUPPORTED = "if this is Oracle wording, it is valid Magic that cardc cannot do yet: reword it, or leave the card out"


def diagnose(
    passage: Passage, rules: Sequence[Rule[Any]], vocabulary: KnownWords, failure: Failure | None = None
) -> list[Diagnostic]:
    """What keeps every one of `rules` from reading the passage. `failure` saves reading it again."""
    reader = _Reader(rules, vocabulary)
    failure = failure or reader.fail(passage)
    return reader.diagnose(passage, failure, _MOST_TYPOS) if failure else []


@cache
def known_words() -> frozenset[str]:
    return frozenset(lexicon().union(RULED_COUNTERS, *(label.split() for label in ABILITY_WORDS)))


class _Reader:
    def __init__(self, rules: Sequence[Rule[Any]], vocabulary: KnownWords) -> None:
        self.rules, self.vocabulary = rules, vocabulary

    def fail(self, passage: Passage) -> Failure | None:
        """The reading that gets furthest, unless one gets to the end."""
        failures = []
        for rule in self.rules:
            if not isinstance(read := read_words(rule, passage.words, self.vocabulary), Failure):
                return None
            failures.append(read)
        return max(failures, key=lambda failure: failure.at)

    def diagnose(self, passage: Passage, failure: Failure, typos_left: int) -> list[Diagnostic]:
        if failure.limit:
            return [Diagnostic(Code.LIMIT, failure.limit, passage.label((0, len(passage.words))), gap="nesting")]
        if (
            known := _unreadable_token(passage, failure)
            or _bad_expansion(passage, failure)
            or self._official(passage, failure)
            or self._unplaced_alternative(passage, failure)
        ):
            return [known]
        return self._typos(passage, failure, typos_left) or [
            self._undeclared(passage, failure) or self._gap(passage, failure)
        ]

    def _is_unknown(self, word: str) -> bool:
        return bool(_WORD.fullmatch(word)) and word not in known_words() and word not in self.vocabulary.words

    def _official(self, passage: Passage, failure: Failure) -> Diagnostic | None:
        text, at = failure.text, failure.at
        found = next((one for one in re.finditer(_OFFICIAL_KEYWORD, text) if one.start() <= at < one.end()), None)
        found = found or re.compile(_OFFICIAL_ACTION).match(text, at)
        if not found or self.vocabulary.has_keyword(found[1]):
            return None
        if not any(map(self._is_unknown, found[1].split())):  # the grammar has it, in some other form
            return None
        message = f"`{found[1]}` is a Magic keyword that cardc cannot do yet"
        hint = "if other wording can say what it does, declare it with `keyword` or `action`"
        return Diagnostic(Code.UNSUPPORTED, message, passage.label(found.span()), hint=hint, gap=found[1])

    def _unplaced_alternative(self, passage: Passage, failure: Failure) -> Diagnostic | None:
        """A sentence with "instead" or "otherwise" that reads well, but does not fit the one before it."""
        for found in _ALTERNATIVE.finditer(failure.text):
            sentence = passage.words[found.start() : found.end()]
            if failure.at == found.end() and not isinstance(read_words(RIDER, sentence, self.vocabulary), Failure):
                message, hint = _UNPLACED[found[1]]
                at = passage.label((found.start(1), found.end(1) + 1))
                return Diagnostic(Code.UNREADABLE, message, at, hint=hint, gap=found[1])
        return None

    def _typos(self, passage: Passage, failure: Failure, typos_left: int) -> list[Diagnostic]:
        text, at = failure.text, failure.at
        names = {word.lower(): word for name in passage.names for word in _WORD.findall(name)}
        # An unknown word just before may have been taken for a name or a kind of counter.
        start = text.rfind(" ", 0, max(at - 1, 0)) + 1
        later = (place for place in text.classes if place >= start and text.word(place) not in names)
        suspects = [place for place in later if self._is_unknown(text.word(place))][:typos_left]
        for place in sorted(suspects, key=lambda place: place < at):
            word = text.word(place)
            printed, label = text.cased[place : place + len(word)], passage.label((place, place + len(word) + 1))
            tries = []
            guesses = near_words(word, known_words(), {*names, *self.vocabulary.words, *passage.labels})
            # Subtypes are many, and printed with a capital.
            guesses.sort(key=lambda guess: printed.islower() and guess.capitalize().removesuffix("s") in SUBTYPES)
            for guess in guesses[:_MOST_GUESSES]:
                spelling = names.get(guess) or (guess.capitalize() if printed[0].isupper() else guess)
                mended = passage.with_word(label, spelling)
                rest = self.fail(mended)
                # Counted in words from the end, as the correction may have another length.
                tries.append((rest.text.count(" ", rest.at) if rest else -1, spelling, mended, rest))
            if not tries:
                continue
            left, spelling, mended, rest = min(tries, key=lambda one: one[0])
            gain = text.count(" ", max(at, place)) - left
            others = self.diagnose(mended, rest, typos_left - 1) if rest and gain > 0 else []
            cured = rest is None or bool(others) and all(found.code is Code.TYPO for found in others)
            if cured or (gain > 2 and is_unlikely_word(word, spelling.lower())):
                message, hint = f"cardc does not know the word `{printed}`", f"did you mean `{spelling}`?"
                typo = Diagnostic(Code.TYPO, message, label, hint=hint, gap=word)
                return [typo, *(replace(found, at=_as_written(found.at, label)) for found in others)]
        return []

    def _undeclared(self, passage: Passage, failure: Failure) -> Diagnostic | None:
        text, at = failure.text, failure.at
        before, is_new = text[:at], self._is_unknown(text.word(at))
        item = max((mark.end() for mark in re.finditer("[,;] ", before)), default=0)
        # A line of keywords has no full stop, unless it ends in a cost.
        in_list = not passage.printed.endswith((".", '"', "—")) or "—" in text
        found = _KEYWORD_LINE.match(text, item)
        in_list = in_list and bool(_KEYWORD_LINE.match(text)) and not self.vocabulary.has_keyword(text.word(item))
        if in_list and found and found.end("name") > at:
            return None if _VARIANT.search(found["name"]) else _declare("keyword", found, passage)
        if (found := _ABILITY_WORD.match(text)) and found.end() > at:
            return _declare("ability word", found, passage)
        if not is_new:
            return None
        if re.search(r"\b(has|have|gains?|with|loses?) ([\w ,]+ (and|,) )?$", before) and (
            found := _GRANTED.match(text, at)
        ):
            return _declare("keyword", found, passage)
        if re.search(r"(^|[.,:•—] |\b(may|then|and) )$", before):
            found = _ACTION.match(text, at)
            return found and _declare("action", found, passage)
        is_title = before.endswith("the ") or text.startswith("role ", text.find(" ", at) + 1)
        if text.cased[at].isupper() and not is_title and (found := re.compile(r"(?P<name>\S+ )").match(text, at)):
            is_token = re.search(r"\bcreates? \w+ (tapped )?$", before) and text.startswith("token", found.end())
            return _declare("token" if is_token else "subtype", found, passage)
        return None

    def _gap(self, passage: Passage, failure: Failure) -> Diagnostic:
        text, at = failure.text, failure.at
        word = text.word(at)
        label, hint = passage.label((at, at + len(word) + 1)), _UNSUPPORTED
        shown = " ".join(text.cased[at:].split(" ", 2)[:2]).strip()
        if form := self.vocabulary.form_of(text.word(text.rfind(" ", 0, max(at - 1, 0)) + 1) if at else word):
            hint = f"it is declared as `{form}`"
        if not word:
            gap = f"{' '.join(text.split()[-2:])} (end)"
            return Diagnostic(Code.UNREADABLE, "this text ends too soon for cardc to read", label, hint=hint, gap=gap)
        if self._is_unknown(word):
            message = f"cardc cannot yet read wording with `{shown.partition(' ')[0]}`"
            return Diagnostic(Code.UNREADABLE, message, label, hint=f"check the spelling; {hint}", gap=word)
        message = f"cardc cannot yet read this text from `{shown}` on"
        return Diagnostic(Code.UNREADABLE, message, label, hint=hint, gap=shown.lower())


def _unreadable_token(passage: Passage, failure: Failure) -> Diagnostic | None:
    """A number that is too long, or a character that cannot be seen."""
    word = failure.text.word(failure.at)
    at = passage.label((failure.at, failure.at + len(word) + 1))
    if re.search(rf"\d{{{limits.DIGITS + 1}}}", word):
        message, hint = f"a number can have at most {limits.DIGITS} digits", f"the limit is {10**limits.DIGITS - 1:,}"
        return Diagnostic(Code.LIMIT, message, at, hint=hint, gap="long number")
    if hidden := next((one for one in passage.words if not one.isprintable()), None):
        place = passage.words.index(hidden)
        message, at = f"the text holds the invisible character U+{ord(hidden):04X}", passage.label((place, place + 2))
        return Diagnostic(Code.UNREADABLE, message, at, hint="delete it, or type the words again", gap="invisible")
    return None


def _bad_expansion(passage: Passage, failure: Failure) -> Diagnostic | None:
    for span, name, cause in failure.text.bad_expansions:
        if span[0] <= failure.at <= span[1]:
            definition = cause.at._replace(remark=f"in the definition: {cause.message}")
            message = f"`{name}` cannot be expanded here"
            related = (definition, *cause.related)
            return Diagnostic(cause.code, message, passage.label(span), hint=cause.hint, related=related, gap=name)
    return None


def _declare(kind: str, found: re.Match[str], passage: Passage) -> Diagnostic:
    span: Span = found.span("name")
    name, given = passage.quote(span), found.groupdict()
    header = " ".join([kind, name[:1].upper() + name[1:], *(f"<{part}>" for part in ("n", "cost") if given.get(part))])
    rest = {
        "keyword": ", with the abilities that it stands for indented under it",
        "action": ", with its instructions indented under it",
        "token": ", with its type line and abilities indented under it",
        "ability word": ", if it has no rules of its own",
    }.get(kind, "")
    hint = f"declare it in a rule file as `{header}`{rest}"
    message = f"`{name}` is not a known {kind}"
    return Diagnostic(Code.UNKNOWN_KEYWORD, message, passage.label(span), hint=hint, gap=name.lower())


def _as_written(label: Label, typo: Label) -> Label:
    """A place in text whose typo was corrected, moved back to the author's own line."""
    if label.line[1:] != typo.line[1:] or not label.line.text.startswith(typo.line.text[: typo.start]):
        return label
    shift = len(typo.line.text) - len(label.line.text) if label.start > typo.start else 0
    return Label(typo.line, label.start + shift, label.end + shift, label.remark)
