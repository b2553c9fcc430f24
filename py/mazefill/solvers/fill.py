"""Dead-end filling.

A floor cell with only one way out is the tip of a dead end. No route can pass through it, so fill it in. That may make
its neighbour a tip, so fill that in too, and so on. When no tip is left, neither is any dead end, and in a maze
without loops what remains is the route.

All the tips take each step together, which is quick while there are many. The last few dead ends are long, and would
take a round for every cell. So the rest is turned into a graph of its corridors, where each goes as one edge.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from mazefill.model import progress
from mazefill.model.errors import InputError
from mazefill.model.maze import NO_BRIDGES, Cell, Ints, Mask
from mazefill.model.messages import Message
from mazefill.solvers import corridors, dijkstra, graph, straights, wavefront
from mazefill.solvers.grid import BAND, KEPT, Grid, is_tip, open_sides, rooms
from mazefill.solvers.subgrid import subgrid_of

FEW_TIPS = 512  # with fewer tips than this, a round costs more in calls to numpy than it saves
MANY_LOOPS = 1 / 70  # loops per floor cell from which a wavefront is wide, and so quicker than a graph
SMALL_GRAPH = 500  # loops: a graph with fewer is always quick
LARGE_GRAPH = 500_000  # loops: a graph with more takes too much memory
LONG_WORK = 4_000_000  # cells in a grid whose stages last long enough to be worth naming


def fill_dead_ends(walls: ArrayLike, keep: Iterable[Cell]) -> Mask:
    """A copy of `walls` with its dead ends filled. `keep` lists the (x, y) of cells to spare, such as the two ends.

    Every other floor cell with at most one floor neighbour of four becomes wall, until none is left.

    >>> walls = [[1, 1, 1, 1, 1],
    ...          [0, 0, 0, 0, 1],
    ...          [1, 0, 1, 0, 0],
    ...          [1, 0, 0, 1, 1]]
    >>> fill_dead_ends(walls, keep=[(0, 1), (4, 2)]).astype(int)
    array([[1, 1, 1, 1, 1],
           [0, 0, 0, 0, 1],
           [1, 1, 1, 0, 0],
           [1, 1, 1, 1, 1]])
    """
    walls = _as_bool_matrix(walls)
    grid = _grid_keeping(walls, keep)
    fill_tips(grid, leave=FEW_TIPS)  # the many short dead ends
    if is_tip(grid.sides).any():
        edges, sides = corridors.build_graph(grid)
        dead = graph.dropped_edges(graph.without_dead_ends(edges)[1])  # the few long ones, found on the graph
        corridors.cut(grid, edges.cell[dead], sides[dead])  # cut into short pieces, each with tips of its own
        fill_tips(grid, leave=0)
    return grid.sides.reshape(walls.shape) == 0


def fill_tips(grid: Grid, leave: int) -> None:
    """Fill dead ends from their tips, until no more than `leave` of them are left in each band of the grid."""
    for first in range(0, len(grid.sides), BAND):
        tips: Ints = first + np.flatnonzero(is_tip(grid.sides[first : first + BAND]))
        while len(tips) > leave:
            tips = fill_round(grid, tips)


def fill_round(grid: Grid, tips: Ints) -> Ints:
    """Fill all of `tips` at once, and return the cells that this turns into tips."""
    ahead, way_in = grid.through(tips, grid.sides[tips])
    before = grid.sides[ahead]
    np.subtract.at(grid.sides, ahead, way_in)  # each neighbour loses a side
    grid.sides[tips] = 0
    after = grid.sides[ahead]
    first_in = (before ^ after) & (way_in - 1) == 0  # two tips can reach one junction together: count it once
    return ahead[(is_tip(after) & first_in).nonzero()]


def route(walls: Mask, start: Cell, end: Cell, bridges: Ints = NO_BRIDGES) -> Ints | None:
    """Fill the dead ends, and follow what is left. Where loops survive, take the shortest way."""
    return subgrid_of(walls, bridges).route(start, end, search)


def search(grid: Grid, starts: list[int], goals: list[int]) -> Ints | None:
    """The cells of a shortest route from one of `starts` to one of `goals`, or None. This fills `grid`."""

    def stage(name: str) -> None:
        if len(grid.sides) >= LONG_WORK:
            progress.stage(name)

    grid.sides[starts + goals] |= KEPT
    is_straight = straights.is_mostly_straight(grid)
    if not is_straight:
        stage(Message("stage.short-dead-ends"))
        fill_tips(grid, leave=FEW_TIPS)
        if _is_mostly_loops(grid):
            stage(Message("stage.loops"))
            return wavefront.route(grid, starts, goals)
    stage(Message("stage.long-dead-ends"))
    build_graph, trace = (
        (straights.build_graph, straights.trace) if is_straight else (corridors.build_graph, corridors.trace)
    )
    edges, sides = build_graph(grid)
    left, mergers = graph.without_dead_ends(edges)
    stage(Message("stage.following"))
    return trace(grid, edges, sides, graph.undo_mergers(dijkstra.route(left, starts, goals), mergers))


def _is_mostly_loops(grid: Grid) -> bool:
    """Whether so many loops survive that a graph of the corridors would be hardly smaller than the grid."""
    floor = np.count_nonzero(grid.sides)
    loops = grid.steps() - floor  # without loops there are about as many steps as cells
    return bool(loops > min(max(MANY_LOOPS * floor, SMALL_GRAPH), LARGE_GRAPH))


def _as_bool_matrix(walls: ArrayLike) -> Mask:
    problem = InputError("The walls must be a 2-D array of 0 and 1, with rows of equal length.")
    try:
        matrix = np.asarray(walls, bool)
    except ValueError:
        raise problem from None
    if matrix.ndim != 2:
        raise problem
    return matrix


def _grid_keeping(walls: Mask, keep: Iterable[Cell]) -> Grid:
    rows, cols = walls.shape
    kept = rooms(walls)  # a room is never filled, and saying so at once keeps its inside out of the graph
    for cell in keep:
        try:
            x, y = cell
            is_cell = 0 <= x < cols and 0 <= y < rows and x % 1 == y % 1 == 0
        except (TypeError, ValueError):
            is_cell = False
        if not is_cell:
            raise InputError(f"A cell to keep is (x, y) in the {cols}×{rows} matrix, and {cell!r} is not.")
        kept[int(y), int(x)] = not walls[int(y), int(x)]
    return Grid.of(open_sides(walls) ^ open_sides(~kept) | kept.view(np.uint8) * KEPT)
