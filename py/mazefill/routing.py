"""From a maze to its solution: settle the ends, find the route, and say what was found."""

from collections.abc import Iterable
from dataclasses import replace
from math import dist, isfinite
from typing import Any

from mazefill.analysis.length import solved_message
from mazefill.matrix.ends import partners
from mazefill.matrix.snap import snap
from mazefill.model.errors import InputError
from mazefill.model.maze import Cell, Ints, Maze, Point
from mazefill.model.messages import Message, sentences
from mazefill.model.progress import stage
from mazefill.solution import Solution
from mazefill.solvers import METHODS, nearest
from mazefill.solvers.reach import reached
from mazefill.solvers.ways import way_between

SAME_PLACE = Message("ends.same")
NO_WAY = Message("answer.no-way")
IS_THIS_THE_WAY = Message("answer.unsure")
NO_WAY_FOUND = Message("answer.unsure-no-way")
FAR_APART = 4  # corridors: ends that were given farther apart, but come to lie in one opening, were misunderstood


def solve_maze(maze: Maze, start: Point | None = None, end: Point | None = None, method: str = "fill") -> Solution:
    """Solve a maze that has been read, between the ends given or else its own. A route in doubt is only a draft."""
    given = validate_request(maze.size, start, end, method)
    start, end = _both_ends(maze, *given)
    if start is None and end is None and len(maze.guess) == 2:
        question, likeliest = _solution(maze, None, None, method), _solution(maze, *maze.guess, method)
        return replace(question, draft=likeliest.route, draft_cells=likeliest.route_cells)
    solution = _solution(maze, start, end, method)
    if _fell_together(maze, given, solution):
        return replace(_solution(maze, None, None, method), message=SAME_PLACE, start=given[0], end=given[1])
    if maze.confirmed or solution.status not in ("solved", "no-route"):
        return solution
    return replace(
        solution,
        status="unsure",
        message=IS_THIS_THE_WAY if solution.status == "solved" else NO_WAY_FOUND,
        route=solution.route[:0],
        route_cells=None,
        draft=solution.route,
        draft_cells=solution.route_cells,
    )


def accept_draft(solution: Solution) -> Solution:
    """The solved maze, once the user has said that its draft is the way through."""
    if solution.maze is None or not len(solution.draft):
        return solution
    start, end = solution.guess or (solution.start, solution.end)
    accepted = solve_maze(replace(solution.maze, confirmed=True), start, end)
    return replace(accepted, page=solution.page, mazes=solution.mazes, document=solution.document)


def _solution(maze: Maze, start: Point | None, end: Point | None, method: str) -> Solution:
    answer = Solution("needs-ends", "", maze.size, start=start, end=end, candidates=maze.candidates, maze=maze)
    if start is None and end is None:
        return replace(answer, message=sentences(maze.why_no_ends or Message("ends.not-clear"), Message("ends.choose")))
    for which, point in ("start", start), ("end", end):
        if point and snap(maze, point) is None:
            return replace(answer, message=Message("ends.outside", which=which))
    if start is None or end is None:
        return replace(answer, message=Message("ends.one-missing", missing="end" if start else "start"))

    stage(Message("stage.solving"))
    if (way := way_between(maze, start, end, method)) is None:
        return replace(answer, message=SAME_PLACE)
    answer = replace(answer, start=way.ends[0], end=way.ends[1], end_cells=way.end_cells)
    if way.cells is None:
        return replace(answer, status="no-route", message=NO_WAY)
    message = solved_message(maze, way.cells)
    return replace(answer, status="solved", message=message, route=way.line, route_cells=way.cells)


def _fell_together(maze: Maze, given: tuple[Point | None, Point | None], solution: Solution) -> bool:
    """Whether two ends that were `given` far apart have been taken for the same opening."""
    (start, end), first, last = given, solution.start, solution.end
    if not (start and end and first and last) or maze.kind == "matrix":
        return False
    return dist(first, last) < maze.corridor < dist(start, end) / FAR_APART


def _cell(lead: Ints) -> Cell:
    return int(lead[-1, 0]), int(lead[-1, 1])


def _both_ends(maze: Maze, start: Point | None, end: Point | None) -> tuple[Point | None, Point | None]:
    """The ends given or marked. A lone one goes with the nearest of its likeliest partners that it can walk to."""
    start, end = _meant_by(maze, start) or maze.lone[0], _meant_by(maze, end) or maze.lone[1]
    given = start or end
    if given is None:
        return (maze.ends[0], maze.ends[1]) if maze.ends else (None, None)
    if (start and end) or (lead := snap(maze, given)) is None:
        return start, end
    groups = partners(maze, given)
    choices = next(filter(None, (_within_reach(maze, _cell(lead), group) for group in groups if group)), [])
    if not choices and (maze.ends or maze.kind == "matrix"):  # nothing was overlooked, so there is no way through
        choices = [*groups[0].values()]
    other = min(choices, key=lambda point: dist(point, given), default=None)
    return (start, other) if start else (other, end)


def _meant_by(maze: Maze, given: Point | None) -> Point | None:
    """The opening that a given end stands for, if the reader found it to lie on a figure; or else that end itself."""
    return next((end for tap, end in maze.taps if given and dist(tap, given) < 1), given)


def _within_reach(maze: Maze, source: Cell, places: dict[Cell, Point]) -> list[Point]:
    """Those of `places` that can be walked to from `source`. Of goals, only the one with the shortest walk."""
    if maze.has_goals or len(places) == 1:
        cell = nearest(maze, source, [*places])
        return [places[cell]] if cell else []
    floor = reached(maze.walls, source, maze.bridges)
    return [point for (x, y), point in places.items() if floor[y, x]]


def validate_request(size: tuple[int, int], start: Any, end: Any, method: str) -> tuple[Point | None, Point | None]:
    """The ends as points. Raises InputError unless they lie in a picture of `size` and the method is known."""
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose one of {', '.join(METHODS)}.")
    first, last = (
        None if given is None else _point(size, given, name) for name, given in (("start", start), ("end", end))
    )
    if first is not None and first == last:
        raise InputError(SAME_PLACE)
    return first, last


def validate_points(size: tuple[int, int], places: Any) -> tuple[Point, ...]:
    """The places to avoid as points. Raises InputError unless each lies in a picture of `size`."""
    if not isinstance(places, Iterable):
        raise InputError(f"The places to avoid must be a list of points, not {places!r}.")
    return tuple(_point(size, place, "place to avoid") for place in places)


def _point(size: tuple[int, int], given: Any, name: str) -> Point:
    try:
        x, y = (value + 0.0 for value in given)
        inside = isfinite(x) and isfinite(y) and -0.5 <= x <= size[0] - 0.5 and -0.5 <= y <= size[1] - 0.5
    except (TypeError, ValueError):
        raise InputError(f"The {name} must be two numbers, x and y, not {given!r}.") from None
    if not inside:
        raise InputError(f"The {name}, {x:g},{y:g}, lies outside the picture or matrix, which is {size[0]}×{size[1]}.")
    return float(x), float(y)
