"""When each cell changes as a method does its work, for an animation. Solving needs none of this."""

from array import array
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from mazefill.maze import Cell, Ints, Mask, Maze
from mazefill.solvers import bricks, find_route, wand
from mazefill.solvers.fill import fill_round
from mazefill.solvers.grid import BACK, KEPT, Bytes, Grid, is_tip, open_sides
from mazefill.solvers.lines import SPUR
from mazefill.solvers.wavefront import NARROW, Front, flood
from mazefill.solvers.widen import widen

FRAMES = 255
ROUTE_FRAMES = 40  # the last frames, in which the route is drawn from start to end
LONGEST_PAUSE = 1 / 40  # of the cells: the most that one round counts for, so that a crowded round brings no long wait
ROUND_SHARE = 0.2  # time that is shared evenly among rounds, against 1 by their cells, so that lone tips can be seen


class Replay(NamedTuple):
    """The frame, from 1 to 255, at which each cell changes, or 0 if it never does. Play the frames at an even pace.

    At frame t a cell shows as filled if 0 < filled <= t, or else as trail if 0 < trail <= t. In the last frame the
    trail is the route.
    """

    filled: Bytes  # a dead end is filled, a brick is laid, or the wand selects a wall
    trail: Bytes


class Rounds(NamedTuple):
    """Cells in the order in which they change, and how many of them change in each round."""

    cells: Ints
    counts: Ints


def replay(walls: Mask, start: Cell, end: Cell, method: str = "fill", outside: Mask | None = None) -> Replay:
    """How `method` finds its route. The arguments are those of `find_route`.

    >>> filled, trail = replay(np.array([[0, 0, 0, 0, 0]], bool), (0, 0), (1, 0))
    >>> filled.tolist(), trail.tolist()
    ([[0, 0, 144, 72, 1]], [[216, 255, 0, 0, 0]])
    """
    if method == "bricks":
        return _bricklaying(walls, start, end)
    route = find_route(walls, start, end, method, outside)
    trail, frames = np.zeros(walls.shape, np.uint8), FRAMES
    if route is not None:
        frames -= ROUTE_FRAMES
        trail[route[:, 1], route[:, 0]] = np.linspace(frames + 1, FRAMES, len(route), dtype=np.uint8)
    if method == "wand":
        return Replay(_selecting(walls, start, end, outside, frames), trail)
    return Replay(_filling(walls, start, end, trail > 0, frames), trail)


def widened(times: Replay, maze: Maze) -> Replay:
    """The replay as it should be painted: in a thinned maze, across the whole width of the corridors."""
    if maze.kind != "thinned":
        return times
    # Thinning leaves spurs, which would fill first and show as streaks. Cut back, each goes with its line.
    sides = open_sides(maze.walls)
    sides[(times.trail > 0) & (times.filled == 0) & ~maze.walls] |= KEPT
    grid = Grid.of(sides)
    tips: Ints = np.flatnonzero(is_tip(grid.sides))
    for _ in range(round(SPUR * maze.corridor / float(maze.xs[1] - maze.xs[0]))):
        tips = fill_round(grid, tips)
    return Replay(*widen(maze, *times, lines=sides != 0))


def _filling(walls: Mask, start: Cell, end: Cell, route: Mask, frames: int) -> Bytes:
    """Dead ends fill from their tips. Then any loops that survive drain towards the route."""
    sides = open_sides(walls)
    for x, y in start, end:
        sides[y, x] |= KEPT
    grid = Grid.of(sides)
    stages = [_rounds(_tips(grid))]
    if route.any():
        marks = np.zeros_like(grid.sides)
        cells, counts = _rounds(flood(grid, np.flatnonzero(route), marks))
        stages.append(_rounds([np.flatnonzero((grid.sides != 0) & (marks == 0))]))  # loops that are sealed off
        stages.append(Rounds(cells[counts[0] :][::-1], counts[:0:-1]))
    filled = _paced(Rounds(*map(np.concatenate, zip(*stages, strict=True))), walls.shape, frames)
    # A lone cell is never a tip, and nor is the one where the last tips of a sealed region meet. It goes with them.
    ys, xs = np.nonzero(~walls & (sides == 0) & (filled == 0))
    around = np.pad(filled, 1)
    filled[ys, xs] = np.max([around[ys + dy, xs + dx] for dy, dx in ((0, 1), (1, 0), (1, 2), (2, 1))], 0).clip(1)
    return filled


def _tips(grid: Grid) -> Iterator[Front]:
    """Fill the grid one round at a time, and give each round's tips."""
    tips: Ints = np.flatnonzero(is_tip(grid.sides))
    while len(tips) >= NARROW:
        yield tips
        tips = fill_round(grid, tips)

    sides, step, back = grid.sides.data, grid.step.tolist(), BACK
    tip = is_tip(np.arange(2 * KEPT, dtype=np.uint8)).tolist()
    few: list[int] = tips.tolist()
    while few:
        yield few
        behind, few = few, []
        for cell in behind:
            if way_out := sides[cell]:
                ahead = cell + step[way_out]
                sides[cell] = 0
                sides[ahead] = left = sides[ahead] - back[way_out]
                if tip[left]:
                    few.append(ahead)


def _selecting(walls: Mask, start: Cell, end: Cell, outside: Mask | None, frames: int) -> Bytes:
    """The selection spreads along the wall from beside the start."""
    selected = wand.selection(walls, start, end, outside)
    # The flood cannot cross a corner, so lend it a cell wherever the selection holds together by one.
    joined = selected.copy()
    joined[:-1, 1:] |= selected[:-1, :-1] & selected[1:, 1:] & ~selected[1:, :-1]
    joined[:-1, :-1] |= selected[:-1, 1:] & selected[1:, :-1] & ~selected[1:, 1:]
    grid = Grid.of(open_sides(~joined))
    x, y = start
    beside = [(y + dy) * grid.width + x + dx for dy, dx in np.argwhere(selected[y : y + 3, x : x + 3]).tolist()]
    times = _paced(_rounds(flood(grid, beside or [0], np.zeros_like(grid.sides))), selected.shape, frames)
    shown = selected[wand.INSIDE] if outside is None else selected[wand.INSIDE] & ~outside
    return times[wand.INSIDE] * shown


def _bricklaying(walls: Mask, start: Cell, end: Cell) -> Replay:
    """Every move of the walker takes the same time."""
    diary = array("i")
    grid = Grid.of(open_sides(walls))
    bricks.walk(grid, grid.number(start), grid.number(end), diary.append)
    filled, trail = np.zeros((2, *walls.shape), np.uint8)
    breaks = [-(-frame * len(diary) // FRAMES) for frame in range(1, FRAMES)]
    for frame, moves in enumerate(np.split(np.asarray(diary), breaks), 1):
        trail.put(moves[moves >= 0], frame)
        filled.put(~moves[moves < 0], frame)
    return Replay(filled, trail)


def _rounds(fronts: Iterable[Front]) -> Rounds:
    cells, counts = array("i"), array("i")
    for front in fronts:
        counts.append(len(front))
        if isinstance(front, list):
            cells.fromlist(front)
        else:
            cells.frombytes(front.astype(np.int32).tobytes())
    return Rounds(np.asarray(cells), np.asarray(counts))


def _paced(rounds: Rounds, shape: tuple[int, ...], frames: int) -> Bytes:
    """Share `frames` among the rounds, so that about as much changes in each frame."""
    times = np.zeros(shape, np.uint8)
    counts = rounds.counts[rounds.counts > 0]
    if len(counts):
        weight = np.minimum(counts, max(LONGEST_PAUSE * len(rounds.cells), 1.0))
        weight += ROUND_SHARE * weight.mean()
        begun = (np.cumsum(weight) - weight) / weight.sum()
        times.ravel()[rounds.cells] = (1 + begun * frames).astype(np.uint8).repeat(counts)
    return times
