"""The short cut for crisp rectangular mazes in two tones, which may be huge and need no search."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazefill.adjustments import Adjustments
from mazefill.geometry.lattice import block_lattice, crisp_lattice
from mazefill.geometry.matrix import crisp_maze
from mazefill.maze import Ints, Mask, Maze, Pixels, Point

STRIP = 256  # rows worked on at a time, so that a huge picture is never copied whole
SEARCHABLE = 3_000_000  # matrix elements: a larger lattice is taken as it is, even if its ends are unclear
MARKED = 0.03  # share of the picture that marks may cover


class Tones(NamedTuple):
    dark: Pixels
    light: Pixels
    marks: list[Point]  # none, or the middles of two solid squares in other colours


def plain_maze(pixels: Pixels, adjust: Adjustments, rooms: bool = False) -> Maze | None:
    """The maze in a picture of two tones, walled all round, whose bands are wall and corridor in turn.

    With `rooms`, it may be any matrix that is drawn in equal squares.
    """
    channels = pixels.reshape(*pixels.shape[:2], -1)
    tones = _tones(channels)
    if tones is None or not (adjust.threshold is None or tones.dark.mean() < adjust.threshold <= tones.light.mean()):
        return None
    unclear, fit = None, block_lattice if rooms else crisp_lattice
    for light in (False, True) if adjust.light_walls is None else (adjust.light_walls,):
        maze = crisp_maze(_coloured(channels, tones.light if light else tones.dark), fit)
        if maze is None or not all(_in_a_cell_or_door(maze, mark) for mark in tones.marks):
            continue
        if tones.marks:
            return replace(maze, ends=(*tones.marks,), candidates=(*tones.marks, *maze.candidates), doubt="")
        if maze.ends:
            return maze
        if maze.walls.size > SEARCHABLE and (unclear is None or maze.walls.size < unclear.walls.size):
            unclear = maze
    return unclear


def _coloured(channels: Pixels, colour: Pixels) -> Mask:
    """Which pixels have exactly this colour."""
    same: Mask = channels[..., 0] == colour[0]
    for n in range(1, len(colour)):
        for top in range(0, len(same), STRIP):
            same[top : top + STRIP] &= channels[top : top + STRIP, :, n] == colour[n]
    return same


def _tones(channels: Pixels) -> Tones | None:
    """The picture's two colours, if every other pixel belongs to one of two marks."""
    height, width = channels.shape[:2]
    rows, cols = np.divmod((np.arange(1000) * 0.618034 % 1 * (height * width)).astype(np.intp), width)
    colours = Counter(map(tuple, channels[rows, cols].tolist()))
    if not 2 <= len(colours) <= 4:
        return None
    dark, light = sorted((np.array(colour, np.uint8) for colour, _ in colours.most_common(2)), key=np.sum)
    others = []
    for top in range(0, height, STRIP):
        strip = channels[top : top + STRIP]
        known = _coloured(strip, dark) | _coloured(strip, light)
        if not known.all():
            others.append(np.argwhere(~known)[:, ::-1] + (0, top))
            if sum(map(len, others)) > min(MARKED * height * width, 100_000):
                return None
    marks = _two_squares(np.concatenate(others)) if others else []
    return None if others and not marks else Tones(dark, light, marks)


def _two_squares(points: Ints) -> list[Point]:
    """The middles of the two equal squares that `points`, in reading order, make up; or none if they do not."""
    side = round((len(points) / 2) ** 0.5)
    first = ((points >= points[0]) & (points < points[0] + side)).all(1)
    squares = points[first], points[~first]
    if any(len(square) != side**2 or np.ptp(square, axis=0).max() >= side for square in squares):
        return []
    return sorted(((x, y) for x, y in (square.mean(0).tolist() for square in squares)), key=sum)


def _in_a_cell_or_door(maze: Maze, mark: Point) -> bool:
    """Whether `mark` lies where an end can. If wall and floor were mixed up, it would not."""
    (col, row), (rows, cols) = maze.cell_at(mark), maze.walls.shape
    inside = maze.xs[0] < mark[0] < maze.xs[-1] and maze.ys[0] < mark[1] < maze.ys[-1]
    in_a_door = (col % 2 and row in (0, rows - 1)) or (row % 2 and col in (0, cols - 1))
    return bool(inside and (in_a_door or (col % 2 and row % 2)))
