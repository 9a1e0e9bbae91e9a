"""Looping GIFs of a turn or a whole game, from one viewer's views and events."""
