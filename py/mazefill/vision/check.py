"""Look along a route, in the picture's own pixels, for a line that lies across it and for glare. No reader is asked."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import window_extreme
from mazefill.matrix.dips import distances_along, points_at
from mazefill.matrix.full_size import index_of
from mazefill.model.maze import Floats, Mask, Pixels, Point
from mazefill.vision.views import around

STEP = 0.7  # pixels between samples, so that none steps over a hairline
MOST_SAMPLES = 60_000
LANES = np.linspace(-0.3, 0.3, 5)  # corridors to each side of the route. A wall lies across all of them
SLANT = 0.2  # corridors by which a wall may reach one lane before another
WIDEST_WALL = 2.4  # corridors, which allows for a blot
WIDEST_LINE = 0.8  # corridors, if it is light and the walls are dark, or the reverse. Wider is a patch of sun or shade
NEAR_ENDS = 1.0  # corridors from an end, within which its mark lies across the way
RAIL_SLACK = 0.4  # corridors by which a bridge may be wider in the picture than in the matrix
USUAL = 0.75  # the share of the cells along a route in which nothing plainer than the usual is crossed
PLAIN_LINE = 0.35  # of the walls' contrast: a line across the route that is as plain as this is never crossed
BLOWN_OUT = 250  # the grey level of glare
SHADED = 235  # glare is looked for only if the floor is mostly darker than this, and has no darker pixel in it
BESIDE = (0, 0), (0.8, 0), (-0.8, 0), (0, 0.8), (0, -0.8)  # corridors from a route: where glare is looked for
FAINTEST_WALL = 12  # grey levels


class Obstacle(NamedTuple):
    """The plainest line across a route. Contrasts are relative to that of the walls beside the route."""

    place: Point
    contrast: float
    usual: float  # of what the route crosses again and again, such as the lines of squared paper


def is_plain(obstacle: Obstacle) -> bool:
    """Whether it stands out so much from what else the route crosses that it must be taken for a wall."""
    return obstacle.contrast - obstacle.usual >= PLAIN_LINE


def obstacle_on(
    pixels: Pixels, line: Floats, corridor: float, hidden: Floats, is_unchecked: Callable[[Floats], Mask] | None = None
) -> Obstacle:
    """The plainest obstacle on `line`, in rows × columns × channels of `pixels`. It is under a bridge when `hidden`.

    `is_unchecked` says at which of N×2 points nothing is to be looked for.

    >>> pixels = np.zeros((12, 100, 1), np.uint8)
    >>> pixels[1:-1], pixels[1:-1, 50] = 200, 100
    >>> obstacle_on(pixels, np.array([[0, 5.5], [99, 5.5]]), 10, np.empty((0, 2)))[1:]
    (0.5, 0.0)
    """
    along = distances_along(line)
    step = max(STEP, along[-1] / MOST_SAMPLES)
    marks = np.arange(0, along[-1] + step, step)
    behind, middle, ahead = (points_at(line, along, marks + by) for by in (-corridor / 3, 0, corridor / 3))
    heading = ahead - behind
    sideways = heading[:, ::-1] * (1, -1) / np.maximum(np.hypot(*heading.T), 1e-9)[:, None]
    lanes = pixels[index_of(middle + LANES[:, None, None] * corridor * sideways, pixels.shape)]
    # Under a bridge, and on the marks at the ends, the floor is taken to go on as it was.
    slack = RAIL_SLACK * corridor + 1
    under = np.searchsorted(hidden[:, 0] - slack, marks) > np.searchsorted(hidden[:, 1] + slack, marks)
    if is_unchecked:
        under |= is_unchecked(middle)
    seen = np.flatnonzero(~under & (np.minimum(marks, along[-1] - marks) >= NEAR_ENDS * corridor))
    last_seen = (
        seen[(np.searchsorted(seen, np.arange(len(marks)), "right") - 1).clip(0)] if len(seen) else [0] * len(marks)
    )
    profiles = np.ascontiguousarray(lanes[:, last_seen].transpose(2, 0, 1))[:, :, None]  # channel, lane, 1, sample
    few = slice(None, None, len(marks) // 150 + 1)
    walls = _wall_contrast(pixels, middle[few], sideways[few], corridor)
    slant, across = int(SLANT * corridor / step) + 1, np.zeros(len(marks), np.uint8)
    for shades, like_the_walls in (profiles, walls < 0), (~profiles, walls > 0):  # a dark line, and then a light one
        reach = int((WIDEST_WALL if like_the_walls else WIDEST_LINE) * corridor / (2 * step)) + 1
        ground = window_extreme(window_extreme(shades, reach, np.maximum), reach, np.minimum)
        dips = (ground - shades).max(0)
        across = np.maximum(
            across, np.minimum(window_extreme(dips, slant, np.maximum).min(0), dips[len(LANES) // 2])[0]
        )

    across[under] = 0
    in_each_cell = np.maximum.reduceat(across, np.arange(0, len(across), int(1.3 * corridor / step) + 1))
    rank = min(int(USUAL * (len(in_each_cell) - 1)), len(in_each_cell) - 3)  # one wall may show in two cells
    usual = np.sort(in_each_cell)[max(rank, 0)]
    x, y = middle[across.argmax()].tolist()
    return Obstacle((x, y), float(across.max()) / abs(walls), float(usual) / abs(walls))


def glare_on(pixels: Pixels, line: Floats, corridor: float) -> Point | None:
    """A place on `line` in or by a patch that is blown out to white, where walls may be hidden; if there is one."""
    along = distances_along(line)
    marks = np.arange(0, along[-1], max(corridor / 2, along[-1] / MOST_SAMPLES))
    points = points_at(line, along, marks)
    shades = pixels[index_of(points, pixels.shape)].min(1)
    if not len(shades) or np.quantile(shades, 1 / 3) > SHADED:
        return None
    inner = np.minimum(marks, along[-1] - marks) > NEAR_ENDS * corridor
    for x, y in points[inner & (shades >= BLOWN_OUT)].tolist():
        # A route that hugs the edge of the glare has it on one side only.
        sides = (around((x + dx * corridor, y + dy * corridor), 0.8 * corridor) for dx, dy in BESIDE)
        if any(pixels[side].size and pixels[side].min() > SHADED for side in sides):
            return x, y
    return None


def _wall_contrast(pixels: Pixels, points: Floats, sideways: Floats, corridor: float) -> float:
    """By how many grey levels the walls on either side of `points` are usually lighter than the floor there."""
    offsets = np.arange(-corridor - 1, corridor + 1, STEP)
    beside = pixels[index_of(points + offsets[:, None, None] * sideways, pixels.shape)].astype(np.int16)
    floor = np.median(beside[np.abs(offsets) <= max(corridor / 3, STEP)], 0)
    lighter, darker = (beside - floor).max((0, 2)), (floor - beside).max((0, 2))
    contrast = max(float(np.median(np.maximum(lighter, darker))), FAINTEST_WALL)
    return contrast if np.median(lighter - darker) > 0 else -contrast
