"""Undoing a picture's tilt, perspective and curl, so that its edges run straight up and straight across."""

import math
from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats, Ints
from mazefill.vision.readers.grid.edges import Edges

BINS = 2  # to an element, in a profile
STRIPS = 24  # in which a bent line is followed
LEAST_SQUARE = 0.5  # the share of edges that must run one of the grid's two ways; a round maze has a third
MOST_SLANTED = 0.17  # the share of edges that may run one third way; in a honeycomb it is a third
ASKEW = 0.2  # the steepest slope of an edge that still runs along the grid


class Family(NamedTuple):
    """The edges that run one way, in straightened coordinates."""

    across: Floats
    along: Floats
    rising: Ints  # 1 where the lighter side is the one with the greater `across`
    weight: Floats


class Bend(NamedTuple):
    """How far the lines of one family stray sideways, in each of some strips."""

    shifts: Floats  # strips × places across
    strip: float  # the width of a strip
    spacing: float  # between the places

    def at(self, across: Floats, along: Floats) -> Floats:
        """The shift at these points."""
        rows, cols = self.shifts.shape
        y, x = (along / self.strip - 0.5).clip(-0.5, rows - 0.5), (across / self.spacing).clip(0, cols - 1)
        row, col = y.astype(np.intp).clip(0, rows - 2), x.astype(np.intp).clip(0, cols - 2)
        upper, lower = (
            self.shifts[r, col] * (col + 1 - x) + self.shifts[r, col + 1] * (x - col) for r in (row, row + 1)
        )
        shift: Floats = upper + (lower - upper) * (y - row)
        return shift


NO_BEND = Bend(np.zeros((2, 2)), 1, 1)


class Plane(NamedTuple):
    """Coordinates (u, v) in which a grid is upright, and the edges in them."""

    homography: Floats  # 3×3, from (u, v) before bending to the view
    bends: tuple[Bend, Bend]
    profiles: tuple[Floats, Floats]  # for u and for v, 2 × bins: the weight of falling and of rising edges at each

    edges: Edges

    def in_view(self, u: Floats, v: Floats) -> Floats:
        """The points of the view at `u` and `v`, with x and y on a last axis."""
        bent_u, bent_v = u, v
        for _ in range(3):
            bent_u, bent_v = u + self.bends[0].at(bent_u, bent_v), v + self.bends[1].at(bent_v, bent_u)
        x, y, depth = (a * bent_u + b * bent_v + c for a, b, c in self.homography)
        return np.stack([x, y], -1) / np.maximum(depth, 0.05)[..., None]


def straighten(edges: Edges) -> Plane | None:
    """The plane in which most edges are upright or level, if there is one."""
    if len(edges.x) < 30:
        return None
    leaning = np.minimum(np.abs(edges.normal_x), np.abs(edges.normal_y))
    upright = _plane(edges, np.eye(3), may_bend=False)
    if upright and np.average(leaning < 0.004, weights=edges.weight) > 0.6:
        return upright
    tilted = _plane(edges, _perspective(edges), may_bend=True)
    if upright and tilted and _sharpness(*upright.profiles) > 0.93 * _sharpness(*tilted.profiles):
        return upright
    return tilted or upright


def smoothed(values: Floats | Ints, radius: int) -> Floats:
    """The means over `radius` places to each side along the last axis, with zeros beyond the ends."""
    totals = np.zeros((*values.shape[:-1], values.shape[-1] + 2 * radius + 1))
    totals[..., radius + 1 : radius + 1 + values.shape[-1]] = values
    totals.cumsum(-1, out=totals)
    return (totals[..., 2 * radius + 1 :] - totals[..., : -2 * radius - 1]) / (2 * radius + 1)


def _perspective(edges: Edges) -> Floats:
    """The homography from a plane in which the edges' two vanishing points lie straight up and straight across."""
    edges = edges.thinned(6000)
    normals, places = edges.normal_x + 1j * edges.normal_y, edges.x + 1j * edges.y
    turn = np.exp(0.25j * np.angle((normals**4 * edges.weight).sum()))
    centre = np.average(places, weights=edges.weight)
    radius = 1.5 * math.sqrt(np.average(np.abs(places - centre) ** 2, weights=edges.weight)) + 1
    normals, places = normals / turn, (places - centre) / turn / radius
    first = np.abs(normals.real) > np.abs(normals.imag)
    x, y, normal, weight = places.real, places.imag, normals[first], edges.weight
    lean_u, fan_u = _pencil(x[first], y[first], -normal.imag / normal.real, weight[first])
    normal = normals[~first]
    lean_v, fan_v = _pencil(y[~first], x[~first], -normal.real / normal.imag, weight[~first])
    fanned = np.array([[1, lean_u, 0], [lean_v, 1, 0], [-fan_v / radius, -fan_u / radius, 1]])
    placed = np.array([[turn.real, -turn.imag, centre.real], [turn.imag, turn.real, centre.imag], [0, 0, 1]])
    homography: Floats = placed @ fanned
    return homography


def _pencil(across: Floats, along: Floats, slope: Floats, weight: Floats) -> tuple[float, float]:
    """The lines through one point that most edges follow: their slope in the middle, and how fast they fan out."""
    spread = across - slope * along  # on such lines, slope = lean + fan × spread
    fans, bins, width = np.linspace(-0.6, 0.6, 25), 81, 0.025
    leans = np.rint((slope - fans[:, None] * spread) / width).astype(np.intp).clip(-40, 40) + 40
    places = (leans + bins * np.arange(len(fans))[:, None]).ravel()
    votes = np.bincount(places, np.tile(weight, len(fans)), bins * len(fans)).reshape(-1, bins)
    votes[:, [0, -1]] = 0
    support = smoothed(smoothed(votes, 1), 1) * (1 - 0.2 * np.abs(fans))[:, None]
    best_fan, best_lean = np.unravel_index(support.argmax(), support.shape)
    lean, fan = (best_lean - 40) * width, fans[best_fan]
    for _ in range(4):  # least squares, over the edges that nearly agree
        near = weight * np.exp(-(((slope - lean - fan * spread) / 0.07) ** 2))
        total = near.sum() + 1e-9
        middle, mean_slope = (near * spread).sum() / total, (near * slope).sum() / total
        fan = (near * (spread - middle) * slope).sum() / ((near * (spread - middle) ** 2).sum() + 1e-3 * total)
        lean = mean_slope - fan * middle
    return float(lean), float(fan)


def _plane(edges: Edges, homography: Floats, may_bend: bool) -> Plane | None:
    inverse = np.cross(homography.T[[1, 2, 0]], homography.T[[2, 0, 1]])  # the adjugate
    inverse /= (inverse[0] * homography[:, 0]).sum()
    u, v, depth = (a * edges.x + b * edges.y + c for a, b, c in inverse)
    in_sight = (depth > 0.45) & (depth < 2.2)  # nearer the horizon, a few edges would fill the whole plane
    u, v = u / depth.clip(0.45), v / depth.clip(0.45)
    # How fast the picture grows lighter with u and with v.
    rise_u, rise_v = (
        edges.normal_x * (a - c * edges.x) + edges.normal_y * (b - c * edges.y) for a, b, c in homography.T[:2]
    )
    first, second = (in_sight & (np.abs(b) < ASKEW * np.abs(a)) for a, b in ((rise_u, rise_v), (rise_v, rise_u)))
    shares = [edges.weight[chosen].sum() / edges.weight.sum() for chosen in (first, second)]
    if sum(shares) < LEAST_SQUARE or min(shares) < 0.06:
        return None
    directions = np.rint(np.arctan2(rise_v, rise_u) * (36 / np.pi)).astype(np.intp) % 36  # in steps of 5 degrees
    slanted = np.bincount(directions, edges.weight * (in_sight & ~first & ~second), 36)
    if 3 * smoothed(slanted, 1).max() > MOST_SLANTED * edges.weight.sum():
        return None
    left, top = u[first | second].min() - 4, v[first | second].min() - 4
    u, v = u - left, v - top
    width, height = u[first | second].max() + 4, v[first | second].max() + 4
    bends, profiles = [], []
    for chosen, across, along, rise, span in (first, u, v, rise_u, width), (second, v, u, rise_v, height):
        family = Family(across[chosen], along[chosen], (rise[chosen] > 0).astype(np.intp), edges.weight[chosen])
        bend, profile = NO_BEND, _profile(family, span)
        if may_bend:
            found = _follow(family, span)
            unbent = _profile(family._replace(across=family.across - found.at(family.across, family.along)), span)
            if _sharpness(unbent) > 1.04 * _sharpness(profile):
                bend, profile = found, unbent
        bends.append(bend)
        profiles.append(profile)
    moved = homography @ np.array([[1, 0, left], [0, 1, top], [0, 0, 1]])
    if may_bend:
        u, v = u - bends[0].at(u, v), v - bends[1].at(v, u)
    straightened = edges._replace(x=u, y=v, normal_x=rise_u, normal_y=rise_v).only(in_sight)
    return Plane(moved, (bends[0], bends[1]), (profiles[0], profiles[1]), straightened)


def _profile(family: Family, span: float) -> Floats:
    """The weight of the falling and the rising edges in each bin across."""
    bins = math.ceil(span * BINS)
    places = np.rint(family.across * BINS).astype(np.intp).clip(0, bins - 1) + bins * family.rising
    return smoothed(smoothed(np.bincount(places, family.weight, 2 * bins).reshape(2, bins), 1), 1)


def _sharpness(*profiles: Floats) -> float:
    return sum(float(np.square(profile).sum()) for profile in profiles)


def _follow(family: Family, span: float) -> Bend:
    """Follow the lines from the middle strip outwards, shifting each part of a strip to match the strips before it."""
    strip = float(family.along.max()) / STRIPS + 1e-6
    number = (family.along / strip).astype(np.intp)
    places = np.linspace(0, span, 33)
    bins = np.arange(math.ceil(span * BINS))
    place_bins = (places * BINS).astype(np.intp).clip(0, len(bins) - 1)
    reach = max(round(0.13 * strip * BINS), 3)
    tries = np.arange(-reach, reach + 1)
    moved_bins = (bins - tries[:, None]).clip(0, len(bins) - 1)
    caution = 1 - 0.3 * (tries[:, None] / reach) ** 2

    def unbent(part: Family, shift: Floats) -> Floats:
        return np.sqrt(
            _profile(part._replace(across=part.across - np.interp(part.across, places, shift)), span).clip(0)
        )

    strips = [Family(*(values[chosen] for values in family)) for chosen in number == np.arange(STRIPS)[:, None]]
    middle = int(np.searchsorted(np.bincount(number, family.weight).cumsum(), family.weight.sum() / 2))
    shifts = np.zeros((STRIPS, len(places)))
    so_far = unbent(strips[middle], shifts[middle])
    for way, stop in (1, STRIPS), (-1, -1):
        pattern, drift = so_far, np.zeros(len(places))
        for n in range(middle + way, stop, way):
            expected = shifts[n - way] + drift
            match = (pattern[:, moved_bins] * unbent(strips[n], expected)[:, None]).sum(0)
            match = smoothed(np.add.reduceat(match, np.r_[0, (place_bins[1:] + place_bins[:-1]) // 2], 1), 2)
            match = smoothed(match, 2) * caution
            sureness = match.max(0) - match.mean(0) + 1e-9
            soft = (match / (match.max(0) + 1e-9)) ** 24 + 1e-12  # a soft maximum, which falls between two bins
            best = (soft * tries[:, None]).sum(0) / soft.sum(0) / BINS
            correction = smoothed(best * sureness, 3) / (smoothed(sureness, 3) + 0.02 * sureness.max() + 1e-6)
            shifts[n], drift = expected + correction, 0.9 * drift + 0.35 * correction
            pattern = 0.85 * pattern + unbent(strips[n], shifts[n])
            if way == 1 and n <= middle + 2:
                so_far = pattern
    return Bend(shifts, strip, float(places[1]))
