"""What comes with a card's frame, its format or a set's own declarations."""
