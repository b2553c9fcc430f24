"""Mazes and routes as text and JSON."""

import json
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from mazefill.answer import Answer
from mazefill.errors import InputError
from mazefill.geometry.border import border_openings
from mazefill.geometry.snap import snap
from mazefill.load.text import MATRIX_TITLE, MATRIX_VERSION
from mazefill.maze import Cell, Ints, Mask, Maze, Point

JSON_VERSION = 1
_FLOOR_WALL_ROUTE = "口田＝"


def to_text(answer: Answer) -> str:
    """The map in 田 and 口, then an empty line and the map again with the route in ＝, if there is one."""
    if answer.maze is None:
        raise InputError("There is no maze to write as text.")
    symbols = answer.maze.walls.astype(np.uint8)
    maps = [_spelled(symbols, _FLOOR_WALL_ROUTE)]
    if answer.cells is not None and len(answer.cells):
        symbols[answer.cells[:, 1], answer.cells[:, 0]] = 2
        maps.append(_spelled(symbols, _FLOOR_WALL_ROUTE))
    return "\n".join(maps)


def to_text_file(answer: Answer) -> str:
    """The same so that it loads back: under a header that states the ends, unless they are the map's two openings."""
    maze, ends = answer.maze, list(answer.end_cells)
    header = _header(maze.walls, ends) if maze and ends and ends != border_openings(maze.walls) else ""
    return header + to_text(answer)


def to_matrix_text(maze: Maze, ends: Sequence[Point] = ()) -> str:
    """The matrix in 0 and 1, under a header that gives its size and the cells of `ends` (picture pixels)."""
    rows, cols = maze.walls.shape
    cells = [way[-1] for point in ends if (way := snap(maze, point)) is not None]
    characters = np.full((rows, 2 * cols), ord(" "), np.uint8)
    characters[:, ::2] = maze.walls + np.uint8(ord("0"))
    characters[:, -1] = ord("\n")
    return _header(maze.walls, cells) + str(characters.data, "ascii")


def _header(walls: Mask, ends: Sequence[Cell]) -> str:
    lines = [f"{MATRIX_TITLE} {MATRIX_VERSION}", f"size {walls.shape[1]}x{len(walls)}"]
    lines += [f"{name} {x},{y}" for name, (x, y) in zip(("start", "end"), ends, strict=False)]
    return "".join(f"# {line}\n" for line in lines)


def to_json(answer: Answer, **more: object) -> str:
    """One line of JSON, with the fields `more` added."""
    shape = answer.maze.walls.shape if answer.maze else None
    return _record(
        status=answer.status,
        message=answer.message,
        size=[int(side) for side in answer.size],
        matrix=shape and {"rows": shape[0], "cols": shape[1]},
        start=None if answer.start is None else _numbers(answer.start),
        end=None if answer.end is None else _numbers(answer.end),
        candidates=_numbers(answer.candidates),
        route=_numbers(answer.route),
        page=answer.page,
        mazes=answer.mazes if answer.maze else 0,
        confidence=round(answer.confidence, 3),
        doubts=_numbers(answer.doubts),
        **more,
    )


def error_json(message: str, **more: object) -> str:
    """The line that stands for input that could not be read. It has the same fields as any other."""
    nothing = dict.fromkeys(["size", "matrix", "start", "end"])
    unread = {"page": None, "mazes": 0, "confidence": None, "doubts": []}
    return _record(status="error", message=message, **nothing, candidates=[], route=[], **unread, **more)


def _record(**fields: object) -> str:
    return json.dumps({"version": JSON_VERSION, **fields})


def _numbers(points: ArrayLike) -> Any:
    """Nested lists of whole numbers if they all are, or else of numbers to a hundredth of a pixel."""
    rounded = np.asarray(points, float).round(2)
    whole = rounded.astype(int)
    return (whole if np.array_equal(whole, rounded) else rounded).tolist()


def _spelled(symbols: Ints, alphabet: str) -> str:
    codes = np.full((len(symbols), symbols.shape[1] + 1), ord("\n"), "<u2")
    for symbol, letter in enumerate(alphabet):
        np.copyto(codes[:, :-1], ord(letter), where=symbols == symbol)
    return str(codes.data, "utf-16-le")
