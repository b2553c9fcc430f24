"""Try each reading of a picture, and keep the one that is most like a maze."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from mazefill.adjustments import Adjustments
from mazefill.maze import Ints, Mask, Maze, Pixels, Point
from mazefill.progress import stage
from mazefill.vision.ink import planes_of, readings
from mazefill.vision.marks import chroma_bins, colourings
from mazefill.vision.matrix import maze_of
from mazefill.vision.morphology import grown
from mazefill.vision.plain import plain_maze
from mazefill.vision.survey import Survey, corridor_of, survey

FIRST_LOOK = 1_000_000  # pixels: a larger picture is first read reduced to about this


def read_picture(pixels: Pixels, hints: list[Point], adjust: Adjustments) -> Maze | None:
    """The maze in a picture, or None. `hints` are ends that the user gave."""
    if adjust.crop is None:
        return _read(pixels, hints, adjust)
    left, top, right, bottom = (max(int(side), 0) for side in adjust.crop)
    part = pixels[top:bottom, left:right]
    maze = _read(part, [(x - left, y - top) for x, y in hints], adjust) if part.size else None
    if maze is None:
        return None
    ink, (width, height) = maze.ink, maze.size
    return replace(
        maze,
        size=(pixels.shape[1], pixels.shape[0]),
        xs=maze.xs + left,
        ys=maze.ys + top,
        ends=tuple((x + left, y + top) for x, y in maze.ends),
        candidates=tuple((x + left, y + top) for x, y in maze.candidates),
        ink=ink and (lambda x, y: ink(np.clip(x - left, 0, width - 1), np.clip(y - top, 0, height - 1))),
    )


def _read(pixels: Pixels, hints: list[Point], adjust: Adjustments) -> Maze | None:
    stage("Finding the walls")
    height, width = pixels.shape[:2]
    if min(height, width) < 3:
        return None
    if maze := plain_maze(pixels, adjust):
        return maze
    factor = max(round((height * width / FIRST_LOOK) ** 0.5), 1)
    best = max(surveys(pixels, factor, hints, adjust), key=lambda survey: survey.score, default=None)
    if best is None:
        return None
    stage("Making the matrix")
    return replace(maze_of(best, factor, (width, height)), ink=_full_size_ink(pixels, factor, best))


def surveys(pixels: Pixels, factor: int, hints: list[Point], adjust: Adjustments) -> Iterator[Survey]:
    planes = planes_of(pixels, factor)
    chroma = chroma_bins(planes)
    hints = [((x + 0.5) / factor - 0.5, (y + 0.5) / factor - 0.5) for x, y in hints]
    for reading in readings(planes, adjust):
        corridor = corridor_of(reading.ink)
        for n, (erased, marks) in enumerate(colourings(planes, chroma, reading.ink, corridor)):
            ink = reading.ink if erased is None else reading.ink & ~erased
            if found := survey(reading, ink, corridor_of(ink) if n else corridor, marks, hints):
                found.notes["variant"] = n
                yield found


def _full_size_ink(pixels: Pixels, factor: int, best: Survey) -> Callable[[Ints, Ints], Mask]:
    """The chosen reading, applied to the picture's own pixels wherever it did not find a mark or a speck."""
    reading = best.reading
    excused = grown(reading.ink & ~best.ink, 2) & ~best.ink
    channels = pixels.reshape(*pixels.shape[:2], -1)

    def ink(x: Ints, y: Ints) -> Mask:
        rows, cols = np.minimum(y // factor, len(excused) - 1), np.minimum(x // factor, excused.shape[1] - 1)
        return reading.applies(np.moveaxis(channels[y, x], -1, 0), rows, cols) & ~excused[rows, cols]

    return ink
