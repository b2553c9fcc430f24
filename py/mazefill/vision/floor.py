"""From how much each element looks like a wall to where one can walk.

A faint wall that is taken for floor makes a loop, and so a false short cut. So only what is surely floor is taken at
first, and its parts are then joined at the faintest places between them, as far as that makes no loop.
"""

from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import Joins, regions
from mazefill.masks.morphology import dilate, without_lines
from mazefill.model.maze import Crossing, Floats, Ints, Mask
from mazefill.vision.views import around
from mazefill.vision.walls import FAINT, Proposal
from mazefill.vision.weave import Weave, crossings_of, lost_rails, weave_of

POCKET = 0.2  # square corridors: a bit of floor smaller than this is a hole in the ink
PINHOLE = 0.27  # corridors: a narrower gap may be a flaw in a wall
MOST_PARTS = 3000  # more is a texture


class Gate(NamedTuple):
    """A place where something like a wall was opened."""

    wall: float  # how much it looked like one
    x: int
    y: int
    a: int  # the parts that it joins
    b: int
    seen: float = 0  # the network's chance of a wall there


class Floor(NamedTuple):
    """The parts that are surely floor, and the gates that join them in trees."""

    walls: Mask
    part: Ints  # each element's part, or 0
    region: Ints  # for each part, the lowest one that it is joined to
    edging: Ints  # for each region, its length along walls, which unlike its area does not favour a big empty room
    gates: list[Gate]
    crossings: tuple[Crossing, ...]
    needless: int  # likely tunnels that make a loop, of which each may be false


def gates_between(gates: list[Gate], a: int, b: int) -> list[Gate]:
    """Those of `gates` that lie on the way from one part to another."""
    beside: dict[int, list[tuple[int, Gate]]] = {}
    for gate in gates:
        beside.setdefault(gate.a, []).append((gate.b, gate))
        beside.setdefault(gate.b, []).append((gate.a, gate))
    ways, queue = {a: list[Gate]()}, [a]
    for part in queue:
        for other, gate in beside.get(part, ()) if b not in ways else ():
            if other not in ways:
                ways[other] = [*ways[part], gate]
                queue.append(other)
    return ways.get(b, [])


def floor_of(proposal: Proposal) -> Floor | None:
    """The floor of a proposal, unless it has none or is in crumbs."""
    wall, outside, corridor = proposal.wall, proposal.outside, proposal.corridor
    if (narrow := round(PINHOLE * corridor)) > 1:  # a gap in a pen's line is as suspect as a faint stretch of it
        clear = wall < FAINT
        wall = np.where(clear & ~without_lines(clear, narrow), np.float32((FAINT + 0.5) / 2), wall)
    railed = np.maximum(wall, lost_rails(proposal)) if crossings_of(proposal) else None
    if railed is not None and (weave := weave_of(_parts(railed, proposal), proposal)):
        wall = railed
    else:
        weave = Weave(_parts(wall, proposal))
    if not (part := weave.part).any():
        return None

    joined, gates, walls = Joins(int(part.max()) + 1), [], part == 0
    reach, seen = (
        max(round(corridor / 2), 1),
        proposal.view.taken_from(proposal.sight.view, proposal.sight.evidence.wall),
    )
    # The network's errors go both ways. A threshold that finds ink has found something.
    for gate in _passes(part, wall + outside, 1 - FAINT if proposal.source == "network" else 0.5, reach):
        if joined.join(gate.a, gate.b):
            gates.append(gate._replace(seen=float(seen[gate.y, gate.x])))
            window = around((gate.x, gate.y), reach - 1)
            walls[window] &= wall[window] > max(gate.wall + FAINT / 3, 0.5)
    walls, region = walls & ~outside, joined.roots()
    edging = np.bincount(region[part[dilate(walls) & (part > 0)]], minlength=len(region))
    return Floor(walls, part, region, edging, gates, *weave[1:]) if edging.any() else None


def _parts(wall: Floats, proposal: Proposal) -> Ints:
    """A number for each part of the sure floor. All are 0 if there are too many."""
    sure = regions((wall < FAINT) & ~proposal.outside)
    kept = sure.areas() > POCKET * proposal.corridor**2 * (proposal.corridor > 2)
    return (np.arange(len(kept), dtype=np.int32) * (kept & (np.count_nonzero(kept) <= MOST_PARTS)))[sure.image()]


def _passes(part: Ints, wall: Floats, most: float, reach: int) -> list[Gate]:
    """The faintest way from each part to each other, over `reach` elements from either at most, the faintest first."""
    width = part.shape[1] + 2
    label, height = np.pad(part, 1).ravel(), np.pad(wall, 1, constant_values=1).ravel()
    between = np.flatnonzero((label == 0) & (height < most))
    climb = np.where(label > 0, 0, np.inf).astype(np.float32)  # the most wall on the best way from the nearest part
    steps = np.array([[1], [-1], [width], [-width]])
    for _ in range(reach):
        near = between + steps
        best = near[climb[near].argmin(0), np.arange(len(between))]
        offered = np.maximum(climb[best], height[between])
        better = offered < climb[between]
        label[between[better]], climb[between[better]] = label[best[better]], offered[better]
    ours, theirs = np.broadcast_arrays(between, between + steps)
    meet = (label[ours] != label[theirs]) & (label[ours] > 0) & (label[theirs] > 0)
    ours, theirs = ours[meet], theirs[meet]
    heights = np.maximum(climb[ours], climb[theirs])
    order = np.lexsort((-height[ours], heights))
    pairs = np.sort([label[ours], label[theirs]], axis=0).astype(np.int64)
    order = order[np.sort(np.unique((pairs[0] << 32 | pairs[1])[order], return_index=True)[1])]
    y, x = np.divmod(ours[order], width)
    return list(map(Gate, heights[order].tolist(), (x - 1).tolist(), (y - 1).tolist(), *pairs[:, order].tolist()))
