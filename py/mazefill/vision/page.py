"""Reading a page again and again as the user taps: reduced where that is enough, and without starting anew."""

import gc
from collections.abc import Sequence
from dataclasses import replace
from weakref import WeakKeyDictionary

from mazefill.load import Page
from mazefill.load.fineness import CLEAR_CORRIDOR
from mazefill.matrix.coordinates import Placement
from mazefill.model.edits import Adjustments
from mazefill.model.maze import Maze, Point
from mazefill.model.progress import moving_drafts
from mazefill.vision.picture import PictureReader

# For each page in use: the adjustments that it was last read with, and its readers at each reduction.
_kept: WeakKeyDictionary[Page, tuple[Adjustments, dict[int, PictureReader]]] = WeakKeyDictionary()


def read_picture(page: Page, ends: Sequence[Point], adjust: Adjustments) -> list[Maze]:
    """The mazes that a page of pixels shows, in reading order. With `ends`, only the one that they belong to."""
    settings = replace(adjust, avoid=())
    if page not in _kept or _kept[page][0] != settings:
        _kept[page] = settings, {}
    readers = _kept[page][1]
    if page.reduction > 1:
        placement = Placement((0, 0), page.reduction, page.size)
        if page.reduction not in readers:
            readers[page.reduction] = _reader_of(page, settings)
        small_ends, avoid = ([placement.from_picture(point) for point in points] for points in (ends, adjust.avoid))
        with moving_drafts(placement.to_picture):
            mazes = readers[page.reduction].mazes(small_ends, avoid)
        if mazes and all(maze.corridor >= CLEAR_CORRIDOR for maze in mazes):
            return [placement.in_picture(maze) for maze in mazes]
    if 1 not in readers:
        readers[1] = _reader_of(page.full(), settings)
    return readers[1].mazes(ends, adjust.avoid)


def forget(page: Page) -> None:
    """Free the readings of a page about which no more will be asked."""
    was_searched = page in _kept and not all(reader.exact for reader in _kept[page][1].values())
    _kept.pop(page, None)
    if was_searched:
        gc.collect()  # readings and their routes refer to each other, and Python would let many pages of them pile up


def _reader_of(page: Page, adjust: Adjustments) -> PictureReader:
    assert page.pixels is not None
    if adjust.crop:
        (left, top, right, bottom), by = adjust.crop, page.reduction
        adjust = replace(adjust, crop=(left // by, top // by, -(-right // by), -(-bottom // by)))
    return PictureReader(page.pixels, adjust, page.words)
