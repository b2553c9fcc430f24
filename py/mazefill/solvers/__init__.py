"""Ways through a matrix of walls. Solvers never see pixels."""

from mazefill.errors import InputError
from mazefill.maze import Cell, Ints, Mask
from mazefill.solvers import bricks, fill, wand

METHODS = ("fill", "bricks", "wand")


def find_route(walls: Mask, start: Cell, end: Cell, method: str = "fill", outside: Mask | None = None) -> Ints | None:
    """The N×2 cells of a route between the floor cells `start` and `end`, or None if there is none.

    Beyond the matrix is wall. `outside` marks the walls that lie beyond the maze's outline, for the wand.
    """
    if method == "fill":
        return fill.route(walls, start, end)
    if method == "bricks":
        return bricks.route(walls, start, end)
    if method == "wand":
        return wand.route(walls, start, end, outside)
    raise InputError(f"There is no method called {method!r}. Choose from {', '.join(METHODS)}.")
