"""From what a link holds to its maze. Part of the link format, like all that decides the matrix."""

import math
from dataclasses import replace

import numpy as np

from mazefill.link.payload import DAMAGED, TURNS, Contents
from mazefill.link.thinning import middle_lines
from mazefill.matrix.full_size import reading_of
from mazefill.model.errors import InputError
from mazefill.model.maze import Crossing, Mask, Maze

UNSURE = 0.5  # the confidence of a maze whose sender doubted its walls


def open_contents(contents: Contents) -> Maze:
    """The maze that `contents` stand for."""
    maze, _, extras, version = contents
    walls = walls_before_flips(contents)
    outside = np.zeros_like(walls) if maze.outside is None and maze.kind == "thinned" else maze.outside
    maze = replace(maze, walls=walls, outside=outside, reading=None)
    if version == 1:
        return maze
    walls[np.unravel_index(extras.flips, walls.shape)] ^= True
    x, y = maze.bridges[:, :2].T
    if any(walls[y + dy, x + dx].any() for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))):
        raise InputError(DAMAGED)
    maze = replace(maze, confidence=UNSURE if extras.unsure else 1.0, confirmed=not extras.unsure)
    if maze.kind != "thinned":
        return maze
    places = maze.centres(maze.bridges[:, :2]).tolist()
    crossings = (Crossing(x, y, turn * math.pi / TURNS) for (x, y), turn in zip(places, extras.turns, strict=True))
    return replace(maze, reading=replace(reading_of(maze), crossings=tuple(crossings)))


def walls_before_flips(contents: Contents) -> Mask:
    """The matrix that the drawn walls, the outside and the tunnels make."""
    maze, dug = contents.maze, contents.extras.dug
    outside = np.zeros_like(maze.drawn) if maze.outside is None else maze.outside
    if maze.kind == "thinned":
        return ~middle_lines(maze.drawn, outside, maze.corridor / float(maze.xs[1] - maze.xs[0]), dug, maze.bridges)
    return (maze.drawn | outside) & ~dug
