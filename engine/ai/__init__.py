"""Computer levels and simulation, for any rule set."""
