"""Wiring, the inbox, the router and the command table."""
