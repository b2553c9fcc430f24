"""A reading as a lattice: one element of the matrix for each band of wall or corridor."""

from dataclasses import replace

import numpy as np

from mazefill.masks.morphology import bounds, dilate_by_sides
from mazefill.matrix.border import OUTLINE_STRIP, WALLED_SHARE, with_strips
from mazefill.matrix.bridges import dug_in_lattice
from mazefill.matrix.elements import element_walls, share_in
from mazefill.matrix.full_size import band_edges, on_grid, to_pixels
from mazefill.matrix.lattice import BLOT, Lattice, fit_lattice
from mazefill.matrix.tunnels import tunnels
from mazefill.model.maze import Ints, Mask, Maze, Reading

OUTSIDE_SHARE = 0.6  # the share of an element that is outside, from which all of it is


def as_lattice(reading: Reading) -> Maze | None:
    """The maze of `reading` on its lattice, or None if its walls lie on none."""
    ink, corridor = reading.walls & ~reading.outside, reading.corridor / reading.step
    if not ink.any():
        return None
    beyond = with_strips(reading.walls, reading.outside, corridor)
    box = bounds(~beyond)
    lattice = fit_lattice(ink[box], corridor)
    if lattice is None:
        return None
    drawn, xs, ys = _without_outer_bands(lattice, beyond[box], corridor)
    outside = (share_in(beyond[box][: ys[-1], : xs[-1]], xs, ys) > OUTSIDE_SHARE) & ~drawn
    # The outline curves a little way into each opening, but the element between the two doorposts belongs to the maze.
    around = np.pad(drawn, 1)
    between_posts = (around[1:-1, :-2] & around[1:-1, 2:]) | (around[:-2, 1:-1] & around[2:, 1:-1])
    outside &= ~(between_posts & dilate_by_sides(~drawn & ~outside))
    (left, top), step = reading.corner, reading.step
    edges = (xs + box[1].start) * step + left, (ys + box[0].start) * step + top
    maze = Maze(drawn, "lattice", reading.size, *edges, reading.corridor, drawn, outside if outside.any() else None)
    return with_bridges(replace(maze, reading=reading), reading)


def _without_outer_bands(lattice: Lattice, outside: Mask, corridor: float) -> Lattice:
    """`lattice` without the bands that an inexact outline, or a ragged edge, leaves outside its outer wall."""

    def kept(walls: Mask, edges: Ints, beyond: Mask) -> tuple[int, int]:
        strips = []
        for n, inner in (0, 1), (len(walls) - 1, -2):
            band = beyond[edges[n] : edges[n + 1]]
            slight = len(band) < 2 * OUTLINE_STRIP * corridor or band.mean() > OUTSIDE_SHARE
            strips.append(slight and (walls[n] <= walls[inner]).all() and walls[inner].mean() > WALLED_SHARE)
        return int(strips[0]), len(walls) - int(strips[1])

    walls, xs, ys = lattice
    if min(walls.shape) < 5:
        return lattice
    (top, bottom), (left, right) = kept(walls, ys, outside), kept(walls.T, xs, outside.T)
    return Lattice(np.ascontiguousarray(walls[top:bottom, left:right]), xs[left : right + 1], ys[top : bottom + 1])


def with_gaps_open(lattice: Maze, reading: Reading) -> Maze | None:
    """`lattice` with the narrow ways past a blot open, unless there are too many for that."""
    xs, ys = band_edges(lattice, reading)
    ink = (reading.walls & ~reading.outside)[ys[0] : ys[-1], xs[0] : xs[-1]]
    drawn, whole = element_walls(ink, xs - xs[0], ys - ys[0], reading.corridor / reading.step, np.ones_like(ink))
    few = np.count_nonzero(drawn != lattice.drawn) <= BLOT
    return with_bridges(replace(lattice, drawn=drawn), reading) if whole and few else None


def with_bridges(lattice: Maze, reading: Reading) -> Maze | None:
    """`lattice` with the matrix that its drawn walls and the crossings of `reading` make, if it can hold them."""
    walls = lattice.drawn if lattice.outside is None else lattice.drawn | lattice.outside
    if not reading.crossings:
        return replace(lattice, walls=walls, bridges=lattice.bridges[:0])
    crossings = on_grid(reading.crossings, reading.corner, reading.step)
    found = tunnels(reading.walls, reading.outside, crossings, reading.corridor / reading.step)
    places = [to_pixels(reading, tunnel) for tunnel in found]
    dug = dug_in_lattice(walls, [np.array([lattice.cell_at(point) for point in points]) for points in places])
    return dug and replace(lattice, walls=dug[0], bridges=dug[1])
