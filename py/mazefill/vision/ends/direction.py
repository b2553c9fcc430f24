"""Which of two ends is the start: by a PDF's words, by arrows, by green before red, or else from the top left."""

import re
from collections.abc import Sequence
from math import dist

import numpy as np

from mazefill.load.page import Word
from mazefill.masks.labels import regions
from mazefill.model.maze import Mask, Point
from mazefill.vision.clues import FIGURE_REACH
from mazefill.vision.ends.places import Place
from mazefill.vision.proposal import Proposal
from mazefill.vision.views import around

STARTS = "start|begin|enter|entrance|entry|in|s|inicio|início|entrada|départ|entrée|eingang|起点|入口|开始"
GOALS = "end|finish|goal|exit|out|e|f|fin|fim|meta|llegada|salida|saída|arrivée|sortie|ziel|ausgang|终点|出口"
WORD_REACH = 5  # pitches from a word's middle to the end that it names
HUED = 40  # grey levels by which red or green must stand out from the other two channels
LOPSIDED = 0.25  # of an arrow's width: how much wider it is just ahead of its barbs than just behind them
SYMMETRIC = 0.2  # of an arrow's width: how far its sides may differ


def named_places(places: Sequence[Place], words: Sequence[Word], pitch: float) -> dict[Place, int]:
    """The places that a word stands by: 1 for a start, and -1 for a goal."""
    named = {}
    for text, x, y in words if places else ():
        for meaning, pattern in (1, STARTS), (-1, GOALS):
            if re.fullmatch(rf"\W*({pattern})\W*", text, re.IGNORECASE):
                near = [place for place in places if dist(place.point, (x, y)) < WORD_REACH * pitch]
                doors = [place for place in near if place.clues.opening] or near
                if doors:
                    named[min(doors, key=lambda place: dist(place.point, (x, y)))] = meaning
    return named


def start_first(pair: Sequence[Place], named: dict[Place, int], proposal: Proposal) -> list[Place]:
    """The two ends, the start first."""

    def like_a_start(place: Place) -> tuple[float, ...]:
        arrow = _arrow_at(place.point, proposal) if place.clues.opening else 0
        return named.get(place, 0), arrow, greenness(place.colour), place.clues.opening > 0.3, -sum(place.point)

    return sorted(pair, key=like_a_start, reverse=True)


def greenness(colour: Sequence[float]) -> int:
    """1 for green, -1 for red, and 0 for any other colour.

    >>> greenness((0, 200, 50)), greenness((255, 0, 0)), greenness((0, 0, 255))
    (1, -1, 0)
    """
    if len(colour) < 3:
        return 0
    red, green, blue = map(float, colour)
    return int(green > max(red, blue) + HUED) - int(red > max(green, blue) + HUED)


def _arrow_at(point: Point, proposal: Proposal) -> int:
    """1 if an arrow points in at the opening, -1 if one points out of it, and 0 if there is none."""
    wall_map = proposal.wall_map
    door = np.array(wall_map.view.in_view(point))
    rows, cols = window = around(tuple(door), 2 * FIGURE_REACH * wall_map.pitch)
    door -= cols.start, rows.start
    outside = np.argwhere(wall_map.outside[around(wall_map.view.in_view(point), wall_map.pitch)])[:, ::-1]
    pieces = regions(proposal.clues.drawn[window], diagonal=True)
    drawn = pieces.mask(pieces.extents() > wall_map.corridor / 3)
    if not drawn.any():
        return 0
    points = np.argwhere(drawn)[:, ::-1]
    x, y = points[np.hypot(*(points - door).T).argmin()]
    if dist((x, y), door) > FIGURE_REACH * wall_map.pitch / 2 or not len(outside):
        return 0
    left, top, right, bottom = proposal.box
    inwards = np.array([(left + right) / 2 - point[0], (top + bottom) / 2 - point[1]])
    return int(np.sign(heading_of(pieces.only(pieces.image()[y, x])) @ inwards))


def heading_of(shape: Mask) -> np.ndarray:
    """The way (x, y) in which an arrow or a triangle points, of the four along the axes; or zeros if it is neither.

    From its widest place, an arrow narrows gradually towards its tip, and at once towards its tail.

    >>> rows = "..#..", "..##.", "#####", "..##.", "..#.."
    >>> heading_of(np.array([[sign == "#" for sign in row] for row in rows]))
    array([1, 0])
    """
    for axis, lines in enumerate((shape.T, shape)):
        lines = lines[lines.any(1)]
        first, last = lines.argmax(1), lines.shape[1] - lines[:, ::-1].argmax(1)
        widths, step = last - first, max(round(len(lines) / 8), 1)
        widest = np.flatnonzero(widths == widths.max())
        padded = np.pad(widths, step)
        behind, ahead = padded[widest[0]], padded[widest[-1] + 2 * step]
        symmetric = np.ptp(first + last) / 2 <= max(SYMMETRIC * widths.max(), 0.5)
        if symmetric and abs(ahead - behind) > LOPSIDED * widths.max():
            return np.sign(ahead - behind) * np.array([1 - axis, axis])
    return np.zeros(2, int)
