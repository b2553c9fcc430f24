"""New mazes of every shape."""
