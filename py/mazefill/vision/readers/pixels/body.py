"""Which of a picture's ink is the maze: how wide its corridors are, and where its outline runs."""

from collections.abc import Iterator

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate, dilate_by_sides, dilate_within, enlarge, shrink
from mazefill.masks.outline import outline
from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.matrix.border import rim_of
from mazefill.model.maze import Mask
from mazefill.vision.wall_map import Outline

SPECK = 0.02  # of the shorter side: ink that is smaller than this does not bear on the corridors' width
DUST, LOOSE = 0.7, 1.0  # corridors: a free-standing stroke, or anything else, that is smaller is no wall
NARROWER = 0.35  # the share of the floor that is narrower than a corridor. Slanted ones and junctions measure wider
UNWALLED = 0.5  # the share of its rim that is wall, below which a maze has no outer wall
FRAMED = 0.4  # the share of all the walls' length that must be left inside a frame
SHUT_IN = 0.85  # the share of a maze's rim that must be wall, for it to have a whole outer wall
COARSE_PITCH = 5  # elements, at which the outline is found
MOST_FRAMES = 2
MOST_PIECES = 20_000  # of ink: more is a texture


def widths_of(walls: Mask) -> tuple[float, float] | None:
    """The usual widths of the corridors and of the walls, or None if `walls` is blank, solid or in crumbs."""
    pieces = regions(walls, diagonal=True)
    walls = pieces.mask(pieces.extents() > SPECK * min(walls.shape))
    if not walls.any() or walls.all() or pieces.total > MOST_PIECES:
        return None
    walls = walls[bounds(walls)]
    floors = regions(~walls)
    if not floors.total:
        return None
    runs = np.bincount(floors.number)  # unlike its area, this does not favour a blank margin
    corridor = usual_width(lengths_by_width(floors.mask(runs >= runs.max() / 8)), NARROWER)
    return corridor, min(usual_width(lengths_by_width(walls)), 2 * corridor)


def loose_ink(walls: Mask, corridor: float, wall: float) -> Mask:
    """Letters, dots and dust that stand free on the floor. A stub of wall has no more ink than one stroke."""
    pieces = regions(walls, diagonal=True)
    extents = pieces.extents()
    stroke = pieces.areas() < 1.6 * wall * extents
    return pieces.mask(extents < np.where(stroke, DUST, LOOSE) * corridor)


def outlines_of(walls: Mask, corridor: float, pitch: float) -> Iterator[tuple[Outline, Mask]]:
    """What lies outside the maze, for each way in which its outline can be understood."""
    if (outside := _rolled(walls, pitch)).all():
        return
    kind: Outline = "walls"
    for _ in range(MOST_FRAMES):
        if not (inner := _within_frame(walls, outside, pitch)):
            break
        if kind == "walls":  # in a round maze, the outer wall itself may stand free like a frame
            yield "frame", outside & ~_doorways(walls, outside, corridor, pitch)
        (walls, outside), kind = inner, "within a frame"
    walled = dilate(walls, max(round(pitch / 4), 1))[rim_of(outside)].mean()
    if walled > UNWALLED:
        yield kind, outside & ~_doorways(walls, outside, corridor, pitch)
    if walled < SHUT_IN:  # a maze with no outer wall fills its box
        boxed = np.ones_like(outside)
        boxed[bounds(~outside)] = False
        yield "box", boxed


def _within_frame(walls: Mask, outside: Mask, pitch: float) -> tuple[Mask, Mask] | None:
    """The walls inside a frame and what lies outside those, if they have an outer wall of their own."""
    pieces = regions(walls & ~outside, diagonal=True)
    if pieces.total < 2:
        return None
    numbers, faces = pieces.image(), dilate_by_sides(~walls) & walls
    outermost, lengths = (
        np.bincount(numbers[each], minlength=pieces.total + 1)[1:] for each in (rim_of(outside), faces)
    )
    # A frame is most of the rim, and has few walls that lead inwards.
    frame = outermost >= outermost.sum() / 8
    if lengths[~frame].sum() <= FRAMED * lengths.sum():
        return None
    inner = pieces.mask(np.append(False, ~frame))
    beyond = _rolled(inner, pitch)
    holds_most = np.count_nonzero(faces & inner & ~beyond) >= FRAMED * lengths.sum()
    return (inner, beyond) if holds_most and dilate(inner)[rim_of(beyond)].mean() >= SHUT_IN else None


def _rolled(walls: Mask, pitch: float) -> Mask:
    """The outline by a rolling ball. It is found on a coarse grid, and then drawn tight to the walls."""
    outside = np.ones_like(walls)
    if walls.any():
        box, by = bounds(walls), max(int(pitch / COARSE_PITCH), 1)
        coarse = enlarge(outline(shrink(walls[box], by), pitch / by), by, walls[box].shape)
        outside[box] = coarse & ~(walls[box] & dilate(~coarse))
        outside = dilate_within(outside, outside | ~walls, by - 1)
    return outside


def _doorways(walls: Mask, outside: Mask, corridor: float, pitch: float) -> Mask:
    """The floor of the openings into which the rolling ball has sagged, so that it may block the corridor behind."""
    sagged = np.zeros_like(outside)
    if outside.all():
        return sagged
    box, reach = bounds(~outside), int(1.5 * pitch)
    floors = regions(~walls[box] & ~outside[box])
    # The ball also leaves a sliver of floor in each inner corner of the outline, which is no opening.
    roomy = floors.mask(floors.areas() > corridor**2)
    closed = ~dilate(~dilate(np.pad(~outside[box], reach), reach), reach)[reach:-reach, reach:-reach]
    sagged[box] = dilate_within(roomy, closed & ~walls[box], int(corridor / 2))
    return sagged
