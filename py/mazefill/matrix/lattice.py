"""Rectangular mazes: find the bands of wall and corridor, and give each one element of the matrix."""

from typing import NamedTuple

import numpy as np

from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.matrix.elements import PINHOLE, element_walls, share_in
from mazefill.model.maze import Ints, Mask

ROWS_AT_A_TIME = 256  # rows worked on at a time, so that a huge picture is never copied whole
HALF_INKED_SHARE = 0.02  # the share of a lattice's elements that may be about half ink
THIN_WALL = 0.6  # corridors: walls thinner than this are lines, and not tiles
OFF_PITCH = 0.2  # by how much of the pitch a line may be out of step
BLOT = 4  # elements that may be half ink on top of that share, so that a small maze can have a blot too


class Lattice(NamedTuple):
    """A matrix of walls, and the bands of pixels that its columns and rows stand for."""

    walls: Mask
    xs: Ints  # where each column begins, and where the last one stops
    ys: Ints


def fit_lattice(ink: Mask, corridor: float) -> Lattice | None:
    """The lattice that `ink` is drawn on, or None if no lattice has all of its ways and no others."""
    if corridor <= 1:
        return Lattice(ink, np.arange(ink.shape[1] + 1), np.arange(ink.shape[0] + 1))
    if lattice := crisp_lattice(ink):
        return lattice
    wall = usual_width(lengths_by_width(ink))
    lattice = _blurred_lattice(ink, corridor, wall)
    if lattice is None and 4 * wall >= corridor and is_blocky(ink):  # tiles: a wall or a room may be several wide
        lattice = _blurred_lattice(ink, tile := min(corridor, wall), tile)
    return lattice


def crisp_lattice(ink: Mask) -> Lattice | None:
    """The lattice of `ink` if every band is the same all across, and they are wall and corridor in turn.

    >>> walls = np.array([[1, 0, 1, 1, 1], [1, 0, 0, 0, 1], [1, 1, 1, 0, 1], [1, 0, 1, 0, 1], [1, 0, 1, 1, 1]], bool)
    >>> crisp_lattice(walls.repeat([1, 4, 1, 4, 1], 1)).xs.tolist()
    [0, 1, 5, 6, 10, 11]
    """
    new_row, new_col = np.ones(ink.shape[0], bool), np.zeros(ink.shape[1], bool)  # whether it differs from the last
    new_col[0] = True
    for top in range(0, len(ink), ROWS_AT_A_TIME):
        strip = ink[top : top + ROWS_AT_A_TIME + 1]
        differs = (strip[1:, :ROWS_AT_A_TIME] != strip[:-1, :ROWS_AT_A_TIME]).any(
            1
        )  # in a 1 px maze the first columns are enough to tell
        new_row[top + 1 : top + len(strip)] = differs if differs.all() else (strip[1:] != strip[:-1]).any(1)
        if not new_col.all():
            new_col[1:] |= (strip[:, 1:] != strip[:, :-1]).any(0)
    ys, xs = np.flatnonzero(new_row), np.flatnonzero(new_col)
    walls = ink if (len(ys), len(xs)) == ink.shape else ink[np.ix_(ys, xs)]
    if min(walls.shape) < 5 or not _alternates(walls):
        return None
    xs, ys = np.append(xs, ink.shape[1]), np.append(ys, ink.shape[0])
    for corridors in np.diff(xs)[1::2], np.diff(ys)[1::2]:
        if 2 * corridors.min() < np.sort(corridors)[len(corridors) // 2]:  # a blot has split one
            return None
    return Lattice(np.ascontiguousarray(walls), xs, ys)


def block_lattice(ink: Mask) -> Lattice:
    """The lattice of the largest equal squares that `ink` is drawn in, which may be its pixels.

    >>> block_lattice(np.eye(3, dtype=bool).repeat(4, 0).repeat(4, 1)).xs.tolist()
    [0, 4, 8, 12]
    """
    edges = (np.flatnonzero((view[1:] != view[:-1]).any(1)) + 1 for view in (ink, ink.T))
    side = int(np.gcd.reduce(np.concatenate([*edges, ink.shape])))
    return Lattice(ink[::side, ::side].copy(), *(np.arange(0, length + 1, side) for length in ink.shape[::-1]))


def is_blocky(ink: Mask, block: int = 3) -> bool:
    """Whether `ink` is made of upright blocks, at least `block` pixels wide: its edges lie on few lines."""
    for view in (ink, ink.T):
        counts = np.sort(np.count_nonzero(view[:, 1:] != view[:, :-1], axis=0))[::-1]
        if counts[: len(counts) // block + 1].sum() < 0.9 * counts.sum():
            return False
    return True


def _alternates(walls: Mask) -> bool:
    """Whether posts and cells take turns, with some of the places between them open and some shut."""
    step = 2 * (len(walls) // 512 + 1)
    posts, cells, between = walls[::step, ::2], walls[1::step, 1::2], walls[1::step, 2:-1:2]
    return bool(posts.mean() > 0.7 and cells.mean() < 0.05 and 0 < between.mean() < 1)


def _blurred_lattice(ink: Mask, corridor: float, wall: float) -> Lattice | None:
    xs, ys = (_cuts(view, corridor, wall, 0.6 * corridor) for view in (ink, ink.T))
    if wall >= THIN_WALL * corridor:
        return _fit(ink, xs, ys, corridor, wall)
    even_xs, even_ys = _evenly_spaced_cuts(ink, xs, corridor, wall), _evenly_spaced_cuts(ink.T, ys, corridor, wall)
    if even_xs is not None and even_ys is not None and (lattice := _fit(ink, even_xs, even_ys, corridor, wall)):
        return _with_posts(lattice, ink, corridor)
    lattice = _fit(ink, xs, ys, corridor, wall)
    if lattice and max(np.diff(lattice.xs).max(), np.diff(lattice.ys).max()) <= 1.5 * corridor + wall:
        return lattice
    # Where no wall runs along a line of the lattice, the tips of those that end on it must show where it is.
    xs, ys = (_cuts(view, corridor, wall, wall) for view in (ink, ink.T))
    return _fit(ink, xs, ys, corridor, wall) or lattice


def _evenly_spaced_cuts(ink: Mask, cuts: Ints, corridor: float, wall: float) -> Ints | None:
    """`cuts` with one line of wall to each pitch: put in where no wall shows it, and left out where a blot mimics one.

    There are none if the lines are not evenly spaced.
    """
    widths = np.diff(cuts)
    inked = np.add.reduceat(ink.mean(0), cuts[:-1]) / widths
    around = np.pad(inked, 1)
    lines = np.flatnonzero((widths < min(2 * wall + 2, 0.8 * corridor)) & (inked > np.minimum(around[:-2], around[2:])))
    lines = lines[inked[lines] > 0]
    middles = (cuts[lines] + cuts[lines + 1]) / 2
    steps = np.diff(middles)
    single = steps[np.abs(steps - corridor - wall) < OFF_PITCH * (corridor + wall) + 1]
    if len(single) < max(len(steps) / 2, 2):
        return None
    pitch, thickness, first = single.mean(), round(widths[lines].mean()), int(inked[lines].argmax())
    found = {0, int(cuts[-1]), *cuts[lines[first] :][:2].tolist()}
    for step in pitch, -pitch:
        at = middles[first] + step
        while -OFF_PITCH * pitch < at < cuts[-1] + OFF_PITCH * pitch:
            nearest = int(np.abs(middles - at).argmin())
            if abs(middles[nearest] - at) <= OFF_PITCH * pitch:
                at = middles[nearest]
                found.update(cuts[lines[nearest] :][:2].tolist())
            elif corridor / 2 < at < cuts[-1] - corridor / 2:
                found.update((begin := round(at - thickness / 2), begin + thickness))
            at += step
    even = sorted(found)
    for outer, inner in (0, 1), (-1, -2):  # the ragged side of the outer wall is no band of its own
        fringe = ink[:, min(even[outer], even[inner]) : max(even[outer], even[inner])]
        if abs(even[outer] - even[2 * inner - outer]) < THIN_WALL * corridor + 1 and fringe.mean() > 0.3:
            del even[inner]
    return np.array(even)


def _with_posts(lattice: Lattice, ink: Mask, corridor: float) -> Lattice:
    """`lattice` with a post wherever a wall ends or turns, or some ink stands: blur eats them before anything else."""
    walls, xs, ys = lattice
    share = share_in(ink, xs, ys)
    around, inked = np.pad(walls, 1), np.pad(share, 1)
    above, below, left, right = np.s_[:-2, 1:-1], np.s_[2:, 1:-1], np.s_[1:-1, :-2], np.s_[1:-1, 2:]
    held = around[above] | around[below] | around[left] | around[right]
    # It may be the only way: past a blot in a cell beside it, or through a gap that takes in part of each wall.
    needed = around[:-2, :-2] | around[:-2, 2:] | around[2:, :-2] | around[2:, 2:]
    for a, b in (above, below), (left, right):
        needed |= around[a] & around[b] & (inked[a] + inked[b] < 2 - PINHOLE)
    posts = _posts(xs, ys, corridor) & ~needed & (held | (share >= 0.25))
    return Lattice(walls | posts, xs, ys)


def _posts(xs: Ints, ys: Ints, corridor: float) -> Mask:
    return (np.diff(ys)[:, None] < THIN_WALL * corridor) & (np.diff(xs) < THIN_WALL * corridor)


def _fit(ink: Mask, xs: Ints, ys: Ints, corridor: float, wall: float) -> Lattice | None:
    for cuts in (xs, ys):
        if len(cuts) < 4 or len(cuts) - 1 > 2.6 * cuts[-1] / (corridor + wall) + 3:
            return None
    share, posts = share_in(ink, xs, ys), _posts(xs, ys, corridor)  # a post may be the round tip of a wall
    long = (np.diff(ys)[:, None] > 1.5 * corridor + wall) | (np.diff(xs) > 1.5 * corridor + wall)
    if np.count_nonzero((share > 0.35) & (share < 0.6) & ~posts) > HALF_INKED_SHARE * share.size + BLOT:
        return None
    if (long & (share > 0.15) & (share < 0.7)).any():  # a band so long may hide a whole wall, or a gap in one
        return None
    walls, whole = element_walls(ink, xs, ys, corridor)
    lost = np.count_nonzero(walls & (share < 0.35) & ~posts)  # floor that had to be shut, as a wall hides in it
    return Lattice(walls, xs, ys) if whole and lost <= BLOT // 2 else None


def _cuts(ink: Mask, corridor: float, wall: float, least: float) -> Ints:
    """The columns at which a band begins: where upright edges gather, allowing for blur and JPEG fringes."""
    slack = max(int(min(corridor, wall) * 0.5), 1)
    strength: dict[int, int] = {}
    for edges in (ink[:, 1:] & ~ink[:, :-1], ~ink[:, 1:] & ink[:, :-1]):
        counts = np.count_nonzero(edges, axis=0)
        near = max(int((corridor + wall) * 0.3), 1) if corridor > 2 else 0
        around = np.lib.stride_tricks.sliding_window_view(np.pad(counts, near), 2 * near + 1)
        for peak in np.flatnonzero((around.argmax(1) == near) & (counts >= least)).tolist():
            strength[peak + 1] = int(counts[peak])
    cuts = [0]
    for cut in [*sorted(strength), ink.shape[1]]:
        if cut - cuts[-1] >= slack:
            cuts.append(cut)
        elif len(cuts) > 1 and strength.get(cut, ink.size) > strength[cuts[-1]]:
            cuts[-1] = cut
    return np.array(cuts)
