"""Finding the arms of a weave in any style, by learning from the picture itself what its passages look like.

A passage is a ribbon with one cross-section all along it: a bare line, a shaded tube, a road with its markings. So the
cross-sections at the sides of cells are of two kinds, with a ribbon and without.
"""

from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats, Mask, Pixels, Point
from mazefill.vision.readers.grid.cells import Band, cut, usual_nearby
from mazefill.vision.readers.grid.crossings import with_crossings
from mazefill.vision.readers.grid.extent import cells_with, interleave, sides_of
from mazefill.vision.readers.grid.lines import Ruling
from mazefill.vision.readers.grid.reading import Matrix, largest_share, ramp, split
from mazefill.vision.readers.grid.sampling import FEWEST_SAMPLES, Sheet
from mazefill.vision.readers.grid.weaves import Arms, matrix_of_arms, may_have_tunnels

# Pitches from a side at which cross-sections are taken. A lower passage may stop well before its bridge.
DEPTHS = 0, 0.07, 0.15, 0.24
FEWEST_REPEATS = 7  # across a sheet, with its margins
SAMPLED = 13  # repeats each way, in which a guess at the cells' places is tried first
SOMEWHAT_JOINED, WHOLE = 0.12, 0.98  # shares of the ribbons that hang together
LEAST_WEAVE_FIT = 0.4  # the outlines of a flat maze, or a texture, can fit nearly as well
BEST_FIT = 0.97  # of a weave on which no other guess would improve
FEWEST_SIDES = 8  # of each kind, from which its look can be learnt
FAINTEST_EDGE = 10  # grey levels
LEAST_CLARITY = 0.55  # of the two kinds of cross-section
ALIKE = 0.4  # the share of their edges that upright and level ribbons have in common, at the least
SAME_MIDDLE = 0.05  # pitches between two guesses at the middle of a cell, within which only the first is tried
NARROWEST = 0.4  # pitches: a corridor in the matrix is as wide as this, though its ribbon be a mere line
LANES = np.array([-0.4, 0, 0.4])  # half widths from the middle of a ribbon, at which it is followed through a cell


class Sections(NamedTuple):
    """The cross-sections at the upright sides, sorted into those with a ribbon and those without."""

    arms: Arms  # whether a ribbon reaches each side, whatever lies between there and the middle of its cell
    clarity: float  # 1 if each is plainly of one kind
    edges: Floats  # how much more of an edge a ribbon has, at each place from one post to the next


def read_ribbons(sheet: Sheet, across: Ruling, down: Ruling) -> Matrix | None:
    """The weave that fits this sheet best, if any ribbon on it passes under another."""
    if sheet.period <= FEWEST_SAMPLES or min(sheet.seen.shape) < FEWEST_REPEATS * sheet.period:
        return None
    best, sample = None, _busy_part(sheet)
    # A narrow ribbon ends well within its cell, so the sheet may lack the whole cell beyond the last one.
    spare = 0, sheet.period
    colours, seen = np.pad(sheet.colours, ((0, 0), spare, spare), "edge"), np.pad(sheet.seen, spare)
    padded = sheet._replace(colours=colours, seen=seen)
    for middle in _middles(sheet, across, down):
        if not _shows_passages(_views(sample, middle, sheet.period)):
            continue
        views = _views(colours, middle, sheet.period)
        for upright, level in _sections(views, DEPTHS):
            matrix = _matrix(padded, views, upright, level)
            if matrix and matrix.fit > (best.fit if best else LEAST_WEAVE_FIT):
                best = matrix
            if best and best.fit > BEST_FIT:
                return best
            if not matrix and _joined_share(upright, level) > WHOLE:  # a flat maze, in which no ribbon stops short
                break
    return best


def _busy_part(sheet: Sheet) -> Pixels:
    """The colours of a few whole repeats in the midst of the sheet's edges."""
    period = sheet.period
    left, top = (max(int(np.median(at)) // period - SAMPLED // 2, 0) for at in (sheet.edges.x, sheet.edges.y))
    return sheet.colours[:, top * period : (top + SAMPLED) * period, left * period : (left + SAMPLED) * period]


def _views(colours: Pixels, middle: Point, period: int) -> tuple["_View", "_View"]:
    """The upright sides, and the level ones transposed."""
    x, y = middle
    return _View(colours, x, y, period), _View(colours.swapaxes(1, 2), y, x, period)


def _sections(views: tuple["_View", "_View"], depths: Sequence[float]) -> Iterator[tuple[Sections, Sections]]:
    """The upright and the level cross-sections at each depth, for as long as they show the same ribbon."""
    for depth in depths:
        upright = views[0].sections(depth)
        level = upright and views[1].sections(depth)
        if upright and level and _share_in_common(upright.edges, level.edges) >= ALIKE:
            yield upright, level
        elif depth:  # a line or a seam may lie on the sides themselves, so a failure there is not the last word
            return


def _shows_passages(views: tuple["_View", "_View"]) -> bool:
    """A quick test, which spares most pictures the rest."""
    return any(_joined_share(*sections) > SOMEWHAT_JOINED for sections in _sections(views, DEPTHS[:2]))


def _joined_share(upright: Sections, level: Sections) -> float:
    """The share of the ribbons that hangs together, if all that cross are taken to meet."""
    is_open = interleave(np.minimum(*upright.arms), np.minimum(*level.arms).T) > 0.5
    is_open[1::2, 1::2] = cells_with(is_open)
    return largest_share(is_open)


def _share_in_common(first: Floats, second: Floats) -> float:
    """How alike two rows of edges are. Each may be mirrored, since a shadow falls to one side."""
    first, second = first + first[::-1], second + second[::-1]
    return float(np.minimum(first, second).sum() / (np.maximum(first, second).sum() + 1e-9))


def _middles(sheet: Sheet, across: Ruling, down: Ruling) -> list[Point]:
    """Where the middle of the first cell may lie. The edges alone do not tell a middle from a side."""
    period, edges = sheet.period, sheet.edges
    upright = np.abs(edges.normal_x) > np.abs(edges.normal_y)
    mirrors = np.array(
        [
            _mirror_line(edges.x[upright], edges.normal_x[upright] > 0, edges.weight[upright], period),
            _mirror_line(edges.y[~upright], edges.normal_y[~upright] > 0, edges.weight[~upright], period),
        ]
    )
    # A shadow spoils the symmetry, but leaves a stretch without edges in the middle of a ribbon or between two.
    clearings = np.array([period * (start + width / 2) for start, width in (across.gaps[0], down.gaps[0])])
    apart = np.abs((clearings - mirrors + period / 4) % (period / 2) - period / 4).max()
    guesses = [mirrors, clearings] if apart > SAME_MIDDLE * period else [mirrors]
    shifts = list(product((0, period / 2), repeat=2))
    return [((x + right) % period, (y + lower) % period) for x, y in guesses for right, lower in shifts]


def _mirror_line(places: Floats, rising: Mask, weights: Floats, period: int) -> float:
    """The place in a repeat about which its rising edges mirror its falling ones, and which lies on no edge itself."""
    bins = 2 * period
    at, numbers = np.rint(2 * places).astype(np.intp) % bins, np.arange(bins)
    counts = (np.bincount(at[chosen], weights[chosen], bins) for chosen in (~rising, rising))
    falls, rises = (np.sqrt(2 * each + np.roll(each, 1) + np.roll(each, -1)) for each in counts)
    matches = (rises[(numbers[:, None] - numbers) % bins] * falls).sum(1)  # the nth is about bin n / 2
    total = falls + rises
    on_edges = np.minimum(total[numbers // 2], total[numbers // 2 + period]) / (total.max() + 1e-9)
    return int(((matches - matches.min()) * (1 - 0.5 * on_edges)).argmax()) / 4


class _View:
    """A sheet's upright sides, if the middle of its first cell is at (x, y). The outermost rows are left out."""

    def __init__(self, colours: Pixels, x: float, y: float, period: int) -> None:
        self.colours, self.period = colours, period
        self.xs, self.ys = np.arange(x, colours.shape[2], period), np.arange(y, colours.shape[1], period)[1:-1]
        self.sides = self.xs[:-1] + period / 2
        self.span = np.arange(period + 1) - period / 2  # from one side of a cell to the other
        posts = usual_nearby(self._at(self.sides, np.r_[self.ys[0] - period, self.ys] + period / 2))
        self.ground = (posts[:, 1:] + posts[:, :-1]) / 2

    def _at(self, xs: Floats, ys: Floats) -> Floats:
        """The colours at these places, as 3 × the shape of `ys` × the shape of `xs`."""
        columns = self.colours.take(xs.astype(np.intp), 2, mode="clip")
        return columns.take(ys.astype(np.intp), 1, mode="clip").astype(np.float32)

    def sections(self, depth: float) -> Sections | None:
        """The cross-sections at `depth` to the left and right of each side, unless they are not of two kinds."""
        shifts = self.period * np.array([-depth, depth] if depth else [0])
        lines = self._at(self.sides + shifts[:, None], self.ys + self.span[:, None])  # 3, span, rows, shifts, sides
        ink = np.abs(lines - self.ground[:, None, :, None]).max(0)
        steps = np.maximum(np.abs(lines[:, 2:] - lines[:, :-2]), np.abs(lines[:, 2:] - lines[:, 1:-1])).max(0)
        weaker_edge = np.minimum(steps[: len(steps) // 2].max(0), steps[(len(steps) + 1) // 2 :].max(0))
        groups = split(weaker_edge)
        if groups.high < FAINTEST_EDGE:
            return None
        # A ribbon's colour may change along it, so all that is plain counts alike.
        plain = min(0.7 * groups.high + 3 * groups.low, groups.high)
        features = np.minimum(np.concatenate([steps, ink]) / np.float32(plain), 1).reshape(len(steps) + len(ink), -1)
        if (found := _two_kinds(features, weaker_edge.ravel() > groups.high / 2)) is None:
            return None
        scores, difference = found
        scores = np.minimum(
            scores.reshape(weaker_edge.shape), weaker_edge * (4 / groups.high)
        )  # a ribbon has two edges
        clarity = 1 - 2 * float(np.minimum(scores, 1 - scores).clip(0).sum() / (np.sum(scores > 0.5) + 1e-9))
        reach = (2 * scores - 0.5).clip(0, 1)
        arms, edges = Arms(reach[:, 0], reach[:, -1]), difference[: len(steps)].clip(0)
        return Sections(arms, clarity, edges) if clarity >= LEAST_CLARITY else None

    def lanes(self, half_width: float) -> Floats:
        """The colours along a level ribbon through each inner cell: 3 × lanes × span × rows × columns."""
        return self._at(self.xs[1:-1] + self.span[:, None], self.ys + half_width * LANES[:, None]).swapaxes(2, 3)


def _two_kinds(features: Floats, is_second: Mask) -> tuple[Floats, Floats] | None:
    """Improve a rough sorting of the columns of `features`, by Fisher's discriminant with each feature by itself.

    Gives each column's place from the first kind (0) to the second (1), and the difference between the kinds' means.
    """
    squares = np.square(features)
    for _ in range(3):
        kinds = np.array([~is_second, is_second], np.float32)
        if (counts := kinds.sum(1)).min() < FEWEST_SIDES:
            return None
        means, mean_squares = features @ kinds.T / counts, squares @ kinds.T / counts
        difference = means[:, 1] - means[:, 0]
        scores = (difference / ((mean_squares - means**2).sum(1) + 0.01)) @ features
        low, high = (np.sort(group)[len(group) // 2] for group in (scores[~is_second], scores[is_second]))
        scores = (scores - low) / (high - low + 1e-9)
        is_second, before = scores > 0.5, is_second
        if (is_second == before).all():
            break
    return scores, difference


def _matrix(sheet: Sheet, views: tuple[_View, _View], upright: Sections, level: Sections) -> Matrix | None:
    """The weave that these cross-sections make, unless it has no tunnel."""
    period, edges = sheet.period, upright.edges + level.edges
    edges = edges + edges[::-1]
    half_width = float(np.abs(np.flatnonzero(edges >= edges.max() / 2) - (len(edges) - 1) / 2).max()) - 0.5
    arms = with_crossings(upright.arms, level.arms, lambda: [view.lanes(half_width) for view in views])
    if not any(map(may_have_tunnels, arms)):
        return None
    reach = min(max(half_width, NARROWEST * period / 2), period / 2 - 1)
    spans = [(round(view.xs[0] - reach), round(view.xs[0] + reach)) for view in views]
    cells, _ = cut(sheet, *(Band(start % period, stop - start) for start, stop in spans))
    # Only whole cells are cut from the sheet.
    (left, top), (rows, cols) = (int(start < 0) for start, _ in spans), cells.floor.shape[1:]
    matrix = matrix_of_arms(
        cells,
        Arms(*(arm[top : top + rows - 2, left : left + cols - 1] for arm in arms[0])),
        Arms(*(arm[left : left + cols - 2, top : top + rows - 1] for arm in arms[1])),
        cells.is_marked,
    )
    if matrix is None or matrix.kind != "weave":
        return None
    clear = ramp(min(upright.clarity, level.clarity), 0.2, 0.85)
    return matrix._replace(fit=matrix.fit * clear * _plausibility(matrix), patterned=True)


def _plausibility(matrix: Matrix) -> float:
    """Up to 1 for passages that branch, end, cross and hang together as a weave's do.

    The outlines of a maze, and the spaces between its passages, are ribbons too, but fall short in one of these ways.
    """
    floor = matrix.strength < 0.5
    ways = np.sum(sides_of(floor), 0)
    cells, bridges = np.count_nonzero(ways), len(matrix.bridges)
    loops = ways.sum() / 2 - cells - bridges
    return (
        ramp(np.count_nonzero(ways == 1) / cells, -0.06, 0.04)
        * ramp(bridges / cells, -0.004, 0.008)
        * ramp(loops / cells, 0.35, 0.12)
        * ramp(largest_share(floor, 2), 0.6, 0.95)  # a weave with no way through is in two pieces
    )
