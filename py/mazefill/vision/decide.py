"""The one decision: which ends, which route, and whether it is confirmed. Every threshold of confidence is here."""

import math
from collections.abc import Sequence
from dataclasses import replace
from math import dist
from typing import NamedTuple

import numpy as np

from mazefill.load.page import Word
from mazefill.matrix.border import describe_candidates
from mazefill.matrix.dips import distances_along
from mazefill.matrix.from_reading import in_doorways
from mazefill.model.maze import Maze, Point
from mazefill.vision.check import Obstacle
from mazefill.vision.compare import follows_outer_wall, gates_on, opinion, route_measures
from mazefill.vision.ends.direction import named_places, start_first
from mazefill.vision.ends.places import DOOR, Pair, Place, Setting, pair_chances, places_in, same_ends
from mazefill.vision.ends.taps import ends_meant
from mazefill.vision.fit import Measures, chance
from mazefill.vision.proposal import Ends, Proposal, Route
from mazefill.vision.wall_map import READERS

# Chances.
A_MAZE, ANOTHER_MAZE = 0.35, 0.5  # the likeness from which something is a maze; and a second one in the picture
ENDS_SETTLED = 0.58  # from which two places are taken for the ends without asking
CONFIRMED = 0.8  # from which a route is the solution, and not a draft
SUPPORTED = 0.7  # that some reading which gives the route is the maze. Without that, agreement proves nothing
SECONDED = 0.3  # the likeness from which another reader's agreement counts as a second opinion
CERTAIN = 0.9  # of the ends and the route together, from which no more readers are asked
WORTH_OFFERING = 0.08  # of a place being an end
POSSIBLE = 0.3  # of a route, from which it cannot be said that there is none
TRUSTED = 0.4  # the likeness from which a reading counts as evidence that there is no way through
SURELY_READ = 0.75  # and from which its word alone is taken: on a route, on its outline, or on a barrier

PLAIN_LINE = 0.35  # of the walls' contrast: a line across the route that is as plain as this is never crossed
SOLID_LINE = 0.6  # and one that is as plain as this can be what leaves a maze with no way through
FAINT_GATE = 0.4  # the strength from which a place that was opened is pointed out
WELL_FITTED = 0.5  # of a grid, from which its matrix is preferred to one that was made by thinning
STRUCK = 0.5  # by which a route's chance is multiplied for each place where the user has caught its reading out
FEW_CELLS = 15
MOST_TRACED, MOST_OF_A_READER = 6, 3  # proposals whose routes are worked out
NEGLIGIBLE = 0.03  # of the best likeness


class RatedRoute(NamedTuple):
    """A route, and what is made of it."""

    route: Route
    measures: Measures

    @property
    def chance(self) -> float:
        """That the route is right."""
        return chance("route", self.measures) * STRUCK**self.route.detours

    @property
    def support(self) -> float:
        """The chance that some reading which gives this route is the maze."""
        own = max(self.route.proposal.likeness, self.measures["its reader agrees"])
        others = self.measures["another reader agrees"], self.measures["both other readers agree"]
        return 1 - math.prod(1 - likeness for likeness in (own, *others))

    @property
    def is_confirmed(self) -> bool:
        """Whether it is likely enough to be called solved. The word of one reader alone must be flawless."""
        seconded = self.measures["another reader agrees"] >= SECONDED
        flawless = self.route.proposal.likeness >= SURELY_READ and self.measures["weakest gate"] < FAINT_GATE
        clear = not self.route.barriers and not self.crosses_a_line
        return self.chance >= CONFIRMED and self.support >= SUPPORTED and (seconded or flawless) and clear

    @property
    def crosses_a_line(self) -> bool:
        return is_plain(self.route.obstacle)


class Decision(NamedTuple):
    maze: Maze
    final: bool  # whether more readers would be wasted on it
    is_one_corridor: bool = False  # whether the route is short and takes up all the floor, as in a letter or a logo


def decide(
    proposals: Sequence[Proposal], given: Sequence[Point], avoid: Sequence[Point], words: Sequence[Word]
) -> Decision | None:
    """The maze that `proposals` are readings of, with its ends. None if both are given, and none leads between them."""
    witnesses = witnesses_of(proposals)
    meant = ends_meant(given, witnesses) if witnesses[0].likeness >= SURELY_READ else given
    decision: Decision | None
    if len(meant) < 2:
        decision = _decide_ends(proposals, witnesses, meant, avoid, words)
    elif not (decision := _decide_route(proposals, (meant[0], meant[1]), avoid)):
        return None
    taps = tuple((tap, end) for tap, end in zip(given, meant, strict=True) if tap != end)
    return decision._replace(maze=replace(decision.maze, taps=taps))


def _decide_ends(
    proposals: Sequence[Proposal],
    witnesses: Sequence[Proposal],
    given: Sequence[Point],
    avoid: Sequence[Point],
    words: Sequence[Word],
) -> Decision:
    """The maze with the ends that it shows, or with the one that goes with the end that is `given`."""
    best, places = witnesses[0], places_in(witnesses)
    named = named_places(places, words, best.pitch)
    setting = Setting.of(witnesses)
    ranked = pair_chances(places, setting, [*named])
    support = {place: sum(odds for odds, pair in ranked if place in pair) for place in places}
    pair, likelihood = _partner(given[0], ranked, support, best) if given else _likeliest(ranked, setting)
    if len(pair) == 2:
        pair = tuple(start_first(pair, named, best))
    offered = [place for place in places if place.clues.opening > DOOR or support[place] > WORTH_OFFERING]
    offered = list(dict.fromkeys([*pair, *sorted(offered, key=lambda place: -support[place])]))
    ends = (*given, *(place.point for place in pair))
    decision = _decide_route(proposals, (ends[0], ends[1]), avoid) if len(ends) == 2 else None
    maze = decision.maze if decision else replace(best.maze, confidence=best.likeness, confirmed=False)
    ends, candidates = (*given, *in_doorways(maze, ends[len(given) :])), in_doorways(maze, [p.point for p in offered])
    maze = replace(maze, candidates=candidates, confidence=maze.confidence * (likelihood if decision else 1))
    # Once the network has been heard, more readings of the walls do not make the ends any clearer.
    final = bool(decision and decision.final and (maze.confidence >= CERTAIN or setting.heated))
    if decision and likelihood >= ENDS_SETTLED and (given or not decision.is_one_corridor):
        return Decision(replace(maze, ends=ends), final)
    openings = sum(place.clues.opening > DOOR for place in offered)
    why = describe_candidates(openings, len(offered) - openings)
    return Decision(
        replace(maze, ends=(), guess=ends if decision else (), why_no_ends=why, confirmed=maze.confirmed and not given),
        final,
    )


def is_plain(obstacle: Obstacle) -> bool:
    """Whether it stands out so much from what else the route crosses that it must be taken for a wall."""
    return obstacle.contrast - obstacle.usual >= PLAIN_LINE


def witnesses_of(proposals: Sequence[Proposal]) -> list[Proposal]:
    """The likeliest proposal of each reader, the likeliest first."""
    ranked = sorted(proposals, key=lambda proposal: -proposal.likeness)
    firsts = [next((each for each in ranked if each.reader == reader), None) for reader in READERS]
    return [each for each in ranked if each in firsts and each.likeness >= NEGLIGIBLE * ranked[0].likeness]


def _likeliest(ranked: Sequence[tuple[float, Pair]], setting: Setting) -> tuple[Pair, float]:
    """The pair to take or to offer, and its chance. One with no route is not offered while another has one."""
    pairs = [(odds, pair) for odds, pair in ranked if pair]

    def likelihood(pair: Pair) -> float:
        return sum(odds for odds, other in pairs if same_ends(pair, other, setting))

    if pairs and likelihood(pairs[0][1]) >= ENDS_SETTLED:
        return pairs[0][1], likelihood(pairs[0][1])
    joined = [(odds, pair) for odds, pair in pairs if pair[0].regions[0] == pair[1].regions[0]] or pairs
    if not joined:
        return (), 0
    pair, passed_over = joined[0][1], sum(odds for odds, _ in pairs) - sum(odds for odds, _ in joined)
    return (pair, likelihood(pair)) if likelihood(pair) >= (1 - passed_over) * WORTH_OFFERING / 2 else ((), 0)


def _partner(
    given: Point, ranked: Sequence[tuple[float, Pair]], support: dict[Place, float], best: Proposal
) -> tuple[Pair, float]:
    """The likeliest other end that can be reached from the one that the user gave, and its chance."""
    own = min(support, key=lambda place: dist(place.point, given), default=None)
    own = own if own and dist(own.point, given) < 2 * best.pitch else None
    if own:
        support = {pair[pair[0] == own]: odds for odds, pair in ranked if own in pair}
    others = [place for place in support if place != own]
    reached = [place for place in others if place.regions[0] == best.region_near(given)]
    shown = [place for place in reached if place.clues.opening > DOOR or support[place] > WORTH_OFFERING]
    if (partner := max(shown or others, key=support.__getitem__, default=None)) is None:
        return (), 0
    if partner in shown and partner.clues.opening > DOOR:  # any way out will do
        return (partner,), 1
    return ((partner,), support[partner]) if support[partner] > WORTH_OFFERING else ((), 0)


def rated_routes(proposals: Sequence[Proposal], ends: Ends, avoid: Sequence[Point]) -> list[RatedRoute]:
    """The routes that the likeliest proposals give between `ends`, each judged beside the others."""
    traced = _worth_tracing(proposals, ends)
    found = [(proposal, proposal.route(ends, avoid)) for proposal in traced]
    likely = [proposal for proposal in traced if proposal.likeness >= TRUSTED]
    found = [each for each in found if not (each[1] and any(follows_outer_wall(each[1], peer) for peer in likely))]
    routes = [route for _, route in found if route]
    # Where a likelier reading has no way through, the way through its thinnest barrier is a draft too.
    open_likeness = max((route.proposal.likeness for route in routes), default=0)
    parted = [proposal for proposal, route in found if not route and proposal.likeness > open_likeness]
    parted.sort(key=lambda proposal: -proposal.likeness)
    routes += filter(None, (proposal.route(ends, avoid, forced=True) for proposal in parted[:2]))
    rated = []
    for route in routes:
        peers = [each for each in found if each[0] is not route.proposal]
        rated.append(RatedRoute(route, route_measures(route, peers)))
    return rated


def _worth_tracing(proposals: Sequence[Proposal], ends: Ends) -> list[Proposal]:
    def promise(proposal: Proposal) -> float:
        first, second = map(proposal.region_near, ends)
        return proposal.likeness * (1 if first and first == second else 0.3)

    # The ends say which colour is floor. The walls of a maze with no way through would make one in its negative.
    on_floor = {proposal: proposal.is_clear_at(np.array(ends)) for proposal in proposals}
    anchor = max((each for each in proposals if on_floor[each].all()), key=lambda each: each.likeness, default=None)
    if anchor and anchor.likeness >= TRUSTED:
        proposals = [each for each in proposals if on_floor[each].any() or not each.is_negative_of(anchor)]
    ranked = sorted(proposals, key=promise, reverse=True)
    traced: list[Proposal] = []
    for proposal in ranked:
        of_its_reader = sum(other.reader == proposal.reader for other in traced)
        if of_its_reader < MOST_OF_A_READER and promise(proposal) >= NEGLIGIBLE * promise(ranked[0]):
            traced.append(proposal)
    return traced[:MOST_TRACED]


def _decide_route(proposals: Sequence[Proposal], ends: Ends, avoid: Sequence[Point]) -> Decision | None:
    rated = rated_routes(proposals, ends, avoid)
    if not avoid and (shut := _surely_shut(rated, proposals, ends)):
        proposal = shut.route.proposal
        return Decision(replace(proposal.maze, confidence=proposal.likeness, doubts=shut.route.barriers), True)
    if not rated:
        return None
    best = max(rated, key=lambda each: each.chance * min(each.support / SUPPORTED, 1))
    # Of the readings that give this very way, one that confirms it is shown; and one by cells has the true matrix.
    alike = [
        each
        for each in rated
        if not each.route.barriers and opinion(each.route, best.route.proposal, best.route) == "agrees"
    ]
    if not best.route.barriers and not best.crosses_a_line:
        best = max(alike, key=lambda each: (each.is_confirmed, _grid_fit(each), each.chance))
    route, confirmed = best.route, best.is_confirmed
    doubts = list(route.barriers)
    if not confirmed:
        suspects = [route.obstacle.place] if best.crosses_a_line else []
        for place in *suspects, *(place for strength, place in gates_on(route) if strength >= FAINT_GATE):
            if all(dist(place, other) > route.proposal.pitch for other in doubts):
                doubts.append(place)
    maze = replace(route.maze, confidence=best.chance, confirmed=confirmed, doubts=tuple(doubts))
    cells, walked = math.exp(route.proposal.measures["cells"]), distances_along(route.line)[-1] / route.proposal.pitch
    one_corridor = walked > 0.7 * cells and cells < FEW_CELLS and best.measures["winding"] < 0.5
    return Decision(maze, confirmed and best.chance >= CERTAIN, one_corridor)


def _grid_fit(rated: RatedRoute) -> float:
    """How well its grid fits, if it has one that fits well, and the route passes nothing doubtful in it; or 0."""
    wall_map = rated.route.proposal.wall_map
    sound = wall_map.reader == "grid" and rated.measures["weakest gate"] < FAINT_GATE
    return wall_map.clarity if sound and wall_map.clarity >= WELL_FITTED else 0


def _surely_shut(rated: Sequence[RatedRoute], proposals: Sequence[Proposal], ends: Ends) -> RatedRoute | None:
    """The way through a plain wall, if two readers find no other and no likely reading does."""
    trusted = [proposal for proposal in _worth_tracing(proposals, ends) if proposal.likeness >= TRUSTED]
    parted = {proposal.reader for proposal in trusted if not proposal.route(ends)}
    if not (forced := next((each for each in rated if each.route.barriers), None)):
        return None
    doubted = any(not each.route.barriers and not each.crosses_a_line and each.chance >= POSSIBLE for each in rated)
    woven = any(proposal.wall_map.crossings for proposal in trusted)
    plain = (
        len(forced.route.barriers) == 1 and forced.route.obstacle.contrast - forced.route.obstacle.usual >= SOLID_LINE
    )
    reading = forced.route.proposal
    clear = reading.likeness >= SURELY_READ and max(map(reading.distance_outside, ends)) <= reading.corridor
    return forced if len(parted) >= 2 and clear and plain and not doubted and not woven else None
