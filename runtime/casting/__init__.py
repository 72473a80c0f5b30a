"""Casting spells, activating abilities and paying for both."""
