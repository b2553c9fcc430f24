"""The short cut for crisp rectangular mazes in flat colours, which may be huge and need no search."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds
from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.matrix.border import border_share
from mazefill.matrix.from_reading import crisp_maze
from mazefill.matrix.lattice import block_lattice, crisp_lattice
from mazefill.model.edits import Adjustments
from mazefill.model.maze import Mask, Maze, Pixels, Point
from mazefill.vision.flat import Flat, coloured, flat_colours, without_ripple

SEARCHABLE = 3_000_000  # matrix elements: a larger lattice is taken as it is, even if its ends are unclear
FEWEST_BLOCKS = 15  # along each side of a matrix with rooms: a smaller one may be a letter or an icon
MOST_WALL = 0.75  # of a matrix: if there is more, its corridors are the lines of a drawing


def plain_maze(pixels: Pixels, adjust: Adjustments, last_resort: bool = False) -> Maze | None:
    """The maze in a picture of two tones that is drawn in bands of wall and corridor, or as a matrix of equal squares.

    As a `last_resort`, a matrix may have rooms or no outer wall, and may have been compressed.
    """
    channels = pixels.reshape(*pixels.shape[:2], -1)
    channels = without_ripple(channels) if last_resort else channels
    flat = flat_colours(channels)
    if flat is None or not (adjust.threshold is None or flat.dark.mean() < adjust.threshold <= flat.light.mean()):
        return None
    tones = {None: [flat.dark, flat.light], False: [flat.dark], True: [flat.light]}[adjust.light_walls]

    def inks() -> Iterator[Mask]:
        return (coloured(channels, tone) for tone in tones)

    if flat.marks:  # in a matrix either tone may join them, so by custom the dark one is the wall
        marked = next(filter(None, (_marked_bands(ink, flat) for ink in inks())), None)
        marked = marked or _marked_matrix(next(inks()), flat)
        return marked and replace(
            marked, ends=(*flat.marks,), candidates=(*flat.marks, *marked.candidates), why_no_ends=""
        )
    unclear = []
    for maze in filter(None, map(crisp_maze, inks())):
        if maze.ends:
            return maze
        unclear += [maze] * (maze.walls.size > SEARCHABLE)
    if unclear:
        return min(unclear, key=lambda maze: maze.walls.size)
    matrix = next(filter(None, (_matrix(ink, last_resort) for ink in inks())), None)
    return matrix or (_unwalled(next(inks())) if last_resort else None)


def _marked_bands(ink: Mask, flat: Flat) -> Maze | None:
    maze = crisp_maze(ink) or crisp_maze(ink, walled=False)
    return maze if maze and all(_in_a_cell_or_door(maze, mark) for mark in flat.marks) else None


def _marked_matrix(ink: Mask, flat: Flat) -> Maze | None:
    """The matrix of which each mark fills one square, unless the other tone could as well be its walls."""
    in_a_margin = border_share(ink) == 0
    maze = crisp_maze(ink, block_lattice, walled=in_a_margin)
    if maze is None or maze.corridor != flat.widest or not all(_holds(maze, mark) for mark in flat.marks):
        return None
    floor = ~maze.walls
    first, second = regions(floor).image()[*np.transpose([maze.cell_at(mark)[::-1] for mark in flat.marks])]
    return maze if first == second and border_share(floor[bounds(floor)]) < 1 else None


def _matrix(ink: Mask, rooms: bool) -> Maze | None:
    """A walled matrix with two openings, whose corridors are one square wide unless it may have `rooms`."""
    maze = crisp_maze(ink, block_lattice)
    if maze is None or not maze.ends or min(maze.walls.shape) < 5 or maze.walls.mean() > MOST_WALL:
        return None
    roomy = rooms and maze.corridor > 1 and min(maze.walls.shape) >= FEWEST_BLOCKS
    return maze if roomy or usual_width(lengths_by_width(~maze.walls)) == 1 else None


def _unwalled(ink: Mask) -> Maze | None:
    """A matrix of cells and posts in turn that lacks only its outer wall, and so shows no ends."""
    maze = crisp_maze(ink, block_lattice, walled=False) if 0 < border_share(ink) < 0.5 else None
    if maze is None or not crisp_lattice(np.pad(maze.walls, 1, constant_values=True)):
        return None
    return replace(maze, ends=(), candidates=(), why_no_ends="I found no outer wall.")


def _holds(maze: Maze, point: Point) -> bool:
    return bool(maze.xs[0] < point[0] < maze.xs[-1] and maze.ys[0] < point[1] < maze.ys[-1])


def _in_a_cell_or_door(maze: Maze, mark: Point) -> bool:
    """Whether `mark` lies where an end can. If wall and floor were mixed up, it would not."""
    (col, row), (rows, cols) = maze.cell_at(mark), maze.walls.shape
    in_a_door = (col % 2 and row in (0, rows - 1)) or (row % 2 and col in (0, cols - 1))
    return _holds(maze, mark) and bool(in_a_door or (col % 2 and row % 2))
