"""Changes to a maze that has been read already: strokes of the brushes, and taps.

Edits change the walls at picture scale, and the matrix follows from those, so what looks open is open.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from math import dist

import numpy as np

from mazefill.masks.morphology import dilate
from mazefill.matrix.as_lattice import with_bridges
from mazefill.matrix.as_lines import as_lines
from mazefill.matrix.border import describe_candidates, opening_points
from mazefill.matrix.brush import paint, paint_cells, passes, stroke_for
from mazefill.matrix.elements import element_walls, share_in
from mazefill.matrix.eraser import sparing
from mazefill.matrix.from_grid import maze_of_grid, reading_of_grid
from mazefill.matrix.full_size import Window, band_edges, reading_of
from mazefill.matrix.grid_edit import flat_copy, flat_stroke, has_blot_in_the_way, with_walls
from mazefill.matrix.route import cells_are_pixels
from mazefill.matrix.taps import toggled_cell, toggled_crossing
from mazefill.model.edits import Bridge, Edit, Stroke, Verdict
from mazefill.model.maze import Ints, Mask, Maze, Point, Reading

THINNABLE = 4_000_000  # elements: a larger lattice stays one, even if that shuts a way that a stroke has opened
CONTEXT = 3  # elements of a lattice round a stroke that are looked at again
SAME_DOOR = 1.5  # corridors


def edited(maze: Maze, edits: Sequence[Edit]) -> Maze:
    """`maze` after `edits`, in their order. If that settles or upsets the ends, they are found again."""
    if not edits:
        return maze
    steps = _steps(maze, edits)
    if _by_cells(maze):
        result = _cells_edited(maze, steps)
    else:
        result = _grid_edited(maze, steps) or _picture_edited(maze, steps)
    strokes = [step for step in steps if isinstance(step, Stroke)]
    doubts = tuple(place for place in maze.doubts if not any(passes(s, place, maze.corridor / 2) for s in strokes))
    return _with_new_ends(maze, replace(result, doubts=doubts))


def strokes_of(maze: Maze, edits: Sequence[Edit]) -> list[Stroke]:
    """What `edits` paint on the picture of the unedited `maze`."""
    return [step for step in _steps(maze, edits) if isinstance(step, Stroke)]


def _steps(maze: Maze, edits: Sequence[Edit]) -> list[Stroke | Bridge]:
    """`edits`, with a stroke for each verdict, and with the eraser kept off the walls that it only grazes."""
    needs_picture = any(isinstance(edit, Verdict) or (isinstance(edit, Stroke) and not edit.wall) for edit in edits)
    reading = reading_of(maze) if needs_picture and not _by_cells(maze) else None

    def stroke(verdict: Verdict) -> Stroke:
        near = [place for place in maze.doubts if dist(place, verdict.point) <= maze.corridor]
        place = min(near, key=lambda place: dist(place, verdict.point), default=verdict.point)
        return stroke_for(reading, Verdict(place, verdict.wall)) if reading else Stroke((place,), 0.5, verdict.wall)

    steps: list[Stroke | Bridge] = []
    for edit in edits:
        if isinstance(edit, Verdict):
            steps.append(stroke(edit))
        else:
            steps += sparing(reading, edit) if reading and isinstance(edit, Stroke) else [edit]
    return steps


def _by_cells(maze: Maze) -> bool:
    """Whether the matrix is all that there is to edit: it is the picture, or has bridges that no rails show."""
    return cells_are_pixels(maze) or (len(maze.bridges) > 0 and not (maze.drawn & ~maze.walls).any())


def _cells_edited(maze: Maze, steps: Sequence[Stroke | Bridge]) -> Maze:
    walls = maze.walls.copy()
    result = replace(maze, walls=walls, drawn=walls if maze.drawn is maze.walls else maze.drawn.copy(), lines=None)
    for step in steps:
        if isinstance(step, Bridge):
            result = toggled_cell(result, step.point)
        else:
            paint_cells(maze, [result.walls, result.drawn], step)
    x, y = result.bridges[:, :2].T
    shut = np.any([result.walls[y + dy, x + dx] for dx, dy in ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))], axis=0)
    for col, row, upright in result.bridges[shut].tolist():  # what is left of the two passages must still not meet
        upper = result.walls[row - upright : row + upright + 1, col - 1 + upright : col + 2 - upright]
        lower = np.s_[row - 1 + upright : row + 2 - upright : 2, col - upright : col + upright + 1 : 2]
        sides = np.s_[row - upright : row + upright + 1 : 2, col - 1 + upright : col + 2 - upright : 2]
        result.walls[sides if upper.any() and not result.walls[lower].any() else lower] = True
    if maze.outside is not None:
        result.walls[maze.outside] = True
    return replace(result, bridges=result.bridges[~shut])


def _picture_edited(maze: Maze, steps: Sequence[Stroke | Bridge]) -> Maze:
    before = reading_of(maze)
    walls, meant = before.walls.copy(), np.zeros(before.walls.shape, bool)
    reading = replace(before, walls=walls, outside=before.outside.copy(), cell_grid=None)
    windows = []
    for step in steps:
        if isinstance(step, Bridge):
            reading = replace(reading, crossings=toggled_crossing(reading, step.point))
            continue
        windows.append(paint(reading, meant, step))

    lattice = _lattice_edited(maze, reading, meant, windows) if maze.kind == "lattice" else None
    return _rebuilt(maze, replace(lattice, reading=reading) if lattice else as_lines(reading, meant))


def _grid_edited(maze: Maze, steps: Sequence[Stroke | Bridge]) -> Maze | None:
    """A tilted or woven grid with its true matrix changed. None for other mazes, or if no matrix holds the strokes."""
    reading = maze.reading
    if not reading or not (grid := reading.cell_grid) or not (maze.cell_grid or len(grid.bridges)):
        return None
    strokes = [step for step in steps if isinstance(step, Stroke)]
    before = flat_copy(grid)
    flat = _picture_edited(before, [flat_stroke(grid, stroke, maze.corridor) for stroke in strokes])
    if flat.kind != "lattice" or has_blot_in_the_way(before, flat):
        return None
    grid = with_walls(grid, flat.walls, [step.point for step in steps if isinstance(step, Bridge)])
    return _rebuilt(maze, maze_of_grid(grid, reading_of_grid(grid, maze.size)))


def _lattice_edited(maze: Maze, reading: Reading, meant: Mask, windows: list[Window]) -> Maze | None:
    """The lattice with its elements under `windows` settled anew, or None if it cannot hold what was drawn."""
    xs, ys = band_edges(maze, reading)
    drawn, outside = maze.drawn.copy(), None if maze.outside is None else maze.outside.copy()
    for left, top, right, bottom in _boxes(windows, xs, ys):
        fine, box = np.s_[ys[top] : ys[bottom], xs[left] : xs[right]], np.s_[top:bottom, left:right]
        edges = xs[left : right + 1] - xs[left], ys[top : bottom + 1] - ys[top]
        ink = reading.walls[fine] & ~reading.outside[fine]
        walls, whole = element_walls(ink, *edges, maze.corridor / reading.step, meant[fine])
        if not whole and reading.walls.size <= THINNABLE:
            return None
        near = dilate(share_in(meant[fine], *edges) > 0, CONTEXT - 1)
        drawn[box][near] = walls[near]
        if outside is not None:
            outside[box] &= ~drawn[box] & ~(share_in(meant[fine] & ~reading.outside[fine] & ~ink, *edges) > 0.1)
    return with_bridges(replace(maze, drawn=drawn, outside=outside), reading)


def _boxes(windows: list[Window], xs: Ints, ys: Ints) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom of the lattice's elements round each group of `windows` that lie close together."""

    def span(edges: Ints, fine: slice) -> tuple[int, int]:
        first, stop = np.searchsorted(edges, (fine.start + 0.5, fine.stop)).tolist()
        return max(first - 1 - CONTEXT, 0), min(stop + CONTEXT, len(edges) - 1)

    boxes: list[tuple[int, int, int, int]] = []
    for rows, cols in windows:
        (left, right), (top, bottom) = span(xs, cols), span(ys, rows)
        while met := [b for b in boxes if b[0] < right and left < b[2] and b[1] < bottom and top < b[3]]:
            boxes = [box for box in boxes if box not in met]
            lefts, tops, rights, bottoms = zip((left, top, right, bottom), *met, strict=True)
            left, top, right, bottom = min(lefts), min(tops), max(rights), max(bottoms)
        boxes.append((left, top, right, bottom))
    return boxes


def _rebuilt(maze: Maze, matrix: Maze) -> Maze:
    """`maze` with the walls of `matrix`."""
    names = "walls", "kind", "xs", "ys", "drawn", "outside", "bridges", "reading", "cell_grid"
    return replace(maze, **{name: getattr(matrix, name) for name in names}, lines=None)


def _with_new_ends(before: Maze, after: Maze) -> Maze:
    def painted(point: Point) -> bool:
        return bool(after.drawn[after.cell_at(point)[::-1]] and not before.drawn[before.cell_at(point)[::-1]])

    def near(point: Point, places: Sequence[Point]) -> bool:
        return min((dist(point, place) for place in places), default=math.inf) <= SAME_DOOR * before.corridor

    if before.ends and not any(map(painted, before.ends)):
        return after
    old, new = opening_points(before), opening_points(after)
    shut = [door for door in set(old) - set(new) if not near(door, new)]
    lost = [point for point in before.candidates if painted(point) or near(point, shut)]
    kept = [point for point in before.candidates if point not in lost]
    exact = set(new)  # a matrix with no outer wall has thousands, most of them unchanged
    fresh = exact - set(kept)
    made = [d for d in new if d in fresh and not near(d, kept) and (near(d, lost) or not near(d, old))]
    if not (lost or made):
        return after
    candidates = (*made, *kept)
    if len(candidates) == 2 and not any(before.lone):
        pair = tuple(sorted(candidates, key=lambda point: (not near(point, new), sum(point))))
        return replace(after, ends=pair, candidates=pair, guess=(), why_no_ends="")
    at_doors = tuple(point for point in candidates if point in exact or near(point, new))
    guess = at_doors if len(at_doors) == 2 else () if set(lost) & set(before.guess) else before.guess
    doubt = describe_candidates(len(at_doors), len(candidates) - len(at_doors))
    return replace(after, ends=(), candidates=candidates, guess=guess, why_no_ends=doubt)
