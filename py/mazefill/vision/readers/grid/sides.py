"""Reading a grid whose walls lie on the sides of its cells."""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate_by_sides, window_extreme
from mazefill.model.maze import Floats, Mask
from mazefill.vision.readers.grid.cells import Cells, cells_within, element_edges, find_marks
from mazefill.vision.readers.grid.extent import Window, find_extents, find_outside, interleave, with_posts
from mazefill.vision.readers.grid.measures import Measures
from mazefill.vision.readers.grid.reading import LEAST_FIT, Matrix, Split, ramp, split, wholeness

FAINTEST = 0.025  # the share of the floor's light that the faintest walls take away
PLAIN_WALL = 0.6  # the strength of a wall that helps to find the maze's extent
CLEAR, CLEAR_WITH_LOOPS = 0.7, 0.88  # the clarity of open and walled sides from which it does not lower the fit


def read_sides(cells: Cells, seen: Mask) -> list[Matrix]:
    """The maze that the sides of these cells make, if some of them are walls. Its extent may be in doubt."""
    measures = Measures(_with_dark_walls(cells, seen))
    options = measures.darkness(~seen)
    groups = _open_and_walled(options[0], _cells_beside(seen) == 2)
    clear_walls = options[0] > (groups.low + groups.high) / 2
    if groups.high - groups.low < FAINTEST or not clear_walls[1::2].any():
        return []
    ink = measures.usual_ink(clear_walls)
    solid = measures.solid_cells(ink, clear_walls)
    blind = ~seen | solid
    if solid.any():
        options = measures.darkness(blind)
    lines = _strength(options[0], groups) > PLAIN_WALL
    windows = find_extents(lines)
    if not windows:
        return []

    # Now that the maze is found, its sides are compared only with each other, by the measure that parts them best.
    inner = _cells_beside(~blind) == 2
    options.append(np.where(inner, measures.inkiness(ink), options[0]))
    splits = [_open_and_walled(option[windows[0]], inner[windows[0]]) for option in options]
    merits = [each.clarity for each in splits]
    merits[0] += 0.12  # the first is the safest
    plain = _strength(options[0], splits[0]) > 0.85
    if (plain & (options[-1] < 0.5))[windows[0]].sum() > 0.03 * plain[windows[0]].sum():
        merits[-1] = 0  # the walls are of several colours
    best = int(np.argmax(merits))
    groups = splits[best]
    if groups.high - groups.low < FAINTEST or groups.clarity < LEAST_FIT * CLEAR:
        return []
    strength = _strength(options[best], groups)
    if best:
        strength = np.maximum(strength, np.float32(0.45) * plain)
    if not np.array_equal(strength > PLAIN_WALL, lines):
        windows = find_extents(strength > PLAIN_WALL)

    dark = (measures.cells.floor - ink.wall[:, None, None]).max(0) < 0.25 * ink.contrast
    if (dark & ~blind).any():  # beside a dark mark a wall is not darker than both cells, so only its colour tells
        hidden = measures.has_ink(ink) & (_cells_beside(dark) > 0) & inner
        strength[hidden] = np.maximum(strength[hidden], 0.65)
    strength[_cells_beside(blind) == 2] = 1
    strength[1::2, 1::2] = blind[1:-1, 1:-1]
    strength[::2, ::2] = _strength(measures.post_darkness(), groups) > 0.7
    barred = measures.barriers(ink, strength < 0.5)
    matrices = (_matrix(cells, seen, strength[part].copy(), barred[part], part, groups) for part in windows)
    return [matrix for matrix in matrices if matrix]


def _matrix(cells: Cells, seen: Mask, strength: Floats, barred: Mask, window: Window, groups: Split) -> Matrix | None:
    """The matrix within one window, walled all round but for its openings."""
    rows, cols = cells_within(window)
    _close_displaced_rim(strength, barred)
    _close_unseen_rim(strength, seen, rows, cols)
    strength[::2, ::2] = with_posts(strength > 0.5)[::2, ::2]
    outside = find_outside(strength > 0.5)
    strength[outside] = 1
    strength[[0, -1], ::2] = strength[::2, [0, -1]] = 1
    inside = strength[1::2, 1::2] < 0.5
    if inside.sum() < 4:
        return None
    barred = barred & (strength < 0.5)
    fit = _fit(strength, outside, barred, groups)
    if _outlines_tiles(cells.floor[:, rows, cols], strength > 0.5):
        fit *= 0.5
    strength[barred] = 0.45
    period = cells.colours.shape[-1]
    xs, ys = element_edges(cells.across, window[1], period), element_edges(cells.down, window[0], period)
    return Matrix(strength, xs, ys, find_marks(cells.interiors[:, rows, cols], inside), fit, "sides", outside)


def _outlines_tiles(colours: Floats, walls: Mask) -> bool:
    """Whether these walls only part cells of two colours, as the outline of a hedge does."""
    steps = interleave(
        np.pad(np.abs(np.diff(colours, axis=2)).max(0), ((0, 0), (1, 1))),
        np.pad(np.abs(np.diff(colours, axis=1)).max(0), ((1, 1), (0, 0))),
    )
    between = steps[walls & (_cells_beside(np.pad(~walls[1::2, 1::2], 1)) == 2)]
    return len(between) > 0 and bool(np.quantile(between, 0.2) > max(15, 0.5 * np.quantile(between, 0.8)))


def _open_and_walled(darkness: Floats, chosen: Mask) -> Split:
    """The `chosen` sides in two groups. Some bold lines, such as an outer wall, do not make all the faint ones open."""
    groups = split(darkness[chosen])
    bold = chosen & (darkness > (groups.low + groups.high) / 2)
    rest = split(darkness[chosen & ~bold])
    faint = chosen & ~bold & (darkness > (rest.low + rest.high) / 2)
    if rest.high < 2 * rest.low + FAINTEST or rest.clarity < 0.15:
        return groups
    are_many = faint.sum() > (0.3 if rest.clarity > 0.6 else 2) * bold.sum()
    # A page's ruling runs one way only, or else lies on more sides than a maze has walls on.
    are_ruling = (
        min(faint[::2].sum(), faint[1::2].sum()) < 0.25 * faint.sum() or (faint | bold).sum() > 0.62 * chosen.sum()
    )
    if are_many and not are_ruling:
        return split(np.minimum(darkness[chosen], rest.high + 2 * rest.high_spread))
    return groups


def _cells_beside(chosen: Mask) -> Floats:
    """For each side in the matrix, how many of its two cells are `chosen`."""
    counts = chosen.astype(np.float32)
    return interleave(counts[1:-1, 1:] + counts[1:-1, :-1], counts[1:, 1:-1] + counts[:-1, 1:-1])


def _with_dark_walls(cells: Cells, seen: Mask) -> Cells:
    """The cells, as a negative if their walls are lighter than their floor."""
    darker = lighter = 0.0
    for way, in_sight in (cells, seen), (cells.transposed(), seen.T):
        period, width = way.colours.shape[-1], way.across.width
        band = way.colours[:, :, way.down.inner(3), :-1, min(width, period - 1) :].astype(np.float32).mean(2)
        left, right, both = way.floor[..., :-1], way.floor[..., 1:], in_sight[:, :-1] & in_sight[:, 1:]
        darker += np.square((np.minimum(left, right) - band.min(-1)).max(0).clip(0)[both]).sum()
        lighter += np.square((band.max(-1) - np.maximum(left, right)).max(0).clip(0)[both]).sum()
    return cells if darker >= lighter else cells.negative()


def _strength(darkness: Floats, groups: Split) -> Floats:
    """From 0 to 1, and over a half for a wall. Where open sides are all alike, even a faint line is a wall."""
    gap = groups.high - groups.low + 1e-6
    nearby = ((window_extreme(darkness, 4, np.maximum) - groups.low) / gap).clip(
        0.6, 1
    )  # walls fade in glare and out of focus
    share = (darkness - groups.low) / gap / nearby
    balanced = groups.low_spread / (groups.low_spread + groups.high_spread + 1e-6)  # nearer the more uniform group
    threshold = min(0.2 + 4 * groups.low_spread / gap, max(min(balanced, 0.78), 0.5))
    strength: Floats = np.interp(share, [0, threshold, min(2.5 * threshold, 0.95)], [0, 0.5, 1]).astype(np.float32)
    return strength


def _close_displaced_rim(strength: Floats, barred: Mask) -> None:
    """An outer wall that is drawn apart from the rest, and bolder, may lie a little off the grid."""
    for rim in np.s_[0, 1::2], np.s_[-1, 1::2], np.s_[1::2, 0], np.s_[1::2, -1]:
        missed = barred[rim] & (strength[rim] <= 0.5)
        if missed.sum() > 2 and (missed | (strength[rim] > 0.5)).mean() > 0.75:
            strength[rim][missed] = 0.8


def _close_unseen_rim(strength: Floats, seen: Mask, rows: slice, cols: slice) -> None:
    """Where a maze has no outer wall and reaches the picture's edge, that edge is its wall."""
    beyond = seen[rows.start - 1, cols], seen[rows.stop, cols], seen[rows, cols.start - 1], seen[rows, cols.stop]
    for rim, in_sight in zip((strength[0], strength[-1], strength[:, 0], strength[:, -1]), beyond, strict=True):
        if in_sight.mean() < 0.5 and (rim[1::2] > 0.5).mean() < 0.05:
            rim[:] = 1


def _fit(strength: Floats, outside: Mask, barred: Mask, groups: Split) -> float:
    """High if the sides fall clearly into two kinds, no wall lies off the grid, and the walls make a maze."""
    floor = strength <= 0.5
    sides = strength[_cells_beside(np.pad(floor[1::2, 1::2], 1)) == 2]
    if len(sides) < 7:
        return 0
    walled, pieces = float((sides > 0.5).mean()), regions(floor).areas()
    # A wall that is missed makes a loop, so a maze with loops needs clearer sides.
    has_loops = (sides <= 0.5).sum() > floor[1::2, 1::2].sum() - np.count_nonzero(pieces)
    clear = ramp((np.abs(sides - 0.5) < 0.2).mean(), 0.25, 0) * ramp(
        groups.clarity, 0, CLEAR_WITH_LOOPS if has_loops else CLEAR
    )
    on_grid = ramp(barred.sum() / len(sides), 0.1, 0)
    solid = (~floor & ~outside)[1::2, 1::2].mean()  # blocks do some of the work of lines
    like_a_maze = ramp(walled * (1 + min(5 * solid, 1)), 0.04, 0.22) * ramp(walled, 0.8, 0.6) * ramp(len(sides), 0, 12)
    doors = (dilate_by_sides(np.pad(outside, 1, constant_values=True))[1:-1, 1:-1] & floor).sum()
    enclosed = 0.5 + 0.5 * ramp((doors - 4) / sum(floor.shape), 0.25, 0)
    return clear * on_grid * like_a_maze * enclosed * wholeness(pieces, len(sides) // 2)
