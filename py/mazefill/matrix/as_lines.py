"""A reading as a thinned maze: a fine grid in which only the middle lines of the corridors are floor."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate, distance, shrink
from mazefill.masks.thinning import thin, without_spurs
from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.matrix.border import openings, with_strips
from mazefill.matrix.bridges import dug_in_corridors
from mazefill.matrix.elements import PINHOLE
from mazefill.matrix.full_size import on_grid
from mazefill.matrix.leaks import without_leaks
from mazefill.matrix.tunnels import tunnels
from mazefill.model.maze import Crossing, Ints, Mask, Maze, Reading

CELLS_ACROSS = 9  # a thinned maze's grid is coarsened as long as a corridor stays this many cells wide
DECK_CELLS = 7  # and refined until it is this many, if a bridge's doors and posts must fit into it
POCKET = 0.25  # square corridors: a sealed bit of floor smaller than this is a hole in the ink
SPUR = 0.6  # corridors past a junction: a corner reaches 0.25, a notch of a hexagon 0.45, a dead end 0.75
DOOR = 0.8  # walls' widths: a gap as wide as this is a door, however wide the rooms


def as_lines(reading: Reading, meant: Mask | None = None) -> Maze:
    """The maze of `reading` by thinning. Gaps in its elements `meant` are no flaws, however narrow."""
    width = reading.corridor / reading.step
    grain, finer = _grain(reading), math.ceil(DECK_CELLS / width) if reading.crossings else 1
    rows, cols = bounds(shrink(~reading.outside, grain))

    def cells(mask: Mask) -> Mask:
        return shrink(mask, grain)[rows, cols].repeat(finer, 0).repeat(finer, 1)

    step, outside = grain * reading.step / finer, ~cells(~reading.outside)
    xs, ys = (
        np.arange(span.start * finer, span.stop * finer + 1) * step + at
        for span, at in zip((cols, rows), reading.corner, strict=True)
    )
    crossings = on_grid(reading.crossings, (xs[0], ys[0]), step)
    walls = cells(reading.walls)
    outside = with_strips(walls, outside, reading.corridor / step)
    drawn = without_pockets(walls, outside, reading.corridor / step, crossings)
    spared = np.zeros_like(walls) if meant is None else cells(meant)
    for x, y in reading.ends:  # a mark narrows the way, so a gap beside it is no flaw either
        spared[np.ix_(abs(ys[1:] - y) < reading.corridor / 2, abs(xs[1:] - x) < reading.corridor / 2)] = True
    lines, bridges = middle_lines(drawn, outside, reading.corridor / step, crossings, spared)
    maze = Maze(~lines, "thinned", reading.size, xs, ys, reading.corridor, drawn, outside, bridges=bridges)
    return replace(maze, reading=reading)


def _grain(reading: Reading) -> int:
    """How many elements go to the side of a cell: fewer than the corridors allow, if that would shut a narrow door."""
    width, solid = reading.corridor / reading.step, reading.walls | reading.outside
    if (grain := int(width / CELLS_ACROSS)) <= 1 or not reading.walls.any():
        return 1

    def parts(mask: Mask, grain: int) -> int:
        return int(np.count_nonzero(regions(~shrink(mask, grain)).areas() * grain**2 >= POCKET * width**2))

    if (coarse := parts(solid, grain)) > 1:
        wall = usual_width(lengths_by_width(reading.walls & ~reading.outside))
        fine = parts(dilate(solid, max(int(DOOR * wall / 2), 1)), 1)
        while grain > 1 and coarse > fine:
            grain //= 2
            coarse = parts(solid, grain)
    return grain


def without_pockets(walls: Mask, outside: Mask, width: float, crossings: Sequence[Crossing] = ()) -> Mask:
    """`walls` with their holes filled, but for the glimpses of lower passages between bridges."""
    floors = regions(~walls & ~outside)
    kept = floors.areas() >= POCKET * width**2
    if crossings:
        left, top, right, bottom = floors.boxes().T
        for x, y, _ in crossings:
            kept |= np.hypot((left + right - 1) / 2 - x, (top + bottom - 1) / 2 - y) < 1.2 * width
    return ~outside & ~floors.mask(kept)


def middle_lines(
    drawn: Mask, outside: Mask, width: float, crossings: Sequence[Crossing], meant: Mask | None
) -> tuple[Mask, Ints]:
    """The floor of the matrix, and its bridges."""
    floor = ~drawn & ~outside
    clearance = distance(np.pad(~floor, 1, constant_values=True), 3 * width)[1:-1, 1:-1]
    floor, dug, bridges = dug_in_corridors(floor, tunnels(drawn, outside, crossings, width))
    to_wall = distance(drawn, 3 * width, ~outside | dug)
    if crossings:
        floors = regions(floor)
        floor = floors.mask(floors.areas() >= POCKET * width**2) | dug
    keep = dug.copy()
    for col, row in openings(drawn, outside, to_wall):
        keep[row, col] = True
    lines = thin(floor, clearance, keep, 0.3 * width)
    if width >= 5 and (lines & ~dug).any():
        # Doorways that are narrow throughout, as between hexagons, are meant.
        narrowest = np.sort(to_wall[lines & ~dug])[np.count_nonzero(lines & ~dug) // 12]
        narrow = min(PINHOLE * width / 2 + 0.6, 0.75 * narrowest)
        # Where the outline sags into an opening it pushes the line against a wall, which is no leak.
        spared = dilate(outside | keep if meant is None else outside | keep | meant, int(narrow) + 1)
        lines = without_leaks(lines, np.where(spared, np.inf, to_wall), narrow, bridges)
    return without_spurs(lines, to_wall, keep, SPUR * width), bridges
