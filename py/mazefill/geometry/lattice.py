"""Rectangular mazes: find the bands of wall and corridor, and give each one element of the matrix."""

from typing import NamedTuple

import numpy as np

from mazefill.maze import Floats, Ints, Mask


class Lattice(NamedTuple):
    walls: Mask
    xs: Ints  # where each column begins, and where the last one stops
    ys: Ints


def fit_lattice(ink: Mask, corridor: float, wall: float) -> Lattice | None:
    """The lattice that `ink` is drawn on, or None if no lattice accounts for all of it."""
    if corridor <= 1:
        return Lattice(ink, np.arange(ink.shape[1] + 1), np.arange(ink.shape[0] + 1))
    lattice = _fit(ink, corridor, wall, 0.6 * corridor)
    if lattice and max(np.diff(lattice.xs).max(), np.diff(lattice.ys).max()) <= 1.5 * corridor + wall:
        return lattice
    # Where no wall runs along a line of the lattice, the tips of those that end on it must show where it is.
    return (_fit(ink, corridor, wall, wall) if wall < 0.6 * corridor else None) or lattice


def _fit(ink: Mask, corridor: float, wall: float, least: float) -> Lattice | None:
    xs, ys = _cuts(ink, corridor, wall, least), _cuts(ink.T, corridor, wall, least)
    for cuts in (xs, ys):
        if len(cuts) < 4 or len(cuts) - 1 > 2.6 * cuts[-1] / (corridor + wall) + 3:
            return None
    share = share_in(ink, xs, ys)
    walls = share > 0.5
    long = (np.diff(ys)[:, None] > 1.5 * corridor + wall) | (np.diff(xs) > 1.5 * corridor + wall)
    if np.mean((share > 0.35) & (share < 0.6)) > 0.02 or (long & walls & (share < 0.7)).any():  # it may hide a gap
        return None
    if _hides_a_wall(ink, walls, xs, ys) or _hides_a_wall(ink.T, walls.T, ys, xs):
        return None
    return Lattice(walls, xs, ys)


def share_in(mask: Mask, xs: Ints, ys: Ints) -> Floats:
    """How much of each element of a lattice `mask` covers."""
    return np.add.reduceat(np.add.reduceat(mask, xs[:-1], 1, np.int32), ys[:-1], 0) / np.outer(np.diff(ys), np.diff(xs))


def is_blocky(ink: Mask, block: int = 3) -> bool:
    """Whether `ink` is made of upright blocks, at least `block` pixels wide: its edges lie on few lines."""
    for view in (ink, ink.T):
        counts = np.sort(np.count_nonzero(view[:, 1:] != view[:, :-1], axis=0))[::-1]
        if counts[: len(counts) // block + 1].sum() < 0.9 * counts.sum():
            return False
    return True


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


def _hides_a_wall(ink: Mask, walls: Mask, xs: Ints, ys: Ints) -> bool:
    """Whether ink lies across the step from the middle of some floor element to the next one on its right."""
    middles_x, middles_y = (xs[:-1] + xs[1:]) // 2, (ys[:-1] + ys[1:]) // 2
    crossed = np.logical_or.reduceat(ink[middles_y], middles_x, 1)[:, :-1]
    return bool((crossed & ~walls[:, :-1] & ~walls[:, 1:]).any())
