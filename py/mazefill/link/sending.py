"""The forms in which a maze may be sent. The format does not depend on how they are chosen."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from mazefill.link import payload
from mazefill.link.likeness import Likeness
from mazefill.link.opening import opened, unflipped
from mazefill.link.payload import TURNS, Contents, Extras
from mazefill.link.sketch import sketches
from mazefill.matrix.bridges import dug_in_corridors, floor_regions
from mazefill.matrix.dips import crossings_of
from mazefill.matrix.ends import may_be_misread
from mazefill.matrix.full_size import on_grid
from mazefill.matrix.snap import snap
from mazefill.matrix.tunnels import tunnels
from mazefill.model.errors import InputError
from mazefill.model.maze import Crossing, Mask, Maze, Point

Box = tuple[int, int, int, int]  # left, top, right, bottom in picture pixels; the last two exclusive


def cropped_to(maze: Maze, ends: Sequence[Point], crop: Box | None) -> Maze:
    """`maze` between `ends`, in a picture that is `crop`, or as much larger as it takes to hold them."""
    both = tuple(ends) if len(ends) == 2 else ()
    box = np.array(crop or (0, 0, *maze.size)).clip(0, maze.size * 2)
    held = np.array([(maze.xs[0], maze.ys[0]), (maze.xs[-2], maze.ys[-2]), *both]) + 0.5
    left, top = np.minimum(box[:2], np.floor(held.min(0).round(2))).astype(int).tolist()
    right, bottom = np.maximum(box[2:], np.ceil(held.max(0))).astype(int).tolist()

    def moved(points: Sequence[Point]) -> tuple[Point, ...]:
        return tuple((x - left, y - top) for x, y in points if left <= x + 0.5 <= right and top <= y + 0.5 <= bottom)

    reading = maze.reading and replace(
        maze.reading,
        corner=(maze.reading.corner[0] - left, maze.reading.corner[1] - top),
        crossings=tuple(Crossing(x - left, y - top, angle) for x, y, angle in maze.reading.crossings),
    )
    maze = replace(maze, size=(right - left, bottom - top), xs=maze.xs - left, ys=maze.ys - top, reading=reading)
    return replace(maze, ends=moved(both), candidates=moved(both or maze.candidates), doubts=moved(maze.doubts))


def forms(maze: Maze, puzzle: bool) -> Iterator[tuple[Contents, bool]]:
    """What a link to `maze` could hold, and whether it is coarsened: the maze itself, then ever coarser copies."""
    fits = payload.fits(*maze.walls.shape)
    if not fits and maze.kind != "thinned":
        return
    crossings, unsure = crossings_of(maze), _is_unsure(maze)
    if maze.kind != "thinned":
        exact = _exact(payload.rounded(maze), puzzle, maze.drawn & ~maze.walls, crossings, unsure)
        needed = len(maze.bridges) or unsure or (exact.extras and len(exact.extras.flips))
        yield exact if needed else exact._replace(extras=None), False
        return

    likeness = Likeness(maze)

    def alike(copy: Maze) -> tuple[Contents | None, Contents]:
        """The contents of the earliest version in which `copy` opens like the maze, if any, and of the latest."""
        copy = payload.rounded(copy)
        outside = np.zeros_like(copy.drawn) if copy.outside is None else copy.outside
        step = float(copy.xs[1] - copy.xs[0])
        found = tunnels(copy.drawn, outside, on_grid(crossings, (copy.xs[0], copy.ys[0]), step), copy.corridor / step)
        _, dug, bridges = dug_in_corridors(~copy.drawn, found)
        latest = _latest(replace(copy, bridges=bridges), puzzle, dug, crossings, unsure)
        for contents in (latest,) if crossings or unsure else (latest._replace(extras=None), latest):
            with suppress(InputError):  # a bridge has no room on this grid
                if likeness.holds(opened(contents)):
                    return contents, latest
        return None, latest

    if fits:
        same, latest = alike(maze)
        dug = latest.extras.dug if latest.extras else maze.drawn & ~maze.walls
        yield same or _exact(payload.rounded(maze), puzzle, dug, crossings, unsure), False
    for sketch in sketches(maze, crossings):
        if payload.fits(*sketch.drawn.shape) and (same := alike(sketch)[0]):
            yield same, True


def _latest(maze: Maze, puzzle: bool, dug: Mask, crossings: list[Crossing], unsure: bool) -> Contents:
    """The contents in version 2, with no flips."""
    bridges = np.unique(maze.bridges[:, [1, 0, 2]], axis=0)[:, [1, 0, 2]] if crossings else maze.bridges
    turns = np.zeros(len(bridges), int)
    if maze.kind == "thinned" and crossings:
        seen = np.array(crossings)
        angles = [seen[np.hypot(*(seen[:, :2] - place).T).argmin(), 2] for place in maze.centres(bridges[:, :2])]
        turns = np.round(np.array(angles) / math.pi * TURNS).astype(int) % TURNS
    extras = Extras(turns, dug if len(bridges) else np.zeros_like(dug), turns[:0], unsure)
    return Contents(replace(maze, bridges=bridges), puzzle, extras)


def _exact(maze: Maze, puzzle: bool, dug: Mask, crossings: list[Crossing], unsure: bool) -> Contents:
    """The contents that open to the maze's own matrix, cell for cell."""
    contents = _latest(maze, puzzle, dug, crossings, unsure)
    flips = np.flatnonzero(unflipped(contents) != maze.walls)
    return contents._replace(extras=contents.extras and contents.extras._replace(flips=flips))


def _is_unsure(maze: Maze) -> bool:
    """Whether the ends are parted, and that may be the reading's fault."""
    ends = [(int(lead[-1, 0]), int(lead[-1, 1])) for end in maze.ends if (lead := snap(maze, end)) is not None]
    if len(ends) < 2 or not may_be_misread(maze, *ends):
        return False
    region = floor_regions(maze.walls, maze.bridges)
    return bool(region[ends[0][::-1]] != region[ends[1][::-1]])
