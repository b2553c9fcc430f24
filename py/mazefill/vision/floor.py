"""From how much each element looks like a wall to where one can walk.

A faint wall that is taken for floor makes a loop, and so a false short cut. So only what is surely floor is taken at
first, and its parts are then joined at the faintest places between them, as far as that makes no loop.
"""

from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import Joins, regions
from mazefill.masks.morphology import dilate, without_lines
from mazefill.matrix.border import rim_of
from mazefill.model.maze import Floats, Ints, Mask, Point
from mazefill.vision.views import around, peaks
from mazefill.vision.wall_map import SURELY_FLOOR, WallMap

POCKET = 0.2  # square corridors: a bit of floor smaller than this is a hole in the ink
PINHOLE = 0.27  # corridors: a narrower gap may be a flaw in a wall
DOOR = 0.3  # corridors: a narrower gap in the outline is no opening
WIDEST_DOOR = 2.5  # corridors
SERVED = 0.7  # the share of the floor to which a way in and a way out must lead
SMALLEST_ROOM = 2.4  # corridors of wall round a region: a cell behind a door has three, and a sliver less
MOST_PARTS = 3000  # more is a texture


class Gate(NamedTuple):
    """An element at which something like a wall was opened."""

    strength: float
    x: int
    y: int


class Door(NamedTuple):
    """A gap in the outer wall."""

    point: Point  # in picture pixels
    width: float  # corridors
    region: int  # of the floor behind it


class Floor(NamedTuple):
    """Where one can walk, in the elements of a wall map."""

    walls: Mask
    region: Ints  # a number for each element that is surely floor, the same where one can walk between them; or 0
    lengths: Ints  # of each region along its walls, which unlike its area does not favour a big empty room
    gates: list[Gate]


def floor_of(wall_map: WallMap) -> Floor | None:
    """The floor of a wall map, unless it has none or is in crumbs."""
    part, strength = sure_parts(wall_map)
    if not part.any():
        return None
    joined, gates, walls = Joins(int(part.max()) + 1), [], part == 0
    for mouths in wall_map.tunnels:
        first, second = (part[wall_map.view.element_at(mouth)] for mouth in mouths)
        if first and second:
            joined.join(int(first), int(second))
    if wall_map.decided:
        faint = peaks(strength * (strength <= 0.5), wall_map.corridor / 2, SURELY_FLOOR)
        gates = [Gate(float(strength[round(y), round(x)]), round(x), round(y)) for x, y in faint]
    else:
        reach = max(round(wall_map.corridor / 2), 1)
        for gate, first, second in _passes(part, strength + wall_map.outside, wall_map.passable, reach):
            if joined.join(first, second):
                gates.append(gate)
                window = around((gate.x, gate.y), reach - 1)
                walls[window] &= strength[window] > max(gate.strength + SURELY_FLOOR / 3, 0.5)
    walls &= ~wall_map.outside
    region = joined.roots().astype(np.int32)[part]
    lengths = np.bincount(region[dilate(walls) & (part > 0)], minlength=int(part.max()) + 2)
    return Floor(walls, region, lengths, gates) if lengths.any() else None


def doors_of(wall_map: WallMap, floor: Floor) -> list[Door]:
    """The gaps in the outer wall that lead to more than a sliver of floor."""
    rim = rim_of(wall_map.outside)
    gaps = regions(rim & (floor.lengths > SMALLEST_ROOM * wall_map.corridor)[floor.region], diagonal=True)
    widths, doors = gaps.extents() / wall_map.corridor, []
    for number in np.flatnonzero(widths > DOOR).tolist():
        runs = np.flatnonzero(gaps.number == number)
        middle = runs[len(runs) // 2]
        x, y = int(gaps.begin[middle] + gaps.stop[middle] - 1) // 2, int(gaps.row[middle])
        doors.append(Door(wall_map.view.in_picture((x, y)), float(widths[number]), int(floor.region[y, x])))
    return doors


def are_way_in_and_out(doors: list[Door], floor: Floor) -> bool:
    """Whether there are just two, which are no wider than doors are, and lead to most of the floor."""
    served = floor.lengths[[*{door.region for door in doors}]].sum() / floor.lengths.sum()
    return len(doors) == 2 and bool(served >= SERVED) and all(door.width <= WIDEST_DOOR for door in doors)


def sure_parts(wall_map: WallMap) -> tuple[Ints, Floats]:
    """A number for each part of the sure floor, all 0 if there are too many; and the strengths that this goes by."""
    strength, corridor = wall_map.strength, wall_map.corridor
    clear = strength <= 0.5 if wall_map.decided else strength < SURELY_FLOOR
    if (narrow := round(PINHOLE * corridor)) > 1 and not wall_map.decided:
        # A gap in a pen's line is as suspect as a faint stretch of it.
        gaps = clear & ~without_lines(clear, narrow)
        strength, clear = np.where(gaps, np.float32((SURELY_FLOOR + 0.5) / 2), strength), clear & ~gaps
    sure = regions(clear & ~wall_map.outside)
    kept = sure.areas() > (POCKET * corridor**2 if corridor > 2 else 0)
    numbers = np.cumsum(kept, dtype=np.int32) * kept
    return (numbers if numbers.max() <= MOST_PARTS else np.zeros_like(numbers))[sure.image()], strength


def _passes(part: Ints, strength: Floats, most: float, reach: int) -> list[tuple[Gate, int, int]]:
    """The faintest way between each two parts, over `reach` elements from either at most, the faintest first."""
    if part.max() < 2:
        return []
    width = part.shape[1] + 2
    label, height = np.pad(part, 1).ravel(), np.pad(strength, 1, constant_values=1).ravel()
    between = np.flatnonzero((label == 0) & (height < most))
    climb = np.where(label > 0, 0, np.inf).astype(np.float32)  # the most wall on the best way from the nearest part
    steps = np.array([[1], [-1], [width], [-width]])
    near = between + steps
    for _ in range(reach):
        best = near[climb[near].argmin(0), np.arange(len(between))]
        offered = np.maximum(climb[best], height[between])
        if not (better := offered < climb[between]).any():
            break
        label[between[better]], climb[between[better]] = label[best[better]], offered[better]
    ours, theirs = np.broadcast_arrays(between, near)
    meet = (label[ours] != label[theirs]) & (label[ours] > 0) & (label[theirs] > 0)
    ours, theirs = ours[meet], theirs[meet]
    heights = np.maximum(climb[ours], climb[theirs])
    order = np.lexsort((-height[ours], heights))
    pairs = np.sort([label[ours], label[theirs]], axis=0).astype(np.int64)
    order = order[np.sort(np.unique((pairs[0] << 32 | pairs[1])[order], return_index=True)[1])]
    y, x = np.divmod(ours[order], width)
    gates = map(Gate, heights[order].tolist(), (x - 1).tolist(), (y - 1).tolist())
    return list(zip(gates, *pairs[:, order].tolist(), strict=True))
