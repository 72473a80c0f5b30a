"""The nouns of a game: definitions, objects, state and prompts. Data only."""
