"""Costs, mana, and ways to cast."""
