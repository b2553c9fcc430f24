"""The proposer of bridges: where the network sees crossings, and which tunnels under them to believe."""

from math import dist
from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import Joins
from mazefill.masks.morphology import window_extreme
from mazefill.matrix.tunnels import cover_of, rails, tunnels
from mazefill.model.maze import Crossing, Ints, Mask
from mazefill.vision.network import DOUBTED
from mazefill.vision.views import peaks
from mazefill.vision.walls import FAINT, Proposal

BRIDGE = 0.02  # the network's chance from which a place is searched for rails


class Weave(NamedTuple):
    part: Ints  # the parts of the floor, once tunnels join them
    crossings: tuple[Crossing, ...] = ()
    needless: int = 0  # likely tunnels that make a loop, of which each may be false


def crossings_of(proposal: Proposal, least: float = BRIDGE) -> list[Crossing]:
    """Where the network's chance of a bridge has a peak over `least`, the highest first, unless it is sure of none."""
    view, (source, seen) = proposal.view, proposal.sight
    found = peaks(seen.bridge, proposal.pitch * view.step / source.step / 4, least) if seen.bridge.max() > 0.5 else []
    return [
        Crossing(*view.in_view(source.in_picture((2 * x + 0.5, 2 * y + 0.5))), seen.angle[round(y), round(x)].item())
        for x, y in found
    ]


def lost_rails(proposal: Proposal) -> Mask:
    """The rails of likely bridges that are open on all sides, since a rail may be a hairline or a mere shade."""
    walls = (proposal.wall >= FAINT) | proposal.outside
    return rails(walls, crossings_of(proposal, FAINT), proposal.corridor, proposal.pitch)


def weave_of(part: Ints, proposal: Proposal) -> Weave | None:
    """A weave falls to pieces without its tunnels and is whole with them, so any other maze is none.

    Tunnels are taken the likeliest first, and a doubtful one may not make a loop.
    """
    view, (source, seen), crossings = proposal.view, proposal.sight, crossings_of(proposal)
    walls = part == 0
    dug = tunnels(walls, proposal.outside, crossings, proposal.corridor, len(crossings_of(proposal, FAINT)))
    gaps = np.bincount(part.ravel(), view.taken_from(source, seen.wall).ravel() - 0.5) > 0
    part = part * ~gaps[part]  # those between pipes are no floor, though they have its colour
    if not (dug := [way for way in dug if part[way[:, 1], way[:, 0]][[0, -1]].all()]):
        return None
    bridge = view.taken_from(source, window_extreme(seen.bridge, 1, np.maximum))
    chances = np.array([bridge[way[1:-1, 1], way[1:-1, 0]].prod() ** (1 / len(way[2:])) for way in dug])
    # A dead end beside a passage looks much like a tunnel, but lies behind a thicker wall than a rail is.
    covers = np.array([cover_of(walls, way) for way in dug]) + 1
    chances *= np.minimum(np.average(covers, weights=chances**2) / covers, 1) ** 3
    joined, kept, needed = Joins(int(part.max()) + 1), list[Ints](), list[Ints]()
    for n in np.argsort(-chances).tolist():
        joins = joined.join(*part[dug[n][[0, -1], 1], dug[n][[0, -1], 0]].tolist())
        kept += [dug[n]] * int(joins or chances[n] > 1 - DOUBTED)
        needed += [dug[n]] * int(joins and chances[n] > 0.5)
    part, likely = joined.roots()[part], int(np.count_nonzero(chances > 0.5))
    if sum(part[*way[0, ::-1]] == part[*way[1, ::-1]] for way in needed) <= likely * FAINT:
        return None
    bridges = [place for way in kept for place in way[1:-1].tolist()]
    near = (each for each in crossings if min(dist(each[:2], place) for place in bridges) < proposal.pitch / 2)
    return Weave(part, tuple(near), likely - len(needed))
