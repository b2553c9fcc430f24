"""Read a maze from text, as people type it, paste it from code or save it from a spreadsheet.

The maze is the block of rows. Its outer wall tells which characters are wall, and those that stand once are the ends.
"""

import re
from dataclasses import dataclass, replace
from math import dist

import numpy as np

from mazefill import limits
from mazefill.errors import InputError
from mazefill.geometry.border import openings
from mazefill.geometry.morphology import bounds
from mazefill.load.text.block import NO_MAZE, Block, aligned, stray
from mazefill.load.text.cells import Cells
from mazefill.load.text.header import Header, read_header
from mazefill.load.text.legend import BLANKS, INKS, Legend, find_legend, given_legend
from mazefill.load.text.marks import Marks, find_marks
from mazefill.load.text.notation import STROKES, Line, Notation, read_lines
from mazefill.load.text.spelling import Spelling
from mazefill.load.text.unfolding import from_underscores, has_underscores, unfolded
from mazefill.maze import Cell, Ints, Mask, Maze
from mazefill.symbols import BRIDGED_VERSION, DIGITS, GLYPHS

_MOVING_AI = re.compile(r"\s*+type octile\b")  # its format names the walls, as its maps often have no outer one
_MOVING_AI_WALL = "@OTW"
_LIKE_DIGITS = "lIOo"  # among 1 and 0 these are slips of the pen, and no marks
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
    legend = _legend(cells, notation, wall, "1田" if header.version else _MOVING_AI_WALL * bool(_MOVING_AI.match(text)))
    walls = cells.mask(legend.wall)
    bridge_symbols = GLYPHS[2:] + DIGITS[2:] * (header.version >= BRIDGED_VERSION)
    blanks = legend.floor + BLANKS.replace("0", "0" * notation.numeric).replace(".", "").replace("·", "")
    others = [s for s in cells.counts if s not in legend.wall + blanks + bridge_symbols]
    places = {symbol: _places(cells, symbol) for symbol in others}
    if notation.numeric and not wall:
        _check_slips(places, walls, rows)
    marks = find_marks(places, _free_gaps(walls, places) if places else [], notation.numeric)
    maze = replace(Maze.of_matrix(walls), bridges=_bridges(cells, bridge_symbols, walls, rows))

    def spelled(symbols: str) -> str:
        return " ".join(notation.long_names.get(s, "a space" if s == " " else s) for s in symbols)

    return TextMaze(
        _with_ends(maze, marks, places, header),
        "".join(notation.long_names.get(symbol, symbol) for symbol in legend.wall) or "1",
        "" if legend.floor == " " or header.version else notation.long_names.get(legend.floor, legend.floor),
        legend.sure,
        " ".join(filter(None, [_wall_note(legend, spelled(legend.wall)), _rules_note(spelled(marks.ignored[:12]))])),
        _ends_note(spelled(marks.start), spelled(marks.goal), len(places.get(marks.goal, ()))),
        header.puzzle,
        Spelling(
            typed if underscores else cells.rows,
            _between(rows, notation),
            notation.long_names,
            blanks + ".·".replace(marks.goal, ""),
            underscores,
        ),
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


def _places(cells: Cells, symbol: str) -> list[Cell]:
    """Where a character stands. One that is typed twice, because the maze's cells are, stands once."""
    places = cells.places(symbol)
    doubled = len(places) == 2 and places[1] == (places[0][0] + 1, places[0][1]) and cells.width % 2 == 0
    return places[:1] if doubled else places


def _check_slips(places: dict[str, list[Cell]], walls: Mask, rows: list[Line]) -> None:
    for symbol, ((x, y), *_) in places.items():
        on_border = x in (0, walls.shape[1] - 1) or y in (0, len(walls) - 1)
        walled_in = (~walls[max(y - 1, 0) : y + 2, x]).sum() + (~walls[y, max(x - 1, 0) : x + 2]).sum() == 2
        if symbol in _LIKE_DIGITS or (on_border and walled_in and symbol not in "SEse"):
            raise stray(rows[y], symbol)


def _free_gaps(walls: Mask, places: dict[str, list[Cell]]) -> list[Cell]:
    """The gaps in the outer wall, but for those in which a character stands that stands nowhere else."""
    if not walls.any():
        return []
    rows, cols = bounds(walls)
    lone = [cells[0] for cells in places.values() if len(cells) == 1]
    gaps = [(x + cols.start, y + rows.start) for x, y in openings(walls[rows, cols])]
    return [gap for gap in gaps if all(dist(gap, cell) > 1 for cell in lone[:100])]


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


def _with_ends(maze: Maze, marks: Marks, places: dict[str, list[Cell]], header: Header) -> Maze:
    starts, goals = places.get(marks.start, []), places.get(marks.goal, [])
    if marks.start and marks.start == marks.goal:
        starts, goals = starts[:1], goals[1:]
    if not starts and not goals:
        starts, goals = ([cell] if cell else [] for cell in (header.start, header.end))
    if len(starts) == len(goals) == 1:
        return replace(maze, ends=(*starts, *goals), candidates=(*starts, *goals))
    if len(goals) > 1:
        start = next(iter(starts or _free_gaps(maze.walls, {})), None)
        return replace(maze, lone=(start, None), candidates=tuple(goals), doubt="I found goals, but no start.")
    maze = replace(maze, lone=(next(iter(starts), None), next(iter(goals), None)))
    if header.asks:
        return replace(maze, candidates=(*starts, *goals), doubt="This matrix was saved without both of its ends.")
    return maze


def _between(rows: list[Line], notation: Notation) -> str:
    """What separates the cells of the first row."""
    row = rows[0]
    if notation.art or len(row.cells) < 2 or row.cells.strip() in row.text:
        return ""
    gap = re.search(f"{re.escape(row.cells[0])}[\"']?([^\"']{{1,3}}?)[\"']?{re.escape(row.cells[1])}", row.text[:200])
    return gap[1] if gap else " "


def _wall_note(legend: Legend, wall: str) -> str:
    if not legend.sure:
        return f"I cannot tell wall from floor, as there is no outer wall, and took {wall} for wall."
    return "" if legend.customary else f"I took {wall} for wall."


def _rules_note(ignored: str) -> str:
    return ignored and f"I took {ignored} for floor, and ignored any rules that go with that."


def _ends_note(start: str, goal: str, goals: int) -> str:
    if start == goal:
        return start and f"The two marks {start} are the ends."
    parts = [f"{start} is the start"] if start not in ("", "S", "s") else []
    if goals > 1:
        parts.append(f"the nearest of the {goals:,} goals {goal} is the end")
    elif goal not in ("", "E", "e"):
        parts.append(f"{goal} is the end")
    return f"Here {' and '.join(parts)}." if parts else ""
