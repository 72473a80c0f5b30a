"""The game's loop: turns, priority, the stack and state-based actions."""
