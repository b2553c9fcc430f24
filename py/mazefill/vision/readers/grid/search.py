"""Trying the likely grids in a picture, and each way of reading them, until one explains it."""

import math
from collections.abc import Sequence

import numpy as np

from mazefill.model.maze import Point
from mazefill.vision.readers.grid.edges import find_edges
from mazefill.vision.readers.grid.lines import Ruling, find_pitches, rule
from mazefill.vision.readers.grid.reading import GridReading
from mazefill.vision.readers.grid.sampling import Sheet, sample
from mazefill.vision.readers.grid.sides import Band, read_sides
from mazefill.vision.readers.grid.straighten import straighten
from mazefill.vision.readers.grid.tiles import read_tiles
from mazefill.vision.views import Box, Picture

ELEMENTS = 360_000  # in the first view
LEAST_FIT = 0.3  # of a reading that is offered at all
GOOD_FIT = 0.8  # of one that ends the search


def read_grid(picture: Picture, box: Box, ends: Sequence[Point] = ()) -> list[GridReading]:
    """Up to three readings of the maze in `box`, the likeliest first, or none if no grid fits it."""
    width, height = (min(box[n + 2], picture.size[n]) - max(box[n], 0) for n in (0, 1))
    if min(width, height) < 8:
        return []
    step = math.sqrt(width * height / ELEMENTS)
    step = 1 if 0.5 < step < 1.4 else 0.5 if step <= 0.5 else step
    readings = _read_at(picture, box, step, ends)
    for other in step * 2.5, max(step / 2, 1):
        if _best_fit(readings) < GOOD_FIT and other != step:
            readings += _read_at(picture, box, other, ends)
    readings.sort(key=lambda reading: -reading.fit)
    distinct: list[GridReading] = []
    for reading in readings:
        if reading.fit >= LEAST_FIT and not any(
            np.array_equal(reading.grid.walls, kept.grid.walls) for kept in distinct
        ):
            distinct.append(reading)
    return distinct[:3]


def _best_fit(readings: list[GridReading]) -> float:
    return max((reading.fit for reading in readings), default=0)


def _read_at(picture: Picture, box: Box, step: float, ends: Sequence[Point]) -> list[GridReading]:
    view = picture.view(box, step)
    plane = straighten(find_edges(view.colours))
    if plane is None:
        return []
    readings: list[GridReading] = []
    for pitches in find_pitches(plane.profiles)[:3]:
        across, down = map(rule, plane.profiles, pitches)
        sheet = sample(picture, view, plane, across, down)
        for bands in _floor_bands(sheet, across, down):
            if reading := read_sides(sheet, *bands):
                readings.append(reading)
        readings += read_tiles(sheet, ends)
        if _best_fit(readings) >= GOOD_FIT:
            break
    return readings


def _floor_bands(sheet: Sheet, across: Ruling, down: Ruling) -> list[tuple[Band, Band]]:
    """Where in each repeat the floor may lie: in the widest stretch without edges, or in another nearly as wide."""
    period = sheet.period
    xs, ys = (
        [
            Band(round(start * period) % period, max(round((start + width) * period) - round(start * period), 1))
            for start, width in ruling.gaps[:2]
            if width > 0.4 * ruling.gaps[0][1]
        ]
        for ruling in (across, down)
    )
    if len(xs) == len(ys) == 2:

        def variety(x: Band, y: Band) -> float:
            middles = sheet.colours[:, y.start + y.width // 2 :: period, x.start + x.width // 2 :: period]
            return float(sum(np.abs(np.diff(middles.astype(np.float32), axis=axis)).mean() for axis in (1, 2)))

        # The middles of cells are all alike, and so are posts. Only sides vary.
        if variety(xs[0], ys[1]) + variety(xs[1], ys[0]) < variety(xs[0], ys[0]) + variety(xs[1], ys[1]):
            ys.reverse()
    return list(zip(xs, ys, strict=False))
