"""The chosen maze and its route as 田口＝ text."""

from typing import Any

from mazefill.export import text
from mazefill.model.errors import InputError
from mazefill.model.messages import Message
from mazefill.solution import Solution

MOST_SHOWN = 250_000  # cells: a browser takes seconds to lay out more, and nobody could read them
MOST_SAVED = 15_000_000  # cells: two maps of three bytes a cell must stay within the limit on text, to load back


def shown(solution: Solution, hidden: bool) -> dict[str, Any]:
    """The text, which is empty if the matrix is too large to show, the matrix's size, and whether it can be saved."""
    if solution.maze is None:
        raise InputError(Message("save.no-text"))
    rows, columns = solution.maze.walls.shape
    maps = _visible(text.to_text(solution), hidden) if rows * columns <= MOST_SHOWN else ""
    return {"text": maps, "columns": columns, "rows": rows, "savable": rows * columns <= MOST_SAVED}


def file(solution: Solution, hidden: bool) -> dict[str, Any]:
    """The same as a file that loads back."""
    return {"data": _visible(text.to_text_file(solution), hidden).encode()}


def _visible(maps: str, hidden: bool) -> str:
    """The map with the route follows the plain one after an empty line, and goes if the route is `hidden`."""
    return maps.partition("\n\n")[0].rstrip("\n") + "\n" if hidden else maps
