"""Give a text's maze the ends that its marks or its header state."""

import unicodedata
from dataclasses import replace
from math import dist

import numpy as np

from mazefill.load.text.cells import Cells
from mazefill.load.text.header import Header
from mazefill.load.text.marks import Marks, find_marks
from mazefill.masks.morphology import bounds
from mazefill.matrix.border import WALLED_SHARE, border_share, openings
from mazefill.model.maze import Cell, Mask, Maze
from mazefill.model.messages import Message

_OPEN_SIDE = Message("ends.open-side")
_LIKE_DIGITS = "lIOo"
_MOST_MARKS = 100  # that are looked for in the openings


def first_slip(cells: Cells, others: list[str], walls: Mask, numeric: bool) -> str:
    """One of the characters `others` that cannot be meant as a mark, if there is any."""
    for symbol in others:
        x, y = cells.firsts[symbol]
        on_border = x in (0, cells.width - 1) or y in (0, len(walls) - 1)
        walled_in = (~walls[max(y - 1, 0) : y + 2, x]).sum() + (~walls[y, max(x - 1, 0) : x + 2]).sum() == 2
        mistyped = symbol in _LIKE_DIGITS or (on_border and walled_in and symbol not in "SEse")
        if unicodedata.category(symbol) == "Cc" or (numeric and mistyped):
            return symbol
    return ""


def with_ends(maze: Maze, cells: Cells, others: list[str], numeric: bool, header: Header) -> tuple[Maze, Marks]:
    """`maze` with the ends among the characters `others`, and which those were."""
    counts = {symbol: _count(cells, symbol) for symbol in sorted(others, key=lambda symbol: cells.firsts[symbol][::-1])}
    lone = [cells.firsts[symbol] for symbol, count in counts.items() if count == 1][:_MOST_MARKS]
    gaps = [gap for gap in _gaps(maze.walls) if all(dist(gap, cell) > 1 for cell in lone)] if others else []
    marks = find_marks(counts, len(gaps), numeric)

    starts, goals = (cells.places(symbol)[: counts[symbol]] if symbol else [] for symbol in (marks.start, marks.goal))
    if marks.start == marks.goal:
        starts, goals = starts[:1], goals[1:]
    if not starts and not goals:
        starts, goals = ([cell] if cell else [] for cell in (header.start, header.end))
    if len(starts) == len(goals) == 1:
        return replace(maze, ends=(*starts, *goals), candidates=(*starts, *goals)), marks
    if len(goals) > 1:
        start = next(iter(starts or (gaps if len(gaps) == 1 else [])), None)
        maze = replace(maze, lone=(start, None), candidates=tuple(goals), has_goals=True)
        return replace(maze, why_no_ends=Message("ends.no-start")), marks
    maze = replace(maze, lone=(next(iter(starts), None), next(iter(goals), None)))
    if header.asks:
        maze = replace(maze, candidates=(*starts, *goals), why_no_ends=Message("ends.not-saved"))
    elif not header.version and "田" not in cells.counts and _has_open_side(maze.walls, 1 if starts or goals else 3):
        maze = replace(maze, candidates=(*starts, *goals), why_no_ends=_OPEN_SIDE)
    return maze, marks


def _has_open_side(walls: Mask, widest_door: int) -> bool:
    """Whether the outer wall is missing, or half of one side is. No cell of such a gap is an end more than the next."""
    walls = walls[bounds(walls)] if walls.any() and not border_share(walls) else walls
    if min(walls.shape) < 3:
        return False
    for side in walls[0], walls[-1], walls[:, 0], walls[:, -1]:
        gap = np.diff(np.flatnonzero(np.concatenate([[True], side, [True]]))).max() - 1
        if gap > widest_door and 2 * gap >= len(side):
            return True
    return border_share(walls) < WALLED_SHARE and min(walls.shape) > 3


def _count(cells: Cells, symbol: str) -> int:
    """How often a character stands. One that is typed twice, because all the maze's cells are, stands once."""
    x, y = cells.firsts[symbol]
    doubled = cells.counts[symbol] == 2 and cells.width % 2 == 0 and cells.rows[y][x : x + 2] == 2 * symbol
    return 1 if doubled else cells.counts[symbol]


def _gaps(walls: Mask) -> list[Cell]:
    """The openings in the outer wall, whatever margin lies round it."""
    if not walls.any():
        return []
    rows, cols = bounds(walls)
    return [(x + cols.start, y + rows.start) for x, y in openings(walls[rows, cols])]
