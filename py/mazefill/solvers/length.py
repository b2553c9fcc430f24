"""Lengths in the squares that a person sees.

Where walls and floor alternate, a square is a crossing of the matrix, and the links between squares are not counted.
In any other matrix each cell is a square.
"""

import numpy as np

from mazefill.maze import Ints, Mask, Maze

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
        return len(cells)
    begins_in_one = (int(cells[0].sum()) - sum(first)) % 2 == 0  # squares and links take turns
    return max((len(cells) + begins_in_one) // 2, 1)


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
