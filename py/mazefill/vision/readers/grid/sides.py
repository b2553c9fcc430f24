"""Reading a grid whose walls lie on the sides of its cells."""

from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import window_extreme
from mazefill.model.maze import CellGrid, Floats, Ints, Mask, Pixels
from mazefill.vision.readers.grid.extent import Window, find_extent, find_outside, interleave, with_posts
from mazefill.vision.readers.grid.reading import GridReading, Split, centres, largest_share, ramp, split
from mazefill.vision.readers.grid.sampling import Sheet

DIMMEST = 16  # grey levels added to a floor's brightness before dividing by it, so that black is not all noise


class Band(NamedTuple):
    """Where the floor lies in each repeat along one axis, in samples. The rest of the repeat is for walls."""

    start: int
    width: int

    def inner(self, most: int) -> Ints:
        """Up to `most` samples across the floor, clear of the walls, counted from its start."""
        margin = min(max(round(0.14 * self.width), 1), (self.width - 1) // 2)
        count = min(self.width - 2 * margin, most)
        return np.linspace(margin, self.width - 1 - margin, count).round().astype(np.intp)


class Cells(NamedTuple):
    """A sheet cut into cells, each with the walls to its right and below it."""

    colours: Pixels  # 3 × rows × period × columns × period
    floor: Floats  # 3 × rows × columns: the usual colour of each cell
    across: Band
    down: Band

    def transposed(self) -> "Cells":
        """With rows for columns, so that code for upright sides serves for level ones."""
        return Cells(self.colours.transpose(0, 3, 4, 1, 2), self.floor.swapaxes(1, 2), self.down, self.across)

    def interiors(self) -> Floats:
        """Some samples of each cell's floor, as 3 × rows × columns × samples."""
        inside = self.colours[:, :, self.down.inner(6)][..., self.across.inner(6)].transpose(0, 1, 3, 2, 4)
        return inside.reshape(*inside.shape[:3], -1).astype(np.float32)

    def crossings(self) -> Floats:
        """Lines of samples over each upright side, from one cell's middle to the next's.

        The shape is 3 × samples × lines × rows × sides. The outermost cells only serve as neighbours.
        """
        lines = self.colours[:, 1:-1, self.down.inner(7)]
        middle = self.across.width // 2
        joined = np.concatenate([lines[..., :-1, middle:], lines[..., 1:, :middle]], -1)
        return np.ascontiguousarray(joined.transpose(0, 4, 2, 1, 3)).astype(np.float32)

    def wall_samples(self, slack: float = 0) -> slice:
        """The samples of a crossing at which a wall may lie, with `slack` of the floor's width to each side."""
        period, width = self.colours.shape[-1], self.across.width
        middle, extra = width // 2, max(round(slack * width), 1) if slack and width > 3 else 0
        return slice(min(width - middle, period - middle - 1) - extra, period - middle + extra)


def cut(sheet: Sheet, across: Band, down: Band) -> tuple[Cells, Mask]:
    """The cells of a sheet, and which of them lie in the picture."""
    colours, seen = sheet.cells(across.start, down.start)
    cells = Cells(colours, np.zeros(0), across, down)
    inside = np.sort(cells.interiors(), -1)
    return cells._replace(floor=inside[..., inside.shape[-1] // 2]), seen[:, down.width // 2, :, across.width // 2]


def read_sides(sheet: Sheet, across: Band, down: Band) -> GridReading | None:
    """The maze on a sheet, if its floor lies in these bands."""
    cells, seen = cut(sheet, across, down)
    if min(seen.shape) < 4:
        return None
    cells = _with_dark_walls(cells, seen)
    ways = cells, cells.transposed()
    crossings = [way.crossings() for way in ways]

    def measured(blind: Mask) -> list[Floats]:
        upright, level = _darkness(ways[0], crossings[0], blind), _darkness(ways[1], crossings[1], blind.T)
        return [interleave(a, b.T) for a, b in zip(upright, level, strict=True)]

    darkness = measured(~seen)[0]
    is_side = np.add.outer(*map(np.arange, darkness.shape)) % 2 == 1
    groups = split(darkness[is_side])
    if groups.high - groups.low < 0.03:
        return None
    solid = _solid_cells(cells, crossings[0], darkness > (groups.low + groups.high) / 2)
    measures = measured(~seen | solid)
    window = find_extent(_strength(measures[0], split(measures[0][is_side])) > 0.6)
    if window is None:
        return None
    blind = ~seen | solid
    judged = is_side & (interleave(~(blind[1:-1, 1:] & blind[1:-1, :-1]), ~(blind[1:, 1:-1] & blind[:-1, 1:-1])) > 0)
    options = [(split(measure[window][judged[window]]), measure) for measure in measures]
    groups, darkness = max(options, key=lambda option: option[0].clarity + 0.12 * (option[1] is measures[0]))
    if groups.high - groups.low < 0.03:
        return None
    strength = _strength(darkness, groups)
    window = find_extent(strength > 0.6)
    if window is None:
        return None

    strength[is_side & ~judged] = 1
    strength[1::2, 1::2] = blind[1:-1, 1:-1]
    strength[::2, ::2] = _strength(_post_darkness(cells), groups) > 0.7
    strength = strength[window]
    rows, cols = (slice(part.start // 2 + 1, part.stop // 2 + 1) for part in window)
    _close_unseen_rim(strength, seen, rows, cols)
    strength[::2, ::2] = with_posts(strength > 0.5)[::2, ::2]
    outside = find_outside(strength > 0.5)
    strength[outside] = 1
    strength[[0, -1], ::2] = strength[::2, [0, -1]] = 1

    inside = strength[1::2, 1::2] < 0.5
    if inside.sum() < 4:
        return None
    upright, level = _barriers(ways[0], crossings[0]), _barriers(ways[1], crossings[1])
    barred = (_strength(interleave(upright, level.T), groups)[window] > 0.7) & (strength < 0.5) & is_side[window]
    strength[barred] = 0.45
    floor, interiors = cells.floor[:, rows, cols], cells.interiors()[:, rows, cols]
    inked = (
        (floor[..., None] - interiors).max(0) / (floor.max(0)[..., None] + DIMMEST) > (groups.low + groups.high) / 2
    ).mean(-1)
    corners = _corners(sheet, across, down, window)
    fit = _fit(strength, (judged[window] & ~outside), barred, inked[inside], groups)
    mark_rows, mark_cols = _odd_cells(interiors, inside)
    marks = centres(corners, 2 * mark_rows + 1, 2 * mark_cols + 1)
    return GridReading(CellGrid(strength > 0.5, corners), strength, marks, fit, "sides", outside)


def _with_dark_walls(cells: Cells, seen: Mask) -> Cells:
    """The cells, as a negative if their walls are lighter than their floor."""
    darker = lighter = 0.0
    for way, in_sight in (cells, seen), (cells.transposed(), seen.T):
        period, width = way.colours.shape[-1], way.across.width
        band = way.colours[:, :, way.down.inner(3), :-1, min(width, period - 1) :].astype(np.float32).mean(2)
        left, right, both = way.floor[..., :-1], way.floor[..., 1:], in_sight[:, :-1] & in_sight[:, 1:]
        darker += np.square((np.minimum(left, right) - band.min(-1)).max(0).clip(0)[both]).sum()
        lighter += np.square((band.max(-1) - np.maximum(left, right)).max(0).clip(0)[both]).sum()
    return cells if darker >= lighter else cells._replace(colours=255 - cells.colours, floor=255 - cells.floor)


def _darkness(cells: Cells, crossings: Floats, blind: Mask) -> list[Floats]:
    """By several measures, how much darker each upright side is than both of its cells, as a share of their light.

    A `blind` cell is solid or unseen, so its side is compared with the other cell alone.
    """
    left, right = cells.floor[:, 1:-1, :-1], cells.floor[:, 1:-1, 1:]
    left_blind, right_blind = blind[1:-1, :-1], blind[1:-1, 1:]
    floor = np.minimum(np.where(left_blind, right, left), np.where(right_blind, left, right))
    light = floor.max(0) + DIMMEST
    wide, narrow = crossings[:, cells.wall_samples(0.2)], crossings[:, cells.wall_samples()]
    count = crossings.shape[2]
    each_line = np.sort((floor[:, None] - wide.min(1)).max(0), 0)
    unbroken = each_line[count // 4]  # all along the side, so that a route drawn through it does not count
    dashed = (floor - wide.mean(2).min(1)).max(0)  # on average along it, which also evens out a texture
    broad = (floor - narrow.mean((1, 2))).max(0)  # on average over the whole of a thick wall
    both_blind = left_blind & right_blind
    return [np.where(both_blind, 0, measure.clip(0) / light) for measure in (unbroken, dashed, broad)]


def _barriers(cells: Cells, crossings: Floats) -> Floats:
    """The darkness of whatever lies right across the way between two cells' middles, on the grid or off it."""
    floor = np.minimum(cells.floor[:, 1:-1, :-1], cells.floor[:, 1:-1, 1:])
    darkness: Floats = (floor[:, None] - crossings.min(1)).max(0).min(0) / (floor.max(0) + DIMMEST)
    return darkness


def _post_darkness(cells: Cells) -> Floats:
    period = cells.colours.shape[-1]
    posts = cells.colours[:, :-1, min(cells.down.width, period - 1) :, :-1, min(cells.across.width, period - 1) :]
    floor = np.minimum(cells.floor[:, 1:], cells.floor[:, :-1])
    floor = np.minimum(floor[..., 1:], floor[..., :-1])
    darkness: Floats = (floor - posts.min(2).min(-1)).max(0) / (floor.max(0) + DIMMEST)
    return darkness


def _solid_cells(cells: Cells, crossings: Floats, walls: Mask) -> Mask:
    """The cells that are filled with the walls' colour."""
    upright = walls[1::2, ::2]
    if not upright.any():
        return np.zeros(cells.floor.shape[1:], bool)
    ink = np.median(crossings[:, cells.wall_samples(0.2)].min(1).mean(1)[:, upright], 1)
    paper = np.median(cells.floor[:, 1:-1, 1:][:, upright], 1)
    to_ink = (ink - paper)[:, None, None]
    inside = np.sort(cells.interiors(), -1)
    lightest = inside[..., inside.shape[-1] * 7 // 8] - paper[:, None, None]
    depth = (lightest * to_ink).sum(0) / (np.square(to_ink).sum() + 1)
    tint = np.abs(lightest - depth * to_ink).max(0)
    # A cell that is only in shadow still shows walls that are darker than itself.
    walled = walls[:-1:2, 1::2] | walls[2::2, 1::2] | walls[1::2, :-1:2] | walls[1::2, 2::2]
    solid: Mask = (depth > 0.78) & (tint < 0.15 * np.abs(lightest).max(0)) & ~np.pad(walled, 1)
    return solid


def _strength(darkness: Floats, groups: Split) -> Floats:
    """From 0 to 1, and over a half for a wall. Where open sides are all alike, even a faint line is a wall."""
    gap = groups.high - groups.low + 1e-6
    nearby = ((window_extreme(darkness, 4, np.maximum) - groups.low) / gap).clip(
        0.6, 1
    )  # walls fade in glare and out of focus
    share = (darkness - groups.low) / gap / nearby
    threshold = min(0.2 + 4 * groups.low_spread / gap, 0.5)
    strength: Floats = np.interp(share, [0, threshold, min(2.5 * threshold, 0.95)], [0, 0.5, 1]).astype(np.float32)
    return strength


def _close_unseen_rim(strength: Floats, seen: Mask, rows: slice, cols: slice) -> None:
    """Where a maze has no outer wall and reaches the picture's edge, that edge is its wall."""
    beyond = seen[rows.start - 1, cols], seen[rows.stop, cols], seen[rows, cols.start - 1], seen[rows, cols.stop]
    for rim, in_sight in zip((strength[0], strength[-1], strength[:, 0], strength[:, -1]), beyond, strict=True):
        if in_sight.mean() < 0.5 and (rim[1::2] > 0.5).mean() < 0.05:
            rim[:] = 1


def _corners(sheet: Sheet, across: Band, down: Band, window: Window) -> Floats:
    places = []
    for band, part in zip((down, across), window, strict=True):
        edge = np.arange(part.start, part.stop + 1) + 1  # even ones begin a cell, and odd ones a wall
        places.append(band.start + edge // 2 * sheet.period + edge % 2 * min(band.width, sheet.period - 0.5))
    return sheet.in_picture(places[1], places[0])


def _fit(strength: Floats, judged: Mask, barred: Mask, inked: Floats, groups: Split) -> float:
    """High if the sides fall clearly into two kinds, little ink lies elsewhere, and the walls make a maze."""
    sides = strength[1:-1, 1:-1][judged[1:-1, 1:-1]]
    if len(sides) < 7:
        return 0
    walled = float((sides > 0.5).mean())
    clear = ramp((np.abs(sides - 0.5) < 0.2).mean(), 0.3, 0) * ramp(groups.clarity, -0.2, 0.7)
    clean = ramp(barred.sum() / len(sides), 0.15, 0) * ramp((inked > 0.12).mean(), 1.2, 0.05)
    like_a_maze = ramp(walled, 0.05, 0.25) * ramp(walled, 0.85, 0.65) * ramp(len(sides), 0, 12)
    return clear * clean * like_a_maze * ramp(largest_share(strength < 0.5), -0.3, 0.5)


def _odd_cells(interiors: Floats, inside: Mask) -> tuple[Ints, Ints]:
    """The rows and columns of the cells that differ most from the cells round them."""
    means = interiors.mean(-1)
    padded = np.pad(
        np.where(inside, means, np.median(means[:, inside], 1)[:, None, None]), ((0, 0), (1, 1), (1, 1)), "reflect"
    )
    rows, cols = inside.shape
    around = np.sort([padded[:, y : y + rows, x : x + cols] for y in range(3) for x in range(3)], 0)[4]
    oddness = np.abs(interiors - around[..., None]).max(0).mean(-1) * inside
    order = np.argsort(-oddness, axis=None, kind="stable")[:8]
    order = order[oddness.ravel()[order] > 4 * np.median(oddness[inside]) + 8]
    return np.divmod(order, cols)
