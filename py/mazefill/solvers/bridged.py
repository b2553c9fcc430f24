"""A grid with bridges, where two passages cross without meeting.

Every place of the matrix is two cells of this grid: an even one on top, and an odd one beneath it, which is floor only
under a bridge. The side by which a walker enters a place tells which of the two it is in.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazefill.model.maze import NO_BRIDGES, Ints, Mask
from mazefill.solvers.grid import EAST, KEPT, NORTH, SIDES, SOUTH, WEST, Bytes, Grid, open_sides


@dataclass(frozen=True, eq=False)
class BridgedGrid(Grid):
    """A cell named by its (x, y), or shown in an image, is the one on top."""

    under: Bytes  # for each place of the matrix, the sides that belong to the passage beneath

    def through(self, cells: Ints, sides: Bytes) -> tuple[Ints, Bytes]:
        place, way_in = super().through(cells >> 1, sides)
        return 2 * place + (self.under[place] & way_in != 0), way_in

    def moves(self) -> tuple[Ints, Ints]:
        under = self.under.reshape(-1, self.width)
        dives = np.zeros(under.shape, np.uint16)  # the sides through which a step arrives beneath a bridge
        dives[:-1] |= (under[1:] & NORTH) >> 2
        dives[1:] |= (under[:-1] & SOUTH) << 2
        dives[:, :-1] |= (under[:, 1:] & WEST) >> 2
        dives[:, 1:] |= (under[:, :-1] & EAST) << 2
        # A kind has four bits for the open sides, four for those that dive, and one for being beneath already.
        kinds = self.sides.reshape(-1, 2) % KEPT | dives.reshape(-1, 1) << 4 | np.array([0, 256], np.uint16)
        kind = np.arange(512)[:, None]
        moves = 2 * self.step[kind & SIDES] + (kind >> 4 & SIDES != 0) - (kind >> 8)
        return kinds.ravel(), moves * (kind & SIDES != 0)

    def numbers(self, x: Any, y: Any) -> Ints:
        return 2 * super().numbers(x, y)

    def image(self, values: NDArray[Any]) -> NDArray[Any]:
        return values.reshape(-1, self.width, 2)[..., 0]

    def packed(self, cells: Ints) -> Ints:
        return super().packed(cells >> 1)


def grid_of(walls: Mask, bridges: Ints = NO_BRIDGES) -> Grid:
    """The floor of `walls`, with `bridges` as a Maze lists them.

    >>> cross = np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]], bool)
    >>> grid_of(cross, np.array([[1, 1, 1]])).sides[8:10].tolist() == [NORTH | SOUTH, EAST | WEST]
    True
    """
    flat = Grid.of(open_sides(walls))
    if not len(bridges):
        return flat
    col, row, upright = bridges.T
    under = np.zeros_like(flat.sides)
    flat.image(under)[row, col] = np.where(upright, EAST | WEST, NORTH | SOUTH)
    return BridgedGrid(np.column_stack([flat.sides & ~under, flat.sides & under]).ravel(), flat.width, flat.step, under)
