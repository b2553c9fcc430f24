"""Whether a board of tiles is ruled: the same line runs between all of its floor tiles, so that line is no wall."""

import numpy as np

from mazefill.matrix.from_grid import middles_of
from mazefill.matrix.full_size import index_of
from mazefill.model.maze import CellGrid, Pixels

STEP = 0.7  # pixels between samples, so that none steps over a hairline
REACH = 0.22  # tiles to each side of a boundary, within which its line is looked for
LANES = np.linspace(-0.36, 0.36, 5)  # tiles along a boundary from its middle. A line crosses nearly all of them
FEWEST_BOUNDARIES = 6  # with fewer, lines on all of them may still be walls
FAINTEST_LINE = 12  # grey levels
LINED = 0.8  # the least share of the boundaries that show a line. One beside a coloured tile may not
HEAVIER = 1.8  # times the usual line's ink, from which a line may be a wall


def is_ruled(pixels: Pixels, board: CellGrid) -> bool:
    """Whether a line lies between the floor tiles of `board` nearly everywhere, and is nowhere heavier than usual."""
    floor, middles = ~board.walls, middles_of(board)
    beside, below = floor[:, :-1] & floor[:, 1:], floor[:-1] & floor[1:]
    firsts = np.concatenate([middles[:, :-1][beside], middles[:-1][below]])
    steps = np.concatenate([middles[:, 1:][beside], middles[1:][below]]) - firsts
    if len(steps) < FEWEST_BOUNDARIES:
        return False
    side = float(np.median(np.hypot(*steps.T)))
    across = 0.5 + np.linspace(-REACH, REACH, int(2 * REACH * side / STEP) + 3)
    points = firsts + across[:, None, None, None] * steps + LANES[:, None, None] * steps[:, ::-1] * (1, -1)
    shades = pixels[index_of(points, pixels.shape)].astype(np.int16)  # across, lane, boundary, channel
    tiles = shades[[0, -1]]
    ink = np.maximum(tiles.min(0) - shades, shades - tiles.max(0)).max(-1).clip(0)
    # A word or an arrow adds ink to some lanes only, so one of the faintest speaks for its boundary.
    contrast, weight = (np.sort(measure, 0)[1] for measure in (ink.max(0), ink.sum(0)))
    return bool((contrast >= FAINTEST_LINE).mean() >= LINED and weight.max() < HEAVIER * np.median(weight))
