"""Orders and commands from players, timeouts and computer players."""
