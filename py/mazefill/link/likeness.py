"""Whether two thinned mazes are the same to a person: the same passages, and the same route."""

from collections import deque

import numpy as np

from mazefill.link.thinning import RING
from mazefill.masks.labels import regions
from mazefill.matrix.bridges import floor_regions
from mazefill.matrix.route import route_line
from mazefill.matrix.snap import snap
from mazefill.model.maze import Ints, Maze

STUB = 3  # corridor widths: a sealed corridor no longer than this is the blurred tip of a dead end


class Likeness:
    """What a copy of a maze has to keep."""

    def __init__(self, maze: Maze) -> None:
        self._shape, self._route = _shape(maze), _route_squares(maze)

    def holds(self, copy: Maze) -> bool:
        """Whether `copy` has the same shape, and each route stays within a corridor's width of the other."""
        if _shape(copy) != self._shape:
            return False
        ours, theirs = self._route, _route_squares(copy)
        strays = [(square, theirs) for square in ours - theirs] + [(square, ours) for square in theirs - ours]
        return all(any((x + dx, y + dy) in other for dx, dy in RING) for (x, y), other in strays)


def _shape(maze: Maze) -> tuple[int, int, int]:
    """The number of separate systems of corridors, of islands of wall between them, and of bridges."""
    stub = STUB * maze.corridor / (maze.xs[1] - maze.xs[0])
    islands = regions(np.pad(maze.walls, 1, constant_values=True), diagonal=True).total - 1
    lengths = np.bincount(floor_regions(maze.walls, maze.bridges)[~maze.walls])
    return int((lengths > stub).sum()), islands, len(maze.bridges)


def _route_squares(maze: Maze) -> set[tuple[int, int]]:
    """The squares, half a corridor wide, that a shortest route passes."""
    leads = [lead for end in maze.ends if (lead := snap(maze, end)) is not None]
    if len(leads) < 2 or (cells := _shortest(maze, leads[0][-1], leads[1][-1])) is None:
        return set()
    line = route_line(maze, np.concatenate([leads[0][:-1], cells, leads[1][-2::-1]]))
    return {(x, y) for x, y in (line // (maze.corridor / 2)).astype(int).tolist()}


def _shortest(maze: Maze, start: Ints, end: Ints) -> Ints | None:
    """A breadth-first search along the middle lines, which are few. It steps right over a bridge."""
    width = maze.walls.shape[1] + 2
    floor = set(np.flatnonzero(np.pad(~maze.walls, 1)).tolist())
    first, last, *bridges = ((np.vstack([start, end, maze.bridges[:, :2]]) + 1) @ (1, width)).tolist()
    before, waiting, decks = {first: first}, deque([first]), set(bridges)
    while waiting and last not in before:
        cell = waiting.popleft()
        for step in 1, -1, width, -width:
            ahead = cell + step
            while ahead in decks:
                ahead += step
            if ahead in floor and ahead not in before:
                before[ahead] = cell
                waiting.append(ahead)
    if last not in before:
        return None
    cells = [last]
    while cells[-1] != first:
        cells.append(before[cells[-1]])
    return np.column_stack(np.divmod(cells[::-1], width))[:, ::-1] - 1
