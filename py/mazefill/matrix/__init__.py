"""From a reading to the matrix that is solved, and back: lattices, openings, bridges, edits and the route's line."""
