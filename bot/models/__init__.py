"""Stored records, time controls and the game snapshot."""
