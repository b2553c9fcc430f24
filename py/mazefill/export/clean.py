"""A clean copy: the maze redrawn as plain walls with no photo under it, and upright if it is a grid."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazefill.export.marks import shown_ends
from mazefill.export.walls import wall_lines
from mazefill.masks.morphology import bounds
from mazefill.matrix.route import route_line
from mazefill.matrix.snap import snap
from mazefill.matrix.true_matrix import true_cell, true_route
from mazefill.matrix.upright import upright
from mazefill.model.maze import Floats, Lines, Maze, Point
from mazefill.solution import Solution

MARGIN = 1.5  # corridors of white round a maze that is redrawn where it lay


def clean_copies(solutions: Sequence[Solution]) -> list[Solution]:
    """The answers for one page, each redrawn, side by side in a new picture. Draw them with no pixels under them."""
    copies = [_clean_copy(solution, solution.maze) for solution in solutions if solution.maze]
    if len(copies) < 2:
        return copies or list(solutions)
    across = math.ceil(math.sqrt(len(copies)))
    width, height = np.max([copy.size for copy in copies], axis=0).tolist()
    size = across * width, math.ceil(len(copies) / across) * height
    return [_shift(copy, np.array([n % across * width, n // across * height]), size) for n, copy in enumerate(copies)]


def _clean_copy(solution: Solution, maze: Maze) -> Solution:
    if maze.kind == "matrix" or maze.lines:
        return solution  # it has no picture, and is drawn cleanly in any case
    if maze.kind == "lattice" or maze.cell_grid:
        return _upright_copy(solution, maze)
    rows, cols = bounds(np.ones_like(maze.walls) if maze.outside is None else ~maze.outside)
    corners = [(maze.xs[cols.start], maze.ys[rows.start]), (maze.xs[cols.stop], maze.ys[rows.stop])]
    held = np.array([*corners, *filter(None, shown_ends(solution))])
    low, high = np.floor(held.min(0) - MARGIN * maze.corridor), np.ceil(held.max(0) + MARGIN * maze.corridor)
    width, height = (high - low).astype(int).tolist()
    return _shift(replace(solution, maze=replace(maze, lines=wall_lines(maze))), -low, (width, height))


def _upright_copy(solution: Solution, maze: Maze) -> Solution:
    new = upright(maze)

    def placed(point: Point | None) -> Point | None:
        if point is None or (lead := snap(maze, point)) is None:
            return None
        x, y = new.centres(true_cell(maze, (int(lead[-1, 0]), int(lead[-1, 1]))))[0].tolist()
        return x, y

    start, end = map(placed, shown_ends(solution))
    end_cells = tuple(true_cell(maze, cell) for cell in solution.end_cells)
    copy = replace(solution, maze=new, size=new.size, start=start, end=end, end_cells=end_cells)
    if solution.route_cells is not None:
        cells = true_route(maze, solution.route_cells)
        copy = replace(copy, route_cells=cells, route=route_line(new, cells))
    if solution.draft_cells is not None:
        cells = true_route(maze, solution.draft_cells)
        copy = replace(copy, draft_cells=cells, draft=route_line(new, cells))
    return copy


def _shift(solution: Solution, shift: Floats, size: tuple[int, int]) -> Solution:
    """All that is drawn of `solution`, shifted into a picture of `size`."""
    maze, (dx, dy) = solution.maze, shift.tolist()
    assert maze
    lines = maze.lines and Lines([path + shift for path in maze.lines.paths], maze.lines.width)
    start, end = (point and (point[0] + dx, point[1] + dy) for point in shown_ends(solution))
    maze = replace(maze, size=size, xs=maze.xs + dx, ys=maze.ys + dy, lines=lines, reading=None)
    route, draft = solution.route + shift, solution.draft + shift
    return replace(solution, maze=maze, size=size, start=start, end=end, route=route, draft=draft)
