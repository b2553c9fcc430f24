"""The forms in which a maze may be sent. The format does not depend on how they are chosen."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from mazefill.link import payload
from mazefill.link.likeness import Likeness
from mazefill.link.opening import open_contents, walls_before_flips
from mazefill.link.payload import TURNS, Contents, Extras
from mazefill.link.sketch import sketches
from mazefill.matrix.bridges import dug_in_corridors
from mazefill.matrix.dips import crossings_of
from mazefill.matrix.full_size import on_grid
from mazefill.matrix.tunnels import tunnels
from mazefill.matrix.upright import upright
from mazefill.model.errors import InputError
from mazefill.model.maze import Crossing, Floats, Mask, Maze, Point

ROUNDABLE = 6  # pixels of corridor, from which moving a wall by half a pixel does not show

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


def as_sent(maze: Maze, ends: Sequence[Point], crop: Box | None) -> Maze:
    """`maze` between `ends` as it is sent. A grid that was fitted to a picture sheds its tilt and odd fractions."""
    if maze.cell_grid:
        return upright(replace(maze, ends=tuple(ends), candidates=tuple(ends) if len(ends) == 2 else maze.candidates))
    if maze.reading and maze.reading.cell_grid and maze.corridor >= ROUNDABLE:
        maze = replace(maze, xs=_whole_pixels(maze.xs), ys=_whole_pixels(maze.ys), corridor=round(maze.corridor))
    return cropped_to(maze, ends, crop)


def _whole_pixels(edges: Floats) -> Floats:
    """`edges` moved to the nearest edges of pixels, with a pixel at least between any two."""
    count = np.arange(len(edges))
    return np.maximum.accumulate(np.maximum(np.floor(edges + 1), 0) - count) + count - 0.5


def forms(maze: Maze, puzzle: bool) -> Iterator[tuple[Contents, bool]]:
    """What a link to `maze` could hold, and whether it is coarsened: the maze itself, then ever coarser copies."""
    fits = payload.fits(*maze.walls.shape)
    if not fits and maze.kind != "thinned":
        return
    crossings = crossings_of(maze)
    if maze.kind != "thinned":
        yield _exact(payload.with_rounded_lengths(maze), puzzle, maze.drawn & ~maze.walls, crossings), False
        return

    likeness = Likeness(maze)

    def contents_of(copy: Maze) -> Contents:
        copy = payload.with_rounded_lengths(copy)
        outside = np.zeros_like(copy.drawn) if copy.outside is None else copy.outside
        step = float(copy.xs[1] - copy.xs[0])
        found = tunnels(copy.drawn, outside, on_grid(crossings, (copy.xs[0], copy.ys[0]), step), copy.corridor / step)
        _, dug, bridges = dug_in_corridors(~copy.drawn, found)
        return _without_flips(replace(copy, bridges=bridges), puzzle, dug, crossings)

    def opens_alike(contents: Contents) -> bool:
        try:
            return likeness.holds(open_contents(contents))
        except InputError:  # a bridge has no room on this grid
            return False

    if fits:
        own = contents_of(maze)
        yield (
            own if opens_alike(own) else _exact(payload.with_rounded_lengths(maze), puzzle, own.extras.dug, crossings),
            False,
        )
    for sketch in sketches(maze, crossings):
        if payload.fits(*sketch.drawn.shape) and opens_alike(coarser := contents_of(sketch)):
            yield coarser, True


def _without_flips(maze: Maze, puzzle: bool, dug: Mask, crossings: list[Crossing]) -> Contents:
    """The contents whose matrix is whatever the drawn walls and the tunnels make."""
    bridges = np.unique(maze.bridges[:, [1, 0, 2]], axis=0)[:, [1, 0, 2]] if crossings else maze.bridges
    turns = np.zeros(len(bridges), int)
    if maze.kind == "thinned" and crossings:
        seen = np.array(crossings)
        angles = [seen[np.hypot(*(seen[:, :2] - place).T).argmin(), 2] for place in maze.centres(bridges[:, :2])]
        turns = np.round(np.array(angles) / math.pi * TURNS).astype(int) % TURNS
    extras = Extras(turns, dug if len(bridges) else np.zeros_like(dug), turns[:0], unsure=False)
    return Contents(replace(maze, bridges=bridges), puzzle, extras)


def _exact(maze: Maze, puzzle: bool, dug: Mask, crossings: list[Crossing]) -> Contents:
    """The contents that open to the maze's own matrix, cell for cell."""
    contents = _without_flips(maze, puzzle, dug, crossings)
    flips = np.flatnonzero(walls_before_flips(contents) != maze.walls)
    return contents._replace(extras=contents.extras._replace(flips=flips))
