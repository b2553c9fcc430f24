"""What a link of version 1 holds, and in what order. docs/links.md says the same in words."""

from dataclasses import replace

import numpy as np

from mazefill import limits
from mazefill.errors import InputError
from mazefill.link.coder import Coder, Reader, Writer
from mazefill.maze import Floats, Ints, Kind, Mask, Maze

_KINDS: tuple[Kind, ...] = ("matrix", "lattice", "thinned")
_COARSE, _FINE = 100, 10_000  # parts of a pixel: for places, and for lengths that are multiplied up
_MOST_POINTS = 16
_WIDEST_CORRIDOR = 200  # cells of a thinned maze; thinning takes longer the wider they are
_BLANK = Maze.of_matrix(np.zeros((1, 1), bool))  # what a reader passes for the values that it does not know yet

DAMAGED = "This link has been altered, so its maze cannot be trusted. Ask for it to be sent again."


def pack(maze: Maze, puzzle: bool, room: int) -> bytes:
    """The maze in at most `room` bytes, or else Overflow is raised."""
    writer = Writer(room)
    _code(writer, maze, puzzle)
    return writer.finish()


def unpack(data: bytes) -> tuple[Maze, bool]:
    """The maze, with its corridors not yet thinned, and whether it is a puzzle."""
    return _code(Reader(data), _BLANK, False)


def fits(rows: int, cols: int) -> bool:
    return rows * cols <= limits.MAX_LINK_CELLS and max(rows, cols) <= limits.MAX_LINK_SIDE


def _code(coder: Coder, maze: Maze, puzzle: bool) -> tuple[Maze, bool]:
    kind = _KINDS[_below(len(_KINDS), coder.number("kind", _KINDS.index(maze.kind)))]
    puzzle, has_outside, has_ends = (_flag(coder, flag) for flag in (puzzle, maze.outside is not None, bool(maze.ends)))
    rows, cols = (coder.number("cells", side - 1) + 1 for side in maze.drawn.shape)
    if not fits(rows, cols):
        raise InputError(
            f"This link unpacks to {cols}×{rows} cells, past the limit of {limits.MAX_LINK_CELLS:,} cells "
            f"and {limits.MAX_LINK_SIDE:,} a side. Ask for the maze as a file."
        )
    width, height = (coder.number("pixels", side - 1) + 1 for side in maze.size)
    limits.check_size(width, height, what="link's picture")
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

    reading = maze is _BLANK
    drawn = coder.plane(_parities(rows, cols, kind), None if reading else maze.drawn)
    outside = coder.plane(_walls_around(drawn), maze.outside) if has_outside else None
    walls = drawn if outside is None else drawn | outside
    found = Maze(walls, kind, (width, height), xs, ys, corridor, drawn, outside, candidates=points)
    return replace(found, ends=points if has_ends else ()), puzzle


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
    return parities * (kind != "thinned")


def _walls_around(drawn: Mask) -> Ints:
    """The outside stops at walls, so the walls on and just before a cell all but decide whether it is outside."""
    padded = np.pad(drawn, 1).astype(np.int32)
    return padded[1:-1, 1:-1] | padded[1:-1, :-2] << 1 | padded[:-2, 1:-1] << 2 | padded[:-2, 2:] << 3
