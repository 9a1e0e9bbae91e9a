"""Board rendering for the jungle game."""
