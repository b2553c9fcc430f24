"""Keep a sloppy eraser from cutting the walls that it only brushes against.

A stroke is aimed at the floor that its middle line runs through, and at the floor just beyond a wall that the line runs
on. Where the eraser's edge would break through to any other floor, the stroke is made narrower.
"""

from dataclasses import replace
from itertools import groupby, pairwise

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.matrix.brush import cover_of, off_leg
from mazefill.matrix.dips import distances_along
from mazefill.matrix.full_size import index_of, to_elements, to_pixels, window_around
from mazefill.matrix.straighten import resample, without_straights
from mazefill.model.edits import Stroke
from mazefill.model.maze import Floats, Reading

AIM = 0.1  # corridors by which the middle line may miss a wall that it is meant for
WIPE = 0.75  # corridors: an eraser of a larger radius cannot follow one, so it is meant for all that it covers
DAB = 0.5  # corridors: a shorter stroke is a tap, which has no direction to show its aim
LEG = 0.5  # corridors: the lengths of a stroke that are each given a radius
FLECK = 0.1  # square corridors: floor smaller than this is a hole in the ink


def sparing(reading: Reading, stroke: Stroke) -> list[Stroke]:
    """`stroke`, or else its parts, of which those beside a wall that it is not aimed at are narrower."""
    points = np.array(stroke.points, float)
    is_sweep = np.ptp(points, axis=0).max() >= DAB * reading.corridor
    if stroke.wall or not is_sweep or stroke.radius >= WIPE * reading.corridor:
        return [stroke]
    spared, wall = _floor_to_spare(reading, stroke)
    if not len(spared):
        return [stroke]

    line = resample(points / (LEG * reading.corridor)) * LEG * reading.corridor
    gaps = np.array([off_leg(spared[:, 0], spared[:, 1], a, b).min() for a, b in pairwise(line)])
    parts = []
    for is_close, run in groupby(range(len(gaps)), lambda leg: bool(gaps[leg] <= stroke.radius + 2 * reading.step)):
        legs = list(run)
        radius = min(stroke.radius, float(gaps[legs].min()) - wall) if is_close else stroke.radius
        corners = without_straights(line[legs[0] : legs[-1] + 2])
        parts.append(Stroke(tuple((x, y) for x, y in corners.tolist()), radius, wall=False))
    return parts


def _floor_to_spare(reading: Reading, stroke: Stroke) -> tuple[Floats, float]:
    """The floor that `stroke` reaches but is not aimed at, as N×2 points, and the walls' thickness, all in pixels."""
    width, reach = reading.corridor / reading.step, stroke.radius + reading.step
    window = window_around(to_elements(reading, stroke.points), reach / reading.step + 2 * width, reading.walls.shape)
    walls, inside = reading.walls[window], ~reading.outside[window]
    if not (walls & inside).any():
        return np.empty((0, 2)), 0
    wall = usual_width(lengths_by_width(walls & inside)) * reading.step
    aim = replace(stroke, points=_extend_tips(reading, stroke), radius=wall + AIM * reading.corridor)

    floors = regions(~walls)
    corridors = floors.mask(floors.areas() >= FLECK * width**2)
    pieces = regions(cover_of(reading, replace(stroke, radius=reach), window) & corridors).image()
    aimed_at = np.unique(pieces[cover_of(reading, aim, window)])
    rows, cols = np.nonzero((pieces > 0) & ~np.isin(pieces, aimed_at))
    return to_pixels(reading, np.column_stack([cols + window[1].start, rows + window[0].start])), wall


def _extend_tips(reading: Reading, stroke: Stroke) -> tuple[tuple[float, float], ...]:
    """The stroke's points, and one more beyond each tip that stops short in the ink."""
    points = np.array(stroke.points, float)
    for _ in range(2):
        along = distances_along(points)
        behind = points[max(np.searchsorted(along, along[-1] - DAB * reading.corridor, "right") - 1, 0)]
        heading = points[-1] - behind
        if reading.walls[index_of(to_elements(reading, points[-1]), reading.walls.shape)] and heading.any():
            points = np.vstack([points, points[-1] + heading * stroke.radius / np.hypot(*heading)])
        points = points[::-1]
    return tuple((x, y) for x, y in points.tolist())
