"""AI players. They receive only a `View`, so they cannot read secrets."""
