"""Rendering of Scramble."""
