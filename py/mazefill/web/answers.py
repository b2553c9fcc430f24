"""A page and its solutions, in the form in which they are painted."""

from math import dist
from typing import Any

import numpy as np

from mazefill.export import saving
from mazefill.export.marks import badges
from mazefill.model.maze import Maze, Point
from mazefill.model.messages import Message, sentences
from mazefill.solution import Solution
from mazefill.web import layers
from mazefill.web.edited_maze import EditedMaze, draft_id
from mazefill.web.open_file import OpenFile
from mazefill.web.request import Request

MOST_DOUBTS = 12  # more rings than this would bury the draft


def picture(file: OpenFile, request: Request) -> dict[str, Any]:
    page = file.page(request)
    level = None if page.pixels is None else layers.level(page.pixels)
    return {"size": list(page.size), "pages": len(file.document), "puzzle": file.puzzle or page.puzzle, "level": level}


def answer(file: OpenFile, request: Request, known_grid: str | None) -> dict[str, Any]:
    """The answer for the chosen maze, with its matrix unless the page has it already, and a sketch of every maze."""
    solutions, index = file.solve(request), file.chosen(request)
    solution, edited = solutions[index], file.mazes[index]
    text = edited.page.text
    reply = {
        "status": solution.status,
        "message": _page_sentence(solutions, index, request),
        "maze": index,
        **_ends_by_maze(file, request),
        "candidates": _plain(solution.candidates),
        "guess": _plain(() if ends_of(solution) else solution.guess),
        "doubts": _plain(_doubts(solution, request)),
        "draftId": draft_id(solution),
        "wall": edited.page.wall,
        "otherWall": edited.page.other_wall,
        "wallInDoubt": bool(text and text.other_wall and not text.sure),
        "mazes": [_sketch(each, its, request) for each, its in zip(solutions, file.mazes, strict=True) if each.maze],
        "retouch": _retouch(file, request),
    }
    if maze := solution.maze:
        reply["gridId"] = edited.maze_id
        if known_grid != edited.maze_id:
            reply["grid"] = {"id": edited.maze_id, **layers.grid(maze, with_lines=not file.shows_picture(request))}
        if _is_shut(solution) and solution.end_cells:
            reply["reach"] = layers.reach(maze, solution.end_cells)
    return reply


def ends_of(solution: Solution) -> tuple[Point, ...]:
    """Both ends, the start alone, or none."""
    return tuple(filter(None, (solution.start, solution.end))) if solution.start else ()


def _ends_by_maze(file: OpenFile, request: Request) -> dict[str, Any]:
    """The user's ends, and those that chose each reading, under the numbers that the mazes have now."""
    numbers = file.maze_numbers(request)
    hints = {numbers[old]: points for old, points in request.hints.items() if numbers[old] < 0}
    hints |= {number: edited.hints for number, edited in enumerate(file.mazes)}
    return {
        "given": {str(numbers[old]): _plain(points) for old, points in request.ends.items() if points},
        "hints": {str(number): _plain(points) for number, points in hints.items() if points},
    }


def _is_shut(solution: Solution) -> bool:
    """Whether the ends are settled, and no way between them was found."""
    return solution.status == "no-route" or (solution.status == "unsure" and not len(solution.draft))


def _doubts(solution: Solution, request: Request) -> tuple[Point, ...]:
    """The places to ring: the thinnest barrier where there is no way through, and the doubts about a draft."""
    if not solution.maze or solution.status not in ("no-route", "unsure"):
        return ()
    if _is_shut(solution) and request.fixes:  # the barrier was looked for in the walls as they were read
        return ()
    places = solution.doubts[: 1 if _is_shut(solution) else MOST_DOUBTS]
    reach = solution.maze.corridor  # where the user has said that the way does not go, there is no doubt
    return tuple(place for place in places if all(dist(place, shut) > reach for shut in request.adjust.avoid))


def _sketch(solution: Solution, edited: EditedMaze, request: Request) -> dict[str, Any]:
    """What is painted of a maze whether it is chosen or not."""
    maze = edited.as_read
    assert maze
    assert solution.maze
    on_paper = badges(saving.unsolved(solution), request.adjust.crop or (0, 0, *solution.size), np.inf, border=True)
    return {
        "status": solution.status,
        "box": _box(maze),
        "corridor": float(maze.corridor),
        "colour": edited.colour,
        "bridges": len(solution.maze.bridges),
        "ends": _plain(ends_of(solution)),
        "badges": [layers.lines(pen) for pen in on_paper],
        **layers.route(solution.maze, solution),
        "draft": solution.draft.astype(np.float32).ravel(),
    }


def _box(maze: Maze) -> list[float]:
    """Round the maze and its likely ends, in the terms of a crop."""
    xs, ys = maze.xs[[0, -1]], maze.ys[[0, -1]]
    if maze.outside is not None and not maze.outside.all():
        cols, rows = (np.flatnonzero(~maze.outside.all(axis)) for axis in (0, 1))
        xs, ys = maze.xs[[cols[0], cols[-1] + 1]], maze.ys[[rows[0], rows[-1] + 1]]
    points = np.array([*zip(xs, ys, strict=True), *maze.ends, *maze.guess], float) + 0.5
    return [*points.min(0).tolist(), *points.max(0).tolist()]


def _retouch(file: OpenFile, request: Request) -> dict[str, Any]:
    """The user's strokes in the colours that every export gives them."""
    strokes = [
        {"points": _plain(stroke.points), "radius": float(stroke.radius), "wall": stroke.wall, "colour": colour}
        for edited in file.mazes
        for stroke, colour in edited.strokes()
    ]
    return {"strokes": strokes, "fixes": len(request.fixes), "tones": list(file.mazes[file.chosen(request)].tones)}


def _page_sentence(solutions: list[Solution], index: int, request: Request) -> str:
    """The chosen maze's sentence, after a word on the others."""
    solved, total = sum(each.status == "solved" for each in solutions), len(solutions)
    if total == 1:
        return _sentence(solutions[0], request)
    if request.maze is not None or solutions[index].status != "solved":
        return sentences(Message("answer.which", number=index + 1, total=total), _sentence(solutions[index], request))
    if solved < total:
        return Message("answer.some-solved", solved=solved, total=total)
    return Message("answer.all-solved", total=total)


def _sentence(solution: Solution, request: Request) -> str:
    """The solution's message, put in terms of what the page shows and offers."""
    if solution.status == "no-maze" and request.adjust.threshold is not None:
        return Message("answer.threshold", threshold=request.adjust.threshold)
    if _is_shut(solution):
        if _doubts(solution, request):
            return sentences(solution.message, Message("answer.ring"))
        return sentences(solution.message, Message("answer.tints"))
    if solution.status == "needs-ends" and solution.maze and not (solution.start or solution.end):
        if len(solution.draft):
            return Message("ask.way-and-ends")
        if solution.guess:
            return Message("ask.ends")
        return sentences(solution.maze.why_no_ends or Message("ends.not-clear"), Message("ask.both-ends"))
    return solution.message


def _plain(points: tuple[Point, ...]) -> list[list[float]]:
    return [[float(x), float(y)] for x, y in points]
