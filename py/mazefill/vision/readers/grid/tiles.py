"""Reading a grid in which each tile is all wall or all floor."""

from collections.abc import Sequence

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds
from mazefill.model.maze import CellGrid, Floats, Ints, Mask, Pixels, Point
from mazefill.vision.readers.grid.extent import Window, interleave, main_cluster
from mazefill.vision.readers.grid.reading import GridReading, centres, largest_share, ramp
from mazefill.vision.readers.grid.sampling import Sheet

LEAST_CONTRAST = 14  # grey levels between the two kinds of tile


def read_tiles(sheet: Sheet, ends: Sequence[Point]) -> list[GridReading]:
    """The maze on a sheet with either kind of tile as its floor, if its tiles are of two kinds."""
    period = sheet.period
    left, top = _offset(sheet.colours, period), _offset(sheet.colours.swapaxes(1, 2), period)
    colours, in_sight = sheet.cells(left, top)
    seen = in_sight[:, period // 2, :, period // 2]
    if min(seen.shape) < 4:
        return []
    inner = np.unique(np.linspace(0.18 * period, 0.82 * period - 1, 6).round().astype(np.intp))
    samples = colours[:, :, inner][..., inner].transpose(0, 1, 3, 2, 4).reshape(3, *seen.shape, -1)
    samples = np.sort(samples.astype(np.float32), -1)
    count = samples.shape[-1]
    looks = samples[..., count // 4 : count - count // 4].mean(-1)
    window = _tiled_part(colours, looks, seen, inner)
    if window is None:
        return []
    kinds = _two_kinds(looks[:, window[0], window[1]][:, seen[window]])
    contrast = float(np.abs(kinds[1] - kinds[0]).max())
    if contrast < LEAST_CONTRAST:
        return []
    lightness, oddness = _compared(looks, kinds, window)
    odd = (oddness > 1) | ~seen
    window = _trimmed(odd, window)
    if window is None:
        return []
    light = lightness > 0.5
    if not 0.06 < light[window].mean() < 0.94:
        return []

    to_light = (kinds[1] - kinds[0])[:, None, None, None]
    each_sample = colours[:, :, inner][..., inner].transpose(0, 1, 3, 2, 4).reshape(3, *seen.shape, -1)
    is_light = ((each_sample - kinds.mean(0)[:, None, None, None]) * to_light).sum(0) > 0
    mixed = (is_light != light[..., None]).mean(-1)
    plain = ~odd[window]
    explained = (
        ramp((mixed[window][plain] > 0.15).mean(), 0.4, 0)
        * ramp((np.abs(lightness[window][plain] - 0.5) < 0.22).mean(), 0.25, 0)
        * ramp(odd[window].mean(), 0.6, 0.05)
        * _intricacy(light[window])
    )
    places = np.array([sheet.place_of(end) for end in ends]).reshape(-1, 2)
    taps = np.floor((places - (left, top)) / period).astype(np.intp)
    readings, scores = [], []
    for light_floor in True, False:
        share = 1 - lightness if light_floor else lightness
        strength = np.interp(share, [0.1, 0.9], [0, 1]).astype(np.float32)
        strength = np.where(odd, np.minimum(strength, 0.3), np.where(mixed > 0.3, strength.clip(0.35, 0.65), strength))
        strength[~seen] = 1
        part = _with_rim(strength > 0.5, odd, seen, window)
        strength = strength[part]
        corners = sheet.in_picture(
            *(
                start + period * np.arange(axis.start, axis.stop + 1.0)
                for start, axis in ((left, part[1]), (top, part[0]))
            )
        )
        marked = np.where(seen, np.maximum(oddness * odd, 0.9 * (mixed > 0.2) * mixed), 0)[part]
        order = np.argsort(-marked, axis=None, kind="stable")[: min(np.count_nonzero(marked), 8)]
        marks = centres(corners, *np.divmod(order, marked.shape[1]))
        walls = strength > 0.5
        readings.append(
            GridReading(CellGrid(walls, corners), strength, marks, explained, "tiles", np.zeros_like(walls))
        )
        scores.append(_floor_score(walls, odd[part], taps - (part[1].start, part[0].start)) + 0.5 * light_floor)
    return [
        reading._replace(fit=reading.fit * ramp(score - max(scores), -4, 0) * (1 if score == max(scores) else 0.8))
        for reading, score in zip(readings, scores, strict=True)
    ]


def _offset(colours: Pixels, period: int) -> int:
    """The column at which tiles begin: the one for which their means differ most."""
    rows = colours[:, period // 4 :: max(period // 2, 1)].astype(np.float32)
    totals = rows.cumsum(-1)
    means = totals[..., period:] - totals[..., :-period]
    steps = np.square(means[..., period:] - means[..., :-period]).sum((0, 1))
    steps = np.pad(steps, (0, -len(steps) % period))
    return (int(steps.reshape(-1, period).sum(0).argmax()) + 1) % period


def _tiled_part(colours: Pixels, looks: Floats, seen: Mask, inner: Ints) -> Window | None:
    """The rows and columns of the tiles between which the grid shows, as a change of colour or as a line."""
    upright = _boundaries(colours, looks, seen, inner)
    level = _boundaries(colours.transpose(0, 3, 4, 1, 2), looks.swapaxes(1, 2), seen.T, inner)
    steps = interleave(upright, level.T)
    if steps.max() < LEAST_CONTRAST:
        return None
    usual = np.median(steps[steps > LEAST_CONTRAST / 2])
    rows, cols = bounds(main_cluster(steps > max(0.3 * usual, LEAST_CONTRAST / 2), gap=2))
    window = slice(rows.start // 2, rows.stop // 2), slice(cols.start // 2, cols.stop // 2)
    return window if min(seen[window].shape) >= 3 and seen[window].any() else None


def _boundaries(colours: Pixels, looks: Floats, seen: Mask, inner: Ints) -> Floats:
    """How much the colour changes all along each upright boundary between tiles."""
    reach = max(colours.shape[-1] // 5, 2)
    lines = colours[:, :, inner]
    near = np.concatenate([lines[..., :-1, -reach:], lines[..., 1:, :reach]], -1).transpose(4, 0, 2, 1, 3)
    near = np.ascontiguousarray(near)
    change = np.sort((near.max(0) - near.min(0)).max(0), 0)[len(inner) // 4].astype(np.float32)
    return np.pad(change * (seen[:, :-1] & seen[:, 1:]), ((0, 0), (1, 1)))


def _two_kinds(looks: Floats) -> Floats:
    """The two colours that between them lie nearest to most of the 3×N `looks`, the darker first."""
    looks = looks[:, np.arange(looks.shape[1]) * 0.6180339887 % 1 < 400 / looks.shape[1]]
    tried = looks[:, np.argsort(looks.sum(0))[np.linspace(0, looks.shape[1] - 1, 20).astype(np.intp)]]
    misses = np.abs(tried[:, :, None] - looks[:, None]).max(0)
    costs = np.minimum(misses[:, None], misses).sum(2)
    pair = sorted(np.unravel_index(costs.argmin(), costs.shape))
    second = misses[pair[1]] < misses[pair[0]]
    return np.array(
        [np.median(looks[:, group], 1) if group.any() else tried[:, pair[0]] for group in (~second, second)]
    )


def _compared(looks: Floats, kinds: Floats, window: Window) -> tuple[Floats, Floats]:
    """For each tile, its place from the dark kind (0) to the light one (1), and its oddness: over 1 if it is neither."""
    dark, light = kinds[..., None, None]
    lightness = ((looks - dark) * (light - dark)).sum(0) / np.square(light - dark).sum()
    is_light = lightness > 0.5
    misses = np.abs(looks - np.where(is_light, light, dark)).max(0)
    contrast = np.abs(light - dark).max()
    oddness = np.zeros_like(misses)
    for group in is_light, ~is_light:
        usual = np.quantile(misses[window][group[window]], 0.6) if group[window].any() else 0
        oddness[group] = misses[group] / (3 * usual + max(0.15 * contrast, 12))
    return lightness, oddness


def _trimmed(odd: Mask, window: Window) -> Window | None:
    """The window without the outer rows and columns that are mostly of neither kind, such as a title bar."""
    top, bottom, left, right = window[0].start, window[0].stop, window[1].start, window[1].stop
    while min(bottom - top, right - left) >= 3:
        part = odd[top:bottom, left:right]
        shares = [rim.mean() for rim in (part[0], part[-1], part[:, 0], part[:, -1])]
        if max(shares) <= 0.5:
            return slice(top, bottom), slice(left, right)
        side = int(np.argmax(shares))
        top, bottom, left, right = top + (side == 0), bottom - (side == 1), left + (side == 2), right - (side == 3)
    return None


def _with_rim(walls: Mask, odd: Mask, seen: Mask, window: Window) -> Window:
    """The window with the outer wall, where that runs into a ground of its own colour or into the picture's edge."""
    rows, cols = window
    box = [rows.start, rows.stop, cols.start, cols.stop]
    for side, (lines, unlike, shown) in enumerate(
        [(walls[:, cols], odd[:, cols], seen[:, cols])] * 2 + [(walls[rows].T, odd[rows].T, seen[rows].T)] * 2
    ):
        way = 1 if side % 2 else -1
        rim = box[side] - side % 2
        beyond = rim + way
        if lines[rim].mean() < 0.8 and 0 <= beyond < len(lines) and shown[beyond].all() and unlike[beyond].mean() < 0.5:
            box[side] += way
    return slice(box[0], box[1]), slice(box[2], box[3])


def _intricacy(light: Mask) -> float:
    """Up to 1 for tiles that change kind often enough to be a maze, and not so regularly as to be a pattern."""
    corners = (light[1:, 1:] ^ light[:-1, 1:] ^ light[1:, :-1] ^ light[:-1, :-1]).sum()
    return (
        ramp(corners, 2, 8)
        * ramp(corners / light.size, 0.01, 0.08)
        * ramp(max(largest_share(light), largest_share(~light)), 0.1, 0.4)
    )


def _floor_score(walls: Mask, odd: Mask, taps: Ints) -> float:
    """How much these look like a maze's walls, and not like its floor."""
    rim = np.concatenate([walls[0], walls[-1], walls[:, 0], walls[:, -1]])
    pieces = regions(~walls).areas()
    score = 2 * ramp(rim.mean(), 0.6, 0.9) + 3 * pieces.max() / max(pieces.sum(), 1) - 0.5 * np.log(len(pieces))
    for col, row in taps:
        if 0 <= row < len(walls) and 0 <= col < walls.shape[1] and not odd[row, col]:
            score += -1.5 if walls[row, col] else 1.5
    return float(score)
