"""Edits to the user's own text, and the run that checks each."""
