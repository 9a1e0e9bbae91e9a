"""Lines of sight, spotters and their explanation."""
