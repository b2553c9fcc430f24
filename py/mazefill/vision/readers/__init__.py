"""Readers of walls, each of which owes nothing to the others."""
