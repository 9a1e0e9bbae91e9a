"""The jungle: sealed simultaneous orders and d20 rolls, for teams of one to six."""
