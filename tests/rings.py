"""A round maze without a picture, for the tests of links and exports."""

import numpy as np

from mazefill.matrix.from_reading import thinned_maze


def ring_maze(rings=4, pitch=8, step=3):
    """Concentric walls with a gap in each, from an opening on the right to the middle. A cell is `step` pixels."""
    reach = rings * pitch + 2
    y, x = np.mgrid[-reach : reach + 1, -reach : reach + 1]
    drawn = np.zeros(x.shape, bool)
    for ring in range(1, rings + 1):
        radius, (dx, dy) = ring * pitch, [(1, 0), (0, 1), (0, -1)][(rings - ring) % 3]
        wall = ((radius - 1) ** 2 < x * x + y * y) & (x * x + y * y <= (radius + 1) ** 2)
        drawn |= wall & ((x - dx * radius) ** 2 + (y - dy * radius) ** 2 > (pitch // 2) ** 2)
    outside = ~drawn & (x * x + y * y > (rings * pitch) ** 2)
    edges = np.arange(len(x) + 1) * step - 0.5
    middle = (reach + 0.5) * step - 0.5
    ends = (middle + rings * pitch * step, middle), (middle, middle)
    return thinned_maze(drawn, outside, edges, edges, (len(x) * step,) * 2, (pitch - 2) * step, ends)
