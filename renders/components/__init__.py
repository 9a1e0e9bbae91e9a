"""Graphics shared by all games."""
