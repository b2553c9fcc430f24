"""How hard a maze is: the squares that a searcher is expected to walk in vain.

The searcher chooses at random wherever there is a choice, and remembers where it has been. So it tries each passage
off the route with an even chance. It walks a dead end twice, out and back, and a loop once. It sees across a room, and
sees the tip of a dead end before it gets there.
"""

import numpy as np

from mazefill.analysis.floor import ReachedFloor
from mazefill.model.maze import Ints
from mazefill.solvers.fill import fill_round

GLANCE = 2  # squares: a dead end that is no deeper than this misleads nobody


def difficulty(floor: ReachedFloor, route: Ints, square: float) -> int:
    """The wasted walk beside the shortest `route` of `floor`, in squares of which each is `square` cells long."""
    grid = floor.grid.keeping(floor.ends)
    tips = grid.tips()
    for _ in range(round(GLANCE * square)):
        tips = fill_round(grid, tips)
    tried = grid.sides != 0
    tried[grid.walked(route)[0]] = False
    if floor.in_room is not None:
        grid.image(tried)[floor.in_room] = False

    start, (x, y) = floor.ends
    if np.bitwise_count(floor.grid.sides[grid.number((x, y))]) > 1:  # nobody walks on past the end
        shut = floor.walls.copy()
        shut[y, x] = True
        tried &= ReachedFloor(shut, floor.bridges, [start]).reached
    on_loops = np.count_nonzero(tried & (floor.looped.sides != 0)) if floor.loops else 0
    return round(float(np.count_nonzero(tried) - on_loops / 2) / square)
