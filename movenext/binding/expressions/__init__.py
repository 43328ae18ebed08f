"""Binding expressions."""
