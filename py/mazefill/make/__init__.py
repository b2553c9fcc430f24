"""New mazes of every shape, and books of them. The same recipe and seed always give the same maze."""
