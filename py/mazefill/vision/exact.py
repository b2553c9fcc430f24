"""The short cut for crisp rectangular mazes in flat colours, which may be huge and need no search."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds
from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.matrix.border import border_share
from mazefill.matrix.edit import edited
from mazefill.matrix.from_reading import crisp_maze
from mazefill.matrix.lattice import block_lattice, crisp_lattice
from mazefill.matrix.snap import snap
from mazefill.model.edits import Adjustments, Verdict
from mazefill.model.maze import Mask, Maze, Pixels, Point
from mazefill.model.messages import Message
from mazefill.vision.ends.direction import greenness
from mazefill.vision.flat import Flat, coloured, flat_colours, without_ripple

SEARCHABLE = 3_000_000  # matrix elements: a larger lattice is taken as it is, even if its ends are unclear
FEWEST_BLOCKS = 15  # along each side of a matrix with rooms: a smaller one may be a letter or an icon
SMALL = 250_000  # matrix elements: in a larger maze, looking for a barrier would double the time to solve it
READABLE = 3  # pixels of corridor, from which the other readers can make a maze out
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
        marks = tuple(
            sorted(flat.marks, key=lambda mark: -greenness(channels[round(mark[1]), round(mark[0])].tolist()))
        )
        return marked and replace(marked, ends=marks, candidates=(*marks, *marked.candidates), why_no_ends="")
    unclear = []
    for maze in filter(None, map(crisp_maze, inks())):
        if maze.ends:
            return maze
        unclear += [maze] * (maze.walls.size > SEARCHABLE)
    if unclear:
        return min(unclear, key=lambda maze: maze.walls.size)
    matrix = next(filter(None, (_matrix(ink, last_resort) for ink in inks())), None)
    return matrix or (_unwalled(next(inks())) if last_resort else None)


def answer_exactly(maze: Maze, ends: Sequence[Point], avoid: Sequence[Point]) -> Maze | None:
    """A plain maze with the places to `avoid` shut. None if the user's taps suggest that it is not what they see."""
    if maze.corridor >= READABLE and (avoid or any(snap(maze, end) is None for end in ends)):
        return None
    maze = edited(maze, [Verdict(place, wall=True) for place in avoid])
    pair = ends if len(ends) == 2 else maze.ends
    return replace(maze, doubts=_parting_wall(maze, pair)) if maze.walls.size <= SMALL and not avoid else maze


def _parting_wall(maze: Maze, ends: Sequence[Point]) -> tuple[Point, ...]:
    """If there is no way between `ends`, the thinnest wall whose removal would make one, should one wall be enough."""
    leads = [lead for end in ends if (lead := snap(maze, end)) is not None]
    region = np.pad(regions(~maze.walls).image(), 1)
    if len(reached := {int(region[lead[-1, 1] + 1, lead[-1, 0] + 1]) for lead in leads}) < 2:
        return ()
    across, down = (
        np.isin(before, [*reached]) & (before + after == sum(reached)) & maze.walls
        for before, after in ((region[1:-1, :-2], region[1:-1, 2:]), (region[:-2, 1:-1], region[2:, 1:-1]))
    )
    wide, high = np.diff(maze.xs), np.diff(maze.ys)[:, None]
    # Thin and long, so that a post does not count.
    cost = np.minimum(np.where(across, wide / high, np.inf), np.where(down, high / wide, np.inf))
    row, col = np.unravel_index(cost.argmin(), cost.shape)
    return (tuple(maze.centres((col, row))[0].tolist()),) if np.isfinite(cost[row, col]) else ()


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
    return replace(maze, ends=(), candidates=(), why_no_ends=Message("ends.no-outer-wall"))


def _holds(maze: Maze, point: Point) -> bool:
    return bool(maze.xs[0] < point[0] < maze.xs[-1] and maze.ys[0] < point[1] < maze.ys[-1])


def _in_a_cell_or_door(maze: Maze, mark: Point) -> bool:
    """Whether `mark` lies where an end can. If wall and floor were mixed up, it would not."""
    (col, row), (rows, cols) = maze.cell_at(mark), maze.walls.shape
    in_a_door = (col % 2 and row in (0, rows - 1)) or (row % 2 and col in (0, cols - 1))
    return _holds(maze, mark) and bool(in_a_door or (col % 2 and row % 2))
