"""Creating games and taking seats."""
