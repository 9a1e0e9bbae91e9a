"""A user's preferences, data export and erasure."""
