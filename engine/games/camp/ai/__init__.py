"""The AI players of Summer Camp."""
