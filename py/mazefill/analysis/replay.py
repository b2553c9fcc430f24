"""When each cell changes as a method does its work, for an animation. Solving needs none of this."""

from array import array
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazefill.analysis import rounds
from mazefill.analysis.thinned import clearance_of, without_spurs
from mazefill.analysis.widen import spread_by_clearance, visible_lines, widen
from mazefill.model.maze import NO_BRIDGES, Cell, Ints, Mask, Maze
from mazefill.solvers import bricks, find_route, wand
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.grid import KEPT, Bytes, Grid, open_sides
from mazefill.solvers.subgrid import Subgrid, subgrid_of
from mazefill.solvers.wavefront import SOURCE, Front, flood

FRAMES = 255
ROUTE_FRAMES = 40  # the last frames, in which the route is drawn from start to end
LONGEST_PAUSE = 1 / 40  # of the cells: the most that one round counts for, so that a crowded round brings no long wait
ROUND_SHARE = 0.2  # time that is shared evenly among rounds, against 1 by their cells, so that lone tips can be seen
LARGE_MATRIX = (
    1_000_000  # cells in a matrix of which a frame shows many rounds, so that they can be taken two at a time
)


class Replay(NamedTuple):
    """The frame, from 1 to 255, at which each cell changes, or 0 if it never does. Play the frames at an even pace.

    At frame t a cell shows as filled if 0 < filled <= t, or else as trail if 0 < trail <= t. In the last frame the
    trail is the route, which only a flood covers. A bridge shows its upper passage.
    """

    filled: Bytes  # a dead end is filled, a brick is laid, the wand selects a wall, or the flood arrives
    trail: Bytes
    rounds: Ints  # for each frame from 0 to 255, how many rounds of the method are done


def watch(maze: Maze, ends: Sequence[Cell], method: str = "fill") -> Replay:
    """How `method` solves `maze`, as it should be painted."""
    times = replay(maze.walls, ends[0], ends[1], method, maze.outside, maze.bridges)
    filled, trail = across_corridors(times, maze, ends)
    return Replay(filled, trail, times.rounds)


def replay(
    walls: Mask, start: Cell, end: Cell, method: str = "fill", outside: Mask | None = None, bridges: Ints = NO_BRIDGES
) -> Replay:
    """How `method` finds its route. The arguments are those of `find_route`.

    >>> filled, trail, done = replay(np.array([[0, 0, 0, 0, 0]], bool), (0, 0), (1, 0))
    >>> filled.tolist(), trail.tolist(), done[[0, 1, 72, 255]].tolist()
    ([[0, 0, 144, 72, 1]], [[216, 255, 0, 0, 0]], [0, 1, 2, 3])
    """
    if method == "bricks":
        return _brick_frames(grid_of(walls, bridges), start, end)
    route = find_route(walls, start, end, "fill" if method == "bfs" else method, outside, bridges)  # as short, sooner
    frames = FRAMES if route is None else FRAMES - ROUTE_FRAMES
    lattice = (
        subgrid_of(walls, bridges) if walls.size >= LARGE_MATRIX else Subgrid(walls, grid_of(walls, bridges), 1, 0, 0)
    )
    trail = np.zeros(walls.shape, np.uint8)
    if route is not None:
        shown = lattice.on_grid(route) == lattice.grid.numbers(*route.T) if len(bridges) else slice(None)
        trail[route[shown, 1], route[shown, 0]] = np.linspace(frames + 1, FRAMES, len(route), dtype=np.uint8)[shown]
    if method == "wand":
        filled, done = _wand_frames(walls, start, end, outside, frames)
    elif method == "bfs":
        filled, done = _flood_frames(lattice, start, end, frames)
    else:
        filled, done = _fill_frames(lattice, start, end, route, frames)
        if route is not None:
            filled[(filled == 0) & ~walls] = 1
            filled[trail > 0] = 0
    return Replay(filled, trail, done)


def across_corridors(times: Replay, maze: Maze, ends: Sequence[Cell] = ()) -> list[Bytes]:
    """The two layers of a replay as they should be painted: in a thinned maze, across the whole of each corridor."""
    if maze.kind != "thinned":
        return [times.filled, times.trail]
    # Thinning leaves spurs, which would fill first and show as blobs. Without them, each goes with its corridor.
    clearance = clearance_of(maze)
    lines = without_spurs(maze, ends, clearance) & visible_lines(maze)
    # Where corridors meet, the open space goes with the one that is filled last, so that no fill bulges into the route.
    both = spread_by_clearance(((times.filled - 1).astype(np.int32) << 8 | times.trail) + 1, lines, clearance)
    covered = (both > 0) & (lines | ~maze.drawn) & (True if maze.outside is None else ~maze.outside)
    filled = np.where(covered, (both - 1 >> 8).astype(np.uint8) + 1, times.filled)
    return widen(maze, filled, np.where(covered, (both - 1).astype(np.uint8), times.trail), lines=covered)


def _fill_frames(lattice: Subgrid, start: Cell, end: Cell, route: Ints | None, frames: int) -> tuple[Bytes, Ints]:
    """Dead ends fill from their tips. Then any loops that survive drain towards the route, which takes no rounds."""
    grid, ends = lattice.grid, lattice.entries(start) + lattice.entries(end)
    grid.sides[ends] |= KEPT
    when = rounds.of_filling(grid)
    last = int(when.max())
    if route is not None:
        marks, sources = (when > 0) * np.uint8(SOURCE), np.append(lattice.on_grid(route), ends)
        if np.count_nonzero(grid.sides[when == 0]) > len(sources) - len(ends):
            away = rounds.of_flooding(flood(grid, sources, marks), len(when))
            when[(marks == 0) & (grid.sides != 0)] = last + 1  # loops that are sealed off
            draining = away > 1
            when[draining] = last + 2 + away.max() - away[draining]
    times, done = _frames_of_rounds(when, frames)
    filled = grid.image(times)
    # A lone cell is never a tip, and nor is the one where the last tips of a sealed region meet. It goes with them.
    ys, xs = np.nonzero((filled == 0) & (grid.image(grid.sides) == 0) & ~lattice.select(lattice.walls))
    around = np.pad(filled, 1)
    filled[ys, xs] = np.max([around[ys + dy, xs + dx] for dy, dx in ((0, 1), (1, 0), (1, 2), (2, 1))], 0).clip(1)
    return _with_links(lattice, filled), lattice.pitch * np.minimum(done, last)


def _flood_frames(lattice: Subgrid, start: Cell, end: Cell, frames: int) -> tuple[Bytes, Ints]:
    """The flood spreads from the start until it reaches the end. It holds the start before its first round."""
    grid, goals = lattice.grid, lattice.entries(end)
    marks = np.zeros_like(grid.sides)

    def fronts() -> Iterator[Front]:
        for front in flood(grid, lattice.entries(start), marks):
            yield front
            if any(map(marks.data.__getitem__, goals)):
                return

    times, done = _frames_of_rounds(rounds.of_flooding(fronts(), len(marks)), frames)
    return _with_links(lattice, grid.image(times)), lattice.pitch * np.maximum(done - 1, 0)


def _with_links(lattice: Subgrid, times: Bytes) -> Bytes:
    """The frames of a lattice's crossings on the whole matrix. Each link goes with the first of its two."""
    if lattice.pitch == 1:
        return np.ascontiguousarray(times)
    wide, late = np.zeros(lattice.walls.shape, np.uint8), np.pad(times, 1) - 1  # "never" wraps round, to be the last
    left, top = lattice.left, lattice.top
    below, beside = wide[1 - top :: 2, left::2], wide[top::2, 1 - left :: 2]
    lattice.select(wide)[:] = times
    below[:] = np.minimum(late[:-1, 1:-1], late[1:, 1:-1])[1 - top :][: len(below)] + 1
    beside[:] = np.minimum(late[1:-1, :-1], late[1:-1, 1:])[:, 1 - left :][:, : beside.shape[1]] + 1
    wide *= ~lattice.walls
    return wide


def _wand_frames(walls: Mask, start: Cell, end: Cell, outside: Mask | None, frames: int) -> tuple[Bytes, Ints]:
    """The selection spreads along the wall from beside the start."""
    selected = wand.selection(walls, start, end, outside)
    # The flood cannot cross a corner, so lend it a cell wherever the selection holds together by one.
    joined = selected.copy()
    joined[:-1, 1:] |= selected[:-1, :-1] & selected[1:, 1:] & ~selected[1:, :-1]
    joined[:-1, :-1] |= selected[:-1, 1:] & selected[1:, :-1] & ~selected[1:, 1:]
    grid = Grid.of(open_sides(~joined))
    x, y = start
    beside = [(y + dy) * grid.width + x + dx for dy, dx in np.argwhere(selected[y : y + 3, x : x + 3]).tolist()]
    when = rounds.of_flooding(flood(grid, beside or [0], np.zeros_like(grid.sides)), joined.size)
    times, done = _frames_of_rounds(when, frames)
    shown = selected[wand.INSIDE] if outside is None else selected[wand.INSIDE] & ~outside
    return grid.image(times)[wand.INSIDE] * shown, done


def _brick_frames(grid: Grid, start: Cell, end: Cell) -> Replay:
    """Every move of the walker takes the same time."""
    walk = array("i")
    bricks.walk(grid, grid.number(start), grid.number(end), walk.append)
    filled, trail = np.zeros((2, len(grid.sides)), np.uint8)
    moves_by_frame = np.array([-(-frame * len(walk) // FRAMES) for frame in range(FRAMES + 1)])
    for frame, moves in enumerate(np.split(np.asarray(walk), moves_by_frame[1:-1]), 1):
        trail.put(moves[moves >= 0], frame)
        filled.put(~moves[moves < 0], frame)
    steps = np.maximum(moves_by_frame - 1, 0)  # standing at the start is no step
    return Replay(np.ascontiguousarray(grid.image(filled)), np.ascontiguousarray(grid.image(trail)), steps)


def _frames_of_rounds(when: Ints, frames: int) -> tuple[Bytes, Ints]:
    """Share `frames` among the rounds, so that about as much changes in each, and give the rounds done by each frame.

    Where there are enough frames, every round has one to itself.
    """
    counts = np.bincount(when[when > 0])[1:]
    frame = np.zeros(len(counts) + 1, np.uint8)
    if len(counts):
        weight = np.minimum(counts, max(LONGEST_PAUSE * counts.sum(), 1.0))
        weight += ROUND_SHARE * weight.mean()
        begun = (np.cumsum(weight) - weight) / weight.sum()
        few = len(counts) <= frames
        frame[1:] = 1 + (np.arange(len(counts)) + begun * (frames - len(counts)) if few else begun * frames)
    return frame[when], np.searchsorted(frame[1:], np.arange(FRAMES + 1, dtype=np.uint8), "right")
