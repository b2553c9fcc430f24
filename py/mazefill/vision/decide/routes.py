"""Which route is shown between two ends, and whether it, or the lack of one, is confirmed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

from mazefill.model.maze import Maze, Point
from mazefill.vision.compare import crosses_a_wall, gates_on, opinion
from mazefill.vision.decide.no_way import surely_shut
from mazefill.vision.decide.rating import RatedRoute, rated_routes
from mazefill.vision.decide.thresholds import (
    CERTAIN,
    FAINT_GATE,
    POSSIBLE,
    TIE,
    TRUSTED,
    WELL_FITTED,
)
from mazefill.vision.proposal import SHORT, Ends, Proposal, Route

# What makes a route no more than one bent corridor.
FEW_CELLS = 15
ALL_THE_FLOOR = 0.7  # the share of those cells that it passes
NEARLY_STRAIGHT = 0.5  # the logarithm of its length over the distance between its ends
A_STEP = 3  # cells: in a maze of more than twice FEW_CELLS, no route is meant to be shorter

FAR_LONGER = 1.3  # times another route


class Decision(NamedTuple):
    maze: Maze
    final: bool  # whether more readers would be wasted on it
    is_no_puzzle: bool = False  # whether the route is one bent corridor, as in a letter, or a mere step in a large maze


def decide_route(proposals: Sequence[Proposal], ends: Ends, avoid: Sequence[Point]) -> Decision | None:
    """The maze of the reading with the best route between `ends`, or None if no reading has one even by force."""
    rated = rated_routes(proposals, ends, avoid)
    if not avoid and (shut := surely_shut(rated, proposals, ends)):
        return Decision(replace(shut.proposal.maze, confidence=shut.proposal.likeness, doubts=shut.barriers), True)
    if not rated:
        return None
    sound = [each.route for each in rated if each.is_clear and each.chance >= POSSIBLE]
    rated = [each for each in rated if not any(map(each.route.stops_short_of, sound))]
    best = _best_of(rated)
    confirmed = False
    if best.is_clear:
        # Of the routes that the best reading allows, the most direct is shown. One by cells has the true matrix.
        clear = [each for each in rated if each.is_clear]
        alike = [each for each in clear if _is_like(each, best.route)]
        confirmed = any(each.is_confirmed and not any(map(each.is_refuted_by, rated)) for each in alike)
        confirmed &= not any(_undercuts(each, best) for each in clear if each not in alike)
        likelihood = max(each.chance for each in alike)
        unbeaten = [each for each in alike if not any(_is_better(other.route, each.route) for other in alike)]
        best = max(unbeaten or alike, key=lambda each: (_grid_fit(each, alike), _is_trusted(each), each.chance))
    else:
        likelihood = best.chance
    route = best.route
    doubts = list(route.barriers)
    if not confirmed:
        suspects = [route.obstacle.place] if best.crosses_a_line else []
        suspects += [route.glare] if route.glare else []
        for place in *suspects, *(place for strength, place in gates_on(route) if strength >= FAINT_GATE):
            if all(dist(place, other) > route.proposal.pitch for other in doubts):
                doubts.append(place)
    maze = replace(route.maze, confidence=likelihood, confirmed=confirmed, doubts=tuple(doubts))
    cells, walked = math.exp(route.proposal.measures["cells"]), route.length / route.proposal.pitch
    one_corridor = walked > ALL_THE_FLOOR * cells and cells < FEW_CELLS and best.measures["winding"] < NEARLY_STRAIGHT
    a_step = walked < A_STEP and cells > 2 * FEW_CELLS
    # A loop may be a wall that was missed, so one reader's word on a maze with loops is not the last.
    final = confirmed and likelihood >= CERTAIN and (best.is_seconded or not route.proposal.measures["loops"])
    # Ends that lie on its walls, or beyond it, suggest a reading in the negative, or of only a part.
    final &= best.measures["ends on walls"] < 1 and route.shortfall < SHORT * route.proposal.corridor
    return Decision(maze, final, one_corridor or a_step)


def _best_of(rated: Sequence[RatedRoute]) -> RatedRoute:
    """The route with the most merit. Of confirmed ones that tie, it is that of the likeliest reading."""
    best = max(rated, key=lambda each: each.merit)
    tied = [each for each in rated if each.is_confirmed and each.merit >= best.merit - TIE]
    return max(tied, key=lambda each: each.route.proposal.likeness) if best in tied else best


def _undercuts(other: RatedRoute, best: RatedRoute) -> bool:
    """Whether a far shorter route is confirmed too, and ties with the best. Only one of them can be right."""
    return (
        other.is_confirmed and other.merit >= best.merit - TIE and best.route.length > FAR_LONGER * other.route.length
    )


def _is_like(rated: RatedRoute, best: Route) -> bool:
    """Whether the best reading has nothing against a route, or is overruled on one that is about as long.

    The grid reader has the last word on a board of tiles, and wherever another reader gives its route too.
    """
    route = rated.route
    borne_out = route.proposal.reader == "grid" and _is_trusted(rated) and rated.is_seconded
    if (borne_out or route.proposal.wall_map.method == "tiles") and opinion(best, route.proposal, route) == "agrees":
        return True
    return opinion(route, best.proposal, best) == "agrees"


def _is_better(first: Route, second: Route) -> bool:
    """Whether `first`, in a likely reading of the same lattice, comes nearer to the ends or else saves over a cell."""
    same_lattice = first.maze.kind == "lattice" and first.maze.walls.shape == second.maze.walls.shape
    if first.proposal.likeness < TRUSTED or not same_lattice:
        return False
    ours, theirs = (sum(map(dist, route.line[[0, -1]].tolist(), route.ends)) for route in (first, second))
    if abs(ours - theirs) > first.proposal.corridor / 4:
        return bool(ours < theirs)
    return first.length < second.length - 1.5 * first.proposal.pitch


def _is_trusted(rated: RatedRoute) -> bool:
    return rated.route.proposal.likeness >= TRUSTED


def _grid_fit(rated: RatedRoute, alike: Sequence[RatedRoute]) -> float:
    """How well its grid fits, if it has one that fits well, and the route passes nothing doubtful in it; or 0.

    Where a hand-drawn wall strays from the grid, the line through the cells' middles may lie on it. Another reader,
    whose route is among those `alike`, would see that.
    """
    wall_map = rated.route.proposal.wall_map
    if wall_map.reader != "grid" or wall_map.clarity < WELL_FITTED or rated.measures["weakest gate"] >= FAINT_GATE:
        return 0
    others = [each.route.proposal for each in alike if each.route.proposal.reader != "grid" and _is_trusted(each)]
    strays = wall_map.method == "sides" and others and all(crosses_a_wall(rated.route, other) for other in others)
    return wall_map.clarity if _is_trusted(rated) and not strays else 0
