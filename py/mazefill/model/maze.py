"""The nouns of the problem. Points and cells are (x, y); arrays are indexed [y, x]."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Mask = NDArray[np.bool_]
Pixels = NDArray[np.uint8]  # height × width (grey) or height × width × 3 (RGB), upright and opaque
Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Point = tuple[float, float]  # in picture pixels; (0, 0) is the middle of the top left one
Cell = tuple[int, int]  # column and row of the matrix
Kind = Literal["matrix", "lattice", "thinned"]

NO_BRIDGES: Ints = np.empty((0, 3), np.int32)  # `Maze.bridges` of a flat maze


class Crossing(NamedTuple):
    """A place in a picture where one passage runs over another."""

    x: float
    y: float
    angle: float  # of the upper passage, in radians from the x axis towards the y axis


class Lines(NamedTuple):
    """Walls as pen strokes, in picture pixels."""

    paths: Sequence[Floats]
    width: float


@dataclass(frozen=True, eq=False)
class CellGrid:
    """The true matrix of a maze of square cells, and where it lies in a picture that may be tilted or curled.

    With walls on the cells' sides it has a row and a column for each line of walls, so cell n is at 2n + 1. With walls
    as tiles it has an element for each tile.
    """

    walls: Mask
    corners: Floats  # (rows + 1) × (columns + 1) × 2: the corners of the matrix's elements, in picture pixels
    bridges: Ints = field(default_factory=lambda: np.empty((0, 3), np.int32))  # as in a Maze


@dataclass(frozen=True, eq=False)
class Reading:
    """What is seen of one maze in a picture, on a square grid as fine as its walls need. Points are picture pixels."""

    walls: Mask  # without marks, dust or whatever else lies on the floor
    outside: Mask  # what lies beyond the maze's outline
    corner: Point  # the top left corner of the grid
    step: float  # picture pixels to one element of the grid
    size: tuple[int, int]  # the picture's width and height
    corridor: float  # the usual width of a corridor, in picture pixels
    crossings: tuple[Crossing, ...] = ()  # `walls` still holds the rails that seem to shut each lower passage
    ends: tuple[Point, ...] = ()  # the start and the end, if they are known already
    cell_grid: CellGrid | None = None  # if the walls were decided cell by cell


@dataclass(frozen=True, eq=False)
class Maze:
    """A matrix of walls, its ends, and where its cells lie in the picture.

    There are three kinds. A `matrix` was given as one, so cells and pixels are the same thing. A `lattice` has one
    element for each wall or corridor band of a rectangular picture (a 1 px maze is the simplest). A `thinned` maze
    lies on a fine square grid, and only the 4-connected middle lines of its corridors are left as floor.
    """

    walls: Mask  # what solvers see: everything that cannot be walked, the outside included
    kind: Kind
    size: tuple[int, int]  # the picture's width and height
    xs: Floats  # the columns' edges in picture pixels: one more than there are columns
    ys: Floats  # the rows' edges
    corridor: float  # the usual width of a corridor, in picture pixels
    drawn: Mask  # the walls as a person sees them, on the same grid; often `walls` itself
    outside: Mask | None = None  # the cells beyond the maze's outline, if the matrix holds any
    ends: tuple[Point, ...] = ()  # start and end if both are clear, or else none
    candidates: tuple[Point, ...] = ()  # every opening, mark or room that could be an end, the likeliest first
    guess: tuple[Point, ...] = ()  # where the ends are not clear: the likeliest start and end, to offer to the user
    taps: tuple[tuple[Point, Point], ...] = ()  # ends given on figures beside the maze, each with the opening meant
    why_no_ends: str = ""  # why the ends are not clear, as a sentence
    confidence: float = 1.0  # the chance that the walls, and the ends or the guess, are read rightly
    confirmed: bool = True  # whether a route between its ends, or the lack of one, is more than a draft
    doubts: tuple[Point, ...] = ()  # places where a wall may have been misread
    cell_grid: CellGrid | None = None  # its true matrix, if `walls` is a thinned picture of that
    reading: Reading | None = None  # what the matrix was made from, unless the picture was its matrix already
    # N×3: the column and row of each floor cell that is only ever crossed straight on, because two passages cross
    # there without meeting; then 1 if the upper one runs up and down, and 0 if it runs from side to side.
    bridges: Ints = field(default_factory=lambda: np.empty((0, 3), np.int32))
    lines: Lines | None = None  # the walls as the maze-maker drew them, until they are edited
    # A start or an end that is marked with no one partner. The other is the nearest candidate that it can reach.
    lone: tuple[Point | None, Point | None] = (None, None)
    has_goals: bool = False  # the candidates are all marked as the end, so nearness is measured by walking

    @classmethod
    def of_matrix(cls, walls: Mask, ends: tuple[Point, ...] = ()) -> Maze:
        """The maze whose picture is the matrix itself."""
        rows, cols = walls.shape
        xs, ys = np.arange(cols + 1) - 0.5, np.arange(rows + 1) - 0.5
        return cls(walls, "matrix", (cols, rows), xs, ys, 1.0, walls, ends=ends, candidates=ends)

    def centres(self, cells: ArrayLike) -> Floats:
        """The middles of N×2 `cells`, in picture pixels."""
        col, row = np.asarray(cells).reshape(-1, 2).T
        return np.column_stack([(self.xs[col] + self.xs[col + 1]) / 2, (self.ys[row] + self.ys[row + 1]) / 2])

    def cell_at(self, point: Point) -> Cell:
        """The cell under `point`, or the nearest one if the point lies beyond the matrix."""
        col = np.searchsorted(self.xs[1:-1], point[0], "right")
        row = np.searchsorted(self.ys[1:-1], point[1], "right")
        return int(col), int(row)
