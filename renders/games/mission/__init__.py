"""Board rendering for Mission: CAPTURE."""
