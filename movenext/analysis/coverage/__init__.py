"""Reaching every await and blocking wait, by turning the guesses that stand in the way."""
