"""The moderator commands."""
