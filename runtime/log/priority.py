"""Who has priority, who gets it next and who has passed (CR 117)."""

from cardc.runtime.log.problems import Rejected


class Priority:
    """Methods with `required` enforce the order only when it is true: over an empty stack the lines are optional."""

    def __init__(self, players: list[str]) -> None:
        self.players = players
        self.remaining = set(players)
        self.active: str | None = None
        self.holder: str | None = None
        self._due: str | None = None  # None when the log does not tell
        self._holder_hidden = False
        # A trigger or a departure between two passes is no player's action (CR 117.4), yet it changes what is being
        # passed for. So the top may resolve once `_passed` is full, and must once `_passed_unchanged` is.
        self._passed: set[str] = set()
        self._passed_unchanged: set[str] = set()

    def restart(self, due: str | None) -> None:
        """A new round of passes, starting with `due`."""
        self.holder = None
        self._holder_hidden = False
        self._due = due
        self._passed = set()
        self._passed_unchanged = set()

    def gap(self) -> None:
        self.restart(None)
        self.active = None
        self._holder_hidden = True
        self._passed = set(self.players)

    def receive(self, player: str, *, required: bool) -> None:
        if required:
            self._require_open_round()
            due = self._first_remaining(self._due) if self._due else player
            if player != due:
                raise Rejected("wrong-priority", f"{due} receives priority next (CR 117.3)", f"{due} has priority")
        self.holder = player
        self._holder_hidden = False

    def passes(self, player: str, *, required: bool) -> None:
        self._use(player, required)
        self._passed.add(player)
        self._passed_unchanged.add(player)
        self._due = self.players[(self.players.index(player) + 1) % len(self.players)]
        if not required and self._passed_unchanged >= self.remaining:
            self.restart(self.active)

    def act(self, player: str, *, required: bool) -> None:
        self._use(player, required)
        self.restart(player)  # CR 117.3c

    def trigger(self, *, required: bool) -> None:
        if required:
            self._require_open_round()
        self.holder = None
        self._holder_hidden = False
        self._passed_unchanged.clear()

    def leave(self, player: str, *, required: bool) -> None:
        self.remaining.remove(player)
        self._due = (self.holder or self._due) if required else None
        self.holder = None
        self._passed_unchanged.clear()

    def require_all_passed(self) -> None:
        """CR 117.4"""
        waiting = [player for player in self.players if player in self.remaining and player not in self._passed]
        if self.holder or waiting:
            names = ", ".join(waiting) or self.holder
            message = f"the top object resolves only when all players pass in succession (CR 117.4); {names} did not"
            raise Rejected("not-passed", message, f"{self.holder or waiting[0]} passes")

    def _use(self, player: str, required: bool) -> None:
        if required and self.holder != player and not self._holder_hidden:
            if self.holder:
                raise Rejected("wrong-priority", f"{self.holder} has priority, not {player}")
            raise Rejected("missing-priority", f"{player} has not received priority", f"{player} has priority")
        self.holder = None
        self._holder_hidden = False

    def _require_open_round(self) -> None:
        if self.holder:
            message = f"{self.holder} has priority and has neither passed nor acted"
            raise Rejected("missing-priority", message, f"{self.holder} passes")
        if self._passed_unchanged >= self.remaining:
            raise Rejected("wrong-priority", "all players have passed, so the top object resolves next (CR 117.4)")

    def _first_remaining(self, player: str) -> str:
        """CR 800.4a, 800.4j"""
        seat = self.players.index(player)
        return next(other for other in self.players[seat:] + self.players[:seat] if other in self.remaining)
