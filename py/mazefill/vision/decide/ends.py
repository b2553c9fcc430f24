"""Which places are taken for the ends, or offered as the ends."""

from collections.abc import Sequence
from dataclasses import replace
from math import dist

from mazefill.load.page import Word
from mazefill.matrix.border import describe_candidates
from mazefill.matrix.from_reading import in_doorways
from mazefill.model.maze import Maze, Point
from mazefill.vision.decide.outer_wall import leaves_out_a_door
from mazefill.vision.decide.routes import Decision, decide_route
from mazefill.vision.decide.thresholds import CERTAIN, ENDS_SETTLED, NEGLIGIBLE, SURELY_READ, WORTH_OFFERING
from mazefill.vision.ends.direction import named_places, start_first
from mazefill.vision.ends.places import Pair, Place, Setting, is_bare, pair_chances, places_in, same_ends
from mazefill.vision.floor import DOOR
from mazefill.vision.proposal import Proposal
from mazefill.vision.views import area_of, shared_area
from mazefill.vision.wall_map import READERS


def decide_ends(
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
    chances = {place: sum(likely for likely, pair in ranked if place in pair) for place in places}
    pair, likelihood = _partner(given[0], ranked, chances, best) if given else _likeliest(ranked, setting)
    if len(pair) == 2:
        pair = tuple(start_first(pair, named, best))
    offered = [place for place in places if place.clues.opening > DOOR or chances[place] > WORTH_OFFERING]
    offered = list(dict.fromkeys([*pair, *sorted(offered, key=lambda place: -chances[place])]))
    ends = (*given, *(place.point for place in pair))
    decision = decide_route(proposals, (ends[0], ends[1]), avoid) if len(ends) == 2 else None
    maze = decision.maze if decision else replace(best.maze, confidence=best.likeness, confirmed=False)
    ends, candidates = (*given, *_points_in(maze, pair)), _points_in(maze, offered)
    maze = replace(maze, candidates=candidates, confidence=maze.confidence * (likelihood if decision else 1))
    # Once the network has been heard, more readings of the walls do not make the ends any clearer.
    final = bool(decision and decision.final and (maze.confidence >= CERTAIN or setting.has_heat_map))
    # A lone reading that is not sure may be of a margin or a window, with ends of its own. A draft asks anyway.
    seen = _shows(pair, best) and (len(witnesses) > 1 or best.likeness >= SURELY_READ or not maze.confirmed)
    if decision and likelihood >= ENDS_SETTLED and (given or (seen and not decision.is_no_puzzle)):
        return Decision(replace(maze, ends=ends), final)
    openings = sum(place.clues.opening > DOOR for place in offered)
    why = describe_candidates(openings, len(offered) - openings)
    return Decision(
        replace(maze, ends=(), guess=ends if decision else (), why_no_ends=why, confirmed=maze.confirmed and not given),
        final,
    )


def _shows(pair: Pair, best: Proposal) -> bool:
    """Whether the best reading has something to be seen at an end. The walls of a maze, taken for floor, have not.

    If one end is one of two doors, the other must be seen too, since it would otherwise be the second door.
    """
    seen = [not is_bare(best.clues.clues_at(place.point)._replace(sign=place.clues.sign)) for place in pair]
    return all(seen) if any(place.clues.paired > 0.5 for place in pair) else any(seen)


def _points_in(maze: Maze, places: Sequence[Place]) -> tuple[Point, ...]:
    """Where the places are shown. One goes to the middle of a doorway, unless most readers see no opening there."""
    doorways = in_doorways(maze, [place.point for place in places])
    return tuple(
        doorway if max(place.clues.opening, place.clues.parting) > 0.5 else place.point
        for place, doorway in zip(places, doorways, strict=True)
    )


def witnesses_of(proposals: Sequence[Proposal]) -> list[Proposal]:
    """The likeliest proposal of each reader, the likeliest first. One of a mere part would see false openings."""
    ranked = sorted(proposals, key=lambda proposal: -proposal.likeness)
    while len(ranked) > 1 and any(leaves_out_a_door(ranked[0], other) for other in ranked[1:]):
        del ranked[0]
    ranked = [each for each in ranked if shared_area(each.box, ranked[0].box) >= area_of(ranked[0].box) / 2]
    firsts = [next((each for each in ranked if each.reader == reader), None) for reader in READERS]
    return [each for each in ranked if each in firsts and each.likeness >= NEGLIGIBLE * ranked[0].likeness]


def _likeliest(ranked: Sequence[tuple[float, Pair]], setting: Setting) -> tuple[Pair, float]:
    """The pair to take or to offer, and its chance. One with no route is not offered while another has one."""
    pairs = [(likely, pair) for likely, pair in ranked if pair]

    def likelihood(pair: Pair) -> float:
        return sum(likely for likely, other in pairs if same_ends(pair, other, setting))

    if pairs and likelihood(pairs[0][1]) >= ENDS_SETTLED:
        return pairs[0][1], likelihood(pairs[0][1])
    joined = [(likely, pair) for likely, pair in pairs if pair[0].regions[0] == pair[1].regions[0]] or pairs
    if not joined:
        return (), 0
    pair, passed_over = joined[0][1], sum(likely for likely, _ in pairs) - sum(likely for likely, _ in joined)
    return (pair, likelihood(pair)) if likelihood(pair) >= (1 - passed_over) * WORTH_OFFERING / 2 else ((), 0)


def _partner(
    given: Point, ranked: Sequence[tuple[float, Pair]], chances: dict[Place, float], best: Proposal
) -> tuple[Pair, float]:
    """The likeliest other end that can be reached from the one that the user gave, and its chance."""
    own = min(chances, key=lambda place: dist(place.point, given), default=None)
    own = own if own and dist(own.point, given) < 2 * best.pitch else None
    if own:
        chances = {pair[pair[0] == own]: likely for likely, pair in ranked if own in pair}
    others = [place for place in chances if place != own]
    reached = [place for place in others if place.regions[0] == best.region_near(given)]
    shown = [place for place in reached if place.clues.opening > DOOR or chances[place] > WORTH_OFFERING]
    if (partner := max(shown or others, key=chances.__getitem__, default=None)) is None:
        return (), 0
    if partner in shown and partner.clues.opening > DOOR:  # any way out will do
        return (partner,), 1
    return ((partner,), chances[partner]) if chances[partner] > WORTH_OFFERING else ((), 0)
