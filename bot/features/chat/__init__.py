"""Team chat and table talk."""
