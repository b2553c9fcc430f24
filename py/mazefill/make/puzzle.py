"""A new maze as lines to draw and as a matrix to solve. Both come from the carving, and no picture is read."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from mazefill.export.walls import PIPE_GAP, pipe_lines, straight_runs
from mazefill.make.backtracker import openings, square_walls
from mazefill.make.carving import Plan
from mazefill.make.recipe import Recipe
from mazefill.make.shapes import plan_of
from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate
from mazefill.matrix.from_reading import thinned_maze
from mazefill.model.maze import NO_BRIDGES, Floats, Ints, Lines, Mask, Maze

WALL_WIDTH = 1 / 8  # cells: the width of a line
TRIANGLE_ROOM = 0.7  # cells: the circle that fits in one
ELEMENTS_PER_CELL = 8  # elements of a thinned maze's matrix to a cell
SQUARE_CELLED = "square", "heart", "weave"


@dataclass(frozen=True, eq=False)
class Puzzle:
    """Lengths are pixels of its picture, which has a margin of one cell."""

    lines: Lines
    cell: int  # the width of one
    ends: Floats  # 2×2
    outward: Floats  # for each end the unit step out of its opening, or zeros if it lies inside
    route: Floats | None  # None where the matrix gives just as neat a line
    maze: Callable[[], Maze]  # which takes longer than all the rest


def puzzle_of(recipe: Recipe) -> Puzzle:
    """Carve the maze of `recipe`."""
    cell = 32 if max(recipe.cols, recipe.rows) <= 60 else 16
    if recipe.plain:
        walls = square_walls(recipe)
        return _square_celled_puzzle(walls, np.zeros_like(walls), NO_BRIDGES, np.array(openings(recipe)), cell)
    plan = plan_of(recipe)
    if recipe.shape not in SQUARE_CELLED:
        return _thinned_puzzle(plan, cell, recipe.shape)
    return _square_celled_puzzle(*_matrix(plan), cell, pipes=recipe.shape == "weave")


def as_matrix(maze: Maze) -> Maze:
    """A square puzzle's maze in the coordinates of its own matrix, still with thin walls."""
    assert maze.lines
    first, pitch = maze.centres((0, 0))[0], (maze.xs[2] - maze.xs[0]) / 2
    lines = Lines([(path - first) / pitch for path in maze.lines.paths], 3 * WALL_WIDTH)
    return replace(Maze.of_matrix(maze.walls, tuple(maze.cell_at(end) for end in maze.ends)), lines=lines)


def _matrix(plan: Plan) -> tuple[Mask, Mask, Ints, Ints]:
    """The walls, the outside, the bridges and the ends of a plan of square cells."""
    corner = _points([fork[0] for fork in plan.forks]).min(0) - 0.5

    def elements(points: Sequence[complex]) -> Ints:
        return (2 * (_points(points) - corner)).round().astype(np.int32)

    middles, open_ = elements([fork[0] for fork in plan.forks]), elements([z for fork in plan.forks for z in fork])
    body, floor = np.zeros((2, *(middles.max(0)[::-1] + 2)), bool)
    body[middles[:, 1], middles[:, 0]] = floor[open_[:, 1], open_[:, 0]] = True
    upright = np.array([middle.real == side.real for middle, side, _ in plan.crossings], np.int32)
    bridges = np.column_stack([elements([middle for middle, _, _ in plan.crossings]), upright])
    return ~floor, ~dilate(body), bridges, elements(plan.ends)


def _square_celled_puzzle(
    walls: Mask, outside: Mask, bridges: Ints, openings_at: Ints, cell: int, pipes: bool = False
) -> Puzzle:
    band = cell * (PIPE_GAP if pipes else WALL_WIDTH)
    ys, xs = (np.arange(count + 1) // 2 * cell + np.arange(count + 1) % 2 * band + cell - 0.5 for count in walls.shape)
    drawn, size = walls & ~outside, (int(xs[-1] + cell + 0.5), int(ys[-1] + cell + 0.5))
    paths = pipe_lines(walls, bridges, xs, ys) if pipes else _wall_lines(drawn, xs, ys)
    lines = Lines(paths, cell * WALL_WIDTH * (0.75 if pipes else 1))
    maze = Maze(walls, "lattice", size, xs, ys, cell - band, drawn, outside if outside.any() else None)
    ends = maze.centres(openings_at)
    points = tuple((x, y) for x, y in ends.tolist())
    maze = replace(maze, ends=points, candidates=points, bridges=bridges, lines=lines)
    return Puzzle(lines, cell, ends, np.array([[0.0, -1], [0, 1]]), None, lambda: maze)


def _wall_lines(drawn: Mask, xs: Floats, ys: Floats) -> list[Floats]:
    """A line down the middle of each straight run of wall, and a dot for each lone post."""
    xs, ys = (xs[:-1] + xs[1:])[::2] / 2, (ys[:-1] + ys[1:])[::2] / 2
    across, down = drawn[::2, 1::2], drawn[1::2, ::2]
    around = np.pad(drawn, 1)
    lone = drawn & ~(around[2:, 1:-1] | around[:-2, 1:-1] | around[1:-1, 2:] | around[1:-1, :-2])
    rows, cols = np.nonzero(lone[::2, ::2])
    return [
        *straight_runs(across, xs, ys),
        *straight_runs(down.T, ys, xs)[..., ::-1],
        *np.column_stack([xs[cols], ys[rows]])[:, None],
    ]


def _thinned_puzzle(plan: Plan, cell: int, shape: str) -> Puzzle:
    corners = _points([z for outline in plan.cells for z in outline])
    origin, extent = corners.min(0) - 1, np.ptp(corners, axis=0) + 2

    def placed(line: Sequence[complex]) -> Floats:
        return (_points(line) - origin) * cell

    lines, ends = Lines([placed(wall) for wall in _join_walls(plan.walls)], cell * WALL_WIDTH), placed(plan.ends)

    curved, corridor = shape == "round", cell * (TRIANGLE_ROOM if shape == "triangular" else 1 - WALL_WIDTH)

    def maze() -> Maze:
        step, (cols, rows) = cell // ELEMENTS_PER_CELL, np.ceil(extent * ELEMENTS_PER_CELL).astype(int).tolist()
        xs, ys = np.arange(cols + 1) * step - 0.5, np.arange(rows + 1) * step - 0.5
        drawn = _rasterize(plan.walls, origin, (rows, cols))
        sides = _rasterize([[*outline, outline[0]] for outline in plan.cells], origin, (rows, cols))
        outside = regions(~drawn & ~sides).only(1)
        points = tuple((x, y) for x, y in ends.round(1).tolist())
        made = thinned_maze(drawn, outside, xs, ys, (cols * step, rows * step), corridor, points)
        return replace(made, lines=lines)

    route = placed(plan.route if curved else plan.route[::2])  # from door to door, as the middles make a zigzag
    for _ in range(2 if curved else 0):
        route[1:-1] = (route[:-2] + route[1:-1] + route[2:]) / 3
    return Puzzle(lines, cell, ends, _points(plan.outward), route, maze)


def _join_walls(walls: list[list[complex]]) -> list[list[complex]]:
    """The same walls in fewer lines: one that begins where another stops goes on from it."""
    stopping: dict[complex, list[complex]] = {}
    lines = []
    for wall in walls:
        begin, stop = (complex(round(z.real, 4), round(z.imag, 4)) for z in (wall[0], wall[-1]))
        if (line := stopping.pop(begin, None)) is None:
            lines.append(line := wall[:1])
        line += wall[1:]
        stopping[stop] = line
    return lines


def _rasterize(lines: list[list[complex]], origin: Floats, shape: tuple[int, int]) -> Mask:
    """The elements of the grid that `lines` run through."""
    starts, stops = (_points(ends) for ends in zip(*(step for line in lines for step in pairwise(line)), strict=True))
    mask = np.zeros(shape, bool)
    for share in np.linspace(0, 1, int(2 * ELEMENTS_PER_CELL * np.abs(stops - starts).max()) + 2):
        col, row = ((starts + share * (stops - starts) - origin) * ELEMENTS_PER_CELL + 0.01).astype(np.intp).T
        mask[row, col] = True
    return mask


def _points(line: Sequence[complex]) -> Floats:
    return np.array(line, complex).view(float).reshape(-1, 2)
