"""What a maze is drawn on, as against what lies round it: a desk, a mat or a frame."""

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.morphology import bounds, filled, grown, perimeter, swept
from mazefill.maze import Mask, Pixels

SAMPLES = 250  # along the picture's longer side, at which the edge of a sheet is looked for
EDGE = 0.17  # of the light: a sudden step of this size is an edge, whereas a shadow sets in gradually
MARGIN = 0.2  # of a framed sheet: a blank that is smaller may be the outermost corridor
SHARES = (0.04, 0.92)  # of the picture: a sheet is neither a speck nor all of it


def sheet_in(lit: Pixels) -> Mask | None:
    """The sheet of paper in a photo from which the walls have been wiped, if it lies on something else."""
    step = max(max(lit.shape) // SAMPLES, 1)
    small = lit[:, step // 2 :: step, step // 2 :: step]
    high, low = swept(small, 1, np.maximum), swept(small, 1, np.minimum)
    patches = regions((high - low).max(0) <= EDGE * (high.max(0) + 30.0))
    if not patches.total:
        return None
    # Paper is large, bright and near the middle.
    rows, cols = (np.hanning(side + 2)[1:-1] for side in small.shape[1:])
    appeal = np.bincount(patches.image().ravel(), (np.outer(rows, cols) * small.min(0)).ravel())
    sheet = filled(patches.only(1 + np.argmax(appeal[1:])))
    if not SHARES[0] < sheet.mean() < SHARES[1]:
        return None
    rows, cols = (np.minimum(np.arange(n) // step, m - 1) for n, m in zip(lit.shape[1:], sheet.shape, strict=True))
    return sheet[rows][:, cols]


def on_sheet(ink: Mask, sheet: Mask) -> Mask:
    """The ink well within `sheet`. If the maze runs into the edge, the desk has to stand in for its outer wall."""
    ink = ink & sheet
    pieces = regions(ink, diagonal=True)
    number = pieces.image()
    touching = np.zeros(pieces.total + 1, bool)
    touching[number[ink & grown(~sheet)]] = True
    heart = number[tuple(slice((3 * s.start + s.stop) // 4, (s.start + 3 * s.stop) // 4) for s in bounds(sheet))]
    merged = np.count_nonzero(touching[heart]) > 0.3 * np.count_nonzero(heart)
    return ink | ~sheet if merged else pieces.mask(~touching)


def without_frame(ink: Mask) -> Mask:
    """`ink` without any plain frame, or dark desk, that goes right round the maze and touches it nowhere."""
    for _ in range(2):
        sheet = _framed_sheet(ink)
        if sheet is None:
            break
        ink = ink & sheet
    return ink


def _framed_sheet(ink: Mask) -> Mask | None:
    floors = regions(~ink)
    if not floors.total:
        return None
    boxes, main = floors.boxes(), np.argmax(np.bincount(floors.number))  # the most winding floor
    sides = boxes[:, 2:] - boxes[:, :2]
    # A maze with openings shares its floor with the sheet. A closed one stands on it like an island.
    around = (boxes[:, :2] < boxes[main, :2]).all(1) & (boxes[:, 2:] > boxes[main, 2:]).all(1)
    framed = (sides != ink.shape[::-1]).any(1)
    for number in main, np.argmax(floors.areas() * (around & framed)):
        if not (number and framed[number]):
            break
        floor = floors.only(number)
        sheet = filled(floor)
        # Counted in cell sides, a convex shape has the perimeter of its box. Walls that branch off add to it.
        rim = perimeter(sheet)
        holds_a_maze = perimeter(floor) >= 1.6 * rim if number == main else floor.sum() >= MARGIN * sheet.sum()
        if holds_a_maze and rim <= 1.25 * 2 * sides[number].sum():
            return sheet
    return None
