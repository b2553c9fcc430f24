"""When it can be said that there is no way through. A wrong no is the next worst thing to a false route."""

from collections.abc import Sequence

from mazefill.solvers.ways import way_between
from mazefill.vision.decide.rating import RatedRoute, worth_tracing
from mazefill.vision.decide.thresholds import AS_LIKELY, POSSIBLE, SOLID_LINE, SURELY_READ, TRUSTED
from mazefill.vision.proposal import Ends, Proposal, Route

MOST_DOORS = 4  # with more, an outline may run along a corridor that the readers have left out


def surely_shut(rated: Sequence[RatedRoute], proposals: Sequence[Proposal], ends: Ends) -> Route | None:
    """The way through a plain wall, if two readers find no other and no likely reading does."""
    forced = next((each.route for each in rated if each.route.barriers), None)
    if not (forced and _is_shut_by_one_wall(forced)):
        return None
    trusted = [proposal for proposal in worth_tracing(proposals, ends) if proposal.likeness >= TRUSTED]
    parted = {proposal.reader for proposal in trusted if not proposal.route(ends)}
    as_sure = max(AS_LIKELY * forced.proposal.likeness, SURELY_READ)
    sure = [proposal for proposal in trusted if proposal.likeness >= as_sure]
    joined = bool({each.reader for each in sure} - {each.reader for each in sure if not each.route(ends)})
    possible = any(each.is_clear and each.chance >= POSSIBLE for each in rated)
    woven = any(proposal.wall_map.crossings for proposal in trusted)
    return forced if len(parted) >= 2 and not (joined or possible or woven) else None


def _is_shut_by_one_wall(forced: Route) -> bool:
    """Whether a sure reading of the whole maze holds both ends, which just one plainly visible wall parts."""
    reading, obstacle = forced.proposal, forced.obstacle
    plain = len(forced.barriers) == 1 and obstacle.contrast - obstacle.usual >= SOLID_LINE
    whole = len(reading.doors) <= MOST_DOORS or reading.fills_the_picture
    if not (plain and whole and reading.likeness >= SURELY_READ):
        return False
    near = max(map(reading.distance_outside, forced.ends)) <= reading.corridor
    return near and bool(way_between(reading.maze, *forced.ends))
