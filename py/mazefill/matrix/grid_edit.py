"""Edits to a maze that was read as a grid of cells, made so that it still is one.

The strokes are carried into a flat, upright copy of the picture, where the grid is a plain lattice whose rails are
walls like any other. Afterwards the tunnels are dug again under the bridges that are left.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazefill.matrix.bridges import with_rails
from mazefill.matrix.from_grid import maze_of_grid, reading_of_grid
from mazefill.matrix.full_size import index_of, reading_of, to_elements
from mazefill.matrix.straighten import resample, without_straights
from mazefill.matrix.true_matrix import as_complex, mean_edges
from mazefill.model.edits import Stroke
from mazefill.model.maze import CellGrid, Floats, Ints, Mask, Maze, Point

NEWTON_STEPS = 12  # each comes closer by about the share by which the grid's scale varies


def flat_copy(grid: CellGrid) -> Maze:
    """The grid as it is drawn, as an upright lattice with no bridges."""
    xs, ys = mean_edges(grid)
    flat = CellGrid(with_rails(grid.walls, grid.bridges), np.stack(np.meshgrid(xs, ys), -1))
    return maze_of_grid(flat, reading_of_grid(flat, (int(xs[-1]) + 1, int(ys[-1]) + 1)))


def flat_stroke(grid: CellGrid, stroke: Stroke, corridor: float) -> Stroke:
    """`stroke` as it lies in the flat copy."""
    points, scales = _to_flat(grid, resample(np.array(stroke.points, float) / corridor) * corridor)
    corners = without_straights(points.round(2))
    return Stroke(tuple((x, y) for x, y in corners.tolist()), stroke.radius / float(scales.mean()), stroke.wall)


def _to_flat(grid: CellGrid, points: Floats) -> tuple[Floats, Floats]:
    """N×2 `points` of the picture in the flat copy, and the picture's pixels to one of the copy at each of them."""
    (xs, ys), corners, wanted = mean_edges(grid), as_complex(grid.corners), as_complex(points)
    x, y = np.full(len(points), xs[-1] / 2), np.full(len(points), ys[-1] / 2)
    for _ in range(NEWTON_STEPS):
        col, row = np.searchsorted(xs[1:-1], x), np.searchsorted(ys[1:-1], y)
        right = (corners[row, col + 1] - corners[row, col]) / (xs[col + 1] - xs[col])
        down = (corners[row + 1, col] - corners[row, col]) / (ys[row + 1] - ys[row])
        offset, area = wanted - corners[row, col], (right.conj() * down).imag
        x, y = xs[col] + (offset.conj() * down).imag / area, ys[row] + (right.conj() * offset).imag / area
    return np.column_stack([x, y]), np.sqrt(np.abs(area))


def has_blot_in_the_way(before: Maze, after: Maze) -> bool:
    """Whether the flat copy has been painted in the middle of an element that is still floor.

    A grid has only whole elements, so its route could not bend round that.
    """
    reading = reading_of(after)
    middles = after.centres(np.argwhere(~before.walls & ~after.walls)[:, ::-1])
    return bool(reading.walls[index_of(to_elements(reading, middles), reading.walls.shape)].any())


def with_walls(grid: CellGrid, drawn: Mask, taps: Sequence[Point]) -> CellGrid:
    """`grid` with the walls and rails `drawn`, and with a bridge made or removed at each of `taps`."""
    bridges, (xs, ys) = _intact_bridges(drawn, grid.bridges), mean_edges(grid)
    for x, y in _to_flat(grid, np.array(taps, float))[0] if taps else ():
        if xs[0] <= x <= xs[-1] and ys[0] <= y <= ys[-1]:
            bridges = _toggle_bridge(
                drawn, bridges, int(np.searchsorted(xs[1:-1], x)), int(np.searchsorted(ys[1:-1], y))
            )
    return replace(grid, walls=drawn & ~_rails(drawn, bridges), bridges=bridges)


def _rails(drawn: Mask, bridges: Ints) -> Mask:
    return with_rails(np.zeros_like(drawn), bridges)


def _toggle_bridge(drawn: Mask, bridges: Ints, col: int, row: int) -> Ints:
    """`bridges` without the tunnel under the element at `col` and `row`, or else with a bridge there if one fits."""
    there = (bridges[:, :2] == (col, row)).all(1)
    if there.any():
        return _intact_bridges(drawn, _without_tunnels(bridges, there))
    if 1 < col < drawn.shape[1] - 2 and 1 < row < len(drawn) - 2:
        for upright in 0, 1:
            added = np.vstack([bridges, (col, row, upright)]).astype(np.int32)
            has_mouths = not drawn[row + np.array([-2, 2]) * (1 - upright), col + np.array([-2, 2]) * upright].any()
            if has_mouths and len(_intact_bridges(drawn, added)) == len(added):
                return added
    return bridges


def _intact_bridges(drawn: Mask, bridges: Ints) -> Ints:
    """The `bridges` of those tunnels that still have all their rails, and an open passage over each bridge."""
    while len(bridges):
        x, y, upright = bridges.T
        walls = drawn & ~_rails(drawn, bridges)
        fallen = drawn[y, x].copy()
        for side in 1, -1:
            fallen |= ~drawn[y + side * (1 - upright), x + side * upright]
            fallen |= walls[y + side * upright, x + side * (1 - upright)]
        if not fallen.any():
            break
        bridges = _without_tunnels(bridges, fallen)
    return bridges


def _without_tunnels(bridges: Ints, chosen: Mask) -> Ints:
    """`bridges` without the `chosen`, and without the others over the same tunnels, which would end in a wall."""
    left = {(x, y, upright) for x, y, upright in bridges[~chosen].tolist()}
    for x, y, upright in bridges[chosen].tolist():
        for step in 2, -2:
            ahead = x + step * upright, y + step * (1 - upright), upright
            while ahead in left:
                left.remove(ahead)
                ahead = ahead[0] + step * upright, ahead[1] + step * (1 - upright), upright
    return bridges[np.array([tuple(bridge) in left for bridge in bridges.tolist()])]
