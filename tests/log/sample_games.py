"""Games told to a `LogWriter` with no engine: one scripted, and any number drawn at random from the rules."""

import itertools
import random

from cardc.runtime.log.writer import LogWriter, Ref

AWKWARD_NAMES = [
    'The "Real" Thing',
    "Agent #12",
    "<script>document.title='owned'</script>",
    "</script><img src=x onerror=alert(1)>",
    "Ana casts Spark",
    "Rook & Pawn [x], y",
    "trigger",
    "back\\slash $game\nnew line\u2028\x1b[2J",
    "",
]
NAMES = ["Spark", "Ilsa, Warden of the Ford", "Ebb // Flow", "Émigré's Map", *AWKWARD_NAMES]


def spell_beneath_two_triggers(name="Rootspawn Sower"):
    """A kicked creature spell with two cast triggers, one of which is countered."""
    log = LogWriter(["Ana", "Ben"])
    forest, tower, island, card = Ref(1, "Forest"), Ref(2, "Lonely Tower"), Ref(3, "Island"), Ref(4, name)
    for player in ("Ana", "Ben"):
        log.start_life(player, 20)
    log.start_object("Ana", forest, "battlefield")
    log.start_object("Ben", tower, "battlefield")
    log.start_object("Ben", island, "battlefield")
    log.start_object("Ana", card, "hand")
    log.start_object("Ben", Ref(5, "Hush"), "hand")
    log.turn(5, "Ana")
    log.step("upkeep")
    log.step("main1")
    log.priority("Ana")
    spell = Ref(10, name)
    log.move("Ana", card, "hand", "stack", 10)
    log.tap(forest)
    log.cast("Ana", spell, ["kicked"])
    log.trigger("Ana", 11, spell, "When you cast this spell, fetch a land.")
    log.trigger("Ana", 12, spell, "When you cast this spell, if it was kicked, exile target land.", targets=[tower])
    log.passes("Ana")
    log.priority("Ben")
    log.move("Ben", Ref(5, "Hush"), "hand", "stack", 13)
    log.tap(island)
    log.cast("Ben", Ref(13, "Hush"), targets=[Ref(11, name)])

    def resolve(id, *passers):
        for player in passers:
            log.passes(player)
        log.resolving(id)

    resolve(13, "Ben", "Ana")
    log.countered(11)
    log.move("Ben", Ref(13, "Hush"), "stack", "graveyard", 14)
    log.resolved()
    resolve(12, "Ana", "Ben")
    log.move("Ben", tower, "battlefield", "exile", 15)
    log.resolved()
    resolve(10, "Ana", "Ben")
    log.move("Ana", spell, "stack", "battlefield", 16)
    log.counters(Ref(16, name), "+1/+1", 2, 2)
    log.resolved()
    log.turn(6, "Ben")
    log.player_leaves("Ben", "conceded")
    log.game_over("Ana")
    return log


class _Over(Exception):
    pass


class RandomGame:
    """Follows CR 117 and 405 with its own stack, and uses every method of the writer but `gap`."""

    def __init__(self, seed, turns=3, all_priority=False):
        self.random = random.Random(seed)
        self.seats = ["A", "Ben", 'Cy "#1"', "Stack"][: self.random.randint(2, 4)]
        self.remaining = list(self.seats)
        self.log = LogWriter(self.seats, all_priority=all_priority)
        self.ids = itertools.count(1)
        self.stack = []
        self.permanents = [self.fresh() for _ in range(3)]
        for permanent in self.permanents:
            self.log.start_object(self.anyone(), permanent, "battlefield")
        self.log.start_life("A", 20)
        self.active = self.seats[-1]
        try:
            for turn in range(1, turns + 1):
                self.active = self.after(self.active)
                self.log.turn(turn, self.active)
                for step in ("upkeep", "main1", "end"):
                    self.log.step(step)
                    self.play_step()
            self.log.stop("out of turns")
        except _Over:
            self.log.game_over(self.remaining[0] if len(self.remaining) == 1 else None)

    def chance(self, probability):
        return self.random.random() < probability

    def fresh(self):
        return Ref(next(self.ids), self.random.choice(NAMES))

    def anyone(self):
        return self.random.choice(self.remaining)

    def anything(self):
        return self.random.choice(self.permanents)

    def after(self, player):
        seat = self.seats.index(player) + 1
        return next(other for other in self.seats[seat:] + self.seats[:seat] if other in self.remaining)

    def targets(self, least=0):
        pool = [*self.permanents, *self.remaining, *(item["ref"] for item in self.stack)]
        return self.random.sample(pool, self.random.randint(least, 2))

    def decisions(self):
        return self.random.sample(["kicked", "X=3", "mode 2", "paid {2}, twice"], self.random.randint(0, 2))

    def push(self, kind, player, ref):
        targets = self.targets()
        self.stack.append({"kind": kind, "ref": ref, "player": player, "targeted": bool(targets)})
        return self.decisions(), targets

    def play_step(self):
        player, passed = self.active, set()
        while True:
            if self.before_priority():
                passed = set()
            if player not in self.remaining:
                player = self.after(player)
            if self.chance(0.7):
                self.log.priority(player)
            if self.chance(0.25 / (1 + len(self.stack))):
                self.act(player)
                passed = set()
                continue
            self.log.passes(player)
            passed.add(player)
            player = self.after(player)
            if passed >= set(self.remaining):
                if not self.stack:
                    return
                self.resolve()
                player, passed = self.active, set()

    def before_priority(self):
        """CR 117.5. True if anything happened."""
        if self.chance(0.01):
            loser = self.anyone()
            self.remaining.remove(loser)
            self.log.player_leaves(loser, "no life")
            if len(self.remaining) == 1:
                raise _Over
            for item in [item for item in self.stack if item["player"] == loser]:
                self.stack.remove(item)
                self.log.removed_with_player(item["ref"].id, loser)
            return True
        triggered = False
        while self.chance(0.15 / (1 + len(self.stack))):
            triggered = True
            player, ref = self.anyone(), self.fresh()
            source = self.anything() if self.chance(0.9) else None
            self.log.trigger(player, ref.id, source, f"When {ref.name} does.", *self.push("trigger", player, ref))
            if self.chance(0.2):
                self.log.removed_no_choices(self.stack.pop()["ref"].id)
        return triggered

    def act(self, player):
        match self.random.randrange(7):
            case 0:
                self.log.play_land(player, self.anything())
            case 1:
                self.log.mana_ability(player, self.anything())
            case 2:
                self.log.special_action(player, "turn face up", self.anything())
            case 3:
                ref = self.fresh()
                self.log.activate(player, ref.id, self.anything(), "{T}: Do.", *self.push("ability", player, ref))
            case _:
                self.cast(player)

    def cast(self, player):
        card = self.fresh()
        spell = Ref(next(self.ids), card.name)
        self.log.move(player, card, "library", "stack", spell.id)
        self.log.cast(player, spell, *self.push("spell", player, spell))

    def resolve(self):
        top = self.stack[-1]
        if top["targeted"] and self.chance(0.15):
            self.log.targets_illegal(self.stack.pop()["ref"].id)
        elif top["kind"] == "trigger" and self.chance(0.15):
            self.log.removed_condition_false(self.stack.pop()["ref"].id)
        else:
            self.log.resolving(top["ref"].id)
            for _ in range(self.random.randint(0, 2)):
                self.happen()
                if self.stack and self.chance(0.4):
                    self.affect(self.random.choice(self.stack), top)
            if self.chance(0.01):
                raise _Over
            if top in self.stack:
                self.stack.remove(top)
            self.log.resolved()

    def affect(self, item, resolving):
        id = item["ref"].id
        match self.random.randrange(6):
            case 0 if item is not resolving:
                self.stack.remove(item)
                self.log.countered(id)
            case 1:
                self.stack.remove(item)
                self.log.removed_by_effect(id)
            case 2:
                copy = item | {"ref": Ref(next(self.ids), item["ref"].name), "player": self.anyone()}
                self.log.copy(copy["player"], copy["ref"].id, id, self.targets(1) if item["targeted"] else None)
                self.stack.append(copy)
            case 3 if item["targeted"]:
                self.log.change_targets(id, self.targets(1))
            case 4:
                item["player"] = self.anyone()
                self.log.change_controller(id, item["player"])
            case 5:
                self.cast(self.anyone())

    def happen(self):
        log, player, one, other = self.log, self.anyone(), self.anything(), self.anything()
        self.random.choice(
            [
                lambda: log.life(player, self.random.randint(-3, 3), -1),
                lambda: log.damage(one, self.random.choice([other, player]), 2, combat=self.chance(0.5)),
                lambda: log.counters(self.random.choice([one, player]), self.random.choice(NAMES), -1, 0),
                lambda: log.tap(one),
                lambda: log.untap(one),
                lambda: log.add_mana(player, "{G}{G}", one),
                lambda: log.attack(one, player),
                lambda: log.block(one, other),
                lambda: log.gain_control(player, one),
                lambda: log.reveal(player, self.fresh()),
                lambda: log.create(player, self.fresh()),
                lambda: log.move(player, self.fresh(), "library", "hand", next(self.ids), "drawn"),
                lambda: log.note(one.name, self.targets()),
            ]
        )()
