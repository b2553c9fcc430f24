"""A grid's pitch and the places of its lines, from the profiles of a straightened picture's edges."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mazefill.model.maze import Floats, Ints
from mazefill.vision.readers.grid.straighten import BINS, smoothed

LEAST_PITCH = 3.4  # elements
LEAST_REPEAT = 0.12  # how well a profile must repeat itself at a pitch, where 1 is exactly
STIFFNESS = 6  # what a cell of the wrong width costs, against 1 for the plainest line
UNEVEN = 0.3  # the share by which one cell may be wider or narrower than the pitch


class Ruling(NamedTuple):
    """The repeats of a grid along one axis."""

    marks: Floats  # where each repeat begins, with some to spare beyond the outermost edges
    pitch: float
    gaps: list[tuple[float, float]]  # the start and width of each stretch without edges, in repeats, widest first


def find_pitches(profiles: tuple[Floats, Floats]) -> list[tuple[float, float]]:
    """Likely widths and heights of a cell, in elements, the likeliest first."""
    pairs = []
    for (width, width_score), (height, height_score) in product(*map(_repeats, profiles)):
        oblong = abs(math.log(width / height))
        if oblong < math.log(3.2):
            pairs.append(((width_score + height_score) * (1 - 0.6 * min(oblong, 0.7)), width, height))
    pairs.sort(reverse=True)
    likely = [(width, height) for score, width, height in pairs if score > 0.45 * pairs[0][0]]
    # Where corridors and walls are equally wide and both are outlined, the edges repeat twice in every cell.
    doubled = [(2 * width, 2 * height) for width, height in likely[:1]]
    distinct: list[tuple[float, float]] = []
    for pair in likely[:2] + doubled + likely[2:3]:
        if not any(np.allclose(pair, other, rtol=0.08) for other in distinct):
            distinct.append(pair)
    return distinct


def _repeats(profile: Floats) -> list[tuple[float, float]]:
    """The distances at which a profile repeats itself, each with a score."""
    profile = np.sqrt(profile.clip(0) + 0.02 * profile.max())  # so that a long frame does not outweigh the short walls
    count = profile.shape[1]
    profile = profile - smoothed(profile, count // 8) / smoothed(np.ones(count), count // 8)
    # Walls on sides repeat with the same sign. Between tiles, an edge may rise or fall.
    signed, unsigned = _autocorrelation(profile[0]) + _autocorrelation(profile[1]), _autocorrelation(profile.sum(0))
    found: list[tuple[float, float]] = []
    for correlation, trust in (signed, 1.0), (unsigned, 0.85):
        lags = np.arange(math.ceil(LEAST_PITCH * BINS), int(0.42 * count))
        correlation = correlation / (correlation[0] + 1e-9)
        totals = correlation.cumsum()
        scores = correlation[lags] - (totals[lags] - totals[lags // 2]) / (lags - lags // 2)
        is_peak = (correlation[lags] > correlation[lags - 1]) & (correlation[lags] >= correlation[lags + 1])
        peaks = np.flatnonzero(is_peak & (scores > LEAST_REPEAT))[:12]
        for n, peak in enumerate(peaks):
            before, here, after = correlation[lags[peak] - 1 : lags[peak] + 2]
            lag = lags[peak] + (after - before) / (2 * (2 * here - before - after))
            # Whatever repeats at one pitch repeats at its multiples too, so those count only for what they add.
            times = lag / lags[peaks[:n]]
            divides = np.abs(times - np.rint(times)) < 0.1 + 0.02 * times
            inherited = scores[peaks[:n]][divides & (times > 1.5)].max(initial=0)
            found.append((float(lag / BINS), trust * float(scores[peak] - 0.55 * inherited)))
    distinct: list[tuple[float, float]] = []
    for pitch, score in sorted(found, key=lambda repeat: -repeat[1]):
        if score > 0 and all(abs(pitch / other - 1) > 0.12 for other, _ in distinct):
            distinct.append((pitch, score))
    return distinct[:4]


def _autocorrelation(values: Floats) -> Floats:
    return np.correlate(np.pad(values, (0, len(values) // 2)), values)


def rule(profile: Floats, pitch: float) -> Ruling:
    """Find each repeat of a profile, by learning what one looks like and matching that along it."""
    period = pitch * BINS

    length, margin = round(period), math.ceil(2 * period)
    profile = np.pad(np.sqrt(profile.clip(0)), ((0, 0), (margin, margin + length)))
    window = np.arange(length)
    # The first pattern comes from the few neighbouring repeats that agree best.
    offsets = np.rint(np.arange(4) * period).astype(np.intp)
    starts = np.arange(0, profile.shape[1] - offsets[-1] - length, max(length // 2, 1))
    patterns = profile[:, starts[:, None, None] + offsets[:, None] + window].mean(2)
    pattern = patterns[:, patterns.var(2).sum(0).argmax()]
    marks, pattern = _matched(profile, pattern, period)
    gaps = _gaps(np.square(pattern))
    if gaps[0][1] < 0.75 and len(gaps) > 2:
        # Uneven lines can blur into a pattern of several, which then matches each of them in a different place.
        strongest = int(smoothed(np.tile(pattern.sum(0), 3), length // 10)[length : 2 * length].argmax())
        near = np.abs((window - strongest + length // 2) % length - length // 2) <= 0.17 * length
        other_marks, other = _matched(profile, pattern * near, period)
        if _contrast(profile, other_marks, length) > 1.05 * _contrast(profile, marks, length):
            marks, gaps = other_marks, _gaps(np.square(other))
    return Ruling((marks - margin) / BINS, pitch, gaps)


def _matched(profile: Floats, pattern: Floats, period: float) -> tuple[Ints, Floats]:
    """The places at which a profile looks like `pattern`, and what it really looks like there."""
    length, stiffness = pattern.shape[1], STIFFNESS
    for _ in range(2):
        pattern = np.roll(pattern, length // 2 - _busiest(pattern), 1)
        match = sum(np.correlate(values, part - part.mean()) for values, part in zip(profile, pattern, strict=True))
        marks = _best_marks(match / (np.max(match) + 1e-9), period, stiffness)
        if np.quantile(np.abs(np.diff(marks) - period), 0.65) < max(0.03 * period, 1.1):
            stiffness = 5 * STIFFNESS  # the cells are even, so one that seems not to be is more likely a mistake
        pattern = np.square(profile[:, marks[:, None] + np.arange(length)]).mean(1) ** 0.5
    return marks, pattern


def _contrast(profile: Floats, marks: Ints, length: int) -> float:
    """How well the repeats at these marks line up."""
    return float(profile[:, marks[:, None] + np.arange(length)].sum(1).var(1).sum())


def _busiest(pattern: Floats) -> int:
    """The middle of a repeat's edges."""
    turns = np.exp(2j * np.pi * np.arange(pattern.shape[1]) / pattern.shape[1])
    return round(np.angle((np.square(pattern) * turns).sum()) / (2 * np.pi) * pattern.shape[1])


def _best_marks(match: Floats, period: float, stiffness: float) -> Ints:
    """The places, about `period` apart from end to end, with the best total match. This is Viterbi's algorithm."""
    steps = np.arange(math.floor(period * (1 - UNEVEN)), math.ceil(period * (1 + UNEVEN)) + 1)
    costs = stiffness * ((np.abs(steps - period) - 1).clip(0) / period) ** 2 + 0.01 * np.abs(steps - period)
    first = math.ceil(period)
    shortest, longest = int(steps[0]), int(steps[-1])
    padded = np.full(longest + len(match), -np.inf)
    total = padded[longest:]
    total[:first] = match[:first]
    before = sliding_window_view(padded, len(steps))[: len(match), ::-1]  # the total that each step would come from
    # After a short step a match counts for less, or else short steps would win by being more.
    shares = np.minimum(steps / period, 1)
    for start in range(first, len(match), shortest):
        here = slice(start, start + shortest)
        total[here] = (before[here] + match[here, None] * shares - costs).max(1)
    marks = [len(match) - first + int(total[-first:].argmax())]
    while (mark := marks[-1]) >= first:
        marks.append(mark - int(steps[(before[mark] + match[mark] * shares - costs).argmax()]))
    return np.array(marks[::-1])


def _gaps(pattern: Floats) -> list[tuple[float, float]]:
    length = pattern.shape[1]
    pattern = pattern - pattern.min(1, keepdims=True)
    is_peak = (pattern >= np.roll(pattern, 1, 1)) & (pattern > np.roll(pattern, -1, 1))
    peaks = np.flatnonzero((is_peak & (pattern > 0.3 * pattern.max(1, keepdims=True))).any(0))
    if not len(peaks):
        return [(0.0, 1.0)]
    widths = np.diff(peaks, append=peaks[0] + length)
    return [(peaks[n] / length, widths[n] / length) for n in np.argsort(-widths, kind="stable")]
