"""Find the way through a maze, given as a picture or as a matrix."""

from mazefill.make.generate import generate
from mazefill.model.errors import InputError
from mazefill.pipeline import solve, solve_all
from mazefill.solution import Solution
from mazefill.solvers.fill import fill_dead_ends

__all__ = ["InputError", "Solution", "fill_dead_ends", "generate", "solve", "solve_all"]
