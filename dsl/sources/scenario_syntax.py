"""Reads the scenarios that authors write in rule files."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import partial

from cardc.dsl.diagnostics import Code, Diagnostic, Label, Line
from cardc.dsl.sources.model import ScenarioSource
from cardc.terms import scenario as model
from cardc.terms import words
from cardc.terms.names import fold_name
from cardc.terms.scenario import MOST_CARDS, MOST_TURNS, PLAYER_PREFIX, PLAYERS, SEATS, Hint, Moment, Placed, Scenario
from cardc.terms.words import COLOR_NAMES, STEPS, Step, Zone

STEP_NAMES: dict[str, Step] = {
    "upkeep": words.UPKEEP,
    "draw step": words.DRAW,
    "first main phase": words.MAIN1,
    "beginning of combat": words.BEGIN_COMBAT,
    "declare attackers step": words.DECLARE_ATTACKERS,
    "declare blockers step": words.DECLARE_BLOCKERS,
    "combat damage step": words.COMBAT_DAMAGE,
    "end of combat": words.END_COMBAT,
    "second main phase": words.MAIN2,
    "end step": words.END,
}
_ZONES: dict[str, Zone] = {zone: zone for zone in (words.HAND, words.GRAVEYARD, words.EXILE, words.LIBRARY)}
_COLORS = {name: color for color, name in COLOR_NAMES.items()}
_DEFAULT_LIBRARY = Placed("Plains", 20)
_STARTING_LIFE = 20  # CR 103.4
_N, _ZONE = rf"(-?\d{{1,{model.MOST_DIGITS}}})", f"({'|'.join(_ZONES)})"
_AIM = r"(?: targeting (.+?))?(?: in response to (.+))?"
_MOST_COMMAS = 3
_WHO = f"([{''.join(SEATS)}])"
_COUNTERS = rf"(?:no|(an?)|{_N}) (.+) counters?"
TOKEN_SUFFIX = " token"
"""Sets a token's name apart from the cards'."""


class _Bad(Exception):
    def __init__(self, message: str, hint: str = "") -> None:
        self.message, self.hint = message, hint


def read_scenario(source: ScenarioSource, names: Mapping[str, str]) -> tuple[Scenario | None, list[Diagnostic]]:
    """The scenario, or what is wrong with it. `names` maps each folded card or face name to its card's full name."""
    reader, diagnostics = _Reader(names), []
    for line in source.body:
        try:
            reader.read(line)
        except _Bad as bad:
            diagnostics.append(Diagnostic(Code.BAD_SCENARIO, bad.message, Label.whole(line), hint=bad.hint))
    if not (diagnostics or reader.expect or any(isinstance(entry.deed, model.Check) for entry in reader.script)):
        message, hint = "this scenario expects nothing", "add a line such as `expect B at 18 life`"
        diagnostics.append(Diagnostic(Code.BAD_SCENARIO, message, Label.whole(source.title), hint=hint))
    return None if diagnostics else reader.finish(source.title.text), diagnostics


class _Reader:
    def __init__(self, names: Mapping[str, str]) -> None:
        self.names = names
        self.cards: dict[str, None] = {}
        self.players: Sequence[str] = PLAYERS
        self.has_begun = False
        self.life = dict.fromkeys(SEATS, _STARTING_LIFE)
        self.zones: dict[str, dict[Zone, list[Placed]]] = {player: {} for player in SEATS}
        self.hints: dict[str, list[Hint]] = {player: [] for player in SEATS}
        self.script: list[model.Entry] = []
        self.expect: list[model.Check] = []
        self.now: Moment | None = None
        self.header_column = 0
        self.named = 0

    def finish(self, title: str) -> Scenario:
        seats = {}
        for player in self.players:
            zones = self.zones[player]
            if words.LIBRARY not in zones:
                zones[words.LIBRARY] = [_DEFAULT_LIBRARY]
                self.cards[_DEFAULT_LIBRARY.name] = None
            placed = {zone: tuple(contents) for zone, contents in zones.items()}
            seats[player] = model.Seat(self.life[player], placed, tuple(self.hints[player]))
        stop = self.now or Moment(1, words.UPKEEP)
        return Scenario(title, tuple(self.cards), seats, tuple(self.script), stop, tuple(self.expect), exact=True)

    def read(self, line: Line) -> None:
        text, place = " ".join(line.text.split()), f"{line.file}:{line.number}"
        column = line.column + len(line.text) - len(line.text.lstrip())
        first, _, rest = text.partition(" ")
        is_first, self.has_begun = not self.has_begun, True
        if first == "players":
            self._seat(rest, is_first)
        elif first == "turn":
            self._header(rest, column)
        elif first == "expect":
            check = model.Check(self._expectation(rest.replace("’s ", "'s ")), place)
            if self.now and column > self.header_column:
                self._add(None, check, place)
            else:
                self.expect.append(check)
        elif first not in SEATS:
            raise _Bad("a scenario's line starts with a player such as `A`, or with `players`, `turn` or `expect`")
        elif rest.startswith("answers "):
            self.hints[self._player(first)].append(self._answer(rest.removeprefix("answers "), place))
        elif not self._set_up(self._player(first), rest):
            for deed in self._deeds(rest):
                self._add(first, deed, place)

    def _seat(self, text: str, is_first: bool) -> None:
        players = tuple(text.split(", "))
        if players != SEATS[: max(len(players), 2)]:
            self.players = SEATS  # so that this line is not blamed on the others
            raise _Bad("these cannot be the players", "write `players A, B, C` or `players A, B, C, D`")
        self.players = players
        if not is_first:
            raise _Bad("`players` is the first line of its scenario")

    def _player(self, name: str) -> str:
        if name not in self.players:
            seated = ", ".join(SEATS[: SEATS.index(name) + 1])
            raise _Bad(f"{name} is not in this game", f"begin the scenario with `players {seated}`")
        return name

    def _add(self, player: str | None, deed: model.Deed, place: str) -> None:
        if self.now is None:
            raise _Bad("this happens in no step", "put it under a line such as `turn 1, first main phase`")
        self.script.append(model.Entry(self.now, player, deed, place))

    def _header(self, text: str, column: int) -> None:
        before, self.header_column = self.now, column
        self.now = before or Moment(1, words.UPKEEP)  # so that a bad header is not blamed on the lines under it
        found = re.fullmatch(rf"{_N}, (.+)", text)
        if not found or found[2] not in STEP_NAMES:
            raise _Bad("this is not a turn and a step", f"write `turn 1, ` and one of: {', '.join(STEP_NAMES)}")
        if not 1 <= int(found[1]) <= MOST_TURNS:
            raise _Bad(f"a turn is numbered from 1 to {MOST_TURNS}")
        now = self.now = Moment(int(found[1]), STEP_NAMES[found[2]])
        if before and (now.turn, STEPS.index(now.step)) < (before.turn, STEPS.index(before.step)):
            raise _Bad("this step comes before the one above it")
        if self.expect:
            raise _Bad(
                "a step follows an expectation for the end", "indent that `expect` under a step, or move it last"
            )

    def _set_up(self, player: str, text: str) -> bool:
        if found := re.fullmatch(rf"starts at {_N} life", text):
            self.life[player] = int(found[1])
        elif found := re.fullmatch(r"(controls|holds) (.+)", text):
            self._place(player, words.BATTLEFIELD if found[1] == "controls" else words.HAND, found[2])
        elif found := re.fullmatch(rf"has (.+) in {_ZONE}", text):
            self._place(player, _ZONES[found[2]], found[1])
        if found and self.now:
            raise _Bad("set-up comes before the first step")
        return found is not None

    def _place(self, player: str, zone: Zone, text: str) -> None:
        for item in self._split(text):
            item, details = self._without_details(item)
            copies, name = self._tallied(item)
            placed = self._token(name) or Placed(self._card(name))
            self.cards[self.names[fold_name(placed.name)]] = None
            if zone != words.BATTLEFIELD and (details or placed.token):
                raise _Bad("only what a player controls can be a token, or have details in brackets")
            for detail in details:
                placed = self._with_detail(placed, detail)
            self.zones[player].setdefault(zone, []).append(placed._replace(copies=copies))

    def _without_details(self, item: str) -> tuple[str, list[str]]:
        name, bracket, details = item.rpartition(" (")
        if not (bracket and details.endswith(")")) or self._known(self._counted(item)[1]):
            return item, []
        return name, details[:-1].split("; ")

    def _token(self, name: str) -> Placed | None:
        """One that is declared, or else a copy of a card."""
        found = None if self._known(name) else re.fullmatch(r"(?:an? )?(.+) [Tt]okens?", name)
        if found and not self._known(name := found[1] + TOKEN_SUFFIX):
            if not self._known(found[1]):
                raise _Bad(f"there is no token named {found[1]}", f"declare it with a block `token {found[1]}`")
            return Placed(self.names[fold_name(found[1])], token=True)
        full_name = self.names.get(fold_name(name), "")
        return Placed(full_name, token=True) if full_name.endswith(TOKEN_SUFFIX) else None

    def _with_detail(self, placed: Placed, detail: str) -> Placed:
        if detail == "tapped":
            return placed._replace(tapped=True)
        if (found := re.fullmatch(_COUNTERS, detail)) and (count := _how_many(found[1], found[2])) >= 0:
            return placed._replace(counters=(*placed.counters, (found[3], count)))
        if detail.startswith("attached to ") and placed.attached_to is None:
            return placed._replace(attached_to=self._entity(detail.removeprefix("attached to ")))
        forms = "`tapped`, `2 +1/+1 counters` or `attached to X`, with `; ` between them"
        raise _Bad(f"a permanent cannot start as `{detail}`", f"write {forms}")

    def _deeds(self, text: str) -> list[model.Deed]:
        if found := re.fullmatch(rf"casts (.+?){_AIM}", text):
            card, keyword = found[1], None
            if not self._known(card) and " with " in card:
                card, _, keyword = card.rpartition(" with ")
            targets = self._entities(found[2])
            return [model.Play("cast", self._card(card), targets, keyword, in_response_to=self._awaited(found[3]))]
        if found := re.fullmatch(rf"activates (.+?)(?: ability {_N})?{_AIM}", text):
            number = int(found[2]) if found[2] else None
            source, targets = self._entity(found[1]), self._entities(found[3])
            return [model.Play("use", source, targets, number=number, in_response_to=self._awaited(found[4]))]
        if found := re.fullmatch(r"plays (.+)", text):
            return [model.Play("play_land", self._card(found[1]))]
        if found := re.fullmatch(r"attacks (?:(.+?) )??with (.+)", text):
            defender = self._entities(found[1])[0] if found[1] else None
            return [model.Attack(name, defender) for name in self._entities(found[2])]
        if found := re.fullmatch(r"blocks (.+?) with (.+)", text):
            return [model.Block(name, self._entity(found[1])) for name in self._entities(found[2])]
        if text == "waits":
            return [model.Wait()]
        if text == "concedes":
            return [model.Concede()]
        verbs = (
            "controls, holds, has, starts at, casts, activates, plays, attacks with, blocks, waits, concedes or answers"
        )
        raise _Bad("this is not something that a player can do", f"a player {verbs}")

    def _answer(self, text: str, place: str) -> Hint:
        if text in ("yes", "no"):
            return Hint("yes" if text == "yes" else "no", place=place)
        if found := re.fullmatch(rf"(mode )?{_N}", text):
            return Hint("mode" if found[1] else "number", number=int(found[2]), place=place)
        if found := re.fullmatch(r'["“](.+)["”]', text):
            return Hint("text", word=found[1], place=place)
        if text in _COLORS:
            return Hint("color", word=_COLORS[text], place=place)
        return Hint("pick", () if text == "none" else self._entities(text), place=place)

    def _expectation(self, text: str) -> model.Expectation:
        if text == "the stack to be empty":
            return model.StackHolds(())
        if found := re.fullmatch(r"the stack to hold (.+)", text):
            listed = map(_stacked, self._split(found[1]))
            return model.StackHolds(tuple(one._replace(name=self._entity(one.name)) for one in listed))
        if found := re.fullmatch(r"the game (not )?to be a draw", text):
            return model.Drawn(not found[1])
        if (found := re.fullmatch(rf"{_WHO} (.+)", text)) and (that := self._of_player(found[1], found[2])):
            self._player(found[1])
            return that
        if found := re.fullmatch(rf"(?:no|{_N}) cards? in {_WHO}'s {_ZONE}", text):
            return model.Count(_ZONES[found[3]], int(found[1] or 0), self._player(found[2]))
        if found := re.fullmatch(rf"(.+) in {_WHO}'s {_ZONE}", text):
            return self._count(_ZONES[found[3]], self._player(found[2]), found[1])
        found = re.fullmatch(r"(.+?) (not )?to ((?:be|have) .+)", text)
        if found and found[1] not in SEATS and (that := self._of_permanent(found[1], found[3], not found[2])):
            return that
        forms = "`A at 20 life`, `A to control X`, `X in A's hand`, `X to be 2/2` or `the stack to be empty`"
        raise _Bad("this is not something that can be expected", f"expect, for example, {forms}")

    def _of_player(self, player: str, text: str) -> model.Expectation | None:
        if found := re.fullmatch(rf"at {_N} life", text):
            return model.Life(player, int(found[1]))
        if found := re.fullmatch(r"to control (.+)", text):
            return self._count(words.BATTLEFIELD, player, found[1])
        if found := re.fullmatch(r"not to control (.+)", text):
            return self._count(words.BATTLEFIELD, player, f"no {found[1]}")
        if found := re.fullmatch(rf"to have {_COUNTERS}", text):
            return model.PlayerCounters(player, found[3], _how_many(found[1], found[2]))
        if found := re.fullmatch(r"(not )?to have (won|lost)", text):
            return model.Outcome(player, "won" if found[2] == "won" else "lost", not found[1])
        if found := re.fullmatch(r"can(['’]t)? (cast|activate|play) (.+)", text):
            (play,) = self._deeds(f"{found[2]}s {found[3]}")
            assert isinstance(play, model.Play)
            if play.in_response_to:
                raise _Bad("an expectation is about its own moment", "leave out `in response to`")
            return model.Can(player, play, not found[1])
        return None

    def _of_permanent(self, subject: str, text: str, holds: bool) -> model.Expectation | None:
        player, name = self._whose(subject)
        permanent = partial(model.Permanent, name, player)
        if found := re.fullmatch(rf"be {_N}/{_N}", text):
            return permanent(power=int(found[1]), toughness=int(found[2])) if holds else None
        if found := re.fullmatch(r"be (un)?tapped", text):
            return permanent(tapped=holds == (not found[1]))
        if found := re.fullmatch(r"be attached to (.+)", text):
            return model.Attached(None, self._entity(subject), self._entity(found[1]), holds)
        if found := re.fullmatch(r"be an? (.+)", text):
            types = found[1].split()
            if not holds and len(types) > 1:
                raise _Bad("`not to be` takes one type", "write a line for each")
            return permanent(types=dict.fromkeys(types, holds))
        if text.startswith("be "):
            return permanent(colors={_COLORS[text[3:]]: holds}) if text[3:] in _COLORS else None
        if found := re.fullmatch(rf"have {_COUNTERS}", text):
            return permanent(counters={found[3]: _how_many(found[1], found[2])}) if holds else None
        return None if re.search(r" counters?$", text) else permanent(keywords={text.removeprefix("have "): holds})

    def _count(self, zone: Zone, player: str, text: str) -> model.Count:
        total, name = (0, text[3:]) if text.startswith("no ") else self._counted(text)
        or_more, name = name == text, re.sub(r"(?<= [Tt]oken)s$", "", name)
        if total == 0 and not fold_name(name).endswith(TOKEN_SUFFIX):
            self._card(name)  # a misspelt name would always be absent
        return model.Count(zone, total, player, name, or_more=or_more)

    def _known(self, name: str) -> bool:
        return fold_name(name) in self.names

    def _card(self, name: str) -> str:
        if not self._known(name):
            close = get_close_matches(fold_name(name), self.names, 1, 0.8)
            raise _Bad(f"there is no card named {name}", f"did you mean {self.names[close[0]]}?" if close else "")
        return name

    def _counted(self, item: str) -> tuple[int, str]:
        found = None if self._known(item) else re.fullmatch(r"(\d{1,9}) (.+)", item)
        if found and int(found[1]) > MOST_CARDS:
            raise _Bad(f"the most copies that a line can name is {MOST_CARDS}")
        return (int(found[1]), found[2]) if found else (1, item)

    def _tallied(self, item: str) -> tuple[int, str]:
        copies, name = self._counted(item)
        self.named += max(copies, 1)
        if self.named > model.MOST_NAMED:
            raise _Bad(f"the most copies that a scenario can name is {model.MOST_NAMED:,}")
        return copies, name

    def _split(self, text: str) -> list[str]:
        """Commas part a list, except those inside a card's name, quotes or brackets."""
        parts, items = re.split(r', (?![^()]*\))(?=[^"]*(?:"[^"]*"[^"]*)*$)', text), []
        while parts:
            sizes = range(min(len(parts), _MOST_COMMAS + 1), 1, -1)
            size = next((n for n in sizes if self._is_one_item(", ".join(parts[:n]))), 1)
            items.append(", ".join(parts[:size]))
            del parts[:size]
        return items

    def _is_one_item(self, text: str) -> bool:
        name = self._whose(self._counted(self._without_details(_stacked(text).name)[0])[1])[1]
        return self._known(name) or self._known(re.sub(r" [Tt]okens?$", "", name))

    def _whose(self, name: str) -> tuple[str | None, str]:
        """`B's Old Ox` is one that B controls."""
        found = None if self._known(name) else re.fullmatch(rf"{_WHO}['’]s (.+)", name)
        return (self._player(found[1]), found[2]) if found else (None, name)

    def _entity(self, text: str) -> str:
        if text in SEATS and not self._known(text):
            self._player(text)
        if text in self.players:
            return PLAYER_PREFIX + text
        player, name = self._whose(text)
        return f"{PLAYER_PREFIX}{player}'s {name}" if player else name

    def _awaited(self, text: str | None) -> str | None:
        return self._entity(text) if text else None

    def _entities(self, text: str | None) -> tuple[str, ...]:
        counted = map(self._tallied, self._split(text) if text else ())
        return tuple(self._entity(name) for n, name in counted for _ in range(n))


def _how_many(article: str | None, number: str | None) -> int:
    return 1 if article else int(number or 0)


def _stacked(text: str) -> model.Stacked:
    if found := re.fullmatch(r'(a trigger|an ability) of ([^"]+?)(?: "([^"]+)")?', text):
        return model.Stacked("trigger" if found[1] == "a trigger" else "ability", found[2], found[3] or "")
    return model.Stacked("spell", text)
