"""Summer Camp Games: Capture the Flag."""
