"""Scramble: the deeper edition of Summer Camp, with lines of sight and a hand of cards."""
