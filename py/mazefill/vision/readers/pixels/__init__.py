"""The pixel reader: walls as dark ink, as light ink, or as all that has not the floor's colour."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from mazefill.masks.morphology import bounds, shrink
from mazefill.model.maze import Floats, Pixels, Point
from mazefill.vision.readers.pixels.body import loose_ink, outlines_of, widths_of
from mazefill.vision.readers.pixels.ink import NOISE, Ink, dark_ink, off_colour, usual_colours
from mazefill.vision.views import Box, Picture, View, around
from mazefill.vision.wall_map import SURELY_FLOOR, WallMap

FIRST_VIEW, FINEST_VIEW = 700_000, 6_000_000  # elements
NARROW = 7  # elements: a maze with narrower corridors is read again from closer by
WIDE_ENOUGH = 9  # elements across a corridor: the walls are reduced as far as this allows
TOO_WIDE, SMALL_VIEW = 24, 60_000  # elements across a corridor, and in all: limits on keeping a small maze finer
LOPSIDED = 0.2  # standard deviations between the mean grey and the median, from which it is plain which is ink
WALL_WIDTH, LINE_WIDTH = 1 / 12, 1 / 80  # of the view's longer side: the widest wall, and the widest thin line
FAINT_INK, STRONG_INK = 0.4, 1.45  # times the usual threshold: for hairlines, and for walls on ruled paper
FLOOR_COLOURS = 3  # that are tried
MARGIN = 3  # pitches that are kept round a maze, for the signs at its ends

Method = Callable[[Pixels], Ink]


def plain_readings(picture: Picture, box: Box, light_walls: bool | None) -> Iterator[WallMap]:
    """The maze in `box` as dark ink or as light ink, or both ways if it is not plain which."""
    for light in _polarities(picture, box, light_walls):
        yield from _by_ink(picture, box, light)


def further_readings(picture: Picture, box: Box, light_walls: bool | None) -> Iterator[WallMap]:
    """The same the other way round; for floors of many shades; for hairlines; and for walls among fainter lines."""
    likely = _polarities(picture, box, light_walls)
    if light_walls is None and len(likely) == 1:
        yield from _by_ink(picture, box, not likely[0])
    for light in likely:
        yield from _read(picture, box, "thin lines", partial(_ink, light=light, widest=LINE_WIDTH))
    ink = partial(_ink, light=likely[0])
    yield from _read(picture, box, "faint ink", partial(ink, threshold=FAINT_INK, marks_are_floor=False))
    yield from _read(picture, box, "strong ink", partial(ink, threshold=STRONG_INK))


def _polarities(picture: Picture, box: Box, light_walls: bool | None) -> tuple[bool, ...]:
    """Whether the walls are light, the likelier answer first. Thin walls draw the mean grey away from the median."""
    if light_walls is not None:
        return (light_walls,)
    grey = _overview(picture, box).colours.mean(0)
    grey = grey[tuple(slice(side // 7, side - side // 7) for side in grey.shape)]  # without what stands round the maze
    lean = float(grey.mean() - np.median(grey)) / (float(grey.std()) + 1)
    thin = np.mean(np.abs(grey - np.median(grey)) > grey.std()) < 1 / 3
    return (lean > 0,) if abs(lean) > LOPSIDED and thin else (lean > 0, lean <= 0)


def _by_ink(picture: Picture, box: Box, light: bool) -> Iterator[WallMap]:
    return _read(picture, box, "light ink" if light else "dark ink", partial(_ink, light=light))


def colour_readings(picture: Picture, box: Box) -> Iterator[WallMap]:
    """The mazes whose floor has one of the commonest colours in `box`, such as roads on a plain ground."""
    for colour in usual_colours(_overview(picture, box).colours, FLOOR_COLOURS):
        yield from _by_colour(picture, box, colour)


def end_colour_readings(picture: Picture, box: Box, ends: Sequence[Point]) -> Iterator[WallMap]:
    """The same for the colours round the user's `ends`, unless they are among the commonest."""
    view = _overview(picture, box)
    known = usual_colours(view.colours, FLOOR_COLOURS)
    for end in ends:
        for colour in usual_colours(view.colours[:, *around(view.element_at(end)[::-1], 5)], 1):
            if all(np.abs(colour - other).max() > 3 * NOISE for other in known):
                known.append(colour)
                yield from _by_colour(picture, box, colour)


def threshold_reading(picture: Picture, box: Box, light_walls: bool, level: int) -> Iterator[WallMap]:
    """The maze whose walls are all that is darker, or lighter, than the user's grey `level`."""

    def beyond_level(planes: Pixels) -> Ink:
        return Ink(((planes.sum(0, dtype=np.uint16) // len(planes) < level) != light_walls) * np.uint8(255), 1)

    yield from _read(picture, box, "light ink" if light_walls else "dark ink", beyond_level)


def _overview(picture: Picture, box: Box) -> View:
    """About 200 pixels each way, picked and not averaged, so that they keep their colours."""
    left, top, right, bottom = box
    step = max(right - left, bottom - top) / 200
    return picture.sampled(left, top, step, (math.ceil((bottom - top) / step), math.ceil((right - left) / step)))


def _by_colour(picture: Picture, box: Box, colour: Floats) -> Iterator[WallMap]:
    return _read(picture, box, "floor colour", partial(off_colour, colour=colour[: picture.pixels.shape[2]]))


def _ink(
    planes: Pixels, light: bool, widest: float = WALL_WIDTH, threshold: float = 1, marks_are_floor: bool = True
) -> Ink:
    return dark_ink(~planes if light else planes, max(widest * max(planes.shape), 5), threshold, marks_are_floor)


def _read(picture: Picture, box: Box, name: str, method: Method) -> Iterator[WallMap]:
    """The maze that `method` shows in `box`, if any. The view is in whole pixels, so that a crisp maze stays exact."""
    area = (box[2] - box[0]) * (box[3] - box[1])
    step, finest = (max(math.ceil((area / most) ** 0.5), 1) for most in (FIRST_VIEW, FINEST_VIEW))
    while True:
        view = picture.view(box, step)
        ink = method(view.colours[: picture.pixels.shape[2]])
        if not (widths := widths_of(ink.strength >= 128)):
            return
        if widths[0] >= NARROW or step == finest:
            break
        step = max(int(step * widths[0] / NARROW), finest)
    yield from _wall_maps(name, view, ink, *widths)


def _wall_maps(name: str, view: View, ink: Ink, corridor: float, wall: float) -> Iterator[WallMap]:
    # A maze of few cells is kept finer, since it is often freehand, with narrow places.
    by = max(
        min(int(corridor / WIDE_ENOUGH), int((ink.strength.size / SMALL_VIEW) ** 0.5)), int(corridor / TOO_WIDE), 1
    )
    strength = shrink(ink.strength, by) * np.float32(1 / 255)  # by the maximum, so that no hairline is lost
    corridor, pitch, view = (corridor - by + 1) / by, (corridor + wall) / by, view.every(by)
    strength *= ~loose_ink(strength >= 0.5, corridor, pitch - corridor)
    strength *= ~loose_ink(strength >= SURELY_FLOOR, corridor, pitch - corridor)
    for outline, outside in outlines_of(strength >= 0.5, corridor, pitch):
        kept = bounds(~outside, int(MARGIN * pitch))
        part = view.part(*kept), strength[kept], outside[kept]
        yield WallMap("pixels", name, *part, corridor, pitch, ink.clarity, outline=outline)
