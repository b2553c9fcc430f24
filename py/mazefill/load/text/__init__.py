"""Read a maze from text, as people type it, paste it from code or save it from a spreadsheet.

The maze is the block of rows. Its outer wall tells which characters are wall, and those that stand once are the ends.
"""

import re
from dataclasses import dataclass, replace

import numpy as np

from mazefill.load.text import notes
from mazefill.load.text.aligning import aligned
from mazefill.load.text.block import NO_MAZE, Block, stray
from mazefill.load.text.cells import Cells
from mazefill.load.text.ends import first_slip, with_ends
from mazefill.load.text.header import read_header
from mazefill.load.text.legend import INKS, Legend, find_legend, given_legend
from mazefill.load.text.notation import STROKES, Line, Notation, read_lines
from mazefill.load.text.spelling import Spelling, separator
from mazefill.load.text.unfolding import from_underscores, has_underscores, unfolded
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Ints, Mask, Maze
from mazefill.model.symbols import BRIDGED_VERSION, DIGITS, GLYPHS

_MOVING_AI = re.compile(r"\s*+type octile\b")  # its format names the walls, as its maps often have no outer one
_MOVING_AI_WALL = "@OTW"
_FEW_SYMBOLS = 0.7  # the share of a maze that its three commonest characters have, at least. Prose has 0.4


@dataclass(frozen=True, eq=False)
class TextMaze:
    """A maze, and how its text was understood."""

    maze: Maze
    wall: str  # the characters that were taken for wall
    other_wall: str  # what would be wall if wall and floor were the other way round
    sure: bool
    note: str  # what to tell the user about wall and floor
    note_on_ends: str  # and about the marks, unless they give the ends themselves
    puzzle: bool  # its header asks that the route stay hidden
    spelling: Spelling


def from_text(text: str, max_cells: int = limits.MAX_PIXELS, wall: str = "") -> TextMaze:
    """The maze in `text`, with the ends that it marks. `wall`, if given, holds the characters that are wall.

    >>> maze = from_text("My maze\\nXXXXX\\nA   B\\nXXXXX").maze
    >>> maze.walls.astype(int).tolist(), maze.ends
    ([[1, 1, 1, 1, 1], [0, 0, 0, 0, 0], [1, 1, 1, 1, 1]], ((0, 1), (4, 1)))
    """
    if not text or text.isspace():
        raise InputError("The text is empty.")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > limits.MAX_TEXT_LINES:
        raise InputError(f"This text is past the limit of {limits.MAX_TEXT_LINES:,} lines. Save the maze as a PNG.")
    header, wall = read_header(text), wall.replace("\ufe0f", "")
    lines, notation = read_lines(text, wall)
    rows = aligned(Block(lines, notation).rows(), notation, max_cells)
    header.check(len(rows[0].cells), len(rows))

    typed = [row.cells for row in rows]
    underscores = notation.art and has_underscores(typed) and (not wall or "_" in wall)
    cells = Cells(from_underscores(typed, notation.long_names) if underscores else unfolded(typed))
    legend = _legend(cells, notation, wall, INKS if header.version else _MOVING_AI_WALL * bool(_MOVING_AI.match(text)))
    walls = cells.mask(legend.wall)
    bridges = GLYPHS[2:] * (GLYPHS[1] in legend.wall) + DIGITS[2:] * (header.version >= BRIDGED_VERSION)
    plain = legend.floor + " 口＝" + "0" * notation.numeric
    others = [symbol for symbol in cells.counts if symbol not in legend.wall + plain + bridges]
    if slip := first_slip(cells, others, walls, notation.numeric and not wall):
        raise stray(rows[min(cells.firsts[slip][1], len(rows) - 1)], slip)
    maze = replace(Maze.of_matrix(walls), bridges=_bridges(cells, bridges, walls, rows))
    maze, marks = with_ends(maze, cells, others, notation.numeric, header)

    names, floor = notation.long_names, plain + ".·".replace(marks.goal, "")
    return TextMaze(
        maze,
        wall="".join(names.get(symbol, symbol) for symbol in legend.wall) or "1",
        other_wall="" if legend.floor == " " or header.version else names.get(legend.floor, legend.floor),
        sure=legend.sure,
        note=notes.on_floor(legend, marks, names),
        note_on_ends=notes.on_ends(marks, 0 if maze.ends else len(maze.candidates), names),
        puzzle=header.puzzle,
        spelling=Spelling(typed if underscores else cells.rows, separator(rows, notation), names, floor, underscores),
    )


def _legend(cells: Cells, notation: Notation, wall: str, formats_wall: str) -> Legend:
    if wall:
        for spare, name in notation.long_names.items():
            wall = wall.replace(name, spare)
        if not (present := "".join(symbol for symbol in dict.fromkeys(wall) if symbol in cells.counts)):
            held = " ".join(notation.long_names.get(s, s) for s, _ in cells.counts.most_common(6) if s != " ")
            raise InputError(f"The maze holds none of the characters given for wall. It is written with {held}.")
        return given_legend(cells, present)
    if formats_wall:
        return given_legend(cells, "".join(symbol for symbol in formats_wall if symbol in cells.counts))
    legend = find_legend(cells, notation.art)
    if not notation.numeric and not any(symbol in INKS for symbol in legend.wall):
        strokes = sum(n for symbol, n in cells.counts.items() if symbol in STROKES)
        commonest = sorted([strokes, *(n for symbol, n in cells.counts.items() if symbol not in STROKES)])[-3:]
        walls = sum(cells.counts[symbol] for symbol in legend.wall)
        small = min(cells.width, len(cells.rows)) < 3
        if small or not walls or sum(commonest) < _FEW_SYMBOLS * cells.counts.total():
            raise InputError(NO_MAZE)
    return legend


def _bridges(cells: Cells, symbols: str, walls: Mask, rows: list[Line]) -> Ints:
    found = [
        (*cell, i % 2) for i, symbol in enumerate(symbols) if symbol in cells.counts for cell in cells.places(symbol)
    ]
    bridges = np.array(sorted(found, key=lambda bridge: bridge[1::-1]), np.int32).reshape(-1, 3)
    if len(bridges):
        floor, (x, y) = np.pad(~walls, 1), bridges[:, :2].T + 1
        crossed = floor[y - 1, x] & floor[y + 1, x] & floor[y, x - 1] & floor[y, x + 1]
        if not crossed.all():
            raise InputError(f"{rows[y[crossed.argmin()] - 1].place} has a bridge without floor on all four sides.")
    return bridges
