"""Masks and mazes, never pixels: regions, openings, the lattice, thinning, edits and the route's line."""
