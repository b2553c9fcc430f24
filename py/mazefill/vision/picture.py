"""From a picture to a maze: at what size to read it, and which part."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from mazefill.adjustments import Adjustments
from mazefill.geometry.morphology import enlarged, grown
from mazefill.geometry.scale import glance
from mazefill.maze import Ints, Mask, Maze, Pixels, Point, Reading
from mazefill.progress import stage
from mazefill.vision.choice import best_survey
from mazefill.vision.ink import otsu, planes_of
from mazefill.vision.plain import plain_maze
from mazefill.vision.survey import Survey, rescaled

FIRST_LOOK = 800_000  # pixels: a larger picture is first read reduced to about this
CLOSEST_LOOK = 26_000_000  # pixels: the most that a search for readings can afford
CLEAR_CORRIDOR = 6  # pixels: narrower corridors suffer from reduction


def read_picture(pixels: Pixels, hints: list[Point], adjust: Adjustments) -> list[Reading | Maze]:
    """The mazes in a picture, in reading order. One that is its own matrix comes as a Maze.

    `hints` are ends that the user gave, and then only the maze that holds them is read.
    """
    found = _read_crop(pixels, hints, adjust)
    return [found] if found else []


def _read_crop(pixels: Pixels, hints: list[Point], adjust: Adjustments) -> Reading | Maze | None:
    if adjust.crop is None:
        return _read(pixels, hints, adjust)
    left, top, right, bottom = (max(int(side), 0) for side in adjust.crop)
    part = pixels[top:bottom, left:right]
    maze = _read(part, [(x - left, y - top) for x, y in hints], adjust) if part.size else None
    if maze is None:
        return None
    ink, (width, height) = maze.ink, maze.size
    if isinstance(maze, Maze):
        maze = replace(maze, xs=maze.xs + left, ys=maze.ys + top)
    else:
        maze = replace(maze, corner=(left - 0.5, top - 0.5))
    return replace(
        maze,
        size=(pixels.shape[1], pixels.shape[0]),
        ends=tuple((x + left, y + top) for x, y in maze.ends),
        candidates=tuple((x + left, y + top) for x, y in maze.candidates),
        ink=ink and (lambda x, y: ink(np.clip(x - left, 0, width - 1), np.clip(y - top, 0, height - 1))),
    )


def _read(pixels: Pixels, hints: list[Point], adjust: Adjustments) -> Reading | Maze | None:
    stage("Finding the walls")
    height, width = pixels.shape[:2]
    if min(height, width) < 3:
        return None
    if maze := plain_maze(pixels, adjust):
        return maze
    factor = min(max(round((height * width / FIRST_LOOK) ** 0.5), 1), min(height, width) // 3)
    best = _look(pixels, factor, hints, adjust)
    if factor > 1 and (finer := _finer_factor(pixels, factor, best)) < factor:
        stage("Looking closer")
        closer = _look(pixels, finer, hints, adjust)
        if closer and (best is None or closer.score * finer > 0.9 * best.score * factor):
            best, factor = closer, finer
    if best is None:
        return None

    def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
        spots = (rescaled(point, best.grain * factor) for point in points)
        return tuple((float(min(x, width - 1)), float(min(y, height - 1))) for x, y in spots)

    return Reading(
        best.ink,
        enlarged(best.layout.outside, best.grain, best.ink.shape),
        (-0.5, -0.5),
        factor,
        (width, height),
        best.corridor * best.grain * factor,
        ends=placed(best.ends.pair),
        candidates=placed(best.ends.candidates),
        doubt=best.ends.doubt,
        ink=_full_size_ink(pixels, factor, best),
    )


def _look(pixels: Pixels, factor: int, hints: list[Point], adjust: Adjustments) -> Survey | None:
    return best_survey(planes_of(pixels, factor), [rescaled(hint, 1 / factor) for hint in hints], adjust)


def _finer_factor(pixels: Pixels, factor: int, best: Survey | None) -> int:
    """How much the picture can be reduced with its corridors still clear, as far as a first look can tell."""
    if best and best.likeness > 0.5 and best.corridor >= 3:
        corridor = best.corridor * best.grain * factor
        if best.wall * best.grain < 2 and (best.loops or not best.joined):  # hairlines may have broken up
            corridor = min(corridor, CLEAR_CORRIDOR * factor * 0.67)
    else:  # reduction may have turned a fine maze to mush, so try a piece from the middle at full size
        top, left = (max(side // 2 - 150, 0) for side in pixels.shape[:2])
        piece = planes_of(pixels[top : top + 300, left : left + 300], 1)[0]
        dark = piece < otsu(piece)
        corridor, _, promise = max(glance(dark), glance(~dark), key=lambda scale: scale.promise)
        if promise < 0.7 * max(piece.shape) or np.ptp(piece) < 60:
            return factor
    least = math.ceil((pixels.shape[0] * pixels.shape[1] / CLOSEST_LOOK) ** 0.5)
    return max(int(corridor / CLEAR_CORRIDOR), least)


def _full_size_ink(pixels: Pixels, factor: int, best: Survey) -> Callable[[Ints, Ints], Mask]:
    """The chosen reading, applied to the picture's own pixels wherever it did not find a mark or a speck."""
    reading = best.reading
    excused = grown(reading.ink & ~best.ink, 2) & ~best.ink
    channels = pixels.reshape(*pixels.shape[:2], -1)

    def ink(x: Ints, y: Ints) -> Mask:
        rows, cols = np.minimum(y // factor, len(excused) - 1), np.minimum(x // factor, excused.shape[1] - 1)
        return reading.applies(np.moveaxis(channels[y, x], -1, 0), rows, cols) & ~excused[rows, cols]

    return ink
