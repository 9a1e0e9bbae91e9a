"""Following a game's public highlights by DM."""
