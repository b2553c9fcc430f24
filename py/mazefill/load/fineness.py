"""How fine the finest maze on a page may be, judged quickly and before any maze is read."""

import math

import numpy as np

from mazefill.model.maze import Pixels

CLEAR_CORRIDOR = 10  # pixels, which reading a picture wants
TILE = 64  # pixels: several corridors of a fine maze, and several lines of small print
CONTRAST = 64  # grey levels between ink and paper, at least
TILES_OF_A_MAZE = 6  # fewer fine tiles than this are a logo, a QR code or the thumbnail of a solution
CROSSINGS = 4  # changes between ink and paper on a line through a fine tile, at least


def narrowest_corridor(pixels: Pixels) -> float:
    """The width in pixels of the corridors where the page is most finely drawn, or infinity if it is nowhere fine.

    Nearly every row and column of a maze crosses its walls, whereas print has blank rows between its lines.

    >>> narrowest_corridor(np.where((np.indices((256, 256)) % 6 == 0).any(axis=0), 0, 255).astype(np.uint8))
    5.0
    """
    grey = pixels if pixels.ndim == 2 else np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2])
    rows, cols = (side // TILE for side in grey.shape)
    tiles = grey[: rows * TILE, : cols * TILE].reshape(rows, TILE, cols, TILE).swapaxes(1, 2).reshape(-1, TILE, TILE)
    darkest, lightest = tiles.min(axis=(1, 2)), tiles.max(axis=(1, 2))
    inked = lightest - darkest >= CONTRAST
    dark = tiles[inked] < (darkest // 2 + lightest // 2)[inked, None, None]
    across, down = dark[:, :, 1:] != dark[:, :, :-1], dark[:, 1:] != dark[:, :-1]
    # The usual line must cross several walls. Only those that run along a wall may cross none, and they are not blank.
    busy = (np.median(across.sum(axis=2), axis=1) >= CROSSINGS) & (np.median(down.sum(axis=1), axis=1) >= CROSSINGS)
    floor = dark == (dark.mean(axis=(1, 2)) > 0.5)[:, None, None]
    fine = busy & ~floor.all(axis=2).any(axis=1) & ~floor.all(axis=1).any(axis=1)
    if fine.sum() < TILES_OF_A_MAZE:
        return math.inf
    return float(np.sort([_usual_run(tile) for tile in floor[fine][:: fine.sum() // 200 + 1]])[TILES_OF_A_MAZE // 2])


def _usual_run(floor: np.ndarray) -> float:
    """The median run of floor along the rows, which crosses a corridor: those that follow one are fewer."""
    edges = np.flatnonzero(np.diff(floor, axis=1, prepend=False, append=False))
    return float(np.quantile(edges[1::2] - edges[::2], 0.5, method="lower"))
