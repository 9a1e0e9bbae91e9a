"""The art and layout that Summer Camp and Scramble have in common."""
