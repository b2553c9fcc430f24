"""A page and its solutions, in the form in which they are painted."""

from typing import Any

import numpy as np

from mazefill.maze import Point
from mazefill.solution import Solution
from mazefill.web import layers
from mazefill.web.desk import Desk
from mazefill.web.request import Request


def picture(desk: Desk, request: Request) -> dict[str, Any]:
    page = desk.page(request)
    pixels = page.pixels
    return {
        "size": list(page.size),
        "pages": len(desk.document),
        "puzzle": desk.puzzle,
        "level": None if pixels is None else {"width": pixels.shape[1], "height": len(pixels), "data": pixels.ravel()},
    }


def answer(desk: Desk, request: Request, known_grid: str | None) -> dict[str, Any]:
    """The answer for the chosen maze, with its matrix unless the page has it already."""
    solutions, index = desk.solve(request), desk.chosen(request)
    solution, bench = solutions[index], desk.benches[index]
    reply = {
        "status": solution.status,
        "message": _sentence(solution),
        "maze": index,
        "ends": _plain(ends_of(solution)),
        "hints": {str(i): _plain(each.hints) for i, each in enumerate(desk.benches) if each.hints},
        "candidates": _plain(solution.candidates),
        "route": solution.route.astype(np.float32).ravel(),
    }
    if maze := solution.maze:
        reply["gridId"] = bench.maze_id
        if known_grid != bench.maze_id:
            reply["grid"] = {"id": bench.maze_id, **layers.grid(maze)}
        if solution.status == "no-route":
            reply["reach"] = layers.reach(maze, solution.end_cells)
    return reply


def ends_of(solution: Solution) -> tuple[Point, ...]:
    return (solution.start, solution.end) if solution.start and solution.end else ()


def _sentence(solution: Solution) -> str:
    """The solution's message, put in terms of what the page shows and offers."""
    if solution.status == "no-route":
        return f"{solution.message} The tints show what each end can reach."
    if solution.status == "needs-ends" and solution.maze and solution.maze.doubt and not ends_of(solution):
        return f"{solution.maze.doubt} Tap the start, then the end."
    return solution.message


def _plain(points: tuple[Point, ...]) -> list[list[float]]:
    return [[float(x), float(y)] for x, y in points]
