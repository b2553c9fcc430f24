"""Count the dead ends, junctions and turns of a matrix as a person would."""

from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.model.maze import Cell, Ints, Mask
from mazefill.solvers.grid import BAND, KEPT, SIDES, Bytes, Grid, look_up, open_sides, table

DEAD_END = table(lambda sides: sides in SIDES)
JUNCTION = table(lambda sides: (sides % KEPT).bit_count() >= 3)


class Places(NamedTuple):
    """A dead end has one way out, and a junction three or more. An end of the maze is not a dead end."""

    dead_ends: int
    junctions: int


def places(floor: Grid, in_room: Mask | None, ends: list[Cell]) -> Places:
    """Count the places of a matrix. A room is one place, with a way out for each corridor that leaves it."""
    grid, found = floor.keeping(ends), Places(0, 0)
    if in_room is not None:
        found = _rooms_as_places(floor.image(floor.sides), in_room, ends)
        grid.image(grid.sides)[in_room] = 0
    bands = np.split(grid.sides, range(BAND, len(grid.sides), BAND))
    dead_ends, junctions = (sum(np.count_nonzero(look_up(kind, b)) for b in bands) for kind in (DEAD_END, JUNCTION))
    return Places(found.dead_ends + int(dead_ends), found.junctions + int(junctions))


def _rooms_as_places(sides: Bytes, in_room: Mask, ends: list[Cell]) -> Places:
    room = regions(in_room)
    numbers = room.image()
    doors = sides[in_room] ^ open_sides(~in_room)[in_room]
    ways_out = np.bincount(numbers[in_room], np.bitwise_count(doors), room.total + 1)
    dead = ways_out == 1
    for x, y in ends:
        dead[numbers[y, x]] = False
    return Places(int(np.count_nonzero(dead)), int(np.count_nonzero(ways_out >= 3)))


def turns(route: Ints) -> int:
    """How often the N×2 `route` changes direction.

    >>> turns(np.array([[0, 0], [1, 0], [2, 0], [2, 1], [3, 1]]))
    2
    """
    return int(np.count_nonzero((route[2:, 0] != route[:-2, 0]) & (route[2:, 1] != route[:-2, 1])))
