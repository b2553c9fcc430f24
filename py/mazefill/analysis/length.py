"""Lengths in the squares that a person sees.

Where walls and floor alternate, a square is a crossing of the matrix, and the links between squares are not counted.
That holds too if they alternate in bands of several cells. In any other matrix each cell is a square.
"""

import numpy as np

from mazefill.analysis.seen import bands
from mazefill.model.maze import Ints, Mask, Maze

FEWEST_BANDS = 5  # three of wall and two of floor: fewer are no pattern
SAMPLE = 64  # rows and columns of squares that are looked at
OPEN_CORNERS = 0.1  # for each square: a drawing may leave out a post that no wall touches, or have a room


def squares(maze: Maze, cells: Ints) -> int:
    """How many squares the route through N×2 `cells` passes. A thinned maze has none to count.

    >>> maze = Maze.of_matrix(np.array([[1, 0, 1], [1, 0, 1], [1, 0, 1], [1, 0, 1], [1, 0, 1]], bool))
    >>> squares(maze, np.array([[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]]))
    2
    """
    first = first_square(maze.walls)
    if first is None:
        return _in_bands(maze.walls, cells) or len(cells)
    begins_in_one = (int(cells[0].sum()) - sum(first)) % 2 == 0  # squares and links take turns
    return max((len(cells) + begins_in_one) // 2, 1)


def _in_bands(walls: Mask, cells: Ints) -> int:
    """The squares that `cells` pass if bands of wall and floor alternate, as in +---+ line art, or else 0."""
    rows, cols = bands(walls)
    if min(len(rows), len(cols)) < FEWEST_BANDS or (len(rows), len(cols)) == walls.shape:
        return 0
    if (first := first_square(walls[rows][:, cols])) is None:
        return 0
    if np.diff(cols)[first[0] :: 2].min() == np.diff(rows)[first[1] :: 2].min() == 1:  # only the walls are thick
        return 0
    x, y = np.searchsorted(cols, cells[:, 0], "right") - 1, np.searchsorted(rows, cells[:, 1], "right") - 1
    passed = (y * len(cols) + x)[(x % 2 == first[0]) & (y % 2 == first[1])]
    return 1 + int(np.count_nonzero(np.diff(passed)))


def first_square(walls: Mask) -> tuple[int, int] | None:
    """The column and row, each 0 or 1, at which the squares begin, or None if walls and floor do not alternate."""
    down, across = (2 * (side // (2 * SAMPLE) + 1) for side in walls.shape)
    for left, top in ((1, 1), (0, 0), (0, 1), (1, 0)) if min(walls.shape) > 1 else ():
        corners, middles = ~walls[1 - top :: down, 1 - left :: across], ~walls[top::down, left::across]
        if np.count_nonzero(corners) < OPEN_CORNERS * np.count_nonzero(middles):
            return left, top
    return None


def in_words(count: int) -> str:
    """A number of squares, for a sentence.

    >>> in_words(1), in_words(1200)
    ('1 square', '1,200 squares')
    """
    return f"{count:,} square{'s' * (count != 1)}"
