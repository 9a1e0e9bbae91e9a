"""Rules by topic. Validation reads a `View`; all other functions mutate a `StateBuilder`."""
