"""Paths as a hand would draw them."""

import numpy as np


def resampled(line, spacing):
    line = np.asarray(line, float)
    along = np.append(0, np.hypot(*np.diff(line, axis=0).T).cumsum())
    marks = np.linspace(0, along[-1], int(along[-1] / spacing) + 2)
    return np.column_stack([np.interp(marks, along, axis) for axis in line.T])


def wobbling(line, pitch, seed, reach=0.6, spacing=0.4):
    """`line` as a finger traces it: off by up to `reach` squares, so often over a wall, and true only at its ends."""
    points = resampled(line, spacing * pitch)
    random = np.random.default_rng(seed)
    knots = np.linspace(0, len(points) - 1, max(int(len(points) * spacing / 1.5), 3))  # a new slip every 1½ squares
    slips = reach * pitch * np.sqrt(random.random(len(knots))) * np.exp(2j * np.pi * random.random(len(knots)))
    slips[[0, -1]] = 0
    slip = np.interp(np.arange(len(points)), knots, slips)
    return points + np.column_stack([slip.real, slip.imag])
