"""What leaves the page: downloads and links."""

from typing import Any

from mazefill import export, link
from mazefill.export import saving
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze
from mazefill.solution import Solution
from mazefill.web.answers import ends_of
from mazefill.web.desk import Desk
from mazefill.web.request import Request


def save(desk: Desk, request: Request, extension: str, hidden: list[int]) -> dict[str, Any]:
    """A file of the page as it is shown, and a word for its name. The routes of the mazes `hidden` are left out."""
    solutions, index = desk.solve(request), desk.chosen(request)
    maze = _maze(solutions[index])
    shown = [saving.unsolved(each) if i in hidden else each for i, each in enumerate(solutions)]
    if extension == "txt":
        ends = solutions[index].start, solutions[index].end
        return {
            "data": export.to_matrix_text(maze, ends if any(ends) else (), index in hidden).encode(),
            "word": "matrix",
        }
    if extension == "json":
        return {"data": export.to_json(shown[index]).encode(), "word": "route" if len(shown[index].route) else "maze"}

    solved = any(len(each.route) for each in shown)
    word = "solved" if solved else "puzzle" if solutions[index].status == "solved" else "unsolved"
    pixels, crop = desk.picture(request), request.adjust.crop
    if extension == "png":
        return {"data": export.to_png(shown, pixels, crop=crop, border=True), "word": word}
    return {"data": export.to_svg(shown, pixels, crop=crop, border=True).encode(), "word": word}


def as_link(desk: Desk, request: Request, puzzle: bool) -> dict[str, Any]:
    """The text of a link and whether any program will carry it, or else why there can be none."""
    solution = desk.solution(request)
    try:
        text, coarsened = link.share(
            _maze(solution), ends_of(solution) if solution.end else (), puzzle, request.adjust.crop
        )
    except link.TooLong as error:
        return {"refusal": str(error)}
    return {"text": text, "coarsened": coarsened, "safe": len(text) + link.ADDRESS_CHARS <= limits.SAFE_LINK_CHARS}


def _maze(solution: Solution) -> Maze:
    if solution.maze is None:
        raise InputError("There is no maze to save.")
    return solution.maze
