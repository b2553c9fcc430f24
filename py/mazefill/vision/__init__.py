"""Vision turns a picture into a `Maze`. It imports numpy and nothing else."""
