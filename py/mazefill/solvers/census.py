"""Count the dead ends, junctions and turns of a matrix as a person would."""

from typing import NamedTuple

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.maze import Cell, Ints, Mask
from mazefill.solvers.grid import KEPT, SIDES, Bytes, look_up, open_sides, rooms, table

DEAD_END = table(lambda sides: sides in SIDES)
JUNCTION = table(lambda sides: (sides % KEPT).bit_count() >= 3)


class Places(NamedTuple):
    """A dead end has one way out, and a junction three or more. An end of the maze is not a dead end."""

    dead_ends: int
    junctions: int


def places(floor: Mask, ends: list[Cell]) -> Places:
    """Count the places of a matrix. A room is one place, with a way out for each corridor that leaves it."""
    walls = ~floor
    sides, in_room = open_sides(walls), rooms(walls)
    found = Places(0, 0)
    if in_room.any():
        found = _rooms_as_places(sides, in_room, ends)
        sides[in_room] = 0
    for x, y in ends:
        sides[y, x] |= KEPT
    dead_ends, junctions = (int(np.count_nonzero(look_up(kind, sides))) for kind in (DEAD_END, JUNCTION))
    return Places(found.dead_ends + dead_ends, found.junctions + junctions)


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
