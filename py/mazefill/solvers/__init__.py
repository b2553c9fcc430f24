"""Routes through a matrix of walls: the four methods, and the grid and graph that they share. None sees pixels."""

from collections.abc import Sequence

from mazefill.model.errors import InputError
from mazefill.model.maze import NO_BRIDGES, Cell, Ints, Mask, Maze
from mazefill.model.messages import Message
from mazefill.solvers import bricks, fill, wand, wavefront
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.subgrid import subgrid_of

METHODS = ("fill", "bricks", "wand", "bfs")


def find_route(
    walls: Mask, start: Cell, end: Cell, method: str = "fill", outside: Mask | None = None, bridges: Ints = NO_BRIDGES
) -> Ints | None:
    """The N×2 cells of a route between the floor cells `start` and `end`, or None if there is none.

    Beyond the matrix is wall. `outside` marks the walls that lie beyond the maze's outline, for the wand. The route
    goes straight on at each of `bridges`, and may pass one twice. An end on a bridge is in the upper passage.
    """
    if method == "fill":
        return fill.route(walls, start, end, bridges)
    if method == "bricks":
        return bricks.route(walls, start, end, bridges)
    if method == "bfs":
        return subgrid_of(walls, bridges).route(start, end, wavefront.route)
    if method == "wand":
        if len(bridges):
            raise InputError(Message("wand.bridges"))
        return wand.route(walls, start, end, outside)
    raise InputError(f"There is no method called {method!r}. Choose from {', '.join(METHODS)}.")


def nearest(maze: Maze, start: Cell, goals: Sequence[Cell]) -> Cell | None:
    """The one of `goals` with the shortest route from `start`, or None if there is no route to any."""
    if start in goals:
        return start
    grid = grid_of(maze.walls, maze.bridges)
    numbered = {grid.number(goal): goal for goal in goals}
    cells = fill.search(grid, [grid.number(start)], list(numbered))
    return None if cells is None else numbered[int(cells[-1])]
