"""The outline of the maze, beyond which a route may not go, and the openings in it."""

from math import dist
from typing import NamedTuple

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import beside, bounds, distance, filled, grown, spread, swept
from mazefill.maze import Cell, Floats, Ints, Mask, Point

BALLS = (0.8, 1.2, 1.8, 2.7)  # corridors: radii of the balls that are rolled round the maze
DOORWAY = 1.6  # corridors: mouths that meet within this far of the outside are one opening
SAG = (0.25, 1.2)  # corridors: by which an opening moves in when a ball sinks into it; by more, it is another
NARROW = 0.3  # corridors: a gap this wide counts as an opening if there is just one other
PINHOLE = 0.36  # corridors: a gap narrower than this is a flaw in a wall, if there is another way


class Opening(NamedTuple):
    cell: Cell
    region: int  # the floor region that it leads into
    roomy: bool  # whether it is more than a pinhole
    size: int  # cells along the outline


class Layout(NamedTuple):
    """The floor within an outline."""

    outside: Mask
    region: Ints  # the number of each cell's floor region, or 0
    lengths: Ints  # of the walls round each region, which unlike area does not favour a big empty room
    openings: list[Opening]

    @property
    def main(self) -> int:
        return int(np.argmax(self.lengths))

    @property
    def main_openings(self) -> list[Opening]:
        return [opening for opening in self.openings if opening.region == self.main]

    def region_near(self, place: Point, reach: float, least: float) -> int:
        """The floor region nearest to `place` that has more than `least` of wall, or 0 if none is within `reach`."""
        rows, cols = _window(place, reach)
        y, x = np.nonzero(self.lengths[self.region[rows, cols]] > least)
        if not len(x):
            return 0
        nearest = np.argmin(np.hypot(x + cols.start - place[0], y + rows.start - place[1]))
        return int(self.region[rows, cols][y[nearest], x[nearest]])

    def holds(self, place: Point, reach: float) -> bool:
        """Whether at least a third of what lies within `reach` of `place` is inside the outline."""
        return bool(self.outside[_window(place, reach)].mean() < 2 / 3)


def _window(place: Point, reach: float) -> tuple[slice, slice]:
    cols, rows = (slice(max(int(middle - reach), 0), max(int(middle + reach) + 2, 1)) for middle in place)
    return rows, cols


def outline(walls: Mask, corridor: float) -> Layout | None:
    """Roll balls of growing size round the walls, and keep the first outline that the next one confirms.

    Too small a ball rolls in at an opening; too large a one bridges notches and takes in the title.
    """
    pad = int(BALLS[-1] * corridor) + 3
    padded = np.pad(walls, pad)
    unpad = (slice(pad, -pad),) * 2
    pieces = regions(padded, diagonal=True)
    extent = pieces.extents()
    long = pieces.mask(extent >= min(max(2 * corridor, 0.12 * extent.max()), 5 * corridor, extent.max()))
    to_long, clearance = distance(long, pad), distance(walls, corridor)
    edging = beside(padded) & ~padded

    layouts: list[Layout] = []
    for ball in BALLS:
        radius = ball * corridor + 0.5
        rolled = distance(regions(to_long > radius).only(1), radius) <= radius  # from outside alone
        blobs = regions(~rolled, diagonal=True)
        hemmed = np.bincount(blobs.image()[edging], minlength=blobs.total + 1)
        hemmed[0] = -1
        body = filled(blobs.only(np.argmax(hemmed)))[unpad]
        layout = layout_of(walls, ~body, corridor, clearance)
        if layouts and _agree(layouts[-1], layout):
            return layout if _sags(layouts[-1], layout, corridor) else layouts[-1]
        layouts.append(layout)
    best = max(layouts, key=lambda layout: layout.lengths.max() * (0.8 if len(layout.main_openings) > 2 else 1))
    return best if best.lengths.max() else None


def _agree(small: Layout, large: Layout) -> bool:
    count = len(small.main_openings)
    same_size = small.lengths.max() >= 0.93 * large.lengths.max() > 0
    return bool(same_size and count == len(large.main_openings) and count <= 2)


def _sags(small: Layout, large: Layout, corridor: float) -> bool:
    """Whether the smaller ball sinks so far into a wide opening that it may cut the corridor behind it."""
    depths = [min(dist(a.cell, b.cell) for b in large.main_openings) for a in small.main_openings]
    return corridor >= 5 and SAG[0] * corridor < max(depths, default=0) < SAG[1] * corridor


def boxed(walls: Mask, body: Mask, places: list[Point], corridor: float) -> Layout | None:
    """The layout of a maze with no outer wall, which ends with the box round `body` and `places`.

    If that touches the picture's edge, the picture is the maze's grid, and the box takes in a last row of floor.
    There is none if the floor goes all round, since that is an outer wall, with wall and floor mixed up.
    """
    held = body.copy()
    for place in places:
        held[_window(place, corridor / 2 - 1)] = True
    sides = [(side.start, side.stop, size) for side, size in zip(bounds(held), walls.shape, strict=True)]
    spare = 1.6 * corridor * any(start == 0 or stop == size for start, stop, size in sides)
    outside = np.ones_like(walls)
    box = tuple(slice(start * (start > spare), size if size - stop <= spare else stop) for start, stop, size in sides)
    outside[box] = False
    if not (walls & rim_of(outside)).any():
        return None
    return layout_of(walls, outside, corridor, distance(walls, corridor))._replace(openings=[])


def rim_of(outside: Mask) -> Mask:
    """The cells that touch the outside or the edge of the grid."""
    return beside(np.pad(outside, 1, constant_values=True))[1:-1, 1:-1] & ~outside


def layout_of(walls: Mask, outside: Mask, corridor: float, clearance: Floats) -> Layout:
    """Find the floor regions and openings within `outside`. Shallow bays in the outline are added to it."""
    floor = ~walls & ~outside
    mouths = floor & rim_of(outside)
    region = regions(floor).image()
    doorways = spread(mouths, floor, max(round(DOORWAY * corridor), 2))
    deep = np.bincount(region[floor & ~doorways], minlength=int(region.max()) + 1) > 0
    bays = floor & ~deep[region]
    region[bays] = 0
    lengths = np.bincount(region[grown(walls) & floor], minlength=len(deep))
    lengths[0] = 0

    # A pinhole may lie at the back of a wide mouth, so ask whether a ball can roll from the mouth to the depths.
    crests = clearance[floor & (clearance >= swept(clearance, 1, np.maximum))]
    width = min(2 * float(np.median(crests)) - 1, corridor) if len(crests) else corridor  # across, whatever the slant
    wide = floor & (clearance > PINHOLE * width / 2 + 0.5) if corridor >= 5 else floor
    core = regions(wide, diagonal=corridor >= 5).image()
    through = np.bincount(core[wide & ~doorways], minlength=int(core.max()) + 1) > 0
    through[0] = False

    rows, cols = np.nonzero(mouths & ~bays)
    doorway = regions(doorways).image()[rows, cols]
    order = np.argsort(doorway, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(doorway[order])) + 1) if len(order) else []
    openings = []
    for group in sorted(groups, key=len, reverse=True)[:60]:
        y, x = rows[group], cols[group]
        middle = np.argmin(np.hypot(x - x.mean(), y - y.mean()) - 0.5 * clearance[y, x])
        cell = int(x[middle]), int(y[middle])
        openings.append(Opening(cell, int(region[cell[::-1]]), bool(through[core[y, x]].any()), len(group)))
    return Layout(outside | bays, region, lengths, openings)


def real_openings(layout: Layout, corridor: float) -> list[Opening]:
    """The main region's openings, without pinholes. If it has but one, a wall may be cutting off the other."""
    openings = [opening for opening in layout.main_openings if opening.roomy]
    if len(layout.main_openings) == 2 and all(opening.size >= NARROW * corridor for opening in layout.main_openings):
        return layout.main_openings
    if len(openings) < 2:
        openings += [
            opening
            for opening in layout.openings
            if opening.region != layout.main and opening.roomy and layout.lengths[opening.region] > 12 * corridor
        ]
    return openings
