"""Finding the arms of wide, plain pipes: floor that runs between two edges, with no line across it."""

from collections.abc import Sequence

import numpy as np

from mazefill.model.maze import Floats, Mask
from mazefill.vision.readers.grid.cells import Cells, usual_nearby
from mazefill.vision.readers.grid.reading import Matrix, Split, split
from mazefill.vision.readers.grid.weaves import Arms, crossed_by, matrix_of_arms, may_have_tunnels

FAINTEST_RAIL = 5  # grey levels
PLAIN_MOUTH, FAINT_MOUTH = 0.7, 0.55  # how surely an arm is there
LEAST_GAP = 3  # samples between two pipes, outlines included; with fewer, a mouth looks just like a dead end


def read_pipes(cells: Cells, weaves_only: bool = False) -> Matrix | None:
    """The maze that pipes through these cells make. Its kind is a weave if any pipe passes under another."""
    period, narrowest = cells.colours.shape[-1], min(cells.across.width, cells.down.width)
    if period - narrowest < LEAST_GAP or narrowest < 3:
        return None
    fill = usual_nearby(cells.floor)
    views = _SideViews(cells, fill), _SideViews(cells.transposed(), fill.swapaxes(1, 2))
    gap = min(view.gap for view in views)
    groups = split(np.concatenate([view.through.ravel() for view in views]))
    if gap < LEAST_GAP or groups.high < 2 * groups.low + 8:
        return None
    best = None
    is_marked = cells.is_marked
    for depth in dict.fromkeys(max(int(share * gap), 1) for share in (0.45, 0.34, 0.2, 0.55)):
        for least_cap in _cap_thresholds(views, depth, groups):
            upright, level = (view.arms(depth, groups, least_cap) for view in views)
            if may_have_tunnels(upright) or may_have_tunnels(level):
                shorter = [view.arms(depth // 2, groups, least_cap) for view in views]
                upright, level = (
                    _with_faint_mouths(upright, shorter[0], crossed_by(level), is_marked),
                    _with_faint_mouths(level, shorter[1], crossed_by(upright), is_marked.T),
                )
            elif weaves_only or best:
                continue
            matrix = matrix_of_arms(cells, upright, level, is_marked)
            if matrix and (best is None or _merit(matrix) > _merit(best)):
                best = matrix
        if best and (best.fit == 0 or (best.kind == "weave" and best.fit > 0.97)):  # no other depth would change that
            break
    return best


def _cap_thresholds(views: Sequence["_SideViews"], depth: int, rails: Split) -> list[float]:
    """How plain a line across a pipe must be to shut it. A bridge's rails may be far fainter than a pipe's edges."""
    usual = 0.38 * rails.high
    piped = [view.through > (rails.low + rails.high) / 2 for view in views]
    caps = [near[chosen] for view, chosen in zip(views, piped, strict=True) for near, _, _ in view.at_depth(depth)]
    groups = split(np.concatenate(caps).clip(max=usual))
    faint = max((groups.low + groups.high) / 2, groups.low + 4 * groups.low_spread, FAINTEST_RAIL)
    thresholds = [usual, faint] if faint < groups.high < usual else [usual]
    groups = split(np.concatenate(caps))
    if groups.low + 3 * groups.low_spread > 0.5 * usual:  # a rough floor, or an outline blurred into the pipe
        thresholds.append(max((groups.low + groups.high) / 2, 1.4 * usual))
    return thresholds


def _with_faint_mouths(arms: Arms, shorter: Arms, crossed: Mask, is_marked: Mask) -> Arms:
    """The arms, and in doubt those that a plain mouth faces, if they show as `shorter` ones or a mark may hide them."""
    left, right = arms.left.copy(), arms.right.copy()
    crossed, is_marked = np.pad(crossed, ((0, 0), (1, 1))), is_marked[1:-1]  # side n lies between cells n and n + 1
    for near, far, faint, way in (left, right, shorter.right, 1), (right, left, shorter.left, -1):
        mouths, facing, piped, marked = near[:, ::way], far[:, ::way], crossed[:, ::way], is_marked[:, ::way]
        may_face = (faint[:, ::way] > 0.5) | marked[:, 1:]
        for row, first in np.argwhere((mouths > PLAIN_MOUTH) & (facing <= 0.5)).tolist():
            stop = first + 1
            while piped[row, stop] and mouths[row, stop] <= 0.5:
                stop += 1
            beyond = np.s_[row, first + 1 : stop]  # the sides at which a tunnel from this mouth could come out
            if stop == first + 1 and marked[row, stop]:
                facing[row, first] = FAINT_MOUTH
            elif may_face[beyond].any() and not (facing[beyond] > 0.5).any():
                facing[beyond][may_face[beyond].argmax()] = FAINT_MOUTH
    return Arms(left, right)


def _merit(matrix: Matrix) -> float:
    return matrix.fit + 0.15 * (matrix.kind == "weave")


class _SideViews:
    """What lies along and across each upright side. Places across are counted from the middle of the left cell."""

    def __init__(self, cells: Cells, fill: Floats) -> None:
        period, width, height = cells.colours.shape[-1], cells.across.width, cells.down.width
        margin = (period - height + 1) // 2
        # From the middle of the gap above each row of cells to the middle of the gap below it.
        tall = np.concatenate([cells.colours[:, :-2, -margin:], cells.colours[:, 1:-1, : height + margin]], 2)
        wide = np.concatenate([tall[..., :-1, width // 2 :], tall[..., 1:, : (width + 1) // 2]], -1)
        self.patches = wide.transpose(4, 0, 2, 1, 3)  # across, 3, along, rows, sides
        self.middle = margin + (height * np.array([0.3, 0.5, 0.7])).astype(np.intp)
        self.flank, self.slack = margin + max(height // 6, 1), max(width // 6, 1)
        floors = np.array([fill[:, 1:-1, :-1], fill[:, 1:-1, 1:], cells.floor[:, 1:-1, :-1], cells.floor[:, 1:-1, 1:]])
        self.floors = floors.min(0), floors.max(0)

        # How unlike the floor each place is on three lines through the side, as seen from the left and from the right.
        lines = np.ascontiguousarray(self.patches[:, :, self.middle].swapaxes(0, 1)).astype(np.float32)
        self.ink = [_beyond(lines, own.min(0), own.max(0)) for own in (floors[n::2, :, None, None] for n in (0, 1))]
        usual = np.minimum(*self.ink).mean((1, 2, 3))
        # The outlines of two pipes that lie side by side. Those round bends lie nearer the middles, and are left out.
        start, stop = max(width - width // 2 - 1, 0), min(period - width // 2 + 1, period)
        half = (stop - start + 1) // 2
        left, right = usual[start : start + half] - usual.min(), usual[stop - half : stop][::-1] - usual.min()
        self.first = start + int((left >= 0.55 * left.max()).argmax())
        self.last = stop - 1 - int((right >= 0.55 * right.max()).argmax())
        self.gap = self.last + 1 - self.first
        self._at_depth: dict[int, list[tuple[Floats, Floats, Floats]]] = {}
        self.through = self.rails((self.first + self.last) // 2)

    def rails(self, place: int) -> Floats:
        """How plainly a pipe runs through each side at a place across it: as floor between two edges."""
        line = self.patches[place].astype(np.float32, order="C")
        a, b, c = (line[:, n] for n in self.middle)
        middle = np.maximum(np.minimum(a, b), np.minimum(np.maximum(a, b), c))  # the median
        contrast = np.abs(line - middle[:, None]).max(0)
        edges = np.minimum(contrast[: self.flank].max(0), contrast[-self.flank :].max(0))
        rails: Floats = (edges - _beyond(middle, *self.floors)).clip(0)
        return rails

    def _caps(self, depth: int, side: int) -> tuple[Floats, Floats]:
        """What lies across the left (0) or the right (1) cell's arm, up to `depth` samples into the gap.

        The first measure passes over what lies in the middle of the cell, and the second does not.
        """
        ink = self.ink[1][max(self.last - depth + 1, 0) :][::-1] if side else self.ink[0][: self.first + depth]
        near, anywhere = ink[-depth - self.slack :].max(0).min(0), np.sort(ink[self.slack // 2 :].max(0), 0)[1]
        # A mark lies in the middle of its cell, and so does the outline of a narrow pipe round a bend.
        is_clear = ink[: self.slack, 1].max(0) < 0.4 * anywhere
        return np.where(is_clear, np.maximum(near, anywhere), near), anywhere

    def at_depth(self, depth: int) -> list[tuple[Floats, Floats, Floats]]:
        """For the left and the right cell's arm, its two caps and its rails. Several thresholds are tried on them."""
        if depth not in self._at_depth:
            places = self.first + depth - 1, self.last - depth + 1
            self._at_depth[depth] = [(*self._caps(depth, side), self.rails(at)) for side, at in enumerate(places)]
        return self._at_depth[depth]

    def arms(self, depth: int, rails: Split, least_cap: float) -> Arms:
        """The arms that nothing plainer than `least_cap` shuts."""
        # Where shut sides are all alike, fainter rails will do, such as a thin outer line beside doubled inner ones.
        span = min(rails.high - rails.low, 0.6 * (rails.high - rails.low) + 4 * rails.low_spread)
        through = (self.through - rails.low) / span
        found = []
        for *caps, own_rails in self.at_depth(depth):
            near, anywhere = (1 - 0.5 * cap / least_cap for cap in caps)
            reaching = (own_rails - rails.low) / span
            # An arm that stops short of the middle of the gap is less sure, so it needs a wholly clear way.
            found.append(np.maximum(np.minimum(through, near), np.minimum(reaching, anywhere)).clip(0, 1))
        return Arms(*found)


def _beyond(colours: Floats, least: Floats, most: Floats) -> Floats:
    """How far colours lie from a range, in whichever plane they lie farthest."""
    distance: Floats = np.maximum(least - colours, colours - most).max(0).clip(0)
    return distance
