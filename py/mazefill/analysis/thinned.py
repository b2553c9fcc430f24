"""Count the dead ends, junctions and turns of a thinned maze, whose floor is the middle lines of its corridors.

Thinning leaves spurs, splits junctions and cuts corners, and does so differently at each scale. So the lines are judged
by their clearance, the distance to the nearest wall, which grows in step with the picture.
"""

from collections.abc import Sequence

import numpy as np

from mazefill.analysis.counting import Places
from mazefill.masks.labels import components
from mazefill.masks.morphology import distance
from mazefill.model.maze import Cell, Floats, Ints, Mask, Maze
from mazefill.solvers import corridors, graph
from mazefill.solvers.bridged import grid_of
from mazefill.solvers.graph import Graph, Merger
from mazefill.solvers.grid import EAST, NORTH, SOUTH, WEST, Grid, open_sides

SHALLOWEST_DEAD_END = (
    0.6  # corridor widths past a junction: a corner reaches 0.25, a notch of a hexagon 0.45, a dead end 0.75
)
SAME_PLACE = 0.8  # clearances: a junction this near to another lies in the same open space
KNOT = 4  # cells: the way round a 2×2 square, which thinning can leave where lines cross
TURN_REACH = 0.75  # corridor widths before and after a point, over which the route's heading is taken
LEAST_TURN = np.radians(50)  # the least change of heading that is a turn, and not a curve
CORNER_CUT = 0.1  # corridor widths that a middle line saves by rounding a right angle
CLEARANCE_LIMIT = 3  # corridor widths from a wall, up to which clearance is measured


def corridor_width(lines: Mask, clearance: Floats) -> float:
    """The usual width of a corridor, in cells: the mean of the middle half, which leaves out spurs and rooms."""
    along = np.sort(clearance[lines])
    quarter = len(along) // 4
    return 2 * float(along[quarter : len(along) - quarter].mean()) - 0.5 if len(along) else 1.0


def clearance_of(maze: Maze) -> Floats:
    """Each cell's distance from the nearest drawn wall, in cells."""
    return distance(maze.drawn, CLEARANCE_LIMIT * maze.corridor / float(maze.xs[1] - maze.xs[0]))


def without_spurs(maze: Maze, ends: Sequence[Cell], clearance: Floats) -> Mask:
    """The middle lines of `maze`, without the branches that are too short to be dead ends."""
    grid = grid_of(maze.walls, maze.bridges).keeping(ends)
    edges, sides = corridors.build_graph(grid)
    _, mergers = _prune_spurs(grid, edges, clearance, corridor_width(~maze.walls, clearance))
    spurs, lines = corridors.longest_first(edges, np.flatnonzero(graph.dropped_edges(mergers))), grid.sides != 0
    if len(spurs):
        lines[np.concatenate(list(corridors.retrace(grid, edges, sides, spurs)))] = False
        lines[np.delete(edges.cell, spurs)] = True  # the junctions from which they branch
    return grid.image(lines)


def places(lines: Grid, ends: list[Cell], clearance: Floats, corridor: float) -> Places:
    """Count the places on `lines`, in corridors that are `corridor` cells wide."""
    grid = lines.keeping(ends)
    edges, _ = _prune_spurs(grid, corridors.build_graph(grid)[0], clearance, corridor)
    span, here, there = _measures(grid, edges, clearance)
    origin = edges.nodes()
    close = ((span < SAME_PLACE * np.maximum(here, there)) | (edges.length <= KNOT)) & ~edges.to_or_from_tips()
    place = components(len(origin), origin[close], origin[edges.twin[close]])[origin]
    ways_out = np.bincount(place[~close], minlength=len(origin))
    dead = ways_out == 1
    dead[place[edges.kept]] = False
    return Places(int(np.count_nonzero(dead)), int(np.count_nonzero(ways_out >= 3)))


def _prune_spurs(grid: Grid, edges: Graph, clearance: Floats, corridor: float) -> tuple[Graph, list[Merger]]:
    """The graph without its spurs, and the mergers that led to it."""
    spurs, mergers = np.zeros(len(edges.cell), bool), []
    while True:
        edges, merger = graph.merge_chains(edges, spurs)
        mergers.append(merger)
        span, here, there = _measures(grid, edges, clearance)
        spurs = _shallowest(edges, span + there - here, SHALLOWEST_DEAD_END * corridor)
        if not spurs.any():
            return edges, mergers


def _measures(grid: Grid, edges: Graph, clearance: Floats) -> tuple[Floats, Floats, Floats]:
    """How long each edge looks, and the clearance where it begins and where it ends."""
    x, y = grid.xy(edges.cell).T
    span = np.maximum(np.hypot(x - x[edges.twin], y - y[edges.twin]), edges.length * 0.5**0.5)
    return span, clearance[y, x], clearance[y, x][edges.twin]


def _shallowest(edges: Graph, depth: Floats, least: float) -> Mask:
    """Both edges of one dead end at each junction, if any has less depth than `least`.

    Taking them all at once would take both prongs of a fork, and so eat a real dead end away from its tip.
    """
    shallow = np.flatnonzero(edges.from_tips()[edges.twin] & (depth < least))
    shallow = shallow[np.argsort(depth[shallow], kind="stable")]
    _, firsts = np.unique(edges.cell[shallow], return_index=True)
    chosen = np.zeros(len(depth), bool)
    chosen[shallow[firsts]] = True
    return chosen | chosen[edges.twin]


def turns(route: Ints, corridor: float) -> int:
    """The corners of a route on middle lines, which climbs every slope in steps. A hairpin bend counts as two."""
    reach = max(round(TURN_REACH * corridor), 2)
    points = route[:, 0] + 1j * route[:, 1]
    chord = points[reach:] - points[:-reach]
    bend = np.angle(chord[reach:] * chord[:-reach].conj())
    direction = np.sign(bend) * (abs(bend) > LEAST_TURN / 2)  # left, right or straight on
    begins = np.flatnonzero(np.diff(direction, prepend=2))
    if not len(begins):
        return 0
    angle = abs(np.add.reduceat(bend, begins)) / reach  # each bit of turning is seen from `reach` points
    sharp = np.maximum.reduceat(abs(bend), begins) > LEAST_TURN
    return int(np.maximum(np.round(angle[sharp] / (np.pi / 2)), 1).sum())


def route_length(lines: Mask, route: Ints, area: int, corridor: float) -> int:
    """The length as a matrix would have it: two cells for each step from one corridor to the next, and one more."""
    on_route = np.zeros_like(lines)
    on_route[route[:, 1], route[:, 0]] = True
    rounded = max(_length(on_route), 1)
    unrounding = 1 + CORNER_CUT * corridor * turns(route, corridor) / rounded  # taken to hold for the whole maze
    pitch = area / max(_length(lines) * unrounding, 1)
    return round(2 * rounded * unrounding / pitch) + 1


def _length(lines: Mask) -> float:
    """The length of `lines`, in cells, without spurs of one cell. Where they climb in steps, that of the slope."""
    grid = Grid.of(open_sides(~lines))
    tips = grid.tips()
    ahead, _ = grid.through(tips, grid.sides[tips])
    spurs = tips[np.bitwise_count(grid.sides[ahead]) >= 3]
    corridors.cut(grid, spurs, grid.sides[spurs])
    straight = np.count_nonzero((grid.sides == NORTH | SOUTH) | (grid.sides == EAST | WEST))
    return float(straight + (np.count_nonzero(grid.sides) - straight) * 0.5**0.5)
