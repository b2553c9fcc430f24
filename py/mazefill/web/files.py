"""What leaves the page: downloads and links."""

from collections.abc import Callable
from typing import Any

from mazefill import export, limits, link, saving
from mazefill.errors import InputError
from mazefill.maze import Maze
from mazefill.solution import Solution
from mazefill.web.answers import ends_of
from mazefill.web.desk import Desk
from mazefill.web.request import Request


def save(desk: Desk, request: Request, extension: str, hidden: list[int]) -> dict[str, Any]:
    """A file of the page as it is shown. `hidden` lists the mazes whose routes are left out."""
    solution = desk.solution(request)
    maze, picture = _maze(solution), desk.page(request).full().pixels
    shown: Any = saving.unsolved(solution) if desk.chosen(request) in hidden else solution
    writers: dict[str, Callable[[], bytes]] = {
        "png": lambda: export.to_png(shown, picture),
        "svg": lambda: export.to_svg(shown, picture if maze.kind == "thinned" else None).encode(),
        "txt": lambda: export.to_matrix_text(maze, ends_of(shown)).encode(),
        "json": lambda: export.to_json(shown).encode(),
    }
    return {"data": writers[extension]()}


def as_link(desk: Desk, request: Request, puzzle: bool) -> dict[str, Any]:
    """The text of a link and whether any program will carry it, or else why there can be none."""
    solution = desk.solution(request)
    try:
        text = link.encode(_maze(solution), ends_of(solution), puzzle)
    except link.TooLong as error:
        return {"refusal": str(error)}
    return {"text": text, "safe": len(text) + link.ADDRESS_CHARS <= limits.SAFE_LINK_CHARS}


def _maze(solution: Solution) -> Maze:
    if solution.maze is None:
        raise InputError("There is no maze to save.")
    return solution.maze
