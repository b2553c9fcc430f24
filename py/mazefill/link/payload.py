"""What a link holds, and in what order. docs/links.md says the same in words."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mazefill.link.coder import Coder, Overflow, Reader, Writer
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Floats, Ints, Kind, Mask, Maze
from mazefill.model.messages import Message

_KINDS: tuple[Kind, ...] = ("matrix", "lattice", "thinned")
_COARSE, _FINE = 100, 10_000  # parts of a pixel: for places, and for lengths that are multiplied up
_MOST_POINTS = 16
_MOST_CELLS = 50_000  # bridges, or flips: more than fit in a link unless they are in rows
TURNS = 16  # directions that a bridge can have
_WIDEST_CORRIDOR = 200  # cells of a thinned maze; thinning takes longer the wider they are
_BLANK = Maze.of_matrix(np.zeros((1, 1), bool))  # what a reader passes for the values that it does not know yet

DAMAGED = Message("link.altered")


class Extras(NamedTuple):
    """What version 2 holds besides, with the maze's bridges. Cells are numbered in reading order."""

    turns: Ints  # the angle of each bridge's upper passage, in parts of a half turn
    dug: Mask  # the tunnels: floor, whatever is drawn there
    flips: Ints  # the cells in which the matrix differs from what all the rest makes it
    unsure: bool  # the ends are parted, but the walls may have been misread; only older links say so


class Contents(NamedTuple):
    maze: Maze  # its `walls` are not sent
    puzzle: bool
    extras: Extras
    version: int = 2  # a link of version 1 has empty extras. Such links are opened, but no longer made


def pack(contents: Contents, room: int) -> bytes:
    """The contents in at most `room` bytes, or else Overflow is raised. Bridges must be in reading order."""
    writer = Writer(room)
    _code_walls(writer, _code_frame(writer, contents.maze, contents.puzzle)[0], contents.maze)
    _code_extras(writer, contents.maze, contents.extras)
    return writer.finish()


def unpack(data: bytes, version: int) -> Contents:
    reader = Reader(data)
    frame, puzzle = _code_frame(reader, _BLANK, False)
    maze = _code_walls(reader, frame, None)
    if version == 1:
        nothing = np.empty(0, np.intp)
        return Contents(maze, puzzle, Extras(nothing, np.zeros_like(maze.drawn), nothing, unsure=False), version)
    bridges, extras = _code_extras(reader, maze, None)
    return Contents(replace(maze, bridges=bridges), puzzle, extras)


def with_rounded_lengths(maze: Maze) -> Maze:
    """The maze with its lengths and places as a link gives them back."""
    frame, _ = _code_frame(Writer(1 << 30), maze, False)
    return replace(maze, xs=frame.xs, ys=frame.ys, corridor=frame.corridor, ends=frame.ends)


def fits(rows: int, cols: int) -> bool:
    return rows * cols <= limits.MAX_LINK_CELLS and max(rows, cols) <= limits.MAX_LINK_SIDE


def _code_frame(coder: Coder, maze: Maze, puzzle: bool) -> tuple[Maze, bool]:
    """All that comes before the walls, which are left blank."""
    kind = _KINDS[_below(len(_KINDS), coder.number("kind", _KINDS.index(maze.kind)))]
    puzzle, has_outside, has_ends = (_flag(coder, flag) for flag in (puzzle, maze.outside is not None, bool(maze.ends)))
    rows, cols = (coder.number("cells", side - 1) + 1 for side in maze.drawn.shape)
    if not fits(rows, cols):
        raise InputError(
            Message("link.too-many-cells", cols=cols, rows=rows, cells=limits.MAX_LINK_CELLS, side=limits.MAX_LINK_SIDE)
        )
    width, height = (coder.number("pixels", side - 1) + 1 for side in maze.size)
    limits.check_size(width, height, what="link")
    corridor = _length(coder, "corridor", maze.corridor, _FINE)
    xs, ys = (_edges(coder, edges, count, kind) for edges, count in ((maze.xs, cols), (maze.ys, rows)))
    widest = _WIDEST_CORRIDOR * (xs[1] - xs[0]) if kind == "thinned" else np.inf
    if xs[-2] > width or ys[-2] > height or not 0.1 <= corridor <= min(widest, 2 * max(width, height)):
        raise InputError(DAMAGED)

    given = (maze.ends or maze.candidates)[:_MOST_POINTS]
    count = 2 if has_ends else _below(_MOST_POINTS + 1, coder.number("points", len(given)))
    points = tuple((_place(coder, x), _place(coder, y)) for x, y in given or [(0, 0)] * count)
    if any(x > width - 0.5 or y > height - 0.5 for x, y in points):
        raise InputError(DAMAGED)

    blank = np.zeros((rows, cols), bool)
    found = Maze(blank, kind, (width, height), xs, ys, corridor, blank, blank if has_outside else None)
    return replace(found, ends=points if has_ends else (), candidates=points), puzzle


def _code_walls(coder: Coder, frame: Maze, maze: Maze | None) -> Maze:
    rows, cols = frame.drawn.shape
    drawn = coder.plane(_parities(rows, cols, frame.kind), maze.drawn if maze else None)
    outside = None if frame.outside is None else coder.plane(_walls_around(drawn), maze.outside if maze else None)
    return replace(frame, walls=drawn if outside is None else drawn | outside, drawn=drawn, outside=outside)


def _code_extras(coder: Coder, maze: Maze, extras: Extras | None) -> tuple[Ints, Extras]:
    rows, cols = maze.drawn.shape
    y, x = np.divmod(_cells(coder, "bridge", maze.bridges[:, 1] * cols + maze.bridges[:, 0], rows * cols), cols)
    if ((x % max(cols - 1, 1) == 0) | (y % max(rows - 1, 1) == 0)).any():
        raise InputError(DAMAGED)
    given = (extras.turns * 2 + maze.bridges[:, 2]).tolist() if extras else [0] * len(x)
    turns, upright = np.divmod(np.array([_below(2 * TURNS, coder.number("turn", way)) for way in given], int), 2)

    guide = maze.drawn.astype(np.int32)  # and what each cell is to a bridge: itself, its upper or its lower passage
    for step in -1, 1:
        guide[y + step * upright, x + step * (1 - upright)] |= 2
        guide[y + step * (1 - upright), x + step * upright] |= 4
    guide[y, x] |= 6
    dug = coder.plane(guide, extras.dug if extras else None) if len(x) else np.zeros((rows, cols), bool)
    flips = _cells(coder, "flip", extras.flips if extras else x[:0], rows * cols)
    unsure = _flag(coder, bool(extras and extras.unsure))
    return np.column_stack([x, y, upright]).astype(np.int32), Extras(turns, dug, flips, unsure)


def _cells(coder: Coder, name: str, numbers: Ints, size: int) -> Ints:
    """Rising numbers below `size`, as a count and then how many are left out before each."""
    if len(numbers) > _MOST_CELLS:
        raise Overflow
    count = _below(min(size, _MOST_CELLS) + 1, coder.number("count", len(numbers)))
    gaps = (np.diff(numbers, prepend=-1) - 1).tolist() or [0] * count
    found = np.cumsum([_below(size, coder.number(name, gap)) + 1 for gap in gaps], dtype=np.int64) - 1
    _below(size, int(found.max(initial=0)))
    return found.astype(np.intp)


def _below(bound: int, value: int) -> int:
    if value >= bound:
        raise InputError(DAMAGED)
    return value


def _flag(coder: Coder, value: bool) -> bool:
    return bool(coder.bit(1 << 15, value))


def _length(coder: Coder, name: str, value: float, parts: int) -> float:
    """A length in pixels, to one of `parts`. A whole number, which is the usual case, takes fewer bits."""
    whole, rest = divmod(max(round(value * parts), 0), parts)
    return (coder.number(name, whole) * parts + _below(parts, coder.number("fraction", rest))) / parts


def _place(coder: Coder, value: float) -> float:
    """A coordinate, counted from the picture's edge so that it is never negative."""
    return round(_length(coder, "place", value + 0.5, _COARSE) - 0.5, 2)


def _edges(coder: Coder, edges: Floats, count: int, kind: Kind) -> Floats:
    """Where the columns or rows lie in the picture: each band of a lattice has its own width, and others share one."""
    first = _place(coder, edges[0])
    if kind == "lattice":
        given = np.resize(np.diff(edges.round(2)), count).tolist()
        widths = np.array([_length(coder, f"band {i % 2}", width, _COARSE) for i, width in enumerate(given)])
    else:
        widths = np.full(count, _length(coder, "step", edges[1] - edges[0], _FINE))
    if not widths.all():
        raise InputError(DAMAGED)
    return first + np.concatenate([[0], widths.cumsum()])


def _parities(rows: int, cols: int, kind: Kind) -> Ints:
    """On a lattice, odd and even places tell posts, walls and cells apart, and only the walls are in doubt."""
    parities = np.add.outer(np.arange(rows) % 2 * 2, np.arange(cols) % 2)
    return np.zeros_like(parities) if kind == "thinned" else parities


def _walls_around(drawn: Mask) -> Ints:
    """The outside stops at walls, so the walls on and just before a cell all but decide whether it is outside."""
    padded = np.pad(drawn, 1).astype(np.int32)
    return padded[1:-1, 1:-1] | padded[1:-1, :-2] << 1 | padded[:-2, 1:-1] << 2 | padded[:-2, 2:] << 3
