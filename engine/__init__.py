"""The rules of every game. Pure: no I/O, clock or global generator."""
