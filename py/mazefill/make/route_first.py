"""A route that is laid before the rest of its maze, so that its ends and its length can be chosen."""

from collections.abc import Iterable, Mapping
from random import Random
from typing import NamedTuple

CANDIDATE_ROUTES = 12  # routes to choose among

End = tuple[int, complex]  # a cell, and the end's point in it or on its rim


class RouteChoice(NamedTuple):
    """The openings are those nearest to two points, which run from -1 to 1 over the maze, with y downwards."""

    start: complex
    end: complex | None  # None for the room, which is the first cell
    winding: float  # from 0 for the shortest of the routes that are tried to 1 for the longest

    def ends(self, gaps: list[End], room: complex) -> list[End]:
        """The start and the end, among the middles of the sides on the rim."""
        xs, ys = [point.real for _, point in gaps], [point.imag for _, point in gaps]

        def nearest(place: complex) -> End:
            x, y = (
                min(axis) + (at + 1) / 2 * (max(axis) - min(axis)) for axis, at in ((xs, place.real), (ys, place.imag))
            )
            return min(gaps, key=lambda gap: round(abs(gap[1] - complex(x, y)), 6))  # a tie falls alike everywhere

        return [nearest(self.start), (0, room) if self.end is None else nearest(self.end)]

    def route(self, near: Mapping[int, Iterable[int]], first: int, last: int, rng: Random) -> list[int]:
        """The cells from `first` to `last`."""
        routes = sorted((_random_route(near, first, last, rng) for _ in range(CANDIDATE_ROUTES)), key=len)
        return routes[round(self.winding * (CANDIDATE_ROUTES - 1))]


def _random_route(near: Mapping[int, Iterable[int]], first: int, last: int, rng: Random) -> list[int]:
    """Walk at random without touching the trail, backing up when stuck."""
    trail, seen = [first], {first}
    while trail[-1] != last:
        if fresh := [cell for cell in near[trail[-1]] if cell not in seen]:
            trail.append(rng.choice(fresh))
            seen.add(trail[-1])
        else:
            trail.pop()
    return trail
