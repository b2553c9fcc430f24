"""Where a maze begins and ends: the places that may be ends, the likeliest pair of them, and which is the start."""
