"""The points of a picture that lie on straight edges, which are all that fitting a grid looks at."""

from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats, Mask, Pixels

MOST_POINTS = 30_000  # more make the fit slower and no better
FAINTEST = 3.0  # grey levels between the two sides of an edge; less is noise
LOT_STEPS = 0.6180339887, 0.4142135624  # across and down: irrational, so that they keep step with no grid
STRETCH = (-4, -2, 2, 4)  # elements along an edge at which it must still run the same way


class Edges(NamedTuple):
    """Points on edges, in a view's elements."""

    x: Floats
    y: Floats
    normal_x: Floats  # a unit step towards the lighter side
    normal_y: Floats
    weight: Floats  # up to 1, for a strong and straight edge
    steepness: Floats  # in grey levels
    lot: Floats  # from 0 to 1, and evenly spread along any line. The points with the lowest are kept in thinning

    def only(self, chosen: Mask) -> "Edges":
        """Some of the points."""
        return Edges(*(values[chosen] for values in self))

    def thinned(self, most: int) -> "Edges":
        """No more than about `most` of the points."""
        return self.only(self.lot * len(self.lot) < most)


def to_grey(colours: Pixels) -> Floats:
    """The one mixture of the three planes that shows their edges best, so that red on green is not lost."""
    rows = colours[:, :: max(colours.shape[1] // 40, 1)].astype(np.float32)
    steps = (rows[..., 2:] - rows[..., :-2]).reshape(3, -1)
    scatter = np.einsum("an,bn->ab", steps, steps).astype(float) + np.eye(3)
    mixture = np.array([0.5, 0.7, 0.3])
    for _ in range(8):  # power iteration, for the direction in which neighbouring colours differ most
        mixture = (scatter * mixture).sum(1)
        mixture /= np.abs(mixture).sum()
    red, green, blue = mixture.astype(np.float32)
    grey: Floats = colours[0] * red + colours[1] * green + colours[2] * blue
    return grey


def find_edges(colours: Pixels) -> Edges:
    """The crest of every edge, to a fraction of an element. Text and texture weigh little, as they are not straight."""
    grey = np.pad(to_grey(colours), 2, mode="edge")
    across, down = grey[:, 2:] - grey[:, :-2], grey[2:] - grey[:-2]
    slope_x = (across[:-2] + across[2:]) * np.float32(3 / 16) + across[1:-1] * np.float32(10 / 16)  # Scharr's kernel
    slope_y = (down[:, :-2] + down[:, 2:]) * np.float32(3 / 16) + down[:, 1:-1] * np.float32(10 / 16)
    height, width = slope_x.shape
    steepness = np.sqrt(slope_x * slope_x + slope_y * slope_y)
    usual, steep = np.quantile(steepness[::5, ::3], [0.5, 0.99])
    on_edge = steepness > max(FAINTEST, 0.06 * steep, min(3 * usual, 0.25 * steep))
    on_edge[[0, -1]] = on_edge[:, [0, -1]] = False

    slope_x, slope_y, steepness = slope_x.ravel(), slope_y.ravel(), steepness.ravel()
    at = np.flatnonzero(on_edge)
    upright = np.abs(slope_x[at]) > np.abs(slope_y[at])
    step = np.where(upright, 1, width)
    before, here, after = steepness[at - step], steepness[at], steepness[at + step]
    crest = np.flatnonzero((here > before) & (here >= after))
    # A lot depends on the place alone, so that an edge more or less does not change which of the others are kept.
    lot = (at[crest] // width * LOT_STEPS[1] + at[crest] % width * LOT_STEPS[0]) % 1 * max(len(crest) / MOST_POINTS, 1)
    crest, lot = crest[lot < 1], lot[lot < 1]
    at, upright, before, here, after = at[crest], upright[crest], before[crest], here[crest], after[crest]
    row, col = np.divmod(at, width)

    normal_x, normal_y = slope_x[at] / here, slope_y[at] / here
    sum_x, sum_y, alike = slope_x[at], slope_y[at], []
    for reach in STRETCH:
        near_row = np.rint(row + reach * normal_x).astype(np.intp).clip(0, height - 1)
        near = near_row * width + np.rint(col - reach * normal_y).astype(np.intp).clip(0, width - 1)
        near_x, near_y = slope_x[near], slope_y[near]
        agreement = (near_x * normal_x + near_y * normal_y) / np.maximum(steepness[near], 0.7 * here)
        alike.append(np.maximum(agreement, 0) ** 4)
        sum_x, sum_y = sum_x + near_x * alike[-1], sum_y + near_y * alike[-1]
    straightness = np.mean(alike, 0) ** 2
    length = np.hypot(sum_x, sum_y)
    strong = np.quantile(here, 0.7) if len(here) else 1
    offset = (after - before) / (2 * (2 * here - before - after))  # the top of a parabola through the three
    x, y = col - 1 + offset * upright, row - 1 + offset * ~upright
    edges = Edges(x, y, sum_x / length, sum_y / length, straightness * np.minimum(here / strong, 1), here, lot)
    return edges.only(edges.weight > 0.03)
