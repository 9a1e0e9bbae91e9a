"""The game service, its transaction, and operations that several features use."""
