"""From the lines of a card to its syntax trees."""
