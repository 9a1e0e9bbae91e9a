"""The rule-set contract, the match, events, errors, menus, randomness and geometry."""
