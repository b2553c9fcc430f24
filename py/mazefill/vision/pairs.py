"""Measures of a pair of places: whether they are the ends, and whether the way between them is read rightly."""

from itertools import combinations
from math import dist, log1p

from mazefill.vision.ends import NEAR, Clues, Place
from mazefill.vision.floor import gates_between
from mazefill.vision.layout import Brief, Measures

Pair = tuple[Place, ...]  # two ends, or none for a maze that does not show them
# A layout's measures that bear on its ends.
SETTING = "size", "gaps in the rim", "fills its box", "boxed", "loops to a step"


def pairs_of(brief: Brief) -> list[Pair]:
    return [(), *combinations(brief.places, 2)]


def joined(pair: Pair) -> bool:
    return len(pair) == 2 and pair[0].region == pair[1].region


def _twin(pair: Pair, peer: Brief) -> Pair:
    """The same two places in another layout, or none."""
    ends = []
    for end in pair if peer.places else ():
        away, _, place = min((dist(end.point, other.point), n, other) for n, other in enumerate(peer.places))
        ends += [place] * (away < NEAR * peer.pitch)
    return tuple(sorted(ends, key=peer.places.index)) if len(set(ends)) == 2 else ()


def peers_of(brief: Brief, pair: Pair, briefs: list[Brief]) -> list[tuple[Brief, Pair]]:
    """The other layouts that take the same colour for wall, each with its own places for `pair`."""
    peers = [other for other in briefs if other is not brief and other.light_walls == brief.light_walls]
    return [(peer, _twin(pair, peer) if peer.given is None else peer.given) for peer in peers]


def of_ends(brief: Brief, pair: Pair) -> Measures:
    """The clues at each end, and the strongest of each kind at the places that could be reached from them."""
    first, second = sorted([end.clues for end in pair] or [Clues()] * 2, reverse=True)
    regions = {end.region for end in pair or brief.places}
    rivals = [Clues(), *(place.clues for place in brief.places if place not in pair and place.region in regions)]
    measures = {name: brief.measures[name] for name in SETTING} | {
        "has ends": bool(pair),
        "joined": joined(pair),
        "apart": (dist(*(end.point for end in pair)) / brief.span) ** 0.5 if pair else 0,
        "rival openings": log1p(sum(min(rival.opening, 1) for rival in rivals)),
    }
    for name, one, other, rest in zip(Clues._fields, first, second, zip(*rivals, strict=True), strict=True):
        values = {"first": one, "second": other, "least": min(one, other), "rival": max(rest)}
        measures |= {f"{whose} {name}": min(value, 2) for whose, value in values.items()}
    # The commonest cases of all, which sums of the rest would express badly.
    for name in "opening", "odd":
        measures[f"only {name}"] = min(measures[f"least {name}"], 0.5) - min(measures[f"rival {name}"], 0.5)
    return measures


def of_way(brief: Brief, pair: Pair, peers: list[tuple[Brief, Pair]]) -> Measures:
    """The layout's measures, the weak spots between the ends, and what `peers` say of the same ends."""
    a, b = pair
    gates = gates_between(brief.gates, a.part, b.part) if joined(pair) else []
    agreed = [peer for peer, ends in peers if joined(ends)]
    parted = sum(bool(ends) and not joined(ends) for _, ends in peers)
    return brief.measures | {
        "joined": joined(pair),
        "least reach": min(a.clues.reach, b.clues.reach),
        "most reach": max(a.clues.reach, b.clues.reach),
        "astray": max(a.clues.astray, b.clues.astray) ** 0.5,
        "weakest": max((gate.wall for gate in gates), default=0),
        "weakest seen": max((gate.seen for gate in gates), default=0),
        "gates on the way": log1p(len(gates)),
        "peers that join": len(agreed) / (len(peers) + 1),
        "peers that part": parted / (len(peers) + 1),
        "peers that agree": (len(agreed) if joined(pair) else parted) / (len(peers) + 1),
        "more loops than a peer": brief.measures["loops"] - min(peer.measures["loops"] for peer in (brief, *agreed)),
    }
