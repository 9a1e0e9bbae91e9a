"""Character sheets, rosters and the redaction of their names."""
