"""From a maze to its solution: settle the ends, find the route, and prove it."""

from dataclasses import replace
from math import dist, isfinite
from typing import Any

import numpy as np

from mazefill.errors import InputError
from mazefill.geometry.edit import mended
from mazefill.geometry.route import crossing, route_line
from mazefill.geometry.snap import snap
from mazefill.maze import Maze, Point
from mazefill.progress import stage
from mazefill.solution import Solution
from mazefill.solvers import METHODS, find_route

MOST_MENDS = 6  # walls that the proof may find missing from the matrix before the reading is given up
SAME_PLACE = "The start and the end are the same place. Choose two different ones."


def solve_maze(maze: Maze, start: Point | None = None, end: Point | None = None, method: str = "fill") -> Solution:
    """Solve a maze that has been read, between the ends given or else its own, and prove the route."""
    start, end = _both_ends(maze, *checked(maze.size, start, end, method))
    for _ in range(MOST_MENDS):
        solution = _solution(maze, start, end, method)
        if not (place := crossing(maze, solution.route)):
            return solution
        maze = mended(maze, place)
    message = "Every way that I find seems to cross a thin wall. Try a sharper picture."
    return replace(solution, status="no-route", message=message, route=solution.route[:0], cells=None)


def _solution(maze: Maze, start: Point | None, end: Point | None, method: str) -> Solution:
    answer = Solution("needs-ends", "", maze.size, start=start, end=end, candidates=maze.candidates, maze=maze)
    if start is None or end is None:
        return replace(answer, message=f"{maze.doubt or 'The ends are not clear.'} Choose the start and the end.")
    lead_in, lead_out = snap(maze, start), snap(maze, end)
    if lead_in is None or lead_out is None:
        which = "start" if lead_in is None else "end"
        return replace(answer, message=f"The {which} is not in the maze. Choose a place in a corridor or an opening.")
    if (lead_in[0] == lead_out[0]).all():
        return replace(answer, message=SAME_PLACE)

    stage("Solving")
    first, last = ((int(lead[-1, 0]), int(lead[-1, 1])) for lead in (lead_in, lead_out))
    start, end = (tuple(route_line(maze, lead[:1])[0].tolist()) for lead in (lead_in, lead_out))
    answer = replace(answer, start=start, end=end, end_cells=(first, last))
    cells = find_route(maze.walls, first, last, method, maze.outside)
    if cells is None:
        return replace(answer, status="no-route", message="There is no way through: walls part the start from the end.")
    route = route_line(
        maze, np.concatenate([lead_in[:-1], cells, lead_out[-2::-1]]) if maze.kind == "thinned" else cells
    )
    return replace(answer, status="solved", message=_verdict(maze, len(cells)), route=route, cells=cells)


def _verdict(maze: Maze, cells: int) -> str:
    if maze.kind == "thinned":  # its cells are a fine grid, which nobody sees
        return "Solved: here is the way through."
    return f"Solved: the route is {cells:,} cells long."


def _both_ends(maze: Maze, start: Point | None, end: Point | None) -> tuple[Point | None, Point | None]:
    given = start or end
    if given is None:
        return (maze.ends[0], maze.ends[1]) if maze.ends else (None, None)
    if start and end:
        return start, end
    others = sorted(maze.ends or maze.candidates, key=lambda point: dist(point, given))
    if others and dist(others[0], given) <= 1.5 * maze.corridor:
        others = others[1:]
    other = others[0] if others else None
    return (start, other) if start else (other, end)


def checked(size: tuple[int, int], start: Any, end: Any, method: str) -> tuple[Point | None, Point | None]:
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
    points: list[Point | None] = []
    for name, given in (("start", start), ("end", end)):
        if given is None:
            points.append(None)
            continue
        try:
            x, y = (value + 0.0 for value in given)
            inside = isfinite(x) and isfinite(y) and -0.5 <= x <= size[0] - 0.5 and -0.5 <= y <= size[1] - 0.5
        except (TypeError, ValueError):
            raise InputError(f"The {name} must be two numbers, x and y, not {given!r}.") from None
        if not inside:
            raise InputError(
                f"The {name}, {x:g},{y:g}, lies outside the picture or matrix, which is {size[0]}×{size[1]}."
            )
        points.append((float(x), float(y)))
    if points[0] is not None and points[0] == points[1]:
        raise InputError(SAME_PLACE)
    return points[0], points[1]
