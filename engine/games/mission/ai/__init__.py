"""The AI levels."""
