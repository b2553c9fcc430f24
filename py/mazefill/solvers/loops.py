"""Where the loops of a maze are. A loop goes round a wall that stands free; going round inside a room is not one."""

from typing import NamedTuple

import numpy as np

from mazefill.geometry.labels import components, regions
from mazefill.maze import Ints, Mask


class Loops(NamedTuple):
    """Floor cells that lie on loops."""

    anywhere: Mask
    on_route: Mask  # those on the loops that offer another way for some part of the route


def count_loops(floor: Mask, pieces: int) -> int:
    """The free-standing walls in `floor`, which has that many connected `pieces`, by Euler's formula.

    >>> ring = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]], bool)
    >>> count_loops(ring, 1), count_loops(ring | True, 1)
    (1, 0)
    """
    down, across = floor[:-1] & floor[1:], floor[:, :-1] & floor[:, 1:]
    squares = across[:-1] & across[1:]
    steps = np.count_nonzero(down) + np.count_nonzero(across)
    return int(pieces + steps - np.count_nonzero(floor) - np.count_nonzero(squares))


def find_loops(floor: Mask, route: Ints) -> Loops:
    """The loops of `floor`, and those of them that share a step with the N×2 `route`.

    A step lies on a loop if the walls to its left and right are not joined. Steps that meet at a cell belong to one
    tangle of loops. A route can go through a tangle in more than one way, unless the tangle is only a room.
    """
    width = floor.shape[1] + 2
    flat = np.pad(floor, 1).ravel()
    wall = regions(~flat.reshape(-1, width), diagonal=True).image().ravel()
    # The wall that touches the top left corner of each cell, or 0 in the middle of a room.
    corner = wall.copy()
    corner[1:] = np.maximum(wall[1:], wall[:-1])
    corner[width:] = np.maximum(corner[width:], corner[:-width])

    def looped(step: int, aside: int) -> Ints:
        """The cells whose step from the cell before lies on a loop, or in a room."""
        left, right = corner[step:-width], corner[step + aside : len(corner) - width + aside]
        return step + np.flatnonzero(flat[step:-width] & flat[: -width - step] & ((left != right) | (left == 0)))

    down, across = looped(width, 1), looped(1, width)
    after, before = np.concatenate([down, across]), np.concatenate([down - width, across - 1])
    hands = corner[after], corner[np.concatenate([down + 1, across + width])]

    # Number the cells, each twice: where one wall touches two opposite corners of a crossing, the loops on either
    # hand only touch, and the steps to and from the south go to the second number, with those of the east or west.
    def node(cell: Ints, second_if_falling: Mask, second_if_rising: Mask) -> Ints:
        top_left, top_right = corner[cell], corner[cell + 1]
        falling = (top_left == corner[cell + width + 1]) & (top_left != 0)
        rising = (top_right == corner[cell + width]) & (top_right != 0)
        return 2 * (number[cell] - 1) + np.where(falling, second_if_falling, rising & second_if_rising)

    used = np.zeros_like(flat)
    used[after] = used[before] = True
    number = np.cumsum(used, dtype=np.int32)
    vertical = np.arange(len(after)) < len(down)
    never, always = np.zeros_like(vertical), np.ones_like(vertical)
    first, second = node(before, vertical, always), node(after, ~vertical, never)
    tangle = components(2 * int(number[-1]), first, second)[first]

    # A tangle with a loop in it runs along at least two walls.
    some_wall = np.zeros(2 * int(number[-1]), np.int32)
    np.maximum.at(some_wall, tangle, np.maximum(*hands))
    has_loop = np.zeros(len(some_wall), bool)
    for hand in hands:
        has_loop[tangle[(hand != 0) & (hand != some_wall[tangle])]] = True

    place = np.zeros(len(flat), np.int32)
    place[(route[:, 1] + 1) * width + route[:, 0] + 1] = np.arange(2, len(route) + 2)
    is_crossed = np.zeros_like(has_loop)
    is_crossed[tangle[abs(place[after] - place[before]) == 1]] = True

    def cells_of(tangles: Mask) -> Mask:
        cells, steps = np.zeros_like(flat), tangles[tangle]
        cells[after[steps]] = cells[before[steps]] = True
        return cells.reshape(-1, width)[1:-1, 1:-1]

    return Loops(cells_of(has_loop), cells_of(has_loop & is_crossed))
