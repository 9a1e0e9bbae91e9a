"""Ratings, statistics and leaderboards."""
