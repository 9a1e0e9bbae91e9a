"""Stopping a user's clocks in all their games, within each server's allowance."""
