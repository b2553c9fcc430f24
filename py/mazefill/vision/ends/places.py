"""The places that may be ends, gathered from the best proposal of each reader, and the chance of each pair of them."""

from collections.abc import Callable, Sequence
from itertools import combinations
from math import dist, hypot
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Point
from mazefill.vision.clues import TINTED, WARM, Clues
from mazefill.vision.fit import Measures, log_odds
from mazefill.vision.floor import DOOR
from mazefill.vision.proposal import Proposal
from mazefill.vision.tones import ODD_COLOUR

NAMED = 3.0  # added to the log-odds of a place beside a word such as "Start"
DRAWN_ROUTE = 1.5  # and of the two tips of a route that is drawn already. Too few pictures have either to fit these
PLAIN_DOOR = 0.6  # corridors: where two openings are this wide, a place with nothing to be seen is no end
BARE = 0.15  # a clue that is weaker than this is nothing to be seen
HOT = 0.3  # on the network's heat map: less is a faint guess
PATTERN = 5  # other places with a mark of the same colour
SAME_END = 2.0  # corridors: two places this near to each other, with no wall between, are one end
SAME_MARK = 0.1  # of the span: so are two places this near on a mark of one colour
OF_ONE_READER = "heat", "sign", "mark", "parting"  # clues that one reader alone may give, so they are not averaged
# A place has at least one clue that is as strong as this.
LEAST_CLUES = {"heat": WARM, "opening": 1 / 8, "parting": 0.5, "odd": 1 / 3, "blot": 0.5, "mark": 0.2, "central": 0.2}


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

    def is_by_a_door(point: Point) -> bool:
        paired = [proposal.clues.clues_at(point).paired for proposal in witnesses]
        return bool(np.average(paired, weights=weights) > 0.5)

    # A mark goes before a doubtful opening beside it: it may hide the outer wall, or there may be none.
    oddest = [mark for proposal in witnesses for mark in proposal.wall_map.marks[:2] if not is_by_a_door(mark)]
    for found in *oddest, *(point for proposal in witnesses for point in proposal.clues.points):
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
        clues = clues._replace(**{name: getattr(strongest, name) for name in OF_ONE_READER})
        if all(getattr(clues, name) < least for name, least in LEAST_CLUES.items()):
            taken[spot.window] = before
            continue
        regions = tuple(proposal.region_near(point) for proposal in witnesses)
        colour = best.clues.colour_at(point) if max(clues.odd, clues.blot) ** 2 > TINTED else ()
        places.append(Place(point, clues, regions, colour))
    if sum(place.clues.opening > PLAIN_DOOR for place in places) >= 2:
        places = [place for place in places if not is_bare(place.clues)]
    colours = [place.colour for place in places if place.colour]
    places = [
        place._replace(alike=sum(dist(place.colour, other) < ODD_COLOUR for other in colours) - 1)
        if place.colour
        else place
        for place in places
    ]
    return [place for place in places if not _is_in_a_pattern(place)]


def _is_in_a_pattern(place: Place) -> bool:
    """Whether it has no more than a colour that many others have, as on a dashed line or by walls of many colours."""
    clues = place.clues
    has_more = max(clues.opening, clues.parting, clues.scarce, clues.mark, clues.central * clues.room) > DOOR
    return place.alike >= PATTERN and clues.heat < HOT and clues.tip < 0.5 and not has_more


def is_bare(clues: Clues) -> bool:
    """Whether there is nothing to be seen there. The network guesses at such places in a maze with no way through."""
    return max(clues.opening, clues.parting, clues.sign, clues.odd, clues.blot, clues.mark, clues.room) < BARE


def pairs_of(places: Sequence[Place]) -> list[Pair]:
    return [(), *combinations(places, 2)]


def _leads_in(clues: Clues) -> float:
    """1 if a good part of the maze can be walked to, and 0 for a notch in the outline."""
    return min(3 * clues.reach, 1)


# The kinds of evidence for an end. Two ends usually have the same kind, and no other place has it.
EVIDENCE: dict[str, Callable[[Clues], float]] = {
    "warmth": lambda clues: clues.heat**0.5 * _leads_in(clues),
    "door": lambda clues: clues.opening * _leads_in(clues),
    "rare colour": lambda clues: clues.odd * clues.rare,
    "scarce colour": lambda clues: clues.scarce,
    "odd cell": lambda clues: clues.mark,
    "marking": lambda clues: max(clues.sign, clues.odd * clues.rare, clues.mark),
}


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

    measures = {name: one + other for name, one, other in zip(Clues._fields, first, second, strict=True)}
    for name, evidence in EVIDENCE.items():
        ours = evidence(first), evidence(second)
        theirs = max(evidence(rival) * (0.1 + 0.9 * _leads_in(rival)) for rival in rivals)
        measures[f"{name} at either"] = sum(ours)
        measures[f"{name} at both"] = min(ours)
        measures[f"{name} elsewhere"] = theirs
        measures[f"{name} nowhere else"] = max(min(*ours, 0.6) - theirs, 0)
    parted = 1 - float(np.average(joins, weights=np.add(setting.likenesses, 1e-9))) if pair else 0
    other_openings = max(rival.opening for rival in rivals)
    only_openings = max(min(first.opening, second.opening, 0.6) - other_openings, 0)
    return measures | {
        "no ends": float(not pair),
        "no ends in a poor maze": 0 if pair else 1 - setting.likenesses[0],
        "parted": parted,
        "parted, with rivals": parted * (1 - min(2 * max(only_openings, measures["marking nowhere else"]), 1)),
        "apart": min(dist(pair[0].point, pair[1].point) / setting.span, 1) if pair else 0,
        "parting at both": min(first.parting, second.parting),
        "only two scarce marks": min(first.scarce, second.scarce) * (1 - measures["scarce colour elsewhere"]),
        "paired at both": min(first.paired, second.paired),
        "opening at both": min(first.opening, second.opening),
        "only two openings": only_openings,
        "another opening passed over": abs(first.opening - second.opening) * other_openings,
        "opening in a whole rim": (first.opening + second.opening) * (1 - setting.gaps) ** 2,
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
    if a is b:
        return True
    apart, near = dist(a.point, b.point), SAME_END * setting.corridor
    one_mark = bool(a.colour and b.colour) and dist(a.colour, b.colour) < ODD_COLOUR
    if a.regions[0] != b.regions[0]:  # a blot may fill its corridor
        return one_mark and apart < near
    if one_mark:
        return apart < max(near, SAME_MARK * setting.span)
    return apart < near and min(a.clues.opening, b.clues.opening) <= DOOR
