"""The magic wand of a paint program.

Two openings cut the outer wall in two. Select one half, with every wall that is joined to it. A route runs along the
seam between the selection and the rest.
"""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate
from mazefill.model.errors import InputError
from mazefill.model.maze import Cell, Ints, Mask
from mazefill.model.messages import Message
from mazefill.solvers import fill

Cut = tuple[slice | int, ...]  # a straight line of cells

INSIDE = np.s_[1:-1, 1:-1]  # takes off the ring of wall that stands for everything beyond the matrix


def route(walls: Mask, start: Cell, end: Cell, outside: Mask | None = None) -> Ints | None:
    """The route along the seam, which is not always the shortest. Both ends must be at openings of the outer wall."""
    halves, cuts = _cut_in_two(walls, start, end, outside)
    selected = _wall_at_corner(halves)
    near = dilate(selected)
    rest = ~selected & (halves | ~near)  # the other walls, and the floor of rooms
    found = _route_along((near & dilate(rest) | cuts)[INSIDE], walls, start, end)
    if found is None and outside is not None:
        # A winding outline can lie across the cuts and spoil the halves. The two together never miss a route.
        outer = dilate(_wall_at_corner(np.pad(walls, 1, constant_values=True)))
        if not all(outer[y + 1, x + 1] or _way_out(walls, outside, (x, y)) for x, y in (start, end)):
            raise _inner_end()
        found = _route_along((outer | cuts)[INSIDE], walls, start, end)
    return found


def selection(walls: Mask, start: Cell, end: Cell, outside: Mask | None = None) -> Mask:
    """The half of the walls that the wand selects, on a matrix with a ring of wall added."""
    return _wall_at_corner(_cut_in_two(walls, start, end, outside)[0])


def _cut_in_two(walls: Mask, start: Cell, end: Cell, outside: Mask | None) -> tuple[Mask, Mask]:
    """The walls and their ring, cut straight from each end to the edge so that nothing beyond joins the halves.

    Also the cuts themselves, which lead to the seam from an end that stands back behind its opening.
    """
    beyond = np.pad(np.zeros(walls.shape, bool) if outside is None else outside, 1, constant_values=True)
    halves, cuts = np.pad(walls, 1, constant_values=True), np.zeros_like(beyond)
    # An outline is not exact, and middle lines can stop short of it. So there an end may lie up to a corridor inside.
    slack = 1 if outside is None else -(-np.count_nonzero(~outside) // np.count_nonzero(~walls))
    for col, row in start, end:
        x, y = col + 1, row + 1
        if beyond[max(y - slack, 0) : y + slack + 1, max(x - slack, 0) : x + slack + 1].any():
            cut = min(_cuts(x, y), key=lambda cut: (np.count_nonzero(~beyond[cut]), beyond[cut].size))
        elif not (cut := _way_out(walls, outside, (col, row))):
            raise _inner_end()
        halves[cut], cuts[cut] = False, True
    return halves, cuts


def _cuts(x: int, y: int) -> list[Cut]:
    return [np.s_[:y, x], np.s_[y + 1 :, x], np.s_[y, :x], np.s_[y, x + 1 :]]


def _way_out(walls: Mask, outside: Mask | None, end: Cell) -> Cut:
    """The shortest cut from `end` to the edge that meets no wall of the maze, or nothing."""
    solid = np.pad(walls if outside is None else walls & ~outside, 1)
    clear = [cut for cut in _cuts(end[0] + 1, end[1] + 1) if not solid[cut].any()]
    return min(clear, key=lambda cut: solid[cut].size, default=())


def _wall_at_corner(walls: Mask) -> Mask:
    pieces = regions(walls, diagonal=True)
    return pieces.mask(np.arange(pieces.total + 1) == 1)


def _route_along(seam: Mask, walls: Mask, start: Cell, end: Cell) -> Ints | None:
    """Put the floor cells of `seam` in order from start to end, leaving out any that are not needed."""
    blocked = walls | ~seam
    for x, y in start, end:
        blocked[y, x] = False
    return fill.route(blocked, start, end)


def _inner_end() -> InputError:
    return InputError(Message("wand.ends"))
