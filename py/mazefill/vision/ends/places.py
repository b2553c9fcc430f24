"""The places that may be ends, gathered from the best proposal of each reader, and the chance of each pair of them."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import dist, hypot
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Point
from mazefill.vision.clues import TINTED, WARM, Clues
from mazefill.vision.fit import Measures, log_odds
from mazefill.vision.proposal import Proposal
from mazefill.vision.tones import ODD_COLOUR

NAMED = 3.0  # added to the log-odds of a place beside a word such as "Start"
DOOR = 0.3  # corridors: a narrower gap in the outline is no opening
DRAWN_ROUTE = 1.5  # and of the two tips of a route that is drawn already. Too few pictures have either to fit these
SAME_END = 2.0  # corridors: two places this near to each other, with no wall between, are one end
SAME_MARK = 0.1  # of the span: so are two places this near on a mark of one colour


class Place(NamedTuple):
    """A bit of floor that may be an end."""

    point: Point  # in picture pixels
    clues: Clues  # the mean of the proposals', each weighed by its likeness
    regions: tuple[int, ...]  # its region of the floor in each proposal
    colour: tuple[float, ...]  # of its mark, or none
    alike: int = 0  # how many other places have a mark of that colour


Pair = tuple[Place, ...]  # two ends, or none for a maze that does not show them


class Setting(NamedTuple):
    """What bears on the ends, of the proposals that the places were found in."""

    likenesses: list[float]
    corridor: float
    span: float  # from corner to corner
    gaps: float  # the square root of the share of the outline that is no wall
    has_heat_map: bool  # whether the network's heat map is among the clues

    @classmethod
    def of(cls, witnesses: Sequence[Proposal]) -> "Setting":
        best, has_heat_map = witnesses[0], any(proposal.wall_map.end_chances for proposal in witnesses)
        span = hypot(best.box[2] - best.box[0], best.box[3] - best.box[1])
        return cls(
            [each.likeness for each in witnesses], best.corridor, span, best.measures["gaps in the rim"], has_heat_map
        )

    @property
    def question(self) -> str:
        """Which weights apply. Without the heat map, the other clues count for more."""
        return "ends" if self.has_heat_map else "ends without the network"


def places_in(witnesses: Sequence[Proposal]) -> list[Place]:
    """Every place that a witness takes for a possible end, on the floor of the first, which is the likeliest."""
    best, places = witnesses[0], list[Place]()
    taken = np.zeros_like(best.floor.walls)
    weights = np.array([proposal.likeness for proposal in witnesses]) ** 2 + 1e-9
    marks = [mark for proposal in witnesses for mark in proposal.wall_map.marks]
    for found in (point for proposal in witnesses for point in proposal.clues.points):
        # The heat map is coarser than a cell that a reader found to be marked.
        found = next((mark for mark in marks if dist(mark, found) < 0.45 * best.pitch), found)
        if (spot := best.clues.spot_at(found)) is None or taken[spot.element]:
            continue
        before = taken[spot.window].copy()
        taken[spot.window] |= spot.nearby
        x, y = np.clip(best.wall_map.view.in_picture(spot.element[::-1]), 0, np.subtract(best.picture.size, 1)).tolist()
        point = x, y
        each = np.array([proposal.clues.clues_at(point) for proposal in witnesses])
        clues = Clues(*np.average(each, 0, weights).tolist())
        strongest = Clues(*each.max(0).tolist())
        clues = clues._replace(heat=strongest.heat, sign=strongest.sign, mark=strongest.mark)  # one reader gives each
        if (
            max(clues.heat / WARM, 8 * clues.opening, 3 * clues.odd, 2 * clues.blot, 5 * clues.mark, 5 * clues.central)
            < 1
        ):
            taken[spot.window] = before
            continue
        regions = tuple(proposal.region_near(point) for proposal in witnesses)
        colour = best.clues.colour_at(point) if max(clues.odd, clues.blot) ** 2 > TINTED else ()
        places.append(Place(point, clues, regions, colour))
    colours = [place.colour for place in places if place.colour]
    return [
        place._replace(alike=sum(dist(place.colour, other) < ODD_COLOUR for other in colours) - 1)
        if place.colour
        else place
        for place in places
    ]


def pairs_of(places: Sequence[Place]) -> list[Pair]:
    return [(), *combinations(places, 2)]


def pair_measures(pair: Pair, places: Sequence[Place], setting: Setting) -> Measures:
    """The clues at both ends, and how they stand beside those at the other places."""
    first, second = [place.clues for place in pair] or [Clues()] * 2
    rivals = [
        place.clues for place in places if pair and not any(_is_same_end(place, end, setting) for end in pair)
    ] or [Clues()]
    joins = [bool(pair) and pair[0].regions[n] == pair[1].regions[n] for n in range(len(setting.likenesses))]

    def lone_colour(place: Place) -> float:
        """How plainly it has a mark that no more than one other place shares."""
        return max(place.clues.odd, place.clues.blot) if place.alike < 2 else 0

    def marking(clues: Clues) -> float:
        return max(clues.sign, clues.odd * clues.rare, clues.mark)

    def evidence(clues: Clues) -> float:
        return max(clues.opening, marking(clues), clues.heat, clues.central * clues.room)

    measures = {name: one + other for name, one, other in zip(Clues._fields, first, second, strict=True)}
    kinds: dict[str, Callable[[Clues], float]] = {name: attrgetter(name) for name in ("heat", "odd", "opening")}
    for name, clue in (kinds | {"mark": marking}).items():
        weaker = min(clue(first), clue(second))
        # A rival that leads nowhere, such as a notch in the outline, counts for little.
        strongest_rival = max(clue(rival) * min(0.3 + 3 * rival.reach, 1) for rival in rivals)
        measures[f"{name} at both"] = weaker
        measures[f"{name} nowhere else"] = max(min(weaker, 0.6) - strongest_rival, 0)
    parted = 1 - float(np.average(joins, weights=np.add(setting.likenesses, 1e-9))) if pair else 0
    only_two = min(2 * max(measures["opening nowhere else"], measures["mark nowhere else"]), 1)
    return measures | {
        "no ends": float(not pair),
        "no ends in a poor maze": 0 if pair else 1 - setting.likenesses[0],
        "parted": parted,
        "parted, with rivals": parted * (1 - only_two),
        "apart": min(dist(pair[0].point, pair[1].point) / setting.span, 0.6) ** 0.5 if pair else 0,
        "something at both": min(evidence(first), evidence(second), 0.6) ** 0.5,
        "another opening passed over": abs(first.opening - second.opening) * max(rival.opening for rival in rivals),
        "warm": first.heat**0.5 + second.heat**0.5,
        "opening in a whole rim": (first.opening + second.opening) * (1 - setting.gaps) ** 2,
        "opening that leads in": sum(end.opening * min(3 * end.reach, 1) for end in (first, second)),
        "middle room": first.central * first.room + second.central * second.room,
        "marks of their own": min(map(lone_colour, pair), default=0),
        "marks like many": sum(place.alike >= 2 for place in pair),
    }


def pair_chances(places: Sequence[Place], setting: Setting, named: Sequence[Place] = ()) -> list[tuple[float, Pair]]:
    """Each pair with the chance that it is the ends, the likeliest first. A PDF's words stand by the `named` places."""
    pairs = [pair for pair in pairs_of(places) if not (pair and _is_same_end(pair[0], pair[1], setting))]
    scores = np.array([log_odds(setting.question, pair_measures(pair, places, setting)) for pair in pairs])
    scores += [NAMED * sum(place in named for place in pair) for pair in pairs]
    if any(place.clues.midway > 0.5 for place in places):
        scores += [DRAWN_ROUTE if pair and all(end.clues.tip > 0.5 for end in pair) else 0 for pair in pairs]
    odds = np.exp(scores - scores.max())
    return sorted(zip((odds / odds.sum()).tolist(), pairs, strict=True), key=lambda each: -each[0])


def same_ends(first: Pair, second: Pair, setting: Setting) -> bool:
    """Whether two pairs differ only as an opening does from the mark just inside it."""
    orders = (second, second[::-1]) if len(first) == len(second) else ()
    return any(all(_is_same_end(a, b, setting) for a, b in zip(first, order, strict=True)) for order in orders)


def _is_same_end(a: Place, b: Place, setting: Setting) -> bool:
    if a is b or a.regions[0] != b.regions[0] or min(a.clues.opening, b.clues.opening) > DOOR:
        return a is b
    one_mark = bool(a.colour and b.colour) and dist(a.colour, b.colour) < ODD_COLOUR
    return dist(a.point, b.point) < max(SAME_END * setting.corridor, SAME_MARK * setting.span if one_mark else 0)
