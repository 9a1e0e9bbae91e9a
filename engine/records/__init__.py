"""The TOML record format and its replay."""
