"""A survey takes one reading at its word, finds the maze in it, and scores how much like a maze that is."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import dist

import numpy as np

from mazefill.labels import regions
from mazefill.maze import Mask, Point
from mazefill.vision.ends import Ends, choose_ends
from mazefill.vision.ink import Reading
from mazefill.vision.marks import Mark, blots
from mazefill.vision.morphology import bounds, grown, pooled
from mazefill.vision.outline import Layout, boxed, outline, rim_of, without_frame
from mazefill.vision.scale import evenness, lengths_by_width, usual_width

CELLS_ACROSS = 9  # the grid is coarsened until a corridor is no less than this many cells wide
DUST = 0.3  # corridors: a free-standing speck smaller than this is not a wall
OPEN_SIDED = 0.22  # share of the outline: a maze with more gaps than this has no outer wall


@dataclass(frozen=True, eq=False)
class Survey:
    reading: Reading
    ink: Mask  # the reading's walls, without dust, marks and frame
    grain: int  # pixels of `ink` to a cell of the grid on which the rest lies
    walls: Mask
    corridor: float  # in cells
    wall: float  # in cells
    layout: Layout
    ends: Ends
    joined: bool  # whether floor joins the ends, the user's if given
    cells: float  # the maze's length of corridor, in steps from one corridor to the next
    likeness: float  # 0 to 1: how much like a maze this is
    score: float  # to compare readings of one picture
    notes: dict


def corridor_of(ink: Mask) -> float:
    """The usual corridor width, unswayed by specks and lettering."""
    pieces = regions(ink, diagonal=True)
    boxes = pieces.boxes()
    extent = (boxes[:, 2:] - boxes[:, :2]).max(1)
    long = pieces.mask(extent >= 0.15 * extent.max())
    if not long.any():
        return 1.0
    rough = usual_width(lengths_by_width(~long[bounds(long)]))
    # Where walls are in many pieces, the long ones alone make corridors seem wide.
    longish = pieces.mask(extent >= min(1.5 * rough, 0.15 * extent.max()))
    return usual_width(lengths_by_width(~longish[bounds(long)]))


def survey(reading: Reading, ink: Mask, corridor: float, marks: list[Mark], hints: list[Point]) -> Survey | None:
    """Find the maze in `ink`. `corridor`, `marks` and the user's ends, `hints`, are in its pixels."""
    ink = without_frame(_dusted(ink, corridor))
    if not ink.any():
        return None
    grain = max(int(corridor / CELLS_ACROSS), 1)
    walls, corridor = pooled(ink, grain), corridor / grain
    marks = [Mark((x + 0.5) / grain - 0.5, (y + 0.5) / grain - 0.5, radius / grain) for x, y, radius in marks]
    hints = [((x + 0.5) / grain - 0.5, (y + 0.5) / grain - 0.5) for x, y in hints]
    layout = outline(walls, corridor)
    if layout is None:
        return None
    if _has_no_outer_wall(walls, layout, corridor, hints if len(hints) == 2 else [mark[:2] for mark in marks]):
        layout = boxed(walls, ~layout.outside, corridor)
    box = bounds(~layout.outside)
    wall = usual_width(lengths_by_width((walls & ~layout.outside)[box]))
    dark_marks, blotted = blots(walls, ~layout.outside, corridor, wall)
    ends = choose_ends(layout, walls, marks, dark_marks, corridor)

    places = hints if len(hints) == 2 else ends.pair
    found = [_region_near(layout, place, corridor) for place in places]
    joined = len(found) == 2 and found[0] == found[1] != 0
    used = np.zeros(len(layout.lengths), bool)
    used[[layout.main, *found]] = True
    used[0] = False
    floor = used[layout.region[box]]
    lengths = lengths_by_width(floor)
    width = usual_width(lengths)
    cells = float(lengths.sum()) / (width + wall)
    share = layout.lengths[used].sum() / max(layout.lengths.sum(), 1)
    loops = max(regions(~np.pad(floor, 1), diagonal=True).total - 1, 0)
    even = evenness(lengths)
    likeness = share * even / (1 + 2 * loops / max(cells, 1))
    area = float(lengths.sum()) * (width + wall) * grain**2
    score = likeness * area**0.5 * min(width / wall, 1.5) ** 0.5 * min(cells / 12, 1)
    score *= 1.0 if joined else 0.75 if places else 0.6
    for x, y in hints:
        score *= 0.7 if walls[min(max(round(y), 0), len(walls) - 1), min(max(round(x), 0), walls.shape[1] - 1)] else 1
    notes = dict(share=share, even=even, loops=loops, width=width, area=area**0.5, marks=len(marks), blots=len(dark_marks))
    return Survey(reading, ink, grain, walls, corridor, wall, layout, ends, joined, cells, likeness, score, notes)


def _dusted(ink: Mask, corridor: float) -> Mask:
    if corridor < 4:
        return ink
    pieces = regions(ink, diagonal=True)
    boxes = pieces.boxes()
    return pieces.mask((boxes[:, 2:] - boxes[:, :2]).max(1) > DUST * corridor)


def _has_no_outer_wall(walls: Mask, layout: Layout, corridor: float, places: list[Point]) -> bool:
    """Whether the outline is mostly gaps, or an end lies in a corridor that runs along the picture's edge."""
    rim = rim_of(layout.outside)
    if len(layout.openings) > 3 and np.count_nonzero(rim & ~walls) > OPEN_SIDED * np.count_nonzero(rim):
        return True
    rows, cols = bounds(~layout.outside)
    margins = (rows.start, cols.start, len(walls) - rows.stop, walls.shape[1] - cols.stop)
    if len(places) != 2 or min(margins) > 0 or not 0.7 * corridor <= max(margins) <= 1.4 * corridor:
        return False
    return any(not (cols.start <= x + 0.5 <= cols.stop and rows.start <= y + 0.5 <= rows.stop) for x, y in places)


def _region_near(layout: Layout, place: Point, corridor: float) -> int:
    reach = int(2 * corridor) + 1
    left, top = max(round(place[0]) - reach, 0), max(round(place[1]) - reach, 0)
    window = layout.region[top : max(round(place[1]) + reach + 1, 0), left : max(round(place[0]) + reach + 1, 0)]
    rows, cols = np.nonzero(window)
    if not len(rows):
        return 0
    nearest = np.argmin(np.hypot(cols + left - place[0], rows + top - place[1]))
    return int(window[rows[nearest], cols[nearest]])
