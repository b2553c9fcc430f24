"""Where the outer wall comes apart. A way through a maze cuts its walls in two pieces, which meet only at its ends.

A notch in the outline has the same piece on both sides, so unlike a gap in the outline this is not misled by one.
"""

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate
from mazefill.model.maze import Cell, Floats, Mask

WIDEST_HALF = 0.9  # pitches from a doorpost to the middle of its opening
SLIGHT = 0.1  # of the outer wall: a shorter piece counts for less, in proportion


def partings(walls: Mask, rim: Mask, clearance: Floats, pitch: float) -> dict[Cell, float]:
    """The places on the `rim` between the two longest pieces of the outer wall, each with how much that says.

    It is 1 if those pieces are the whole outer wall and meet twice. `clearance` is 0 where nobody can stand.
    """
    band = dilate(rim, max(round(pitch / 4), 1))
    piece = regions(walls, diagonal=True).image() * band
    lengths = np.bincount(piece[piece > 0], minlength=3)
    shorter, longer = np.argsort(lengths)[-2:]
    if not lengths[shorter]:
        return {}
    reach = max(round(WIDEST_HALF * pitch), 1)
    meetings = regions(dilate(piece == shorter, reach) & dilate(piece == longer, reach) & band, diagonal=True)
    numbers, doors = meetings.image(), []
    for number, (left, top, right, bottom) in enumerate(meetings.boxes()[1:].tolist(), 1):
        window = slice(top, bottom), slice(left, right)
        rows, cols = np.nonzero((numbers[window] == number) & (clearance[window] > 0))
        if len(rows):
            roomy = clearance[window][rows, cols] - np.hypot(rows - rows.mean(), cols - cols.mean()) / 2
            doors.append((left + int(cols[roomy.argmax()]), top + int(rows[roomy.argmax()])))
    shares = lengths / lengths.sum()
    weight = (shares[shorter] + shares[longer]) * min(shares[shorter] / SLIGHT, 1) * 2 / max(len(doors), 2)
    return dict.fromkeys(doors, float(weight))
