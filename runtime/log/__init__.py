"""The game log of `docs/game-log.md`: `writer` makes one, `checker` replays one, `viewer` draws one."""
