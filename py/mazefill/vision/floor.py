"""From how much each element looks like a wall to where one can walk.

A faint wall that is taken for floor makes a loop, and so a false short cut. So only what is surely floor is taken at
first, and its parts are then joined at the faintest places between them, as far as that makes no loop.
"""

from typing import NamedTuple

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import grown, swept, without_lines
from mazefill.geometry.tunnels import tunnels
from mazefill.maze import Crossing, Floats, Ints, Mask
from mazefill.vision.network import DOUBTED
from mazefill.vision.views import around, peaks
from mazefill.vision.walls import FAINT, Proposal

POCKET = 0.2  # square corridors: a bit of floor smaller than this is a hole in the ink
PINHOLE = 0.27  # corridors: a narrower gap may be a flaw in a wall
BRIDGE = 0.05  # the network's chance from which a place is searched for rails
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
    sure = regions((wall < FAINT) & ~outside)
    kept = sure.areas() > POCKET * corridor**2 * (corridor > 2)
    if not 0 < np.count_nonzero(kept) <= MOST_PARTS:
        return None
    part, crossings, needless = _tunnelled((np.arange(len(kept), dtype=np.int32) * kept)[sure.image()], proposal)

    joined, gates, walls = _Joins(len(kept)), [], part == 0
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
    edging = np.bincount(region[part[grown(walls) & (part > 0)]], minlength=len(region))
    return Floor(walls, part, region, edging, gates, crossings, needless) if edging.any() else None


def _tunnelled(part: Ints, proposal: Proposal) -> tuple[Ints, tuple[Crossing, ...], int]:
    """The parts once tunnels join them, the crossings that are kept, and how many tunnels are needless.

    A weave falls to pieces without its tunnels, so any other maze gets none. A doubtful tunnel may not make a loop.
    """
    view, (source, evidence) = proposal.view, proposal.sight
    if np.count_nonzero(evidence.bridge > 0.5) < 2:
        return part, (), 0
    pitch = proposal.pitch * view.step / source.step
    crossings = [
        Crossing(
            *view.in_view(source.in_picture((2 * x + 0.5, 2 * y + 0.5))), evidence.angle[round(y), round(x)].item()
        )
        for x, y in peaks(evidence.bridge, pitch / 4, BRIDGE)
    ]
    seen = view.taken_from(source, swept(evidence.bridge, 1, np.maximum))
    dug = tunnels(part == 0, proposal.outside, crossings, proposal.corridor)
    joined, kept, needed, clear = _Joins(int(part.max()) + 1), list[Ints](), 0, 0
    for chance, n in sorted(((seen[way[1:-1, 1], way[1:-1, 0]].mean(), n) for n, way in enumerate(dug)), reverse=True):
        joins = joined.join(*part[dug[n][[0, -1], 1], dug[n][[0, -1], 0]].tolist())
        kept += [dug[n][1:-1]] * int(joins or chance > 1 - DOUBTED)
        needed, clear = needed + (joins and chance > 0.5), clear + (chance > 0.5)
    if needed <= clear / 2:
        return part, (), 0
    bridges = np.concatenate(kept) @ [1, 1j]
    near = (each for each in crossings if abs(bridges - complex(*each[:2])).min() < proposal.pitch / 2)
    return joined.roots()[part], tuple(near), clear - needed


class _Joins:
    """Which of some numbered things have been joined (union–find)."""

    def __init__(self, count: int) -> None:
        self._leader = list(range(count))

    def join(self, a: int, b: int) -> bool:
        """Join two, and say whether they were apart."""
        low, high = sorted((self._root(a), self._root(b)))
        self._leader[high] = low
        return low != high

    def roots(self) -> Ints:
        """For each, the lowest that it is joined to."""
        return np.array([self._root(number) for number in range(len(self._leader))])

    def _root(self, number: int) -> int:
        while self._leader[number] != number:
            self._leader[number] = self._leader[self._leader[number]]
            number = self._leader[number]
        return number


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
