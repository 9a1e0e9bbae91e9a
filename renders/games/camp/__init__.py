"""The Summer Camp renderer."""
