"""Compares the page, in a browser, with the engine's own state at every line of a log.

The expected side reads game objects only: of the log it uses nothing but the number of lines so far, and which of them
are headings. The drawn side reads the page's text, as a person would.
"""

import re

from cardc.runtime.log.checker import check_text
from cardc.runtime.log.tokens import STEP_HEADINGS
from cardc.runtime.model.events import StepBegins
from cardc.runtime.model.objects import Player
from cardc.runtime.recorder import Recorder

_READ_EVERY_LINE = """() => frames.map((frame, index) => {
    goTo(index);
    const all = (selector, node = document) => [...node.querySelectorAll(selector)];
    const text = (selector, node = document) => node.querySelector(selector)?.textContent ?? "";
    return {
        when: text("#when").split(" · "),
        holder: text(".holder h3"),
        players: all("#players .player").map((player) => ({
            name: text("h3", player),
            life: text(".life", player),
            remarks: text("header .meta", player).split(" · ").filter((remark) => remark && remark !== "passed"),
            zones: Object.fromEntries(all(".zone", player).map((zone) =>
                [text(".meta", zone), all(".chip", zone).map((chip) => chip.textContent)])),
        })),
        stack: all("#stack .card").map((card) => ({
            id: Number(text(".meta", card).match(/#(\\d+)/)[1]),
            controller: text(".who", card),
            targets: text(".aim", card).replace("Targets ", "").split(" & ").filter(Boolean)
                .map((target) => target.match(/#\\d+$/)?.[0] ?? target),
        })),
        combat: all("#combat .fight").map((fight) => fight.textContent.match(/#\\d+/g)),
    };
})"""


class Witness:
    """Records a game, and notes the engine's state whenever the log has grown."""

    def __init__(self, state, **options):
        self.state, self.recorder = state, Recorder(state, **options)
        self.truths = []  # one for each line
        self._left = set()
        self._as_step_began = self._truth()
        self._observe(None)
        state.observers.append(self._observe)

    def finish(self, reason="enough"):
        self.log = self.recorder.finish(reason)
        self._observe(None)
        return self.log

    def _observe(self, event):
        state = self.state
        if not state.over:
            self._left = {player for player in state.players if player.lost}
        if isinstance(event, StepBegins):
            self._as_step_began = self._truth()
        if new := self.recorder.log.lines[len(self.truths) :]:
            now = self._truth()
            # A heading is held back until its step has a line.
            self.truths += [self._as_step_began if line.strip() in STEP_HEADINGS.values() else now for line in new]

    def _truth(self):
        state = self.state
        public = [(obj, "battlefield") for obj in state.battlefield]
        public += [(obj, "battlefield: phased out") for obj in state.phased_out]
        for zone in ("graveyard", "exile", "command"):
            public += [(obj, zone) for player in state.players for obj in player.zones[zone]]
        # What a player owns leaves as soon as they do, if the game goes on (CR 800.4a, 702.26k).
        places = {obj: zone for obj, zone in sorted(public, key=lambda pair: pair[0].id) if obj.owner not in self._left}
        players = []
        for player in state.players:
            zones = {}
            for obj, zone in places.items():
                if obj.controller is player:
                    zones.setdefault(zone, []).append(_described(obj, zone, places))
            is_active = state.turn and player is state.active
            remarks = ["left the game"] if player.lost else ["active"] if is_active else []
            remarks += _counters(player)
            players.append({"name": player.name, "life": f"{player.life} life", "remarks": remarks, "zones": zones})
        return {
            "when": [f"Turn {state.turn}: {state.active.name}", STEP_HEADINGS[state._step]],
            "holder": state.priority.name,
            "players": players,
            # The log tells of a spell once it has become cast (CR 601.2i).
            "stack": [_stacked(obj) for obj in reversed(state.stack) if not obj.context.being_cast],
            "combat": [
                [
                    f"#{obj.id}",
                    *([f"#{obj.attacking.id}"] if obj.attacking in places else []),
                    *(f"#{blocker.id}" for blocker in places if obj in blocker.blocking),
                ]
                for obj in places
                if obj.attacking
            ],
        }

    def assert_is_drawn(self, show):
        """Returns what the page drew at each line."""
        assert check_text(self.log) is None, check_text(self.log)
        lines = self.log.split("\n")
        drawings = show(self.log).evaluate(_READ_EVERY_LINE)
        numbers = [int(drawn["when"].pop().removeprefix("line ")) for drawn in drawings]
        assert numbers == [number for number, line in enumerate(lines, 1) if number > 2 and _is_a_step(line.strip())]
        has_turn = False
        for number, drawn in zip(numbers, drawings, strict=True):
            truth, line = dict(self.truths[number - 1]), lines[number - 1].strip()
            has_turn |= bool(re.match(r"Turn \d+:", line))
            if not line.startswith("& "):
                has_step = not re.match(r"Turn \d+:|Game (over|stopped):", line)
            truth["when"] = truth["when"][: 1 + has_step] if has_turn else []
            if not has_turn:
                truth["players"] = [
                    player | {"remarks": [remark for remark in player["remarks"] if remark != "active"]}
                    for player in truth["players"]
                ]
            if not drawn["holder"] and not line.endswith(" has priority"):
                truth["holder"] = ""  # the engine goes on naming a player while nobody has priority
            assert drawn == truth, "\n".join([f"at line {number}:", *lines[max(number - 12, 0) : number]])
        return drawings


def _is_a_step(line):
    return line and not line.startswith("Stack:") and not line.partition(". ")[0].isdigit()


def _label(entity):
    if isinstance(entity, Player):
        return entity.name
    if entity.name:
        return f"{entity.name} #{entity.id}"
    prefix = "Face-down " if entity.face.form == "face down" else "Nameless " if entity.zone == "battlefield" else ""
    return f"{prefix}{entity.card.name} #{entity.id}"


def _counters(holder):
    return [f"{count} × {kind}" for kind, count in sorted(holder.counters.items())]


def _described(obj, zone, places):
    def present(*entities):
        return " & ".join(
            _label(one) for one in entities if one in places or (isinstance(one, Player) and not one.lost)
        )

    facts = [
        _label(obj),
        obj.zone == "battlefield" and "Creature" in obj.types and f"{obj.power}/{obj.toughness}",
        (obj.face.form == "face down" or obj.is_exiled_face_down) and "face down",
        zone.endswith("phased out") and "phased out",
        obj.tapped and "tapped",
        *_counters(obj),
        obj.owner is not obj.controller and f"owned by {obj.owner.name}",
        present(obj.attached_to) and f"attached to {present(obj.attached_to)}",
        obj.attacking and f"attacking {present(obj.attacking)}".strip(),
        obj.blocking and f"blocking {present(*obj.blocking)}".strip(),
    ]
    return " · ".join(filter(None, facts))


def _stacked(obj):
    targets = [target for part in obj.context.announced for group in part.targets for target in group]
    named = [target.name if isinstance(target, Player) else f"#{target.id}" for target in targets]
    return {"id": obj.id, "controller": obj.controller.name, "targets": named}
