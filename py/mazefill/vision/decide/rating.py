"""The routes that the likeliest readings give between two ends, each with the chance that it is right."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Point
from mazefill.vision.check import is_plain
from mazefill.vision.compare import follows_outer_wall, opinion, route_measures
from mazefill.vision.decide.thresholds import (
    AS_LIKELY,
    BOLD_RULING,
    CONFIRMED,
    FAINT_GATE,
    MAJORITY,
    NEGLIGIBLE,
    SECONDED,
    STRUCK,
    SUPPORTED,
    SURELY_READ,
    TRUSTED,
)
from mazefill.vision.fit import Measures, chance
from mazefill.vision.proposal import Ends, Proposal, Route

MOST_TRACED, MOST_OF_A_READER = 6, 3  # proposals whose routes are worked out, in all and of one reader
AGREEMENTS = "its reader agrees", "another reader agrees"
PARTED = 0.3  # by which a proposal's likeness is multiplied, in choosing those, if walls part the ends in it


class RatedRoute(NamedTuple):
    """A route, and what is made of it."""

    route: Route
    measures: Measures
    contested: bool  # whether a likely reading by another reader has wall and floor swapped, or has no way through
    overruled: bool  # whether it is another reader's, and a weave that fits its grid well does not bear it out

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
    def merit(self) -> float:
        """Its chance, lessened for want of support and for a plain line on it. Routes are ranked by this."""
        return self.chance * min(self.support / SUPPORTED, 1) * (STRUCK if self.crosses_a_line else 1)

    @property
    def is_confirmed(self) -> bool:
        """Whether it is likely enough to be called solved. The word of one reader alone must be beyond doubt."""
        flawless = self.route.proposal.likeness >= SURELY_READ and self.measures["weakest gate"] < FAINT_GATE
        seen = self.is_clear and not self.route.glare
        vouched_for = self.is_seconded or (flawless and not self.contested)
        return self.chance >= CONFIRMED and self.is_supported and vouched_for and seen and not self.overruled

    @property
    def is_supported(self) -> bool:
        """Whether its readings are likely enough. If none is sure, they must be a majority, and excuse no ruling."""
        surest = max(self.route.proposal.likeness, *(self.measures[name] for name in AGREEMENTS))
        undisputed = self.measures["share of the support"] >= MAJORITY and self.measures["line across"] < BOLD_RULING
        return self.support >= SUPPORTED and (surest >= SURELY_READ or undisputed)

    @property
    def is_seconded(self) -> bool:
        """Whether another reader gives it too."""
        return self.measures["another reader agrees"] >= SECONDED

    @property
    def is_clear(self) -> bool:
        """Whether it goes through no wall of its reading, and crosses no plain line in the picture."""
        return not self.route.barriers and not self.crosses_a_line

    def is_refuted_by(self, other: "RatedRoute") -> bool:
        """Whether it has both ends in its walls, while a likely reading has them on its floor and goes another way."""
        if self.measures["ends on walls"] < 1 or other.measures["ends on walls"] or other.route.barriers:
            return False
        peer = other.route.proposal
        return peer.likeness >= TRUSTED and opinion(self.route, peer, other.route) != "agrees"

    @property
    def crosses_a_line(self) -> bool:
        return is_plain(self.route.obstacle)


def rated_routes(proposals: Sequence[Proposal], ends: Ends, avoid: Sequence[Point]) -> list[RatedRoute]:
    """The routes that the likeliest proposals give between `ends`, each judged beside the others."""
    traced = worth_tracing(proposals, ends)
    found = [(proposal, proposal.route(ends, avoid)) for proposal in traced]
    likely = [proposal for proposal in proposals if proposal.likeness >= TRUSTED]

    def is_in_the_negative(route: Route) -> bool:
        peers = (peer for peer in likely if peer in traced or peer.likeness >= AS_LIKELY * route.proposal.likeness)
        return any(follows_outer_wall(route, peer) for peer in peers)

    found = [(proposal, route) for proposal, route in found if not (route and is_in_the_negative(route))]
    routes = [route for _, route in found if route]
    # Where a likelier reading has no way through, the way through its thinnest barrier is a draft too.
    open_likeness = max((route.proposal.likeness for route in routes), default=0)
    parted = [proposal for proposal, route in found if not route and proposal.likeness > open_likeness]
    parted.sort(key=lambda proposal: -proposal.likeness)
    routes += filter(None, (proposal.route(ends, avoid, forced=True) for proposal in parted[:2]))
    weaves = [(proposal, proposal.route(ends, avoid)) for proposal in likely if proposal.is_sure_weave]
    rated = []
    for route in routes:
        peers = [each for each in found if each[0] is not route.proposal]
        own = route.proposal
        others = (peer for peer in likely if peer.reader != own.reader and peer.likeness >= AS_LIKELY * own.likeness)
        measures = route_measures(route, peers)
        swapped = not own.is_sure_weave and any(map(own.is_negative_of, others))  # a weave's ground has no bridges
        contested = measures["readers that see no way"] >= min(SURELY_READ, AS_LIKELY * own.likeness) or swapped
        overruled = own.reader != "grid" and any(opinion(route, *weave) != "agrees" for weave in weaves)
        rated.append(RatedRoute(route, measures, contested, overruled))
    return rated


def worth_tracing(proposals: Sequence[Proposal], ends: Ends) -> list[Proposal]:
    """The proposals whose routes are worked out, which is the costly part."""

    def promise(proposal: Proposal) -> float:
        first, second = map(proposal.region_near, ends)
        return proposal.likeness * (1 if first and first == second else PARTED)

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
