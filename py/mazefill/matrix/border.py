"""The border of a maze: its openings, and the blank margin round a matrix."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from mazefill.masks.labels import components
from mazefill.masks.morphology import bounds, dilate_by_sides, dilate_within
from mazefill.matrix.bridges import floor_regions
from mazefill.model.maze import Cell, Floats, Ints, Mask, Maze, Point
from mazefill.model.messages import Message

OUTLINE_STRIP = 0.3  # corridors: floor along the outline that is no wider than this lies outside the outer wall
WALLED_SHARE = 0.7  # the share of a border that is wall, from which it is an outer wall with openings


def openings(walls: Mask, outside: Mask | None = None, clearance: Floats | None = None) -> list[Cell]:
    """A cell for each gap in the maze's outline, from the top left: its middle, or where `clearance` is greatest.

    >>> openings(np.array([[1, 0, 0, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 1, 1]], bool))
    [(2, 0), (4, 1)]
    """
    rows, cols = walls.shape
    if min(rows, cols) == 1:
        return [cell for cell in dict.fromkeys([(0, 0), (cols - 1, rows - 1)]) if not walls[cell[::-1]]]
    rim = _frame(rows, cols) if outside is None else np.flatnonzero(rim_of(outside))
    y, x = np.divmod(rim, cols)
    is_open = ~walls[y, x]
    if is_open.all() or not is_open.any():
        return []
    post, rim, x, y = rim[~is_open][:1], rim[is_open], x[is_open], y[is_open]

    ours, theirs = [], []
    for dx, dy in (1, 0), (0, 1), (1, 1), (-1, 1):
        near = np.minimum(np.searchsorted(rim, rim + dy * cols + dx), len(rim) - 1)
        touch = (x[near] == x + dx) & (y[near] == y + dy)
        for corner in (y, x[near]), (y[near], x):  # a doorpost parts two cells that touch at a corner
            touch &= ~walls[corner] if outside is None else ~walls[corner] | outside[corner]
        ours.append(np.flatnonzero(touch))
        theirs.append(near[touch])
    gap = components(len(rim), np.concatenate(ours), np.concatenate(theirs))

    def off_middle(values: Ints) -> Floats:
        return values - np.bincount(gap, values)[gap] / np.bincount(gap)[gap]

    if clearance is not None:
        rank = -clearance[y, x]
    elif outside is not None:
        rank = np.hypot(off_middle(x), off_middle(y))
    else:  # counted clockwise from a wall, so that a gap may turn a corner; of two middle cells, the first
        clockwise = (_clockwise(rim, rows, cols) - _clockwise(post, rows, cols)) % (2 * (rows + cols - 2))
        rank = np.abs(off_middle(clockwise) + 0.25)
    order = np.argsort(rank, kind="stable")
    best = order[np.unique(gap[order], return_index=True)[1]]
    return sorted(zip(x[best].tolist(), y[best].tolist(), strict=True), key=lambda cell: (sum(cell), cell[1]))


def _frame(rows: int, cols: int) -> Ints:
    """The flat numbers of a matrix's outermost cells, in order."""
    sides = np.arange(1, rows - 1)[:, None] * cols + (0, cols - 1)
    return np.concatenate([np.arange(cols), sides.ravel(), np.arange(cols) + (rows - 1) * cols])


def _clockwise(cells: Ints, rows: int, cols: int) -> Ints:
    """How many steps clockwise from the top left corner each of the flat `cells` of the frame lies."""
    y, x = np.divmod(cells, cols)
    return np.where((y == 0) | (x == cols - 1), x + y, -x - y)


def rim_of(outside: Mask) -> Mask:
    """The cells that touch the outside or the edge of the grid."""
    near = dilate_by_sides(outside)
    near[:1] = near[-1:] = near[:, :1] = near[:, -1:] = True
    return near != outside


def with_strips(walls: Mask, outside: Mask, corridor: float) -> Mask:
    """`outside`, and the floor that an inexact outline leaves along the outer wall, by which a route could go round."""
    floor = ~walls & ~outside
    width = int(OUTLINE_STRIP * corridor * 2**0.5)  # in steps, of which a slanted strip takes more
    if not width:
        return outside
    shallow = dilate_within(rim_of(outside) & floor, floor, width - 1)
    return outside | shallow & ~dilate_within(floor & ~shallow, floor, 2 * width)


def opening_points(maze: Maze) -> tuple[Point, ...]:
    """The maze's openings in picture pixels."""
    return tuple((x, y) for x, y in maze.centres(np.array(openings(maze.walls, maze.outside), int)).tolist())


def with_openings(maze: Maze) -> Maze:
    """`maze`, with the gaps in its border as candidates, and as its ends if there are two and no end is marked."""
    points = opening_points(maze)
    if len(points) == 2 and not any(maze.lone):
        return replace(maze, ends=points, candidates=points, why_no_ends="")
    candidates = tuple(dict.fromkeys((*filter(None, maze.lone), *points)))
    return replace(maze, ends=(), candidates=candidates, why_no_ends=describe_candidates(len(points)))


def with_outside_shut(maze: Maze, given: Sequence[Point] = ()) -> Maze:
    """A matrix maze whose route cannot go round the outside, with its openings unless it says what its ends are."""
    places = given if len(given) == 2 else (*given, *(maze.ends or maze.candidates), *filter(None, maze.lone))
    maze = without_margin(maze, [maze.cell_at(point) for point in dict.fromkeys(places)])
    return maze if maze.ends or maze.candidates or maze.why_no_ends else with_openings(maze)


def without_margin(maze: Maze, ends: Sequence[Cell] = ()) -> Maze:
    """A matrix maze without the blank rows and columns that go all round its outer wall, if it has one.

    If any of `ends` lies in that margin, the margin stays, and is shut but for the way to the nearest opening.
    It also stays for two ends inside that nothing else joins.
    """
    walls = maze.walls
    if walls[[0, -1]].any() or walls[:, [0, -1]].any() or not walls.any():
        return maze
    rows, cols = bounds(walls)
    inner, corner = walls[rows, cols], np.array([cols.start, rows.start])
    if border_share(inner) < WALLED_SHARE or min(inner.shape) < 2:
        return maze
    beyond = [(x, y) for x, y in ends if not (cols.start <= x < cols.stop and rows.start <= y < rows.stop)]
    if beyond:
        return _with_approaches(maze, (rows, cols), beyond)
    xs, ys = maze.xs[cols.start : cols.stop + 1], maze.ys[rows.start : rows.stop + 1]
    bridges = maze.bridges - np.array([*corner, 0], np.int32)
    x, y = (np.reshape(ends, (-1, 2)).astype(int) - corner).T
    if len(ends) == 2 and (x % (inner.shape[1] - 1)).all() and (y % (len(inner) - 1)).all():  # neither is an opening
        first, second = floor_regions(inner, bridges)[y, x]
        if first and second and first != second:
            return maze
    drawn = inner if maze.drawn is walls else maze.drawn[rows, cols]
    return replace(maze, walls=inner, drawn=drawn, xs=xs, ys=ys, bridges=bridges)


def _with_approaches(maze: Maze, box: tuple[slice, slice], ends: Sequence[Cell]) -> Maze:
    """`maze`, with all beyond `box` outside, but for the way from each of `ends` to its nearest opening."""
    margin = np.ones_like(maze.walls)
    margin[box] = False
    gaps = rim_of(margin) & ~maze.walls
    if not gaps.any() or (len(ends) > 1 and len(openings(maze.walls[box])) < 2):
        return maze  # there is no way through, so the way round must be meant
    rows, cols = box
    step_y, step_x = np.nonzero(dilate_by_sides(gaps) & margin)
    outside = margin.copy()
    for x, y in ends:
        nearest = np.argmin(np.abs(step_x - x) + np.abs(step_y - y))
        to_x, to_y = int(step_x[nearest]), int(step_y[nearest])
        # Keep to the margin: first out to the doorstep's own row or column, by a corner if the maze is in the way.
        if rows.start <= to_y < rows.stop:
            via = y if not rows.start <= y < rows.stop or (x < cols.start) == (to_x < cols.start) else rows.start - 1
            corners = [(x, y), (x, via), (to_x, via), (to_x, to_y)]
        else:
            via = x if not cols.start <= x < cols.stop or (y < rows.start) == (to_y < rows.start) else cols.start - 1
            corners = [(x, y), (via, y), (via, to_y), (to_x, to_y)]
        for (x0, y0), (x1, y1) in pairwise(corners):
            outside[min(y0, y1) : max(y0, y1) + 1, min(x0, x1) : max(x0, x1) + 1] = False
    return replace(maze, walls=maze.walls | outside, outside=outside)


def border_share(walls: Mask) -> float:
    """How much of the border is wall."""
    return float(np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]]).mean())


def describe_candidates(openings: int, marks: int = 0) -> str:
    """Say what was found, when it does not make two ends.

    >>> describe_candidates(3)
    'I found three openings.'
    """
    if marks:
        return Message("ends.openings-and-marks", openings=openings, marks=marks)
    return Message("ends.openings", openings=openings)
