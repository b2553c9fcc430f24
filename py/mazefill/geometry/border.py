"""The border of a matrix: its openings, and the blank margin round it."""

from dataclasses import replace

import numpy as np

from mazefill.geometry.morphology import bounds
from mazefill.maze import Cell, Mask, Maze


def border_openings(walls: Mask) -> list[Cell]:
    """The middle cell of each gap in the matrix's border, in reading order.

    >>> border_openings(np.array([[1, 0, 0, 0, 1], [1, 0, 1, 0, 0], [1, 1, 1, 1, 1]], bool))
    [(2, 0), (4, 1)]
    """
    rows, cols = walls.shape
    across, down = np.arange(cols - 1), np.arange(rows - 1)
    if min(rows, cols) == 1:
        return [cell for cell in dict.fromkeys([(0, 0), (cols - 1, rows - 1)]) if not walls[cell[::-1]]]
    x = np.concatenate([across, np.full(rows - 1, cols - 1), cols - 1 - across, np.zeros(rows - 1, int)])
    y = np.concatenate([np.zeros(cols - 1, int), down, np.full(cols - 1, rows - 1), rows - 1 - down])
    solid = walls[y, x]
    if not solid.any():
        return []
    order = np.roll(np.arange(len(x)), -int(np.argmax(solid)))  # begin at a wall, so that no gap wraps round
    changes = np.flatnonzero(np.diff(solid[order], append=True))
    middles = order[(changes[::2] + 1 + changes[1::2]) // 2]
    return sorted(
        zip(x[middles].tolist(), y[middles].tolist(), strict=True), key=lambda cell: (cell[0] + cell[1], cell[1])
    )


def with_openings(maze: Maze) -> Maze:
    """`maze`, with the gaps in its border as candidates, and as its ends if there are two."""
    points = tuple((x, y) for x, y in maze.centres(np.array(border_openings(maze.walls), int)).tolist())
    if len(points) == 2:
        return replace(maze, ends=points, candidates=points, doubt="")
    return replace(maze, ends=(), candidates=points, doubt=doubt_about(len(points)))


def without_margin(maze: Maze) -> Maze:
    """A matrix maze without the blank rows and columns that go all round it, if it has an outer wall."""
    walls = maze.walls
    if walls[[0, -1]].any() or walls[:, [0, -1]].any() or not walls.any():
        return maze
    rows, cols = bounds(walls)
    inner = walls[rows, cols]
    if border_share(inner) < 0.7:
        return maze
    xs, ys = maze.xs[cols.start : cols.stop + 1], maze.ys[rows.start : rows.stop + 1]
    return replace(maze, walls=inner, drawn=inner, xs=xs, ys=ys)


def border_share(walls: Mask) -> float:
    """How much of the border is wall."""
    return float(np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]]).mean())


def doubt_about(openings: int, marks: int = 0) -> str:
    """Say what was found, when it does not make two ends.

    >>> doubt_about(3)
    'I found three openings.'
    """

    def some(count: int, noun: str) -> str:
        words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
        return f"{words[count] if count < len(words) else 'many'} {noun}{'s' * (count != 1)}"

    if marks:
        return f"I found {some(openings, 'opening')} and {some(marks, 'mark')}."
    return f"I found {'only ' * (openings == 1)}{some(openings, 'opening')}."
