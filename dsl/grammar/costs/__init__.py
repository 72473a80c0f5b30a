"""Costs, mana, and ways to cast and to activate."""
