"""Logs, turn history, game lists and the final report."""
