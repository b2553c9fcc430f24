"""Reading a grid in which each tile is all wall or all floor."""

from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import bounds, window_sum
from mazefill.model.maze import Floats, Ints, Mask, Pixels
from mazefill.vision.readers.grid.extent import (
    Window,
    cells_with,
    corners_of,
    interleave,
    main_cluster,
    sides_of,
    walled_island,
    walled_rectangle,
    with_posts,
)
from mazefill.vision.readers.grid.reading import LEAST_FIT, Matrix, largest_share, oddest, ramp, rim_of, split
from mazefill.vision.readers.grid.sampling import Sheet

LEAST_CONTRAST = 14  # grey levels between the two kinds of tile
SIGNED_TILES = 2  # those at the ends, in which a word or a sign in the walls' colour is to be expected


class Tiles(NamedTuple):
    """A sheet's tiles, sorted into a dark and a light kind."""

    window: Window  # the rows and columns of the maze
    seen: Mask
    lightness: Floats  # from 0 for the dark kind to 1 for the light one
    odd: Mask  # of neither kind
    tinted: Mask  # only a little unlike its kind
    mixed: Floats  # the share of the tile that is of the other kind's colour
    oddness: Floats  # over 0 for a tile that may be a mark
    # For the dark and for the light kind: the odd tiles that have its colour, and those whose corners have.
    coloured_like: list[Mask]
    cornered_like: list[Mask]
    steps: Floats  # how much the colour changes at each boundary, with tile n at 2n + 1


def read_tiles(sheet: Sheet) -> list[Matrix]:
    """The maze on a sheet with either kind of tile as its floor, if its tiles are of two kinds."""
    period = sheet.period
    left, top = _offset(sheet.colours, period), _offset(sheet.colours.swapaxes(1, 2), period)
    colours, in_sight = sheet.cells(left, top)
    tiles = _sorted_tiles(colours, in_sight[:, period // 2, :, period // 2])
    if tiles is None:
        return []
    window, plain = tiles.window, ~tiles.odd[tiles.window]
    mixed = np.count_nonzero(tiles.mixed[window][plain] > 0.15) - SIGNED_TILES
    clear = (
        ramp(mixed / plain.sum(), 0.4, 0)
        * ramp((np.abs(tiles.lightness[window][plain] - 0.5) < 0.22).mean(), 0.25, 0)
        * _intricacy(tiles.lightness[window] > 0.5)
    )
    if clear < LEAST_FIT:
        return []
    matrices = []
    for floor_kind in 1, 0:
        strength = _strength(tiles, floor_kind)
        rows, cols = part = _maze_part(tiles, strength > 0.5)
        tiled = _common(part, window)[0], cols  # a row that was added as outer wall may be a title bar, with buttons
        xs = left + period * np.arange(cols.start, cols.stop + 1.0)
        ys = top + period * np.arange(rows.start, rows.stop + 1.0)
        fit = clear * _accounted_for(tiles, floor_kind, strength > 0.5, tiled)
        outside = np.zeros_like(tiles.odd[part])
        matrices.append(Matrix(strength[part], xs, ys, oddest(tiles.oddness[part]), fit, "tiles", outside))
    return [
        matrix._replace(fit=matrix.fit / 2) if _runs_round(matrix, other) else matrix
        for matrix, other in (matrices, matrices[::-1])
    ]


def _common(first: Window, second: Window) -> Window:
    rows, cols = (slice(max(a.start, b.start), min(a.stop, b.stop)) for a, b in zip(first, second, strict=True))
    return rows, cols


def _runs_round(matrix: Matrix, other: Matrix) -> bool:
    """Whether the floor of `matrix` is the outer wall of a maze in `other`, and its own walls only the ground."""
    walls = other.strength > 0.5
    wider = sum(
        int(ours[0] < theirs[0]) + int(ours[-1] > theirs[-1])
        for ours, theirs in ((matrix.xs, other.xs), (matrix.ys, other.ys))
    )
    return bool(wider >= 2 and rim_of(walls).mean() > 0.9 and largest_share(~walls, 2) > 0.8)


def _sorted_tiles(colours: Pixels, seen: Mask) -> Tiles | None:
    if min(seen.shape) < 4 or not seen.any():
        return None
    period = colours.shape[-1]
    inner = np.linspace(0.17 * period, 0.83 * period - 1, min(period // 2, 6)).round().astype(np.intp)
    samples = colours[:, :, inner][..., inner].transpose(0, 1, 3, 2, 4).reshape(3, *seen.shape, -1).astype(np.float32)
    looks, corners = _looks(samples, len(inner))
    if np.ptp(np.quantile(looks[:, seen], [0.02, 0.98], axis=1), axis=0).max() < LEAST_CONTRAST:
        return None
    turned = colours.transpose(0, 3, 4, 1, 2)
    steps = interleave(_boundaries(colours, seen, inner), _boundaries(turned, seen.T, inner).T)
    window = _tiled_part(steps, seen)
    if window is None:
        return None
    bounded = (cells_with(_shown(steps)) & seen)[window]  # a plain panel beside the maze is of neither kind
    kinds = _two_kinds(looks[:, window[0], window[1]][:, bounded if bounded.any() else seen[window]])
    contrast = float(np.abs(kinds[1] - kinds[0]).max())
    if contrast < LEAST_CONTRAST:
        return None
    lightness, misses, usual_miss = _compared(looks, kinds, window)
    odd = (misses > 3 * usual_miss + max(0.15 * contrast, 12)) & seen
    window = _trimmed(odd | ~seen, 0.5, window)
    if window is None:
        return None
    light = lightness > 0.5
    window = _outlined_part(steps, light, seen & ~odd, window)
    if not 0.06 < light[window].mean() < 0.94 or odd[window].all():
        return None

    to_light = (kinds[1] - kinds[0])[:3, None, None, None] / np.square(kinds[1] - kinds[0]).sum()
    each_sample = lightness[..., None] + ((samples - looks[:3, ..., None]) * to_light).sum(0)
    mixed = ((each_sample > 0.5) != light[..., None]).mean(-1)
    for kind in light, ~light:  # a sprite may have some of both colours
        mixed[kind] -= np.median(mixed[window][kind[window]])
    coloured_like, cornered_like = (
        [odd & (np.abs(values - kind[:3, None, None]).max(0) < 0.22 * contrast) for kind in kinds]
        for values in (looks[:3], corners)
    )
    tinted, oddness = misses > 4 * usual_miss + 5, np.where(odd, 1 + misses, mixed - 0.2) * seen
    return Tiles(window, seen, lightness, odd, tinted, mixed, oddness, coloured_like, cornered_like, steps)


def _strength(tiles: Tiles, floor_kind: int) -> Floats:
    """From 0 to 1, and over a half for a wall. A tile of neither kind is a mark, and so it is floor."""
    strength = np.interp(np.abs(tiles.lightness.clip(0, 1) - floor_kind), [0.1, 0.9], [0, 1]).astype(np.float32)
    strength = np.where(tiles.mixed > 0.3, strength.clip(0.35, 0.65), strength)
    strength[tiles.odd] = 0.3
    strength[tiles.coloured_like[1 - floor_kind]] = 0.65
    strength[tiles.cornered_like[floor_kind]] = 0.15  # a mark or a drawn route leaves its tile's corners as they were
    strength[~tiles.seen] = 1
    return strength


def _maze_part(tiles: Tiles, walls: Mask) -> Window:
    """The rows and columns of the maze with these walls: with its outer wall, and without ground or headings."""
    part = _with_rim(walls, tiles.seen, _trimmed(tiles.tinted & ~walls, 0.85, tiles.window) or tiles.window)
    if island := walled_island(walls[part]):
        rows, cols = (slice(a.start + b.start, a.start + b.stop) for a, b in zip(part, island, strict=True))
        return rows, cols
    return part


def _accounted_for(tiles: Tiles, floor_kind: int, walls: Mask, part: Window) -> float:
    """1 if few tiles are of neither kind, those lie on the floor, and no lines lie between some tiles only."""
    on_floor, on_wall = (tiles.cornered_like[kind][part] for kind in (floor_kind, 1 - floor_kind))
    few_odd = ramp((tiles.odd[part] & ~on_floor).mean(), 0.6, 0.05) * ramp(on_floor.mean(), 2, 0.1)
    upright, level, plain = tiles.steps[1::2, ::2][part], tiles.steps[::2, 1::2][part], ~tiles.odd[part]
    even_floor, even_walls = (_evenness(upright, level, kind & plain) for kind in (~walls[part], walls[part]))
    return few_odd * min(even_floor, max(even_walls, 0.75)) * (0.85 if on_wall.sum() > on_floor.sum() else 1)


def _looks(samples: Floats, side: int) -> tuple[Floats, Floats]:
    """What is compared of each tile: its three colours and its roughness. Then the colour of its corners."""
    count = side * side
    colour = np.sort(samples, -1)[..., count // 4 : count - count // 4].mean(-1)
    roughness = np.abs(samples - colour[..., None]).max(0).mean(-1)
    corners = np.sort(samples[..., [0, side - 1, count - side, count - 1]], -1)[..., 1:3].mean(-1)
    return np.concatenate([colour, roughness[None]]), corners


def _evenness(upright: Floats, level: Floats, kind: Mask) -> float:
    """1 if the boundaries between tiles of one kind are alike. If only some show a line, those lines may be walls."""
    lines = np.r_[upright[:, 1:][kind[:, 1:] & kind[:, :-1]], level[1:][kind[1:] & kind[:-1]]]
    groups = split(lines)
    ruled = (lines > (groups.low + groups.high) / 2).mean() if len(lines) else 0
    if groups.high < 3 * groups.low + LEAST_CONTRAST or groups.clarity < 0.5:
        return 1
    return 1 - 0.6 * ramp(ruled, 0.015, 0.08) * ramp(ruled, 0.8, 0.65)  # no maze has walls on nearly all sides


def _offset(colours: Pixels, period: int) -> int:
    """The column at which tiles begin: the one for which their means differ most."""
    rows = colours[:, period // 4 :: max(period // 2, 1)].astype(np.float32)
    totals = rows.cumsum(-1)
    means = totals[..., period:] - totals[..., :-period]
    steps = np.square(means[..., period:] - means[..., :-period]).sum((0, 1))
    steps = np.pad(steps, (0, -len(steps) % period))
    return (int(steps.reshape(-1, period).sum(0).argmax()) + 1) % period


def _tiled_part(steps: Floats, seen: Mask) -> Window | None:
    """The rows and columns of the tiles between which the grid shows, as a change of colour or as a line."""
    if steps.max() < LEAST_CONTRAST:
        return None

    rows, cols = bounds(main_cluster(_shown(steps), gap=2))
    window = slice(rows.start // 2, rows.stop // 2), slice(cols.start // 2, cols.stop // 2)
    return window if min(seen[window].shape) >= 3 and seen[window].any() else None


def _shown(steps: Floats) -> Mask:
    shown: Mask = steps > max(0.3 * float(np.median(steps[steps > LEAST_CONTRAST / 2])), LEAST_CONTRAST / 2)
    return shown


def _outlined_part(steps: Floats, light: Mask, plain: Mask, window: Window) -> Window:
    """The part of the window round which a line runs, if beyond it there is only plain ground."""
    lines = _shown(steps)
    rectangle = walled_rectangle(with_posts(lines), main_cluster(lines, gap=2))
    if rectangle is None:
        return window
    rows, cols = (slice(part.start // 2, part.stop // 2) for part in rectangle)
    rows, cols = _common((rows, cols), window)
    beyond = np.zeros_like(plain)
    beyond[window] = plain[window]
    beyond[rows, cols] = False
    if min(plain[rows, cols].shape) < 3 or not beyond.any():
        return window
    ruled_sides = np.sum(sides_of(lines), 0)
    is_ruled = (ruled_sides[beyond] >= 3).mean() > 0.3  # the fourth may lie on the picture's edge
    is_ground = abs(light[beyond].mean() - 0.5) > 0.45 and not is_ruled
    # If that ground is the outer wall, `_with_rim` puts it back.
    return (rows, cols) if is_ground else window


def _boundaries(colours: Pixels, seen: Mask, inner: Ints) -> Floats:
    """How much the colour changes all along each upright boundary between tiles."""
    reach = max(colours.shape[-1] // 5, 2)
    lines = colours[:, :, inner]
    near = np.concatenate([lines[..., :-1, -reach:], lines[..., 1:, :reach]], -1).transpose(4, 0, 2, 1, 3)
    near = np.ascontiguousarray(near)
    change = np.sort((near.max(0) - near.min(0)).max(0), 0)[len(inner) // 4].astype(np.float32)
    return np.pad(change * (seen[:, :-1] & seen[:, 1:]), ((0, 0), (1, 1)))


def _two_kinds(looks: Floats) -> Floats:
    """The two colours that between them lie nearest to most of the 4×N `looks`, the darker first."""
    count = looks.shape[1]
    looks = looks[:, np.arange(count) * 0.6180339887 % 1 * count < 400]  # a whole stride could keep step with the rows
    tried = looks[:, np.argsort(looks.sum(0))[np.linspace(0, looks.shape[1] - 1, 20).astype(np.intp)]]
    misses = np.abs(tried[:, :, None] - looks[:, None]).max(0)
    costs = np.minimum(misses[:, None], misses).sum(2)
    pair = sorted(np.unravel_index(costs.argmin(), costs.shape))
    second = misses[pair[1]] < misses[pair[0]]
    return np.array(
        [np.median(looks[:, group], 1) if group.any() else tried[:, pair[0]] for group in (~second, second)]
    )


def _compared(looks: Floats, kinds: Floats, window: Window) -> tuple[Floats, Floats, Floats]:
    """For each tile: its place from the dark kind (0) to the light one (1), its distance from its own kind's colour,
    and the usual distance in that kind.
    """
    dark, light = kinds[..., None, None]
    within = np.zeros(looks.shape[1:], bool)
    within[window] = True
    for turn in range(3):
        lightness = ((looks - dark) * (light - dark)).sum(0) / (np.square(light - dark).sum(0) + 1)
        is_light = lightness > 0.5
        misses = np.abs(looks - np.where(is_light, light, dark)).max(0)
        typical = within & (misses < 0.4 * np.abs(light - dark).max(0))
        if turn == 2 or np.quantile(misses[window], 0.85) < 8:
            break
        # The light varies over a photograph, so each kind's colour is taken again from the tiles nearby.
        dark, light = (
            (window_sum(looks * chosen, 2) + 0.5 * kind[:, None, None])
            / (window_sum(chosen.astype(np.float32), 2) + 0.5)
            for chosen, kind in ((typical & ~is_light, kinds[0]), (typical & is_light, kinds[1]))
        )
    usual = np.zeros_like(misses)
    for group in is_light, ~is_light:
        if group[window].any():
            usual[group] = np.quantile(misses[window][group[window]], 0.55)
    return lightness, misses, usual


def _trimmed(odd: Mask, most: float, window: Window) -> Window | None:
    """The window without outer rows and columns of which over the share `most` is `odd`, such as a title bar."""
    top, bottom, left, right = window[0].start, window[0].stop, window[1].start, window[1].stop
    while min(bottom - top, right - left) >= 3:
        rims = (
            (top, slice(left, right)),
            (bottom - 1, slice(left, right)),
            (slice(top, bottom), left),
            (slice(top, bottom), right - 1),
        )
        shares = [odd[rim].mean() for rim in rims]
        if max(shares) <= most:
            return slice(top, bottom), slice(left, right)
        side = int(np.argmax(shares))
        top, bottom, left, right = top + (side == 0), bottom - (side == 1), left + (side == 2), right - (side == 3)
    return None


def _with_rim(walls: Mask, seen: Mask, window: Window) -> Window:
    """The window with the outer wall, where that runs into a ground of its own colour or into the picture's edge."""
    rows, cols = window
    box = [rows.start, rows.stop, cols.start, cols.stop]
    for side, (lines, shown) in enumerate([(walls[:, cols], seen[:, cols])] * 2 + [(walls[rows].T, seen[rows].T)] * 2):
        way = 1 if side % 2 else -1
        rim = box[side] - side % 2
        beyond = rim + way
        if 0 <= beyond < len(lines) and shown[beyond].all() and lines[rim].mean() < 0.8 and lines[beyond].mean() >= 0.7:
            box[side] += way
    return slice(box[0], box[1]), slice(box[2], box[3])


def _intricacy(light: Mask) -> float:
    """Up to 1 for tiles that turn corners often enough to be a maze, and that hang together."""
    corners = corners_of(light).sum()
    return (
        ramp(corners, 1, 6)
        * ramp(corners / light.size, 0.01, 0.08)
        * ramp(max(largest_share(light), largest_share(~light)), 0.1, 0.4)
    )
