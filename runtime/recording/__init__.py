"""What `cardc.runtime.recorder` uses to tell the log of a game's events and board."""
