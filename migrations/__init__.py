"""Numbered, forward-only SQL, applied at start-up."""
