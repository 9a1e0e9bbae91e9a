"""Rules shared by camp and scramble."""
