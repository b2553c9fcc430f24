"""Bridges in a matrix: digging the tunnels under them, and what is joined to what."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from mazefill.masks.labels import components, regions
from mazefill.masks.morphology import dilate_by_sides
from mazefill.model.maze import Ints, Mask

_CORNERS = np.array([(-1, -1), (1, -1), (-1, 1), (1, 1)])


def floor_regions(walls: Mask, bridges: Ints) -> Ints:
    """A number for each floor cell, the same where one can walk between them. A bridge has its upper passage's.

    >>> floor_regions(np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]], bool), np.array([[1, 1, 1]])).tolist()
    [[0, 1, 0], [2, 1, 2], [0, 1, 0]]
    """
    floor, (x, y, upright), count = ~walls, bridges.T, len(bridges)
    floor[y, x] = False
    pieces = regions(floor)
    if not count:
        return pieces.image()
    # Each bridge is two more pieces: first those that run from side to side, then those that run up and down.
    image, across = np.pad(pieces.image(), 1), pieces.total + 1 + np.arange(count)
    image[y + 1, x + 1] = across
    ours, theirs = [], []
    for dx, dy in (1, 0), (-1, 0), (0, 1), (0, -1):
        near = image[y + 1 + dy, x + 1 + dx]
        ours.append((across + count * abs(dy))[near > 0])
        theirs.append((near + count * abs(dy) * (near > pieces.total))[near > 0])
    image[y + 1, x + 1] += count * upright
    root = components(pieces.total + 1 + 2 * count, np.concatenate(ours), np.concatenate(theirs))
    return root.astype(np.int32)[image[1:-1, 1:-1]]


def with_rails(walls: Mask, bridges: Ints) -> Mask:
    """`walls` as they are drawn: with a rail across each lower passage, on both sides of its bridge.

    >>> with_rails(np.array([[1, 0, 1], [0, 0, 0], [1, 0, 1]], bool), np.array([[1, 1, 1]])).astype(int).tolist()
    [[1, 0, 1], [1, 0, 1], [1, 0, 1]]
    """
    if not len(bridges):
        return walls
    drawn, (x, y, upright) = np.pad(walls, 1), bridges.T
    for side in 1, -1:
        drawn[y + 1 + side * (1 - upright), x + 1 + side * upright] = True
    drawn[y + 1, x + 1] = False
    return drawn[1:-1, 1:-1].copy()


def dug_in_lattice(walls: Mask, tunnels: Sequence[Ints]) -> tuple[Mask, Ints] | None:
    """The walls with `tunnels` opened, and the bridges. None unless each is straight and open only at its bridges."""
    walls, bridges = np.pad(walls, 1, constant_values=True), []
    for tunnel in tunnels:
        steps = np.diff(tunnel, axis=0)
        if steps.any(0).all() or not steps.any(1).all():
            return None
        way = np.sign(steps[0])
        cells = _stairs(tunnel[0], tunnel[-1]) + 1
        is_bridge = (cells[1:-1, None] == tunnel[1:-1] + 1).all(2).any(1)
        flanks = np.array([walls[_index(cells[1:-1] + side * way[::-1])] for side in (1, -1)])
        if walls[_index(tunnel + 1)].any() or is_bridge[[0, -1]].any() or (flanks == is_bridge).any():
            return None
        walls[_index(cells)] = False
        bridges += [(x, y, way[0] != 0) for x, y in tunnel[1:-1]]
    return walls[1:-1, 1:-1].copy(), np.array(bridges, np.int32).reshape(-1, 3)


def dug_in_corridors(floor: Mask, tunnels: Sequence[Ints]) -> tuple[Mask, Mask, Ints]:
    """Dig `tunnels` through wide corridors. Returns the floor, the cells of it that must stay, and the bridges.

    A tunnel is one cell wide and walled all along. That cuts each upper passage, but for one door on each side of the
    bridge's cell, so that thinning leaves a plus there at whatever angle the passages run.
    """
    dug, lined, doors, posts = (np.zeros(np.add(floor.shape, 4), bool) for _ in range(4))
    bridges = []
    for tunnel in tunnels:
        points = tunnel + 2
        corners = [points[0]]
        for before, centre, after in zip(points, points[1:], points[2:], strict=False):
            sideways = abs(after[0] - before[0]) >= abs(after[1] - before[1])
            way = np.sign(after - before) * (sideways, not sideways)
            corners += [centre - 2 * way, centre + 2 * way]
            doors[_index(centre + np.array([way[::-1], -way[::-1]]))] = True
            posts[_index(centre + _CORNERS)] = True
            bridges.append((*(centre - 2), sideways))
        cells = np.concatenate([_stairs(a, b)[1:] for a, b in pairwise([*corners, points[-1]])])
        lined[_index(cells[:-1])] = dug[_index(points[[0, -1]])] = True
    needed = ((dug | lined | doors) & ~posts)[2:-2, 2:-2]
    return floor & ~dilate_by_sides(lined)[2:-2, 2:-2] | needed, needed, np.array(bridges, np.int32).reshape(-1, 3)


def _stairs(a: Ints, b: Ints) -> Ints:
    """The 4-connected cells along the line from `a` to `b`."""
    wide, high = np.abs(b - a)
    steps = np.arange(wide + high + 1)
    across = (2 * steps * wide + wide + high) // max(2 * (wide + high), 1)
    return a + np.sign(b - a) * np.column_stack([across, steps - across])


def _index(cells: Ints) -> tuple[Ints, Ints]:
    return cells[:, 1], cells[:, 0]
