"""Round resolution, with one module for each group of rules."""
