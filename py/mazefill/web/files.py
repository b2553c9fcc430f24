"""What leaves the page: downloads and links."""

from dataclasses import replace
from typing import Any

import numpy as np

from mazefill import export, link
from mazefill.export import saving
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze, Pixels, Point
from mazefill.model.messages import Message
from mazefill.solution import Solution
from mazefill.web.answers import ends_of
from mazefill.web.open_file import OpenFile
from mazefill.web.request import Request

ONLY_SOLVED = Message("link.only-solved")
WALL_GREY, UNWALKED_GREY, FLOOR_GREY = np.array([31, 199, 255], np.uint8)


def save(
    file: OpenFile, request: Request, extension: str, hidden: list[int], as_matrix: bool = False, clean: bool = False
) -> dict[str, Any]:
    """A file of the page as it is shown, and a word for its name. The routes of the mazes `hidden` are left out.

    A `clean` picture is of the chosen maze alone, redrawn.
    """
    solutions, index = file.solve(request), file.chosen(request)
    maze = _maze(solutions[index])
    shown = [saving.unsolved(each) if i in hidden else each for i, each in enumerate(solutions)]
    if extension == "txt":
        ends = solutions[index].start, solutions[index].end
        return {
            "data": export.to_matrix_text(maze, ends if any(ends) else (), index in hidden).encode(),
            "word": "matrix",
        }
    if extension == "json":
        return {
            "data": export.to_json(_in_crop(shown[index], request.adjust.crop)).encode(),
            "word": "route" if len(shown[index].route) else "maze",
        }

    if clean:
        copies = export.clean_copies([shown[index]])
        data = export.to_png(copies, border=True) if extension == "png" else export.to_svg(copies, border=True).encode()
        return {"data": data, "word": "clean"}

    solved = any(len(each.route) for each in shown)
    word = "solved" if solved else "puzzle" if solutions[index].status == "solved" else "unsolved"
    pixels, crop = file.picture(request), request.adjust.crop
    if as_matrix and pixels is not None:
        pixels = _matrix_picture(maze)
    border = crop is None  # the JSON of a crop counts from its corner
    if extension == "png":
        return {"data": export.to_png(shown, pixels, crop=crop, border=border), "word": word}
    return {"data": export.to_svg(shown, pixels, crop=crop, border=border).encode(), "word": word}


def as_link(file: OpenFile, request: Request, puzzle: bool) -> dict[str, Any]:
    """The text of a link and whether any program will carry it, or else why there can be none."""
    solution = file.solution(request)
    if solution.status != "solved":  # whoever opens a link takes its walls and ends for true
        return {"refusal": ONLY_SOLVED}
    try:
        text, coarsened = link.share(_maze(solution), ends_of(solution), puzzle, request.adjust.crop)
    except link.Refused as error:
        return {"refusal": str(error)}
    return {"text": text, "coarsened": coarsened, "safe": len(text) + link.ADDRESS_CHARS <= limits.SAFE_LINK_CHARS}


def _in_crop(solution: Solution, crop: tuple[int, int, int, int] | None) -> Solution:
    """With its points counted from the corner of `crop`, as they lie in the downloaded picture."""
    if crop is None:
        return solution
    left, top, right, bottom = crop

    def moved(point: Point) -> Point:
        return point[0] - left, point[1] - top

    maze = _maze(solution)
    return replace(
        solution,
        size=(right - left, bottom - top),
        route=solution.route - (left, top),
        draft=solution.draft - (left, top),
        start=solution.start and moved(solution.start),
        end=solution.end and moved(solution.end),
        candidates=tuple(map(moved, solution.candidates)),
        maze=replace(maze, doubts=tuple(map(moved, maze.doubts)), guess=tuple(map(moved, maze.guess))),
    )


def _matrix_picture(maze: Maze) -> Pixels:
    """The matrix as the page shows it, at the size of the picture that it was read from."""
    levels = np.where(maze.walls, np.where(maze.drawn, WALL_GREY, UNWALKED_GREY), FLOOR_GREY)
    cols, rows = (
        np.searchsorted(edges, np.arange(side), "right")
        for edges, side in zip((maze.xs, maze.ys), maze.size, strict=True)
    )
    return np.pad(levels, 1, constant_values=UNWALKED_GREY)[np.ix_(rows, cols)]


def _maze(solution: Solution) -> Maze:
    if solution.maze is None:
        raise InputError(Message("save.nothing"))
    return solution.maze
