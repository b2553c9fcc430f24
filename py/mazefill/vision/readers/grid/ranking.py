"""Weighing readings against the picture's edges, and against each other."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.model.maze import CellGrid, Floats, Mask, Pixels, Point
from mazefill.vision.readers.grid.boards import is_ruled
from mazefill.vision.readers.grid.edges import Edges
from mazefill.vision.readers.grid.reading import LEAST_FIT, GridReading, Matrix, ramp, rim_of
from mazefill.vision.readers.grid.sampling import Sheet

DECORATION = 0.25  # what an edge on the floor counts for where it is likely a word, an arrow or a passage's pattern


class Candidate(NamedTuple):
    """A reading, with what is needed to rank it."""

    reading: GridReading
    covered: float  # the share of the picture's edges that lie within it
    floor_score: float  # how much its floor looks like a floor, and not like the walls


def weigh(matrix: Matrix, sheet: Sheet, pixels: Pixels, ends: Sequence[Point], evidence: Edges) -> Candidate:
    """Place a matrix in the picture, and lower its fit if edges lie on its floor or the ends do not.

    `evidence` holds the edges of the whole box, in picture pixels.
    """
    walls = matrix.strength > 0.5
    corners = sheet.in_picture(matrix.xs, matrix.ys)
    grid = CellGrid(walls, corners, matrix.bridges)
    ruled = matrix.kind == "tiles" and is_ruled(pixels, grid)
    explained, stray = _edge_weights(matrix, sheet, DECORATION if ruled or matrix.patterned else 1)
    tolerance = 0.1 + 0.25 * ramp(
        walls.size if matrix.kind != "tiles" else 4 * walls.size, 50, 150
    )  # a few cells fit almost anything
    fit = matrix.fit * ramp(stray / (explained + stray + 1e-9), tolerance, 0.07 * tolerance)
    tap_scores = [_tap_score(matrix, walls, sheet, end) for end in ends]
    fit *= 1 + 0.1 * sum(min(score, 0) for score in tap_scores)
    cols, rows = matrix.marks.T
    marks = tuple((x, y) for x, y in ((corners[rows, cols] + corners[rows + 1, cols + 1]) / 2).tolist())
    reading = GridReading(grid, matrix.strength, marks, fit, matrix.kind, matrix.outside, ruled)
    return Candidate(reading, _covered(corners, evidence), _floor_score(matrix, sheet) + sum(tap_scores))


def _covered(corners: Floats, edges: Edges) -> float:
    quad = corners[[0, 0, -1, -1], [0, -1, -1, 0]]
    quad = quad + 0.03 * (quad - quad.mean(0))  # to take in the outer wall's own outer edge
    inside = np.ones(len(edges.x), bool)
    for (x, y), (next_x, next_y) in zip(quad, np.roll(quad, -1, 0), strict=True):
        inside &= (next_x - x) * (edges.y - y) >= (next_y - y) * (edges.x - x)
    return float(np.average(inside, weights=edges.weight))


def rank(candidates: Sequence[Candidate]) -> list[GridReading]:
    """The distinct readings that are worth offering, the likeliest first."""
    best_fit = max((candidate.reading.fit for candidate in candidates), default=0)
    rivals = [candidate for candidate in candidates if candidate.reading.fit >= 0.7 * best_fit]
    if best_fit < LEAST_FIT:
        return []
    most_covered = max(rival.covered for rival in rivals)
    floor_score = max(rival.floor_score for rival in rivals if rival.covered >= 0.7 * most_covered)
    fits = [
        reading.fit * ramp(covered / (most_covered + 1e-9), -0.1, 0.85) * ramp(score - floor_score, -3.5, 0)
        for reading, covered, score in candidates
    ]
    rated = [(candidate.reading, fit) for candidate, fit in zip(candidates, fits, strict=True)]
    # One bridge in an unlikely reading may be a mistake, but several seldom are.
    weaves = [each for each, fit in rated if len(each.grid.bridges) >= (1 if fit >= 0.45 * best_fit else 4)]
    weave_fit = max((weave.fit for weave in weaves), default=0)
    readings = []
    for reading, fit in rated:
        if reading.kind != "weave":  # the same walls without their tunnels fit as well, and are wrong
            fit *= 1 - 0.9 * weave_fit
        readings.append(reading._replace(fit=fit))
    distinct: list[GridReading] = []
    for reading in sorted(readings, key=lambda reading: -reading.fit):
        fit = min(reading.fit, 0.75 * distinct[0].fit) if distinct else reading.fit  # only one of them can be right
        if fit >= LEAST_FIT and not any(np.array_equal(reading.grid.walls, kept.grid.walls) for kept in distinct):
            distinct.append(reading._replace(fit=fit))
    return distinct


def _edge_weights(matrix: Matrix, sheet: Sheet, stray_weight: float) -> tuple[float, float]:
    """The weights of a sheet's edges that lie between wall and floor, and that lie on the floor."""
    edges, reach = sheet.edges.thinned(5000), max(0.16 * sheet.period, 2)
    xs, ys = matrix.xs, matrix.ys
    beyond_x, beyond_y = np.maximum(xs[0] - edges.x, edges.x - xs[-1]), np.maximum(ys[0] - edges.y, edges.y - ys[-1])
    upright = np.abs(edges.normal_x) > np.abs(edges.normal_y)
    within = np.maximum(beyond_x, beyond_y) < reach
    # Walls that run on beyond the matrix show that it is only part of the maze.
    along, across = np.where(upright, beyond_y, beyond_x), np.where(upright, beyond_x, beyond_y)
    running_on = (across < reach) & (along > 0.5 * sheet.period) & (along < 2.5 * sheet.period)
    walls = np.pad(matrix.strength > 0.5, 1)
    col, row, is_upright = matrix.bridges.T
    for way in -1, 1:  # a bridge's rails are drawn, though the matrix has them open
        walls[row + 1 + way * (1 - is_upright), col + 1 + way * is_upright] = True
    first_col, last_col = (np.searchsorted(xs, edges.x + way * reach * upright) for way in (-1, 1))
    first_row, last_row = (np.searchsorted(ys, edges.y + way * reach * ~upright) for way in (-1, 1))
    middle = (first_row + last_row) // 2, (first_col + last_col) // 2
    near = np.array([walls[first_row, first_col], walls[middle], walls[last_row, last_col]])
    explained, stray = near.any(0) & within, ~near.any(0) & within
    if matrix.kind == "tiles":  # lines between tiles are to be expected, and so is a texture on walls
        stray &= (first_row == last_row) & (first_col == last_col)
        explained &= ~near.all(0)
    if not explained.any():
        return 0, 1
    # An edge on the floor tells most against a reading if it looks like a wall's, and least if it is a mark or a route.
    steps = 1.5 * np.sign(edges.normal_x) * upright, 1.5 * np.sign(edges.normal_y) * ~upright
    flanks = np.concatenate([_colours_at(sheet, edges.x + way * steps[0], edges.y + way * steps[1]) for way in (-1, 1)])
    usual = np.median(flanks[:, explained], 1)
    likeness = np.exp(
        -np.square(np.abs(flanks - usual[:, None]).max(0) / (0.4 * np.abs(usual[:3] - usual[3:]).max() + 1))
    )
    plainness = np.minimum(edges.steepness / np.median(edges.steepness[explained]), 1) ** 2
    if matrix.kind != "weave":  # where pipes bend, edges run every way
        slanted = np.minimum(np.abs(edges.normal_x), np.abs(edges.normal_y)) > 0.35 * np.hypot(
            edges.normal_x, edges.normal_y
        )
        plainness, stray = np.where(slanted & explained, 0.25 * plainness, plainness), stray | (slanted & explained)
    against = plainness * (stray_weight * stray * (0.3 + 0.7 * likeness) + running_on * likeness)
    return float(edges.weight[explained].sum()), float((edges.weight * against).sum())


def _floor_score(matrix: Matrix, sheet: Sheet) -> float:
    """Thick walls make a maze too if they are taken for the floor. Of the two, the true one scores higher."""
    walls, xs, ys = matrix.strength > 0.5, matrix.xs, matrix.ys
    if walls.all() or not walls.any():
        return -10
    colours = _colours_at(sheet, (xs[1:] + xs[:-1]) / 2, (ys[1:, None] + ys[:-1, None]) / 2)
    wall, floor = (np.median(colours[:, chosen], 1) for chosen in (walls & ~matrix.outside, ~walls))
    pieces = regions(~walls).areas()
    score = 0.8 * float(floor.sum() > wall.sum()) + 2 * pieces.max() / pieces.sum() - 0.3 * math.log(len(pieces))
    wall_variety, floor_variety = (
        np.median(np.abs(colours[:, chosen] - usual[:, None]).max(0))
        for chosen, usual in ((walls, wall), (~walls, floor))
    )
    score -= ramp(floor_variety - wall_variety, 8, 30)
    if matrix.kind != "tiles":  # corridors are seldom narrower than walls
        cell, line = (np.diff(xs)[n::2].mean() + np.diff(ys)[n::2].mean() for n in (1, 0))
        score += 1.5 * min(math.log(cell / line), 0.4)
    # The open ground round scattered blocks is no outer wall of theirs. A blocked maze has two pieces of floor.
    walled = ramp(rim_of(walls).mean(), 0.6, 0.85) * ramp(np.sort(pieces)[-2:].sum() / pieces.sum(), 0.5, 0.9)
    # An outer wall with the floor's colour beyond it is a line round the maze, and no mere ground.
    beyond = 0.4 * sheet.period
    around = _colours_at(
        sheet, np.r_[xs[0] - beyond, xs, xs[-1] + beyond], np.r_[ys[0] - beyond, ys, ys[-1] + beyond][:, None]
    )
    like_floor = np.abs(around - floor[:, None, None]).sum(0) < 0.5 * np.abs(around - wall[:, None, None]).sum(0)
    score += walled * (1 + rim_of(like_floor).mean())
    return float(score)


def _colours_at(sheet: Sheet, xs: Floats, ys: Floats) -> Floats:
    rows, cols = (at.astype(np.intp).clip(0, most - 1) for at, most in zip((ys, xs), sheet.seen.shape, strict=True))
    return sheet.colours[:, rows, cols].astype(np.float32)


def _tap_score(matrix: Matrix, walls: Mask, sheet: Sheet, end: Point) -> float:
    """Below 0 for a tap that lies well inside a wall, or that cannot get in. A little over 0 if floor lies round it."""
    x, y = sheet.place_of(end)
    xs, ys = matrix.xs, matrix.ys
    if max(xs[0] - x, x - xs[-1], ys[0] - y, y - ys[-1]) > max(3 * sheet.period, 0.4 * (xs[-1] - xs[0])):
        return -2
    is_inside = xs[0] < x < xs[-1] and ys[0] < y < ys[-1]
    if not is_inside and rim_of(walls).all() and not matrix.outside.any():
        return -1.5
    reach = 0.1 * sheet.period
    cols, rows = np.searchsorted(xs, [x - reach, x + reach]), np.searchsorted(ys, [y - reach, y + reach])
    solid = np.pad(walls & ~matrix.outside, 1)
    if solid[rows[0] : rows[1] + 1, cols[0] : cols[1] + 1].all():
        return -2
    if matrix.kind != "tiles":
        return 0
    col, row = int(np.searchsorted(xs, x)), int(np.searchsorted(ys, y))
    beside = np.pad(~walls, 2)[[row, row + 1, row + 1, row + 2], [col + 1, col, col + 2, col + 1]]

    return (0.3 * float(beside.sum()) if beside.any() else -1.5) if is_inside else 0
