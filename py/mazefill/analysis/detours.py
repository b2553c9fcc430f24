"""Other ways through: shut one corridor of the route, and find the shortest way round it."""

from typing import NamedTuple

import numpy as np

from mazefill.analysis.floor import ReachedFloor
from mazefill.analysis.loops import sides_within
from mazefill.model.maze import Ints
from mazefill.solvers import corridors, wavefront

TRIES = 8  # corridors that are shut in turn, spread along the route


class Detour(NamedTuple):
    """It leaves the route at its first cell, and meets it again only at its last."""

    cells: Ints  # N×2
    route: Ints  # all the way from start to end, by this detour


def detours(floor: ReachedFloor, route: Ints) -> list[Detour]:
    """Some ways round parts of the shortest `route` of `floor`, the shortest first. A way round a pillar is none."""
    if not floor.loops:
        return []
    grid = floor.looped  # a detour and the part that it replaces make a loop, so no other floor is needed
    cells, sides = grid.walked(route)
    avoidable = grid.sides[cells[:-1]] & sides != 0
    if floor.blocks is not None:
        avoidable &= sides_within(floor.blocks)[route[:-1, 1], route[:-1, 0]] & sides == 0
    begins = np.bitwise_count(grid.sides[cells[:-1]]) > 2  # one step for each corridor is enough
    begins |= np.diff(avoidable, prepend=False)
    steps = np.flatnonzero(avoidable & begins)
    order, found = np.argsort(cells), {}
    for step in steps[np.linspace(0, len(steps) - 1, min(len(steps), TRIES)).astype(np.intp)].tolist():
        pair = cells[step : step + 2]
        before = grid.sides[pair]
        corridors.cut(grid, pair[:1], sides[step : step + 1])
        around = wavefront.route(grid, pair[:1].tolist(), pair[1:].tolist())
        grid.sides[pair] = before
        assert around is not None  # the step is on a loop

        place = order[np.searchsorted(cells, around, sorter=order).clip(max=len(cells) - 1)]
        on_route = cells[place] == around
        last = np.flatnonzero(on_route & (place > step))[0]
        first = np.flatnonzero(on_route[:last])[-1]
        way, leaves, meets = grid.xy(around[first : last + 1]), place[first], place[last]
        found[leaves, meets, len(way)] = Detour(way, np.concatenate([route[:leaves], way, route[meets + 1 :]]))
    return sorted(found.values(), key=lambda detour: len(detour.route))
