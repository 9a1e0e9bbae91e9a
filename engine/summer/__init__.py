"""The rules that Summer Camp and Scramble have in common."""
