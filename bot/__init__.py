"""The referee, its store and its adapters."""
