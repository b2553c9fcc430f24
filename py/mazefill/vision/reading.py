"""From the judge's rulings on one maze to its Reading: what is taken as settled, and what is asked."""

from math import dist

import numpy as np

from mazefill.masks.morphology import bounds, dilate
from mazefill.matrix.border import describe_candidates
from mazefill.model.maze import Crossing, Ink, Ints, Mask, Point, Reading
from mazefill.vision.ends import NEAR, WARM, Place
from mazefill.vision.floor import gates_between
from mazefill.vision.judge import Ruling
from mazefill.vision.layout import Layout
from mazefill.vision.network import DOUBTED
from mazefill.vision.pairs import Pair, joined
from mazefill.vision.views import Picture, around
from mazefill.vision.walls import FAINT

SURE = 0.6  # the chance of being right from which a route is shown unasked


def reading_of(picture: Picture, layout: Layout, rulings: list[Ruling]) -> Reading:
    """What the first of a layout's `rulings` says, with the other ends that the rest allow."""
    best, brief, proposal = rulings[0], layout.brief, layout.proposal
    view, box = proposal.view, bounds(~proposal.outside, 1)
    left, top, _, _ = view.box_of(*box)

    def placed(point: Point) -> Point:
        x, y = np.clip(point, 0, np.array(picture.size) - 1).round(1).tolist()
        return x, y

    chance = {
        place: max((r.right for r in rulings if place in r.pair), default=0) for place in (*best.pair, *brief.places)
    }
    # In by an opening, or else from the top left.
    pair = [] if brief.given else sorted(best.pair, key=lambda end: (not end.clues.opening, sum(end.point)))
    others = sorted((place for place in brief.places if place not in pair), key=lambda place: -chance[place])
    sure, ends = best.right >= SURE, tuple(placed(end.point) for end in pair)
    shown = [place for place in (*pair, *others) if _is_shown(place, chance[place])]
    doubts: list[Point] = []
    for gate in sorted(gates_between(brief.gates, *(end.part for end in best.pair)) if joined(best.pair) else [])[::-1]:
        point = placed(view.in_picture((gate.x, gate.y)))
        doubts += [point] * all(dist(point, other) > NEAR * brief.pitch for other in doubts)
    return Reading(
        layout.floor.walls[box],
        proposal.outside[box],
        (left - 0.5, top - 0.5),
        view.step,
        picture.size,
        proposal.corridor * view.step,
        tuple(Crossing(*view.in_picture((x, y)), angle) for x, y, angle in layout.floor.crossings),
        ends=ends if sure else (),
        candidates=tuple(placed(place.point) for place in shown),
        guess=ends if not sure and set(pair) <= set(shown) else (),
        why_no_ends="" if sure and ends else _doubt(shown),
        confidence=best.right,
        doubts=tuple(doubts),
        ink=_ink(picture, layout, best.pair),
    )


def _is_shown(place: Place, chance: float) -> bool:
    """Whether a person would see why `place` is offered."""
    return place.clues.opening > FAINT or place.clues.heat > FAINT or chance > 2 * WARM


def _doubt(shown: list[Place]) -> str:
    if len(shown) == 2:
        return "I am not sure that I read this rightly."
    openings = sum(place.clues.opening > 0 for place in shown)
    return describe_candidates(openings, len(shown) - openings)


def _ink(picture: Picture, layout: Layout, ends: Pair) -> Ink:
    """Whether the picture's pixels have the walls' colour, wherever the reading saw a sign of a wall, or no maze."""
    view, tones = layout.proposal.view, layout.tones
    unseen = view.taken_from(layout.proposal.sight.view, layout.proposal.sight.evidence.inside) < DOUBTED
    suspect = dilate(layout.floor.walls) | (layout.proposal.wall > FAINT) | unseen
    for end in ends:  # where the marks are
        suspect[around(view.in_view(end.point), layout.proposal.pitch)] = False

    def ink(x: Ints, y: Ints) -> Mask:
        cols, rows = (
            ((at + 0.5 - start) / view.step).astype(np.intp).clip(0, most - 1)
            for at, start, most in zip((x, y), (view.left, view.top), suspect.shape[::-1], strict=True)
        )
        return (tones.wall_at(np.moveaxis(picture.pixels[y, x], -1, 0), rows, cols) > 0.5) & suspect[rows, cols]

    return ink
