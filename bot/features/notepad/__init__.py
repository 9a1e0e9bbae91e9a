"""A player's private notes on a game."""
