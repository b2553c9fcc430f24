"""New mazes, for the library and the page."""

from mazefill.make.backtracker import openings, square_walls
from mazefill.make.recipe import Recipe
from mazefill.model.maze import Maze
from mazefill.routing import solve_maze
from mazefill.solution import Solution


def generate(
    cols: int,
    rows: int,
    *,
    shape: str = "square",
    difficulty: str | None = None,
    seed: int | None = None,
    loops: float = 0,
) -> Solution:
    """A new maze, with its route. The same `seed` gives the same maze.

    `shape` is "square", "round", "hexagonal", "triangular", "heart" or "weave". `difficulty` is "easy", "medium" or
    "hard". `loops` is the share of the inner walls to knock through. The points of a square maze are columns and rows
    of its matrix, and those of the others are pixels of the picture that `save` draws.

    >>> generate(3, 1).route.tolist()
    [[1, 0], [1, 1], [2, 1], [3, 1], [4, 1], [5, 1], [5, 2]]
    """
    from mazefill.make.puzzle import as_matrix  # only now, so that a program that only solves starts sooner

    recipe = Recipe(cols, rows, shape, difficulty, seed, loops)
    maze = new_maze(recipe)
    return solve_maze(as_matrix(maze) if recipe.shape == "square" and not recipe.large else maze)


def new_maze(recipe: Recipe) -> Maze:
    """The maze with its ends and with thin walls, at the scale of a picture. A large one is only its matrix."""
    from mazefill.make.puzzle import puzzle_of

    if not recipe.large:
        return puzzle_of(recipe).maze()
    walls = square_walls(Recipe(recipe.cols, recipe.rows, seed=recipe.seed, loops=recipe.loops))
    return Maze.of_matrix(walls, openings(recipe))
