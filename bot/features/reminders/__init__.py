"""Combining a user's reminders for several games into one message."""
