"""Count dead ends, junctions and turns as a person would: in a matrix exactly, and on thinned lines nearly so."""

from typing import NamedTuple

import numpy as np

from mazefill.labels import components, regions
from mazefill.maze import Cell, Ints, Mask
from mazefill.solvers import corridors, network
from mazefill.solvers.grid import KEPT, SIDES, Grid, is_junction, is_tip, open_sides, rooms

SPUR = 0.75  # corridor widths: a shorter branch is a dent in the wall, since a real one is at least a corridor long
CLOSE = 0.75  # corridor widths: thinning splits a crossing into junctions that are closer than this
TURN_REACH = 0.6  # corridor widths before and after a point, over which the route's heading is taken
TURN = np.radians(50)  # the least change of heading that is a turn, and not a curve


class Places(NamedTuple):
    """A dead end has one way out, and a junction three or more. An end of the maze is not a dead end."""

    dead_ends: int
    junctions: int


def places(floor: Mask, ends: list[Cell]) -> Places:
    """Count the places of a matrix. A room is one place, with a way out for each corridor that leaves it."""
    in_room = rooms(~floor)
    sides = open_sides(~floor)
    plain = sides * ~in_room
    room = regions(in_room)
    numbers = room.image() if room.total else np.zeros(floor.shape, np.uint8)
    doors = sides[in_room] ^ open_sides(~in_room)[in_room]
    ways_out = np.bincount(numbers[in_room], np.bitwise_count(doors), room.total + 1)
    dead, dead_room = is_tip(plain), ways_out == 1
    for x, y in ends:
        dead[y, x] = dead_room[numbers[y, x]] = False
    dead_ends = np.count_nonzero(dead) + np.count_nonzero(dead_room)
    return Places(int(dead_ends), int(np.count_nonzero(is_junction(plain)) + np.count_nonzero(ways_out >= 3)))


def places_on_lines(floor: Mask, ends: list[Cell], corridor: float) -> Places:
    """Count the places on the middle lines of corridors that are `corridor` cells wide."""
    sides = open_sides(~floor)
    for x, y in ends:
        sides[y, x] |= KEPT
    ways, _ = corridors.survey(Grid.of(sides))
    ways, _ = network.merged(ways, np.zeros(len(ways.cell), bool))
    ways, _ = network.merged(ways, ways.to_or_from_tips() & (ways.length < SPUR * corridor))

    origin = np.cumsum(ways.firsts()[:-1]) - 1
    short = ways.length < max(CLOSE * corridor, len(SIDES) + 1)  # at least the way round a 2×2 knot in the lines
    place = components(len(origin), origin[short], origin[ways.twin[short]])[origin]
    ways_out = np.bincount(place[~short], minlength=len(origin))
    dead = ways_out == 1
    dead[place[ways.kept]] = False
    return Places(int(np.count_nonzero(dead)), int(np.count_nonzero(ways_out >= 3)))


def turns(route: Ints) -> int:
    """How often the N×2 `route` changes direction.

    >>> turns(np.array([[0, 0], [1, 0], [2, 0], [2, 1], [3, 1]]))
    2
    """
    return int(np.count_nonzero((route[2:, 0] != route[:-2, 0]) & (route[2:, 1] != route[:-2, 1])))


def turns_on_line(route: Ints, corridor: float) -> int:
    """The corners of a route on middle lines, which climbs every slope in steps. A hairpin bend counts as two."""
    reach = max(round(TURN_REACH * corridor), 2)
    points = route[:, 0] + 1j * route[:, 1]
    chord = points[reach:] - points[:-reach]
    bend = np.angle(chord[reach:] * chord[:-reach].conj())
    way = np.sign(bend) * (abs(bend) > TURN / 2)  # left, right or straight on
    begins = np.flatnonzero(np.diff(way, prepend=2))
    if not len(begins):
        return 0
    angle = abs(np.add.reduceat(bend, begins)) / reach  # each bit of turning is seen from `reach` points
    sharp = np.maximum.reduceat(abs(bend), begins) > TURN
    return int(np.maximum(np.round(angle[sharp] / (np.pi / 2)), 1).sum())


def length_of_lines(floor: Mask) -> float:
    """The length of the lines in `floor`, in cells. Where they climb in steps, it is the length of the slope."""
    sides = open_sides(~floor)
    south, east, north, west = SIDES
    straight = np.count_nonzero((sides == north | south) | (sides == east | west))
    return float(straight + (np.count_nonzero(floor) - straight) * np.sqrt(0.5))
