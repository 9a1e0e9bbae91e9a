"""Recovery from delivery faults, removal from a server and a restored backup."""
