"""Pure functions from a game snapshot to messages."""
