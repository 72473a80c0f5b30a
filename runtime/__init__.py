"""Plays compiled cards. Start at `cardc.runtime.game.Game`."""
