"""The web adapter, which serves the board for the practice table and for Discord games."""
