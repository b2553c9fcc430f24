"""Where there is no way between two ends: the thinnest and faintest walls whose removal would make one."""

import heapq
from collections.abc import Sequence

import numpy as np

from mazefill.matrix.bridges import floor_regions
from mazefill.matrix.snap import snap
from mazefill.model.edits import Stroke
from mazefill.model.maze import Floats, Ints, Maze, Point
from mazefill.vision.views import around
from mazefill.vision.wall_map import WallMap

CHANNEL = 0.25  # corridors: the radius of the way that is cut through a barrier
REACH = 1.2  # pitches from the middle of a corridor within which another is looked for
FLOOR_COST, OUTSIDE_COST = 0.02, 1.5  # of a step, where one over a solid wall costs 1
MOST_COMPARED = 1000  # points of each region, when the two nearest are looked for


def thinnest_barriers(maze: Maze, wall_map: WallMap, ends: Sequence[Point], avoid: Sequence[Point]) -> list[Stroke]:
    """The strokes of the eraser that join `ends` at the least cost, and keep clear of `avoid`."""
    region = floor_regions(maze.walls, maze.bridges)
    roomy = (np.diff(maze.ys)[:, None] > maze.corridor / 2) & (np.diff(maze.xs) > maze.corridor / 2)
    rows, cols = np.nonzero((region > 0) & roomy if maze.kind == "lattice" else region * ~maze.drawn)
    if not len(rows):
        return []
    seeds, labels = maze.centres(np.column_stack([cols, rows])), region[rows, cols]

    def stroke(*tips: Floats | Point) -> Stroke:
        return Stroke(tuple((float(x), float(y)) for x, y in tips), CHANNEL * maze.corridor, False)

    reached = []
    for end in ends:
        if (lead := snap(maze, end)) is None:  # it lies outside, with no opening near
            return [stroke(end, seeds[np.hypot(*(seeds - end).T).argmin()])]
        reached.append(int(region[lead[-1, 1], lead[-1, 0]]))
    if reached[0] == reached[1]:
        return []
    crossings = _cheapest_chain(_crossings(seeds, labels, wall_map, avoid), *reached)
    if crossings:
        return [stroke(seeds[a], seeds[b]) for a, b in crossings]
    ours, theirs = (np.concatenate([[end], seeds[labels == label]]) for end, label in zip(ends, reached, strict=True))
    ours, theirs = (points[:: len(points) // MOST_COMPARED + 1] for points in (ours, theirs))
    a, b = divmod(int(np.square(ours[:, None] - theirs).sum(2).argmin()), len(theirs))
    return [stroke(ours[a], theirs[b])]


Crossings = dict[int, list[tuple[float, int, int, int]]]  # for each region: cost, other region, own seed, other's seed


def _crossings(seeds: Floats, labels: Ints, wall_map: WallMap, avoid: Sequence[Point]) -> Crossings:
    """The cheapest way from each region into each neighbour, found by letting all the seeds grow until they meet."""
    view = wall_map.view
    cost = np.where(wall_map.outside, np.float32(OUTSIDE_COST), wall_map.strength.clip(0, 1) ** 2 + FLOOR_COST)
    for place in avoid:
        cost[around(view.in_view(place), wall_map.corridor / 2)] = np.inf
    spent, nearest = np.full(cost.shape, np.inf, np.float32), np.zeros(cost.shape, np.int32)
    at = view.elements_at(seeds)
    spent[at], nearest[at] = 0, np.arange(len(seeds))
    sides = (np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])
    for _ in range(int(REACH * wall_map.pitch) + 1):
        for here, there in (*sides, *(side[::-1] for side in sides)):
            offered = spent[there] + cost[here]
            better = offered < spent[here]
            np.copyto(nearest[here], nearest[there].copy(), where=better)
            np.minimum(spent[here], offered, out=spent[here])
    found: Crossings = {}
    label = labels[nearest]
    for here, there in sides:
        total = spent[here] + spent[there]
        meet = (label[here] != label[there]) & np.isfinite(total)
        order = np.argsort(total[meet], kind="stable")
        costs, ours, theirs = total[meet][order], nearest[here][meet][order], nearest[there][meet][order]
        for n in np.unique(labels[ours].astype(np.int64) << 32 | labels[theirs], return_index=True)[1].tolist():
            for a, b in (ours[n], theirs[n]), (theirs[n], ours[n]):
                found.setdefault(int(labels[a]), []).append((float(costs[n]), int(labels[b]), int(a), int(b)))
    return found


def _cheapest_chain(crossings: Crossings, start: int, goal: int) -> list[tuple[int, int]]:
    """The pairs of seeds on the cheapest way from one region to another (Dijkstra's search), or none."""
    queue: list[tuple[float, int, list[tuple[int, int]]]] = [(0, start, [])]
    done = set()
    while queue:
        spent, region, chain = heapq.heappop(queue)
        if region == goal:
            return chain
        if region not in done:
            done.add(region)
            for cost, other, ours, theirs in crossings.get(region, ()):
                heapq.heappush(queue, (spent + cost, other, [*chain, (ours, theirs)]))
    return []
