"""What speaks for and against a route: its own reading, the picture along it, and what the other readings say."""

from collections.abc import Sequence
from math import dist, log, log1p
from typing import Literal

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate
from mazefill.matrix.border import rim_of
from mazefill.matrix.dips import distances_along, points_at
from mazefill.model.maze import Floats, Point
from mazefill.vision.check import is_plain
from mazefill.vision.fit import Measures, log_odds
from mazefill.vision.proposal import Proposal, Route
from mazefill.vision.views import around

Opinion = Literal["agrees", "sees a wall", "sees a short cut", "sees no way", "differs"]

AS_LONG = 1.08  # two open routes whose lengths are within this ratio are equally good
NEAR_ENDS = 1.5  # corridors from an end, within which readings differ over marks and the outline
ALL_THE_WAY = 0.85  # the share of a route
GRAZE, LONGEST_GRAZE = 0.6, 3  # corridors: how deeply, and for how long, a route may cut another reading's wall
DISCREDITED = 0.3  # of the weight that a reading's dissent would have
SPACING = 0.4  # elements between the points of a route that are looked at


def route_measures(route: Route, peers: Sequence[tuple[Proposal, Route | None]]) -> Measures:
    """`peers` are the other proposals for the same maze, each with its own route between the same ends."""
    own, corridor, obstacle = route.proposal, route.proposal.corridor, route.obstacle
    opinions = [_weighed_opinion(route, peer, theirs) for peer, theirs in peers]

    def strongest(wanted: Opinion, same_reader: bool | None = None) -> float:
        held = (w for said, reader, w in opinions if said == wanted and same_reader in (None, reader == own.reader))
        return max(held, default=0)

    # The likeliest proposal of each other reader that says so.
    agreeing, parting = (
        {reader: weight for said, reader, weight in sorted(opinions) if said == wanted and reader != own.reader}
        for wanted in ("agrees", "sees no way")
    )
    dissent = [(peer, weight) for (peer, _), (said, _, weight) in zip(peers, opinions, strict=True) if said != "agrees"]
    bridged = [_weight_of_dissent(route, peer) for peer, _ in dissent if peer.wall_map.crossings]
    for_it = own.likeness + sum(weight for said, _, weight in opinions if said == "agrees")
    against = sum(weight for said, _, weight in opinions if said not in ("agrees", "sees no way"))
    gates = [strength for strength, _ in gates_on(route)]
    unusual = min(max(obstacle.contrast - obstacle.usual, 0), 1)
    tips = route.line[[0, -1]].tolist()
    return {
        "always": 1,
        "likeness": min(max(log_odds("likeness", own.measures), -4), 4) / 4,
        "loops": own.measures["loops"] / 2,
        "gaps in the rim": own.measures["gaps in the rim"],
        "bridges": own.measures["bridges"],
        "ruled board": own.measures["ruled board"],
        "barriers": log1p(len(route.barriers)),
        "weakest gate": max(gates, default=0),
        "gates": log1p(len(gates)) / 2,
        "ends moved": min(route.shortfall / corridor, 4) / 4,
        "ends on walls": float(np.mean(~own.is_clear_at(np.array(route.ends)))),
        "winding": min(log(max(route.length / max(dist(*tips), corridor), 1)), 1),
        "unwalled": 0 if own.wall_map.ruled_tiles else _unwalled_share(route) ** 0.5,  # a board's frame is its wall
        "line across": unusual if own.wall_map.method == "tiles" else min(obstacle.contrast, 1),  # a board may be ruled
        "unusual line across": unusual,
        "another reader agrees": strongest("agrees", same_reader=False),
        "both other readers agree": min(agreeing.values()) if len(agreeing) > 1 else 0,
        "its reader agrees": strongest("agrees", same_reader=True),
        "one sees a wall": strongest("sees a wall"),
        "one sees a short cut": strongest("sees a short cut"),
        "one sees no way": strongest("sees no way"),
        "readers that see no way": sum(weight for reader, weight in parting.items() if reader not in agreeing),
        "a likelier one dissents": max([0, *(weight - own.likeness for _, weight in dissent)]) ** 0.5,
        "one that sees bridges dissents": max([0, *bridged]),
        "share of the support": for_it / (for_it + against + 0.1),
    }


def _weighed_opinion(route: Route, peer: Proposal, theirs: Route | None) -> tuple[Opinion, str, float]:
    """What `peer` says, its reader, and its likeness. That counts for less if its own way is plainly the worse."""
    said = opinion(route, peer, theirs)
    worse = theirs and (theirs.stops_short_of(route) or (is_plain(theirs.obstacle) and not is_plain(route.obstacle)))
    if said == "agrees":
        return said, peer.reader, peer.likeness
    return said, peer.reader, peer.likeness * DISCREDITED if worse else _weight_of_dissent(route, peer)


def _weight_of_dissent(route: Route, peer: Proposal) -> float:
    """The likeness of `peer`, or less if the route lies in a weave that only the grid reader reads well."""
    return peer.likeness * (DISCREDITED if route.proposal.is_sure_weave and peer.reader != "grid" else 1)


def gates_on(route: Route) -> list[tuple[float, Point]]:
    """The places on `route` where something like a wall was opened, each with its strength, the strongest first."""
    proposal, points = route.proposal, _points_along(route, route.proposal.corridor / 4)
    gates = [(gate.strength, proposal.wall_map.view.in_picture(gate[1:])) for gate in proposal.floor.gates]
    passed = (gate for gate in gates if np.abs(points - gate[1]).max(1).min() < proposal.corridor / 2)
    return sorted(passed, reverse=True)


def opinion(route: Route, peer: Proposal, theirs: Route | None) -> Opinion:
    """What `peer`, whose own route is `theirs`, says of `route`."""
    if theirs is None:
        return "sees no way"
    if _same_way(route, theirs):
        return "agrees"
    if crosses_a_wall(route, peer):
        return "sees a wall"
    ours_long, theirs_long = route.length, theirs.length
    if ours_long > AS_LONG * theirs_long + peer.corridor:
        return "sees a short cut"
    return "agrees" if theirs_long < AS_LONG * ours_long + peer.corridor and not len(route.hidden) else "differs"


def follows_outer_wall(route: Route, peer: Proposal) -> bool:
    """Whether `route` runs inside the outer wall of `peer` all the way, as one does in the negative of a maze."""
    wall_map = peer.wall_map
    at = wall_map.view.elements_at(_points_along(route, route.proposal.corridor))
    if (wall_map.strength[at] > 0.5).mean() < ALL_THE_WAY:
        return False
    beside_outside = dilate(rim_of(wall_map.outside) | wall_map.outside, round(wall_map.pitch))
    return bool(beside_outside[at].mean() >= ALL_THE_WAY)


def _points_along(route: Route, spacing: float, trim: float = 0) -> Floats:
    """Evenly spaced points of the route, without `trim` pixels at each end."""
    along = distances_along(route.line)
    trim = min(trim, along[-1] / 2)
    marks = np.linspace(trim, along[-1] - trim, int(along[-1] / spacing) + 2)
    return points_at(route.line, along, marks)


def _same_way(first: Route, second: Route) -> bool:
    """Whether each stays within about half a pitch of the other, so that no wall can lie between them."""
    pitch = min(first.proposal.pitch, second.proposal.pitch)
    cell, trim = pitch / 4, NEAR_ENDS * first.proposal.corridor
    both = np.concatenate([first.line, second.line])
    corner, (width, height) = both.min(0), (np.ptp(both, axis=0) / cell).astype(int) + 2
    for ours, theirs in (first, second), (second, first):
        near = np.zeros((height, width), bool)
        near[*((_points_along(theirs, cell) - corner) / cell).astype(np.intp).T[::-1]] = True
        if not dilate(near, 2)[*((_points_along(ours, cell, trim) - corner) / cell).astype(np.intp).T[::-1]].all():
            return False
    return True


def crosses_a_wall(route: Route, peer: Proposal) -> bool:
    """Whether `route` goes through a wall of `peer`, or leaves its outline. Grazing a wall is fine."""
    view, blocked = peer.wall_map.view, peer.floor.walls | peer.wall_map.outside
    rows, cols = view.elements_at(_points_along(route, SPACING * view.step, NEAR_ENDS * route.proposal.corridor))
    free, reach = np.flatnonzero(~blocked[rows, cols]), GRAZE * peer.wall_map.corridor
    blocked_runs = np.diff(free, prepend=-1, append=len(rows)) - 1
    if len(free) < len(rows) / 2 or blocked_runs.max() * SPACING > LONGEST_GRAZE * peer.wall_map.corridor:
        return True
    for gap in np.flatnonzero(np.diff(free) > 1):
        y, x = rows[free[gap : gap + 2]], cols[free[gap : gap + 2]]
        down, across = window = around((x.mean(), y.mean()), reach + max(np.ptp(x), np.ptp(y)) / 2)
        before, after = regions(~blocked[window]).image()[y - down.start, x - across.start]
        if before != after:
            return True
    return False


def _unwalled_share(route: Route) -> float:
    """The share of the route with no wall to one of its four sides, as on a way round the outside."""
    walls = route.proposal.floor.walls
    trim = NEAR_ENDS * route.proposal.corridor
    rows, cols = route.proposal.wall_map.view.elements_at(_points_along(route, route.proposal.corridor, trim))
    between = np.ones(len(rows), bool)
    for lines, place in (walls[rows], cols), (walls[:, cols].T, rows):
        between &= lines.any(1) & (lines.argmax(1) <= place) & (place < lines.shape[1] - lines[:, ::-1].argmax(1))
    return 1 - float(between.mean())
