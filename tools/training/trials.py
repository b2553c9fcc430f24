"""The layouts that the reader proposes for a drawn picture, each held against the truth."""

from dataclasses import replace
from itertools import chain, islice
from math import dist
from random import Random
from typing import NamedTuple

import numpy as np
from PIL import Image

import drawing
from drawing import Drawn
from drawing.judge import END_SLACK
from mazefill.matrix.from_reading import maze_of
from mazefill.model.edits import AUTOMATIC
from mazefill.model.maze import Mask, Point
from mazefill.routing import solve_maze
from mazefill.vision import network
from mazefill.vision.judge import Ruling
from mazefill.vision.layout import Brief, Layout, layout_of
from mazefill.vision.pairs import Pair, joined, pairs_of
from mazefill.vision.reading import reading_of
from mazefill.vision.sites import LARGEST_LOOK, Sight, Site, close_look, settled, sites_in
from mazefill.vision.views import Picture
from mazefill.vision.walls import proposals

OVERLAP = 0.75  # of the union of a layout and the maze, how much they must share to be the same
SAME_FLOOR = 0.6  # the share of a layout's floor that must be the maze's
SKIPPED = 0.55  # the chance of stopping after a round with a right answer, as the reader mostly does
UNSETTLED = 0.2  # the most noise on the weights, as a share of their spread
BLURRED, TORN = 0.05, 0.08  # shares of pictures that are seen less sharply than they could be, or only in part


class Trial(NamedTuple):
    """One layout, and the truth about it."""

    brief: Brief  # with the true ends given, as a finger would
    maze: bool
    way: bool  # whether the true ends get the right answer
    answers: list[Pair]  # the pairs of its places that are the ends which the picture shows


def trials(seed: int) -> list[list[Trial]]:
    """Those of each site in the picture with this number."""
    drawn, dice = drawing.picture(seed), Random(seed)
    if len(drawn.more_ends):
        return []  # only one of its mazes has its route
    _unsettle_network(seed, dice.uniform(0, UNSETTLED))
    picture, sites = Picture(np.asarray(drawn.image)), list[list[Trial]]()
    most = drawn.walls.size / dice.uniform(2, 12) if dice.random() < BLURRED else LARGEST_LOOK  # as a huge maze is
    for site in islice(chain.from_iterable(sites_in(picture)), 2):
        sites.append(_at_site(drawn, picture, *settled(picture, site, most), dice))
        if dice.random() < TORN:
            (x, y), reach = site.heart, site.area**0.5 * dice.uniform(0.05, 0.15)
            torn = site._replace(box=(x - reach, y - reach, x + reach, y + reach), pitch=site.pitch / 2)
            sites.append(_at_site(drawn, picture, torn, close_look(picture, torn), dice))
        if any(trial.maze for each in sites for trial in each):
            break
    return sites


def _unsettle_network(seed: int, by: float) -> None:
    """Add noise to its weights, so that it errs on drawn pictures as it does on kinds that it never saw."""
    network.weights.cache_clear()
    dice = np.random.default_rng(seed)
    for kernel, _ in network.weights().values():
        kernel += by * kernel.std((1, 2, 3), keepdims=True) * dice.standard_normal(kernel.shape, np.float32)


def _at_site(drawn: Drawn, picture: Picture, site: Site, sight: Sight, dice: Random) -> list[Trial]:
    slip = drawn.corridor / 4
    taps = [(x + dice.uniform(-slip, slip), y + dice.uniform(-slip, slip)) for x, y in drawn.ends.tolist()]
    found: list[Trial] = []
    for batch in proposals(picture, site, sight, AUTOMATIC):
        found += [_tried(drawn, picture, layout) for each in batch if (layout := layout_of(each, taps))]
        if any(trial.way for trial in found) and dice.random() < SKIPPED:
            break
    return found


def _tried(drawn: Drawn, picture: Picture, layout: Layout) -> Trial:
    brief, view, body = layout.brief, layout.proposal.view, ~layout.proposal.outside

    def in_view(mask: Mask) -> Mask:
        box = view.box_of(slice(0, len(body)), slice(0, body.shape[1]))
        return np.asarray(Image.fromarray(mask).transform(body.shape[::-1], Image.Transform.EXTENT, box))

    shared = (in_view(drawn.body) & body).sum()
    maze = shared > OVERLAP * (body.sum() + drawn.body.sum() / view.step**2 - shared)
    main = (layout.floor.region == layout.floor.edging.argmax())[layout.floor.part]
    maze = bool(maze and in_view(~drawn.walls)[main].mean() > SAME_FLOOR)
    way = maze and bool(brief.given) and joined(brief.given or ()) == drawn.solvable
    if way and drawn.solvable and brief.given:
        unaided = layout._replace(brief=replace(brief, given=None))
        solution = solve_maze(maze_of(reading_of(picture, unaided, [Ruling(1, 1, brief, brief.given)])))
        way = solution.status == "solved" and drawing.fault(drawn, solution.route) is None
    ends, slack = drawn.ends.tolist(), END_SLACK * drawn.corridor + drawn.wall / 2
    shown = drawn.marked and len(ends)
    return Trial(brief, maze, way, [pair for pair in pairs_of(brief) if shown and pair and miss(pair, ends) < slack])


def miss(pair: Pair, ends: list[Point]) -> float:
    """By how far the worse of two places misses its end."""
    return min(max(dist(a.point, b) for a, b in zip(pair, order, strict=True)) for order in (ends, ends[::-1]))
