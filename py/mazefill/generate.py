"""The matrix of a plain square maze. As an attribute of the package, this name is `making.generate`."""

from mazefill.make.backtracker import square_walls
from mazefill.make.recipe import Recipe
from mazefill.maze import Mask


def generate(cols: int, rows: int, seed: int | None = None, loops: float = 0.0) -> Mask:
    """The walls of a maze of cols × rows cells, with openings at the top left and the bottom right."""
    return square_walls(Recipe(cols, rows, seed=seed, loops=loops))
