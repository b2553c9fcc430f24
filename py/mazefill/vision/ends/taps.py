"""What the user means by a tap on the rabbit, the stable or the word START beside a maze: the opening there."""

from collections.abc import Sequence
from math import dist

from mazefill.model.maze import Point
from mazefill.vision.ends.places import Place, places_in
from mazefill.vision.floor import DOOR
from mazefill.vision.proposal import Proposal

ASIDE = 4  # corridors, and twice the tap's distance from the maze: how far it may be from its opening


def ends_meant(taps: Sequence[Point], witnesses: Sequence[Proposal], likely: Sequence[Proposal]) -> list[Point]:
    """`taps`, with each that lies beside the maze moved to its opening, if it has one. The best witness is first.

    A tap stays if it is in a corridor of one of the `likely` readings.
    """
    best = witnesses[0]
    beside = [tap for tap in taps if best.distance_outside(tap) > best.corridor]
    beside = [tap for tap in beside if not any(each.is_in_a_corridor(tap) for each in likely)]
    doors = [place for place in places_in(witnesses) if place.clues.opening > DOOR] if beside else []

    def meant(tap: Point) -> Point:
        def doubtfulness(door: Place) -> float:
            return dist(door.point, tap) / (0.2 + door.clues.heat + door.clues.opening * door.clues.reach)

        reach = ASIDE * best.corridor + 2 * best.distance_outside(tap)
        near = [door for door in doors if dist(door.point, tap) <= reach]
        return min(near, key=doubtfulness).point if near else tap

    ends = [meant(tap) if tap in beside else tap for tap in taps]
    return ends if len(set(ends)) == len(ends) else list(taps)
