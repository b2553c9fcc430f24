"""New mazes for the page."""

from typing import Any

from mazefill import progress
from mazefill.generate import generate
from mazefill.maze import Maze, Pixels


def make(recipe: dict[str, Any]) -> Maze | Pixels:
    progress.stage("Making a maze")
    return Maze.of_matrix(generate(recipe["columns"], recipe["rows"], recipe["seed"], recipe["loops"]))
