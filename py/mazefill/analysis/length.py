"""Lengths in the squares that a person sees.

Where walls and floor alternate, a square is a crossing of the matrix, and the links between squares are not counted.
That holds too if they alternate in bands of several cells. In a matrix of tiles each cell is a square. Other mazes
have no squares that can be counted.
"""

from dataclasses import replace

import numpy as np

from mazefill.analysis.seen import line_pitch, ruled_bands
from mazefill.matrix.route import cells_are_pixels
from mazefill.matrix.true_matrix import bands_alternate, true_maze, true_route
from mazefill.model.maze import Ints, Mask, Maze
from mazefill.model.messages import Message

FEWEST_BANDS = 5  # three of wall and two of floor: fewer are no pattern
SAMPLE = 64  # rows and columns of squares that are looked at
OPEN_CORNERS = 0.1  # for each square: a drawing may leave out a post that no wall touches, or have a room
EVEN_TILES = 1.6  # the widest band of a picture of tiles, in widths of the narrowest


def squares(maze: Maze, cells: Ints) -> int | None:
    """How many squares the route through N×2 `cells` passes, or None if the maze has none to count.

    >>> maze = Maze.of_matrix(np.array([[1, 0, 1], [1, 0, 1], [1, 0, 1], [1, 0, 1], [1, 0, 1]], bool))
    >>> squares(maze, np.array([[1, 0], [1, 1], [1, 2], [1, 3], [1, 4]]))
    2
    """
    if maze.cell_grid:  # its ends are of no use here, and would each have to be placed
        maze, cells = true_maze(replace(maze, ends=(), candidates=(), guess=())), true_route(maze, cells)
    if maze.kind == "thinned":
        return None
    is_exact = maze.reading is None or maze.reading.cell_grid is not None  # else a band may be a misreading
    first = (1, 1) if is_exact and bands_alternate(maze.xs, maze.ys) else first_square(maze.walls)
    if first is not None:
        begins_in_one = (int(cells[0].sum()) - sum(first)) % 2 == 0  # squares and links take turns
        return max((len(cells) + begins_in_one) // 2, 1)
    if line_pitch(maze):
        return None
    if not all(widths.max() <= EVEN_TILES * widths.min() for widths in (np.diff(maze.xs), np.diff(maze.ys))):
        return None
    return _in_bands(maze.walls, cells) or len(cells)


def _in_bands(walls: Mask, cells: Ints) -> int:
    """The squares that `cells` pass if bands of wall and floor alternate, as in +---+ line art, or else 0."""
    rows, cols = ruled_bands(walls)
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
    if min(walls.shape) < 2:
        return None
    down, across = (2 * (side // (2 * SAMPLE) + 1) for side in walls.shape)
    for left, top in (1, 1), (0, 0), (0, 1), (1, 0):
        corners, middles = ~walls[1 - top :: down, 1 - left :: across], ~walls[top::down, left::across]
        if np.count_nonzero(corners) < OPEN_CORNERS * np.count_nonzero(middles):
            return left, top
    return (1, 1) if _lacks_only_lone_posts(walls) else None


def _lacks_only_lone_posts(walls: Mask) -> bool:
    """Whether squares and walls alternate, but for posts that no wall touches. A small maze may lack half."""
    if not (walls.shape[0] % 2 and walls.shape[1] % 2) or walls[1::2, 1::2].any():
        return False
    posts = walls[2:-1:2, 2:-1:2]  # those inside the outer wall
    touched = walls[1:-2:2, 2:-1:2] | walls[3::2, 2:-1:2] | walls[2:-1:2, 1:-2:2] | walls[2:-1:2, 3::2]
    has_outer_posts = walls[[0, -1], ::2].all() and walls[::2, [0, -1]].all()
    return bool(has_outer_posts and not (touched & ~posts).any() and 0 < posts.size <= 2 * np.count_nonzero(posts))


def solved_message(maze: Maze, cells: Ints) -> str:
    """Say that the route through `cells` is the way, and how long it is if that can be counted.

    Where the input was a matrix, the cells are given too, since that is what a program of one's own would count.
    """
    count = squares(maze, cells)
    if count is None:
        return Message("answer.solved")
    if cells_are_pixels(maze) and count != len(cells):
        return Message("answer.solved-cells", length=in_words(count), cells=len(cells))
    return Message("answer.solved-squares", length=in_words(count))


def in_words(count: int) -> str:
    """A number of squares, for a sentence.

    >>> in_words(1), in_words(1200)
    ('1 square', '1,200 squares')
    """
    return Message("length.squares", count=count)
