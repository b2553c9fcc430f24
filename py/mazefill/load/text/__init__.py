"""Read a maze from text, as people type it, paste it from code or save it from a spreadsheet.

`lines` takes off what stands round the rows. Each notation, in `wall_tables` and `notations`, then offers rows of cells
or nothing. `legend` scores the ways to tell wall from floor in them, and `ends` reads the marks. Nothing is guessed: a
spoiled row is refused by its line, and a maze whose wall is in doubt is not `confirmed`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from mazefill.load.text import notations, wall_tables
from mazefill.load.text.block import NO_MAZE, has_few_symbols, is_art, stray
from mazefill.load.text.cells import Cells
from mazefill.load.text.ends import first_slip, with_ends
from mazefill.load.text.header import read_header
from mazefill.load.text.legend import SOLID, Legend, find_legend, given_legend
from mazefill.load.text.lines import Line, Names, lines_of, plain_text, sample_of, without_row_numbers
from mazefill.load.text.marks import Marks
from mazefill.load.text.notations import Offer
from mazefill.load.text.spelling import Spelling
from mazefill.load.text.unfolding import from_underscores, has_underscores, unfolded
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Cell, Ints, Mask, Maze
from mazefill.model.messages import Message, sentences
from mazefill.model.symbols import BRIDGED_VERSION, DIGITS, GLYPHS

_MOVING_AI = re.compile(r"\s*+type octile\b")  # its format names the walls, as its maps often have no outer one
_MOVING_AI_WALL = "@OTW"
_MOST_NAMED = 12  # characters that a note lists


@dataclass(frozen=True, eq=False)
class TextMaze:
    """A maze, and how its text was understood."""

    maze: Maze
    wall: str  # the characters that were taken for wall
    other_wall: str  # what would be wall if wall and floor were the other way round
    note: str  # what to tell the user about wall and floor
    note_on_ends: str  # and about the marks, unless they give the ends themselves
    puzzle: bool  # its header asks that the route stay hidden
    spelling: Spelling
    reread: Callable[[Sequence[Cell]], TextMaze] | None  # with given ends as evidence, if they could change the wall

    @property
    def sure(self) -> bool:
        """Whether wall could be told from floor."""
        return self.maze.confirmed


def from_text(text: str, max_cells: int = limits.MAX_PIXELS, wall: str = "", ends: Sequence[Cell] = ()) -> TextMaze:
    """The maze in `text`, with the ends that it marks. `wall`, if given, holds the characters that are wall.

    `ends` are those that the user gave. They count as evidence, since people put them on the floor.

    >>> maze = from_text("My maze\\nXXXXX\\nA   B\\nXXXXX").maze
    >>> maze.walls.astype(int).tolist(), maze.ends
    ([[1, 1, 1, 1, 1], [0, 0, 0, 0, 0], [1, 1, 1, 1, 1]], ((0, 1), (4, 1)))
    """
    names, source = Names(), text
    text = plain_text(text, names)
    if not text or text.isspace():
        raise InputError(Message("text.empty"))
    if text.count("\n") > limits.MAX_TEXT_LINES:
        raise InputError(Message("text.too-many-lines", limit=limits.MAX_TEXT_LINES))
    header, wall = read_header(text), plain_text(wall, names)
    offer = _first_offer(lines_of(text, bool(header.version)), names, wall, max_cells)
    header.check(len(offer.rows[0].cells), len(offer.rows))

    typed, written = [row.cells for row in offer.rows], names.written()
    art = not offer.between.strip() and is_art(typed)
    underscores = art and has_underscores(typed) and (not wall or "_" in wall)
    cells = Cells(from_underscores(typed, written) if underscores else unfolded(typed))
    formats_wall = SOLID + "1" if header.version else _MOVING_AI_WALL if _MOVING_AI.match(text) else offer.wall
    if wall or formats_wall:
        legend = given_legend(cells, _present(cells, names.get(wall, wall), written) if wall else formats_wall)
    else:
        legend = find_legend(cells, art, ends)
        if not (offer.numeric or set(legend.wall) & set(SOLID) or (legend.wall and _could_be_drawn(cells))):
            raise InputError(NO_MAZE)

    walls = cells.mask(legend.wall)
    bridges = GLYPHS[2:] if GLYPHS[1] in legend.wall else DIGITS[2:] if header.version >= BRIDGED_VERSION else ""
    floor = legend.floor + (" 口＝0" if offer.numeric else " 口＝")
    others = [symbol for symbol in cells.counts if symbol not in legend.wall + floor + bridges]
    if slip := first_slip(cells, others, walls if legend.sure else cells.mask("1"), offer.numeric and not wall):
        raise stray(offer.rows[min(cells.firsts[slip][1], len(typed) - 1)], slip)
    maze = replace(Maze.of_matrix(walls), bridges=_bridges(cells, bridges, walls, offer.rows), confirmed=legend.sure)
    maze, marks = with_ends(maze, cells, others, offer.numeric, header)

    on_ends = _note_on_ends(marks, len(maze.candidates) if maze.has_goals else 0, written)
    drawn_over = floor + ".·".replace(marks.goal, "")
    return TextMaze(
        maze,
        wall=legend.wall.translate(str.maketrans(written)) or "1",
        other_wall="" if header.version else legend.other_wall.translate(str.maketrans(written)),
        reread=partial(from_text, source, max_cells, wall) if legend.ends_matter else None,
        note=_note_on_floor(legend, marks, written),
        note_on_ends=offer.note_on_ends or on_ends,
        puzzle=header.puzzle,
        spelling=Spelling(typed if underscores else cells.rows, offer.between, written, drawn_over, underscores),
    )


def _first_offer(lines: list[Line], names: Names, wall: str, max_cells: int) -> Offer:
    """The rows in the first notation that fits, the most particular first. Any text may be a drawing."""
    if not lines:
        raise InputError(NO_MAZE)
    for table in () if wall else (wall_tables.pyamaze_cells, wall_tables.micromouse_rows, wall_tables.hex_digits):
        if offer := table(lines, max_cells):
            return offer
    lines = without_row_numbers(lines)
    return notations.separated(lines, names, wall, max_cells) or notations.drawn(lines, names, wall, max_cells)


def _present(cells: Cells, wall: str, written: dict[str, str]) -> str:
    """`wall`, once the maze is known to hold some of it."""
    if not set(wall) & set(cells.counts):
        held = _listed("".join(symbol for symbol, _ in cells.counts.most_common(6) if symbol != " "), written)
        raise InputError(Message("text.no-such-wall", held=held))
    return wall


def _could_be_drawn(cells: Cells) -> bool:
    return min(cells.width, len(cells.rows)) >= 3 and has_few_symbols("".join(sample_of(cells.rows)))


def _bridges(cells: Cells, symbols: str, walls: Mask, rows: list[Line]) -> Ints:
    found = [
        (*cell, i % 2) for i, symbol in enumerate(symbols) if symbol in cells.counts for cell in cells.places(symbol)
    ]
    bridges = np.array(sorted(found, key=lambda bridge: bridge[1::-1]), np.int32).reshape(-1, 3)
    if len(bridges):
        floor, (x, y) = np.pad(~walls, 1), bridges[:, :2].T + 1
        crossed = floor[y - 1, x] & floor[y + 1, x] & floor[y, x - 1] & floor[y, x + 1]
        if not crossed.all():
            raise InputError(Message("text.bad-bridge", place=rows[y[crossed.argmin()] - 1].place))
    return bridges


def _note_on_floor(legend: Legend, marks: Marks, written: dict[str, str]) -> str:
    """What was taken for wall, and what for floor although it may mean more."""
    wall, other, ignored = (_listed(symbols, written) for symbols in (legend.wall, legend.other_wall, marks.ignored))
    notes = [] if legend.customary else [Message("text.took-wall", wall=wall)]
    if not legend.sure:
        notes = [Message("text.wall-in-doubt", wall=wall, other=other)]
    if ignored:
        notes.append(Message("text.took-floor", ignored=ignored))
    return sentences(*notes)


def _note_on_ends(marks: Marks, goals: int, written: dict[str, str]) -> str:
    start, goal = _listed(marks.start, written), _listed(marks.goal, written)
    if start == goal:
        return start and Message("text.two-marks", mark=start)
    notes = [] if start in ("", "S", "s") else [Message("text.start-mark", mark=start)]
    if goals > 1:
        notes.append(Message("text.nearest-goal", goals=goals, mark=goal))
    elif goal not in ("", "E", "e"):
        notes.append(Message("text.end-mark", mark=goal))
    return sentences(*notes)


def _listed(symbols: str, written: dict[str, str]) -> str:
    names = [written.get(symbol, symbol if symbol.isprintable() else repr(symbol)) for symbol in symbols]
    return " ".join(names if len(names) <= _MOST_NAMED else [*names[:_MOST_NAMED], "…"])
