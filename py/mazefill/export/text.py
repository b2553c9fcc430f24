"""Mazes and routes as text."""

from collections.abc import Sequence

import numpy as np

from mazefill.export.clean import clean_copies
from mazefill.matrix.border import WALLED_SHARE, border_share, openings
from mazefill.matrix.margin import NO_MARGIN, Margin, given_walls, margin_of
from mazefill.matrix.snap import snap
from mazefill.matrix.true_matrix import true_maze, true_point
from mazefill.model.errors import InputError
from mazefill.model.maze import Cell, Ints, Maze, Point
from mazefill.model.messages import Message
from mazefill.model.symbols import BRIDGED_VERSION, DIGITS, FLAT_VERSION, GLYPHS, MATRIX_TITLE, ROUTE_GLYPH, UNKNOWN
from mazefill.solution import Solution


def to_text(solution: Solution) -> str:
    """The map in 田 and 口, then an empty line and the map again with the route in ＝. A draft has gaps in it."""
    return _maps(_in_true_matrix(solution), NO_MARGIN)


def to_text_file(solution: Solution) -> str:
    """The same so that it loads back: whole, and under a header unless its ends are the gaps in its outer wall."""
    solution = _in_true_matrix(solution)
    maze = _maze(solution)
    margin, ends = margin_of(maze), solution.end_cells or _cells(maze, [solution.start, solution.end])
    plain = list(ends) in ([], openings(maze.walls)) and border_share(given_walls(maze)) >= WALLED_SHARE
    header = "" if plain and margin == NO_MARGIN and not len(maze.bridges) else _header(maze, ends)
    return header + _maps(solution, margin)


def to_matrix_text(maze: Maze, ends: Sequence[Point | None] = (), puzzle: bool = False) -> str:
    """The matrix in digits, under a header that gives its size and the cells of `ends` (picture pixels)."""
    maze, ends = true_maze(maze), [true_point(maze, end) for end in ends]
    symbols = np.pad(_symbols(maze), margin_of(maze))
    characters = np.full((len(symbols), 2 * symbols.shape[1]), ord(" "), np.uint8)
    characters[:, ::2] = symbols + np.uint8(ord(DIGITS[0]))
    characters[:, -1] = ord("\n")
    return _header(maze, _cells(maze, ends), puzzle) + str(characters.data, "ascii")


def _in_true_matrix(solution: Solution) -> Solution:
    """A tilted grid is written as its true matrix, which is what its clean copy has."""
    return clean_copies([solution])[0] if _maze(solution).cell_grid else solution


def _maze(solution: Solution) -> Maze:
    if solution.maze is None:
        raise InputError(Message("save.no-text"))
    return solution.maze


def _cells(maze: Maze, ends: Sequence[Point | None]) -> list[Cell | None]:
    """The cell of each end, or None for one that is not in the maze. Nothing if no end was chosen."""
    if all(point is None for point in ends):
        return []
    ways = [point and snap(maze, point) for point in ends]
    return [None if way is None else (int(way[-1, 0]), int(way[-1, 1])) for way in ways]


def _symbols(maze: Maze) -> Ints:
    """Each cell's index into DIGITS or GLYPHS."""
    symbols = given_walls(maze).astype(np.uint8)
    x, y, upright = maze.bridges.T
    symbols[y, x] = 2 + upright
    return symbols


def _maps(solution: Solution, margin: Margin) -> str:
    symbols = _symbols(_maze(solution))
    maps = [_spell(np.pad(symbols, margin), GLYPHS)]
    marked = solution.route_cells
    if marked is None and solution.draft_cells is not None:
        marked = np.vstack([solution.draft_cells[::2], solution.draft_cells[-1:]])
    if marked is not None and len(marked):
        x, y = marked.T
        symbols[y, x] = np.where(symbols[y, x], symbols[y, x], len(GLYPHS))  # a bridge stays one
        maps.append(_spell(np.pad(symbols, margin), GLYPHS + ROUTE_GLYPH))
    return "\n".join(maps)


def _header(maze: Maze, ends: Sequence[Cell | None], puzzle: bool = False) -> str:
    ((top, bottom), (left, right)), (rows, cols) = margin_of(maze), maze.walls.shape
    lines = [f"{MATRIX_TITLE} {BRIDGED_VERSION if len(maze.bridges) else FLAT_VERSION}"]
    lines += [f"size {left + cols + right}x{top + rows + bottom}"]
    for name, cell in zip(("start", "end"), ends, strict=False):
        lines.append(f"{name} {cell[0] + left},{cell[1] + top}" if cell else f"{name} {UNKNOWN}")
    if puzzle:
        lines.append("puzzle")
    return "".join(f"# {line}\n" for line in lines)


def _spell(symbols: Ints, alphabet: str) -> str:
    codes = np.full((len(symbols), symbols.shape[1] + 1), ord("\n"), "<u2")
    for symbol, letter in enumerate(alphabet):
        np.copyto(codes[:, :-1], ord(letter), where=symbols == symbol)
    return str(codes.data, "utf-16-le")
