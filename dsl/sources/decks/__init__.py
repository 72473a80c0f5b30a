"""The formats of decklists. `decklist.py` chooses among them."""
