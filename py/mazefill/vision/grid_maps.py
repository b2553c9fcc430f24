"""The grid reader's matrices as wall maps, so that they can be compared with what the other readers see."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazefill.matrix.from_grid import middles_of, reading_of_grid
from mazefill.model.maze import CellGrid, Mask, Point
from mazefill.vision.readers.grid import GridReading, read_grid
from mazefill.vision.views import Box, Picture, around
from mazefill.vision.wall_map import SURELY_FLOOR, WallMap

MARGIN = 3  # pitches that are kept round a maze, for the signs at its ends
PIECE = 0.95  # corridors from the middle of a board's tile, within which a piece on it may hide the floor
BEND = 0.32  # pitches from the middle of a weave's cell, within which a curved passage leaves the line of the route
BRIDGE = 0.55  # pitches from the middle of a bridge, within which it may have a deck of its own


def grid_readings(picture: Picture, box: Box, ends: Sequence[Point], light_walls: bool | None) -> Iterator[WallMap]:
    """The wall maps of the grids that fit `box`, and whose walls are as light or dark as the user says."""
    for found in read_grid(picture, box, ends):
        wall_map = _wall_map(picture, found)
        if light_walls is None or light_walls == _has_light_walls(wall_map):
            yield wall_map


def _has_light_walls(wall_map: WallMap) -> bool:
    grey = wall_map.view.colours.mean(0)[~wall_map.outside]
    return bool((grey - grey.mean()) @ wall_map.strength[~wall_map.outside] > 0)


def _wall_map(picture: Picture, found: GridReading) -> WallMap:
    grid = found.grid
    reading, middles = reading_of_grid(grid, picture.size), middles_of(grid)
    apart = float(np.median(np.hypot(*np.diff(middles, axis=1).T)))
    corridor, pitch = reading.corridor / reading.step, 2 * apart / reading.step  # a wall and a corridor
    margin = int(MARGIN * pitch)
    strength, outside = (
        np.pad(reading.walls, margin).astype(np.float32),
        np.pad(reading.outside, margin, constant_values=True),
    )
    left, top = (side + 0.5 - margin * reading.step for side in reading.corner)
    view = picture.sampled(left, top, reading.step, strength.shape)
    # An element that was hard to decide keeps its strength, on whichever side of a half that is.
    for row, col in np.argwhere(abs(found.strength - 0.5) < 0.5 - SURELY_FLOOR):
        near = strength[around(view.in_view(middles[row, col]), corridor / 4)]
        near[(near > 0.5) == grid.walls[row, col]] = found.strength[row, col]
    tunnels = tuple((middles[first].tolist(), middles[second].tolist()) for first, second in _mouths(grid))
    wall_map = WallMap(
        "grid", found.kind, view, strength, outside, corridor, pitch, found.fit, reading.crossings, tunnels, found.marks
    )
    ruled_tiles = int(np.count_nonzero(~grid.walls)) if found.ruled else 0
    return wall_map._replace(decided=reading, ruled_tiles=ruled_tiles, unchecked=_unchecked(found, wall_map))


def _unchecked(found: GridReading, wall_map: WallMap) -> Mask:
    """The places at which a line across a route is to be expected, and is no wall."""
    # On a ruled board that is everywhere: its lines are all alike, and a word or an arrow on a tile is no wall either.
    unchecked = np.full(wall_map.strength.shape, found.ruled)
    patches: list[tuple[Point, float]] = []
    if found.kind == "tiles":
        patches = [(mark, PIECE * wall_map.corridor) for mark in found.marks]
    elif found.kind == "weave":
        floor, middles = ~found.grid.walls, middles_of(found.grid)
        turns = (floor[1::2, :-1:2] ^ floor[1::2, 2::2]) & (floor[:-1:2, 1::2] ^ floor[2::2, 1::2])
        patches = [(middle, BEND * wall_map.pitch) for middle in middles[1::2, 1::2][turns].tolist()]
        patches += [((x, y), BRIDGE * wall_map.pitch) for x, y, _ in wall_map.crossings]
    for middle, reach in patches:
        unchecked[around(wall_map.view.in_view(middle), reach)] = True
    return unchecked


def _mouths(grid: CellGrid) -> Iterator[tuple[tuple[int, int], ...]]:
    """For each bridge, the rows and columns of the cells at the two ends of the tunnel under it."""
    uppers = {(row, col): upright for col, row, upright in grid.bridges.tolist()}
    for (row, col), upright in uppers.items():
        mouths = []
        for step in 2, -2:
            y, x = row, col
            while uppers.get((y, x)) == upright:
                y, x = (y, x + step) if upright else (y + step, x)
            mouths.append((min(max(y, 0), len(grid.walls) - 1), min(max(x, 0), grid.walls.shape[1] - 1)))
        yield tuple(mouths)


def is_woven(picture: Picture) -> bool:
    """Whether the likeliest grid in the whole picture is a weave."""
    return any(found.kind == "weave" for found in read_grid(picture, picture.box)[:1])
