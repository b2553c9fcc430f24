"""How a link's walls become its matrix. Part of the link format: a change here alters mazes that have been sent.

`masks.thinning` thins pictures in its own way, which is free to improve. What is imported from it has one right result.
"""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate, dilate_by_sides, distance, window_extreme
from mazefill.matrix.border import rim_of
from mazefill.matrix.bridges import floor_regions
from mazefill.model.maze import Floats, Ints, Mask

POCKET = 0.25  # square corridors: less floor than this, cut off by a tunnel, is dropped
PINHOLE = 0.36  # corridors: a gap narrower than this is a flaw in a wall, if there is another way
FLAW = 0.3  # times the narrowest hundredth of the corridors: no maze maker leaves a gap so small

# A cell's eight neighbours in order round it, as (row, column); the even ones share a side with it.
RING = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))
_BITS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
_SIDES = _BITS[:, ::2]
# Open sides that are not joined, round the corner, to the next open side each begin a separate branch.
_BRANCHES = (_SIDES & ~(_BITS[:, 1::2] & np.roll(_SIDES, -1, 1))).sum(1)
SIMPLE = _BRANCHES == 1  # by neighbourhood: walling this cell up joins and parts nothing
SPARE = SIMPLE & (_SIDES.sum(1) > 1)  # and it is not the tip of a line


def middle_lines(drawn: Mask, outside: Mask, width: float, dug: Mask, bridges: Ints) -> Mask:
    """The floor of the matrix, for corridors that are `width` cells wide, with tunnels `dug` under `bridges`."""
    floor = ~drawn & ~outside
    to_wall = distance(drawn, 3 * width)
    clearance = distance(np.pad(~floor, 1, constant_values=True), 3 * width)[1:-1, 1:-1]
    keep = _mouth_middles(floor & rim_of(outside), to_wall) | dug
    if dug.any():  # a tunnel is walled all along, and open at its tips
        around = np.pad(dug, 1).view(np.uint8)
        tips = around[:-2, 1:-1] + around[2:, 1:-1] + around[1:-1, :-2] + around[1:-1, 2:] == 1
        floors = regions(floor & ~dilate_by_sides(dug & ~tips) | dug)
        floor = floors.mask(floors.areas() >= POCKET * width**2) | dug
    lines = _thin(floor, clearance, keep, 0.3 * width)
    if width >= 5 and (lines & ~dug).any():
        # Doorways that are narrow throughout, as between hexagons, are meant.
        narrowest = np.sort(to_wall[lines & ~dug])[np.count_nonzero(lines & ~dug) // 12]
        narrow = min(PINHOLE * width / 2 + 0.6, 0.75 * narrowest)
        # Where the outline sags into an opening it pushes the line against a wall, which is no leak.
        spared = dilate(outside | dug, int(narrow) + 1)
        lines = _without_leaks(lines, np.where(spared, np.inf, to_wall), narrow, bridges)
    return lines


def _mouth_middles(mouths: Mask, to_wall: Floats) -> Mask:
    """The cell of each mouth that is farthest from its doorposts."""
    cells = np.flatnonzero(mouths)
    cells = cells[np.argsort(-to_wall.ravel()[cells], kind="stable")]
    _, first = np.unique(regions(mouths, diagonal=True).image().ravel()[cells], return_index=True)
    middles = np.zeros(mouths.size, bool)
    middles[cells[first]] = True
    return middles.reshape(mouths.shape)


def _thin(floor: Mask, clearance: Floats, keep: Mask, least: float) -> Mask:
    """The middle lines of `floor`, which reach the cells in `keep` and every dead end with a clearance of `least`."""
    crest = (clearance >= window_extreme(clearance, 1, np.maximum) - 0.3) & (clearance >= least)
    lines = np.pad(floor, 1)
    layer = np.pad(np.ceil(clearance * 2).astype(np.int16) * (floor & ~crest & ~keep), 1).ravel()
    cells = np.flatnonzero(layer)
    cells = cells[np.argsort(layer[cells], kind="stable")]
    stuck: Ints = cells[:0]
    for next_layer in np.split(cells, np.flatnonzero(np.diff(layer[cells])) + 1):
        stuck = _peel(lines, np.concatenate([stuck, next_layer]), SIMPLE)
    _peel(lines, np.flatnonzero(lines & ~np.pad(keep, 1)), SPARE)
    return lines[1:-1, 1:-1]


def _peel(lines: Mask, cells: Ints, removable: Mask) -> Ints:
    """Remove from `lines` those of the flat `cells` that are `removable`, until none is. Return the others."""
    flat, width = lines.ravel().view(np.uint8), lines.shape[1]
    offsets = [row * width + col for row, col in RING]
    # No two cells of one quarter are neighbours, so a whole quarter can go at once.
    quarter = (cells // width & 1) * 2 + (cells % width & 1)
    quarters = [cells[quarter == n] for n in (0, 3, 1, 2)]
    pending = quarters
    while any(len(part) for part in pending):
        gone = []
        for part in pending:
            code = np.zeros(len(part), np.uint8)
            for bit, offset in enumerate(offsets):
                code |= flat[part + offset] << bit
            gone.append(part[removable[code]])
            flat[gone[-1]] = 0
        stirred = np.zeros(len(flat), bool)
        stirred[(np.concatenate(gone)[:, None] + offsets).ravel()] = True
        quarters = [part[flat[part] > 0] for part in quarters]
        pending = [part[stirred[part]] for part in quarters]
    return np.concatenate(quarters)


def _without_leaks(lines: Mask, clearance: Floats, narrow: float, bridges: Ints) -> Mask:
    """Cut `lines` where they squeeze through a gap with less clearance than `narrow`, unless it is the only way.

    The widest gaps are let through first. One far narrower than anything else in the maze is never let through.
    """
    pinched = lines & (clearance < narrow)
    if not pinched.any():
        return lines
    gaps = regions(pinched)
    part, gap = floor_regions(~lines | pinched, bridges), gaps.image()
    width = np.full(gaps.total + 1, np.inf)
    # A gap of two cells has no more clearance than a gap of one, so the floor round it breaks the tie.
    rows, cols = np.nonzero(pinched)
    around = np.pad(clearance > 0, 1)
    room = sum(around[rows + row + 1, cols + col + 1].astype(int) for row, col in RING)
    np.minimum.at(width, gap[pinched], clearance[pinched] + 0.01 * room)
    sides: dict[int, set[int]] = {}
    padded = np.pad(part, 1)
    rows, cols = np.nonzero(pinched & dilate_by_sides(part > 0))
    for row, col in RING[::2]:
        for number, side in zip(gap[rows, cols].tolist(), padded[rows + row + 1, cols + col + 1].tolist(), strict=True):
            if side:
                sides.setdefault(number, set()).add(side)

    leader = list(range(part.max() + 1))

    def leader_of(side: int) -> int:
        while leader[side] != side:
            leader[side] = side = leader[leader[side]]
        return side

    cut = np.zeros(gaps.total + 1, bool)
    flaw = FLAW * np.percentile(clearance[lines], 1)
    for number in sorted(sides, key=lambda number: -width[number]):
        joined = {leader_of(side) for side in sides[number]}
        cut[number] = len(joined) == 1 or width[number] < flaw
        if not cut[number]:
            first = joined.pop()
            for other in joined:
                leader[other] = first
    return lines & ~cut[gap]
