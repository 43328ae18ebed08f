"""Binding statements."""
