"""Mission: CAPTURE, a team game of capture the flag under fog of war."""
