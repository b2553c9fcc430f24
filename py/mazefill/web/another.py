"""What "Another maze" makes: the shape and the size of a new maze like the one that was just played."""

from typing import Any

import numpy as np

from mazefill.make.recipe import SMALLEST_SIDE
from mazefill.make.shapes import extent_of
from mazefill.make.tilings import OUTLINES, Outline
from mazefill.masks.morphology import bounds
from mazefill.model.errors import InputError
from mazefill.model.maze import Mask, Maze
from mazefill.model.messages import Message
from mazefill.solution import Solution
from mazefill.web.play import pitch_of

SIDES = 5, 60  # cells: the smallest and the largest maze that is worth tracing with a finger
SAMPLES = 24  # points along each side of the maze's box, at which its outline is compared with the known ones
LEAST_AGREEMENT = 0.88  # the share of those points at which it must agree
LEAST_SIXFOLD = 0.2  # how strongly the walls of a honeycomb keep to three directions, from 0 to 1

SHAPE_OUTLINES: dict[str, Outline] = {
    "square": lambda x, y: True,
    "round": OUTLINES["disc"],
    "heart": OUTLINES["heart"],
    "triangular": lambda x, y: 2 * abs(x) < y + 1,
}


def recipe(solution: Solution) -> dict[str, Any]:
    """The columns, rows and shape. A maze of no shape that can be made gets a square one."""
    maze = solution.maze
    if maze is None:
        raise InputError(Message("play.no-maze"))
    inside = np.ones_like(maze.walls) if maze.outside is None else ~maze.outside
    rows, cols = bounds(inside)
    xs, ys = maze.xs[[cols.start, cols.stop]], maze.ys[[rows.start, rows.stop]]
    shape = _shape(maze, inside[rows, cols])
    cells = np.ptp([xs, ys], axis=1) / pitch_of(maze) / extent_of(shape)
    across, down = cells.clip(max(SIDES[0], SMALLEST_SIDE[shape]), SIDES[1]).astype(int).tolist()
    return {"columns": across, "rows": down, "shape": shape}


def _shape(maze: Maze, inside: Mask) -> str:
    if len(maze.bridges):
        return "weave"
    steps = (np.arange(SAMPLES) + 0.5) / SAMPLES
    sampled = inside[np.ix_(*((steps * side).astype(int) for side in inside.shape))]
    agreement = {
        name: np.mean(sampled == [[outline(x, y) for x in 2 * steps - 1] for y in 2 * steps - 1])
        for name, outline in SHAPE_OUTLINES.items()
    }
    shape = max(agreement, key=agreement.__getitem__)
    if agreement[shape] < LEAST_AGREEMENT:
        shape = "square"
    if shape != "triangular" and maze.kind == "thinned" and _sixfold(maze.drawn) > LEAST_SIXFOLD:
        return "hexagonal"
    return shape


def _sixfold(walls: Mask) -> float:
    """Well above 0 if the walls run in three directions 60° apart, and near 0 if they are square or curved."""
    blurred = walls.astype(np.float32)
    for axis in 0, 1:  # irons out the stairs of a slanting wall, yet leaves a short one straight
        blurred = 2 * blurred + np.roll(blurred, 1, axis) + np.roll(blurred, -1, axis)
    down, across = np.gradient(blurred)
    strength = across**2 + down**2
    return float(abs((strength * np.exp(6j * np.arctan2(down, across))).sum()) / max(strength.sum(), 1))
