"""Where the network sees passages cross, and which of the tunnels under them to believe."""

from math import dist

import numpy as np

from mazefill.masks.labels import Joins
from mazefill.masks.morphology import window_extreme
from mazefill.matrix.tunnels import cover_of, rails, tunnels
from mazefill.model.maze import Crossing, Ints
from mazefill.vision.floor import sure_parts
from mazefill.vision.readers.network.sites import Look
from mazefill.vision.readers.network.unet import POSSIBLE
from mazefill.vision.views import peaks
from mazefill.vision.wall_map import SURELY_FLOOR, WallMap

SEARCHED, LIKELY = 0.02, 0.3  # the network's chances of a bridge: from which rails are looked for, and drawn if lost
NEEDED = 0.3  # in a weave, more than this share of the likely tunnels join floor that nothing else joins


def with_bridges(walls: WallMap, look: Look) -> WallMap:
    """`walls` with its crossings and tunnels, if it is a weave.

    A weave falls to pieces without its tunnels, so any other maze is none. Tunnels are taken the likeliest first, and
    a doubtful one may not make a loop.
    """
    if look.evidence.bridge.max() <= 0.5:
        return walls
    view, (source, seen) = walls.view, look
    crossings, likely_crossings = _crossings(walls, look, SEARCHED), _crossings(walls, look, LIKELY)
    # A rail may be a hairline or a mere shade, which leaves the bridge open on all sides.
    lost_rails = rails((walls.strength >= SURELY_FLOOR) | walls.outside, likely_crossings, walls.corridor, walls.pitch)
    railed = walls._replace(strength=np.maximum(walls.strength, lost_rails))
    part, _ = sure_parts(railed)
    solid = part == 0
    dug = tunnels(solid, walls.outside, crossings, walls.corridor, len(likely_crossings))
    # The gaps between pipes are no floor, though they have its colour.
    gaps = (np.bincount(part.ravel(), view.taken_from(source, seen.wall).ravel() - 0.5) > 0)[part] & ~solid
    part = part * ~gaps
    if not (dug := [way for way in dug if part[way[:, 1], way[:, 0]][[0, -1]].all()]):
        return walls
    bridge = view.taken_from(source, window_extreme(seen.bridge, 1, np.maximum))
    chances = np.array([bridge[way[1:-1, 1], way[1:-1, 0]].prod() ** (1 / len(way[2:])) for way in dug])
    # A dead end beside a passage looks much like a tunnel, but lies behind a thicker wall than a rail is.
    covers = np.array([cover_of(solid, way) for way in dug]) + 1
    chances *= np.minimum(np.average(covers, weights=chances**2) / covers, 1) ** 3
    joined, kept, needed = Joins(int(part.max()) + 1), list[Ints](), list[Ints]()
    for n in np.argsort(-chances).tolist():
        joins = joined.join(*part[dug[n][[0, -1], 1], dug[n][[0, -1], 0]].tolist())
        if joins or chances[n] > 1 - POSSIBLE:
            kept.append(dug[n])
        if joins and chances[n] > 0.5:
            needed.append(dug[n])
    part = joined.roots()[part]
    if sum(part[*way[0, ::-1]] == part[*way[1, ::-1]] for way in needed) <= NEEDED * np.count_nonzero(chances > 0.5):
        return walls
    decks = [place for way in kept for place in way[1:-1].tolist()]
    near = (each for each in crossings if min(dist(each[:2], place) for place in decks) < walls.pitch / 2)
    return railed._replace(
        strength=np.maximum(railed.strength, gaps),
        crossings=tuple(Crossing(*view.in_picture((x, y)), angle) for x, y, angle in near),
        tunnels=tuple((view.in_picture(way[0].tolist()), view.in_picture(way[-1].tolist())) for way in kept),
    )


def _crossings(walls: WallMap, look: Look, least: float) -> list[Crossing]:
    """In the elements of `walls`: where the network's chance of a bridge has a peak over `least`, the highest first."""
    view, (source, seen) = walls.view, look
    return [
        Crossing(*view.in_view(source.in_picture((2 * x + 0.5, 2 * y + 0.5))), seen.angle[round(y), round(x)].item())
        for x, y in peaks(seen.bridge, walls.pitch * view.step / source.step / 4, least)
    ]
