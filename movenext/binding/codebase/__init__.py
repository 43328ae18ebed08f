"""Binding many files. Every type is declared, but a body is bound only when a slice or the search for one needs it."""
