"""From a grid of cells in a picture to a reading, and to the maze that solvers take.

An upright grid is a lattice as it stands. A tilted or curled one is drawn on a fine square grid, in the picture's own
perspective, with a line one cell wide from the middle of each floor element to the middle of the next.
"""

from dataclasses import replace

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate
from mazefill.matrix.bridges import with_rails
from mazefill.matrix.full_size import FINE_ENOUGH, band_edges
from mazefill.model.maze import CellGrid, Crossing, Floats, Ints, Mask, Maze, Reading

ASKEW = 0.12  # corridors: how far the corners of an upright grid may lie from its straight lines
POSTS = 0.9  # the least share of the corners of cells that is wall, where walls stand on the sides of cells
CORRIDOR_CELLS = 9  # fine cells across a usual corridor of a tilted grid, at the least
LINK_CELLS = 5  # fine cells between the middles of two elements, at the least: room for an arm at each end
ARM = 2  # fine cells that lines run along the axes where they meet, so that they touch nowhere else
TIE = 1e-4  # fine cells: a middle on the edge between two stays in the same one when the maze is shifted
SAMPLE_GAP = 0.55  # fine cells between the points that are drawn: close enough to miss no cell at any slant


def reading_of_grid(grid: CellGrid, size: tuple[int, int]) -> Reading:
    """The grid's walls as they lie in a picture of `size`, with a rail on each side of every bridge.

    >>> walls = np.array([[1, 0, 1], [1, 0, 1]], bool)
    >>> corners = np.stack(np.meshgrid([0.0, 1, 5, 6], [0.0, 4, 8]), -1)
    >>> reading = reading_of_grid(CellGrid(walls, corners), (8, 10))
    >>> reading.corridor, reading.walls[0].astype(int).tolist()
    (4.0, [1, 0, 0, 0, 0, 1])
    """
    corridor, (drawn, beyond) = _corridor_width(grid), drawn_and_outside(grid)
    left, top = grid.corners.min((0, 1)).tolist()
    blank = Reading(drawn, drawn, (left, top), 1, size, corridor, _crossings(grid), cell_grid=grid)
    if lattice := _as_lattice(grid, blank):
        blank = replace(blank, corner=(lattice.xs[0], lattice.ys[0]), step=max(corridor / FINE_ENOUGH, 1))
        xs, ys = band_edges(lattice, blank)
        walls, outside = (mask.repeat(np.diff(xs), 1).repeat(np.diff(ys), 0) for mask in (drawn, beyond))
        return replace(blank, walls=walls, outside=outside)
    middles = middles_of(grid)
    closest = min(_lengths(np.diff(middles, axis=axis)).min(initial=np.inf) for axis in (0, 1))
    step = float(min(corridor / CORRIDOR_CELLS, closest / LINK_CELLS))
    walls, outside = _draw(drawn, beyond, (grid.corners - (left, top)) / step)
    return replace(blank, walls=walls, outside=outside, step=step)


def maze_of_grid(grid: CellGrid, reading: Reading) -> Maze:
    """The maze with exactly the passages and bridges of `grid`, of which `reading` was drawn."""
    return _as_lattice(grid, reading) or _as_lines(grid, reading)


def middles_of(grid: CellGrid) -> Floats:
    """Rows × columns × 2: the middle of each element, in picture pixels."""
    corners = grid.corners
    return (corners[:-1, :-1] + corners[:-1, 1:] + corners[1:, :-1] + corners[1:, 1:]) / 4


def drawn_and_outside(grid: CellGrid) -> tuple[Mask, Mask]:
    """The elements that show as walls or rails, and those beyond the outline of a maze that is no rectangle.

    The matrix has walls there. They are told from real ones by the solid cells that reach the edge of the grid.
    """
    drawn, outside = with_rails(grid.walls, grid.bridges), np.zeros_like(grid.walls)
    has_lines_of_walls = all(side % 2 for side in drawn.shape) and grid.walls[::2, ::2].mean() > POSTS
    if has_lines_of_walls and (solid := grid.walls[1::2, 1::2]).any():
        cells = np.zeros_like(drawn)
        cells[1::2, 1::2] = ~regions(np.pad(solid, 1, constant_values=True)).only(1)[1:-1, 1:-1]
        outside = grid.walls & ~dilate(cells, 1)
    return drawn & ~outside, outside


def _lengths(vectors: Floats) -> Floats:
    return np.hypot(vectors[..., 0], vectors[..., 1])


def _corridor_width(grid: CellGrid) -> float:
    """The usual length of a side that two floor elements share."""
    floor = ~grid.walls
    widths, heights = (_lengths(np.diff(grid.corners, axis=axis)) for axis in (1, 0))
    shared = np.concatenate([widths[1:-1][floor[:-1] & floor[1:]], heights[:, 1:-1][floor[:, :-1] & floor[:, 1:]]])
    return float(np.median(shared) if len(shared) else widths.max())


def _crossings(grid: CellGrid) -> tuple[Crossing, ...]:
    col, row, upright = grid.bridges.T
    upper = grid.corners[row + upright, col + 1 - upright] - grid.corners[row, col]
    angles = np.arctan2(upper[:, 1], upper[:, 0]) % np.pi
    return tuple(Crossing(*place) for place in np.column_stack([middles_of(grid)[row, col], angles]).tolist())


def _as_lattice(grid: CellGrid, reading: Reading) -> Maze | None:
    """The grid as a lattice, or None unless it is upright."""
    x, y = grid.corners[..., 0], grid.corners[..., 1]
    xs, ys = x.mean(0), y.mean(1)
    askew = max(np.abs(x - xs).max(), np.abs(y - ys[:, None]).max())
    if askew > ASKEW * reading.corridor or xs[-1] < xs[0] or ys[-1] < ys[0]:
        return None
    drawn, outside = drawn_and_outside(grid)
    maze = Maze(grid.walls, "lattice", reading.size, xs, ys, reading.corridor, drawn, reading=reading)
    return replace(maze, outside=outside if outside.any() else None, bridges=grid.bridges.astype(np.int32))


def _draw(walls: Mask, beyond: Mask, corners: Floats) -> tuple[Mask, Mask]:
    """The fine cells that `walls` touch, and those off the grid or `beyond`. `corners` are in fine cells.

    Each element is covered with closely spaced points, so the thinnest wall still comes out unbroken.
    """
    cols, across = _samples(_lengths(np.diff(corners, axis=1)).max(0))
    rows, down = _samples(_lengths(np.diff(corners, axis=0)).max(1))

    def fine_index(values: Floats) -> Ints:
        edges = (values[:, cols] * (1 - across) + values[:, cols + 1] * across).astype(np.float32)
        return (edges[rows] + np.diff(edges, axis=0)[rows] * down[:, None]).astype(np.int32)

    width, height = corners.max((0, 1)).astype(int) + 2
    touched = fine_index(corners[..., 1]) * np.int32(width) + fine_index(corners[..., 0])
    drawn, outside = np.zeros(height * width, bool), np.ones(height * width, bool)
    outside[touched[~beyond[rows][:, cols]]] = False
    drawn[touched[walls[rows][:, cols]]] = True
    return drawn.reshape(height, width), outside.reshape(height, width)


def _samples(widths: Floats) -> tuple[Ints, Floats]:
    """Points spread over bands of these `widths`: the band of each, and how far across it lies, from 0 to 1."""
    counts = np.maximum(np.ceil(widths / SAMPLE_GAP), 1).astype(np.intp)
    band, number = _number_within_groups(counts)
    return band, ((number + 0.5) / counts[band]).astype(np.float32)


def _number_within_groups(counts: Ints) -> tuple[Ints, Ints]:
    """For groups of these sizes laid end to end, each item's group and its number within that."""
    group = np.arange(len(counts)).repeat(counts)
    return group, np.arange(len(group)) - (counts.cumsum() - counts)[group]


def _as_lines(grid: CellGrid, reading: Reading) -> Maze:
    """The grid as a thinned maze on the reading's own fine cells."""
    (left, top), (height, width) = reading.corner, reading.walls.shape
    xs, ys = left + np.arange(width + 1) * reading.step, top + np.arange(height + 1) * reading.step
    maze = Maze(reading.walls, "thinned", reading.size, xs, ys, reading.corridor, reading.walls, cell_grid=grid)
    floor, middles = ~grid.walls, fine_middles(maze)
    right, down = _nearest_axes(grid)
    beside = np.pad(floor, 1)
    is_meeting = (beside[1:-1, :-2] | beside[1:-1, 2:]) & (beside[:-2, 1:-1] | beside[2:, 1:-1])

    lines = np.zeros_like(reading.walls)
    lines[middles[floor][:, 1], middles[floor][:, 0]] = True
    for first, second, axis in (np.s_[:, :-1], np.s_[:, 1:], right), (np.s_[:-1], np.s_[1:], down):
        linked = floor[first] & floor[second]
        start, stop = middles[first][linked], middles[second][linked]
        leave = start + ARM * np.outer(is_meeting[first][linked], axis)
        enter = stop - ARM * np.outer(is_meeting[second][linked], axis)
        x, y = _staircases(np.concatenate([start, leave, enter]), np.concatenate([leave, enter, stop])).T
        lines[y, x] = True

    col, row, upright = grid.bridges.T
    bridges = np.column_stack([middles[row, col], upright if down[1] else 1 - upright]).astype(np.int32)
    return replace(maze, walls=~lines, outside=reading.outside & ~lines, bridges=bridges, reading=reading)


def fine_middles(maze: Maze) -> Ints:
    """Rows × columns × 2: for each element of the maze's `cell_grid`, the cell through which its lines pass."""
    assert maze.cell_grid
    from_corner = middles_of(maze.cell_grid) - (maze.xs[0], maze.ys[0])
    return (from_corner / (maze.xs[1] - maze.xs[0]) + TIE).astype(np.intp)


def _nearest_axes(grid: CellGrid) -> tuple[Ints, Ints]:
    """The steps along the picture's axes that come closest to the grid's own right and down."""
    right, down = (np.diff(grid.corners, axis=axis).mean((0, 1)) for axis in (1, 0))
    along = np.array([1, 0] if abs(right[0] * down[1]) >= abs(right[1] * down[0]) else [0, 1])
    return np.sign(right).astype(np.intp) * along, np.sign(down).astype(np.intp) * along[::-1]


def _staircases(starts: Ints, stops: Ints) -> Ints:
    """All the cells of the 4-connected lines from each of N×2 `starts` to its stop."""
    spans = np.abs(stops - starts)
    lengths = spans.sum(1)
    line, steps = _number_within_groups(lengths + 1)
    sideways = (2 * steps * spans[line, 0] + lengths[line]) // np.maximum(2 * lengths[line], 1)
    return starts[line] + np.sign(stops - starts)[line] * np.column_stack([sideways, steps - sideways])
