"""A survey takes one reading at its word, finds the maze in it, and scores how much like a maze that is."""

from dataclasses import dataclass

import numpy as np

from mazefill.geometry.labels import regions
from mazefill.geometry.lattice import is_blocky
from mazefill.geometry.morphology import bounds, grown, pooled
from mazefill.geometry.outline import Layout, boxed, outline, rim_of
from mazefill.geometry.scale import evenness, lengths_by_width, usual_width, worth
from mazefill.maze import Mask, Pixels, Point
from mazefill.vision.blots import blots, without_blots
from mazefill.vision.ends import Ends, choose_ends
from mazefill.vision.ink import Threshold
from mazefill.vision.marks import Mark
from mazefill.vision.sheet import without_frame

CELLS_ACROSS = 9  # the grid is coarsened as long as a corridor stays this many cells wide
DUST = 0.3  # corridors: a free-standing speck smaller than this is not a wall
SHADOW = 2.6  # times darker that the floor can be in shade
OPEN_SIDED = 0.14  # share of the outline: a maze with more gaps than this has no outer wall


@dataclass(frozen=True, eq=False)
class Survey:
    reading: Threshold
    marks: list[Mark]
    ink: Mask  # the reading's walls, without dust, marks and frame
    grain: int  # pixels of `ink` to a cell of the grid on which all that follows lies
    walls: Mask
    corridor: float
    wall: float
    layout: Layout
    ends: Ends
    joined: bool  # whether floor joins the ends, the user's if given
    measured: float  # the width of the corridors that were found, in pixels of `ink`
    steps: float  # the length of all its corridors, in steps from one corridor to the next
    share: float  # of the floor inside the outline, how much the ends can reach
    loops: int
    specks: int  # those of the loops that only go round a dot or a post
    even: float  # the share of its corridors that have the usual width
    even_walls: float
    gaps: float  # the share of its outline that is not wall
    plain: float  # the share of its floor that is of about one brightness
    worth: float  # its size, and how far it can be trusted

    @property
    def likeness(self) -> float:
        """How much like a maze this is, from 0 to 1."""
        spacious = min(3 * self.corridor / self.wall, 1)  # thin lines on a wide ground are a drawing, not corridors
        return (
            spacious
            * self.share
            * self.even
            * self.plain**2
            / (1 + (2 * self.loops - self.specks) / max(self.steps, 1))
        )

    @property
    def score(self) -> float:
        """To compare readings of one picture."""
        return self.likeness**1.5 * self.worth

    @property
    def area(self) -> int:
        """The pixels within its outline."""
        return int(np.count_nonzero(~self.layout.outside)) * self.grain**2

    @property
    def box(self) -> tuple[slice, slice]:
        """The rows and columns of `ink` that hold the maze."""
        rows, cols = (slice(side.start * self.grain, side.stop * self.grain) for side in bounds(~self.layout.outside))
        return rows, cols

    def in_pixels(self, points: tuple[Point, ...]) -> tuple[Point, ...]:
        return tuple(rescaled(point, self.grain) for point in points)


def rescaled(point: Point, factor: float) -> Point:
    """Where `point` lies when the picture is made `factor` times as large."""
    return (point[0] + 0.5) * factor - 0.5, (point[1] + 0.5) * factor - 0.5


def survey(
    reading: Threshold, ink: Mask, corridor: float, marks: list[Mark], hints: list[Point], trust: float = 1.0
) -> Survey | None:
    """Find the maze in `ink`. `corridor`, `marks` and the user's ends, `hints`, are in its pixels."""
    ink = without_frame(_dusted(ink, corridor, len(marks) == 2))
    grain = max(int(corridor / CELLS_ACROSS), 1)
    walls, corridor = pooled(ink, grain), corridor / grain
    layout = outline(walls, corridor) if ink.any() else None
    if layout is None:
        return None
    coloured = [Mark(*rescaled(mark[:2], 1 / grain), mark.radius / grain, mark.area) for mark in marks]
    given = [rescaled(hint, 1 / grain) for hint in hints]
    rim = rim_of(layout.outside)
    gaps = np.count_nonzero(rim & ~walls) / np.count_nonzero(rim)
    places = given if len(given) == 2 else [mark[:2] for mark in coloured]
    # Only a maze of upright blocks fills its box. Round any other, the box would leave a way along the outside.
    if _has_no_outer_wall(layout, gaps, corridor, places) and (corridor <= 2 or is_blocky(walls[bounds(rim)])):
        layout, trust = boxed(walls, ~layout.outside, places if len(places) == 2 else [], corridor), 0.88 * trust
        if layout is None:
            return None
    else:
        trust *= 1 - max(gaps - 0.05, 0)
    trust *= 0.8 if reading.light_walls else 1.0
    box = bounds(~layout.outside)
    wall_lengths = lengths_by_width((walls & ~layout.outside)[box])
    wall = usual_width(wall_lengths)
    ends = choose_ends(
        layout, walls, coloured, blots(ink, reading.light, grain, ~layout.outside, corridor, wall), corridor
    )

    found = [
        layout.region_near(place, 2 * corridor, 1.5 * (corridor - 1))
        for place in (given if len(given) == 2 else ends.pair)
    ]
    joined = len(found) == 2 and found[0] == found[1] != 0
    trust *= 1.0 if joined else 0.75 if found else 0.6
    trust *= 0.85 if ends.kind == "blots" and len(given) < 2 else 1.0
    for x, y in given:  # people tap on the floor
        trust *= 0.7 if walls[min(round(y), len(walls) - 1), min(round(x), walls.shape[1] - 1)] else 1.0

    reached = np.zeros(len(layout.lengths), bool)
    reached[found if any(found) else layout.main] = True
    reached[0] = False
    floor = reached[layout.region[box]]
    lengths = lengths_by_width(floor)
    islands = regions(~np.pad(floor, 1), diagonal=True)
    clear = floor & ~grown(pooled(reading.ink, grain)[box], int(corridor >= 5))  # of blurred edges, marks and dust
    if ends.kind == "blots":
        ink = without_blots(ink, [rescaled(end, grain) for end in ends.pair], corridor * grain)
        walls = pooled(ink, grain)
    return Survey(
        *(reading, marks, ink, grain, walls, corridor, wall, layout, ends, joined),
        measured=(usual_width(lengths) + 1) * grain,
        steps=float(lengths.sum()) / (usual_width(lengths) + wall),
        share=float(layout.lengths[reached].sum() / max(layout.lengths.sum(), 1)),
        loops=islands.total - 1,
        specks=int(np.count_nonzero(islands.extents()[2:] < 0.7 * corridor)),
        even=evenness(lengths),
        even_walls=evenness(wall_lengths),
        gaps=gaps,
        plain=_plainness(reading.light[::grain, ::grain][box][clear]),
        worth=worth(lengths, wall) * grain * trust,
    )


def _plainness(light: Pixels) -> float:
    """The share of `light` that is within a deep shadow of the usual. A mat with white paper on it is no one floor."""
    levels = light[:: len(light) // 5000 | 1] + 20.0
    return float(np.mean(np.abs(np.log(levels / np.median(levels))) < np.log(SHADOW))) if len(levels) else 1.0


def _dusted(ink: Mask, corridor: float, marked: bool) -> Mask:
    if corridor < 4:
        return ink
    pieces = regions(ink, diagonal=True)
    speck = DUST * corridor
    if marked and is_blocky(ink) and (wall := usual_width(lengths_by_width(ink))) >= 2:
        speck = min(speck, wall - 1)  # in a game's map, a single tile is no speck
    return pieces.mask(pieces.extents() > speck)


def _has_no_outer_wall(layout: Layout, gaps: float, corridor: float, places: list[Point]) -> bool:
    """Whether the outline is full of gaps, or cuts the floor to pieces, or an end lies along the picture's edge."""
    if len(layout.openings) > 3 and gaps > OPEN_SIDED:
        return True
    if len(places) == 2 and len({opening.region for opening in layout.openings if opening.roomy}) > 3:
        return True
    rows, cols = bounds(~layout.outside)
    margins = (rows.start, cols.start, len(layout.outside) - rows.stop, layout.outside.shape[1] - cols.stop)
    if len(places) != 2 or min(margins) > 0 or not 0.7 * corridor <= max(margins) <= 1.4 * corridor:
        return False
    return any(not (cols.start <= x + 0.5 <= cols.stop and rows.start <= y + 0.5 <= rows.stop) for x, y in places)
