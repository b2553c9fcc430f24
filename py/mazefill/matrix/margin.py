"""A given matrix as the user gave it, with the blank margin that solving cuts off or shuts."""

from mazefill.model.maze import Mask, Maze

Margin = tuple[tuple[int, int], tuple[int, int]]  # above and below, left and right, as numpy.pad takes it
NO_MARGIN = (0, 0), (0, 0)


def given_walls(maze: Maze) -> Mask:
    """The true matrix, without the walls that shut the floor round a given one to keep the route out of it."""
    if maze.cell_grid:
        return maze.cell_grid.walls
    return maze.walls & ~maze.outside if maze.kind == "matrix" and maze.outside is not None else maze.walls


def margin_of(maze: Maze) -> Margin:
    """The floor that was cut off a given matrix for the same reason."""
    if maze.kind != "matrix":
        return NO_MARGIN
    left, top = round(maze.xs[0] + 0.5), round(maze.ys[0] + 0.5)
    return (top, maze.size[1] - top - len(maze.walls)), (left, maze.size[0] - left - maze.walls.shape[1])
