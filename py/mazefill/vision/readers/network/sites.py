"""Where a picture has mazes, and how fine they are. The network reads a maze well only at about one size."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import shrink
from mazefill.model.maze import Mask, Point
from mazefill.vision.readers.network import unet
from mazefill.vision.readers.network.unet import Evidence
from mazefill.vision.views import Box, Picture, View

OVERVIEWS = 256, 640, 96  # elements along the picture's longer side: the usual, for fine mazes, for huge cells
LEAST_PITCH, BEST_PITCH = 5.5, 11.5  # elements from one corridor to the next: the least that is legible, and the best
LARGEST_LOOK = 1_000_000  # elements, which bounds the time that a maze takes
MARGIN = 4  # pitches round a maze, in which the signs at its ends stand
SMALLEST = 4  # square pitches: less is no maze


class Site(NamedTuple):
    """A part of the picture that may be a maze."""

    box: Box
    pitch: float  # picture pixels from one corridor to the next
    middle: Point  # a place well inside it
    light_walls: bool = False  # whether its walls seem lighter than its floor

    @property
    def area(self) -> float:
        return (self.box[2] - self.box[0]) * (self.box[3] - self.box[1])

    def holds(self, point: Point, margin: float = 0) -> bool:
        """Whether `point` is in its box, or within `margin` pitches of it."""
        left, top, right, bottom = self.widened(margin)
        return left <= point[0] + 0.5 <= right and top <= point[1] + 0.5 <= bottom

    def widened(self, margin: float = MARGIN) -> Box:
        """Its box with `margin` pitches all round."""
        (left, top, right, bottom), by = self.box, margin * self.pitch
        return left - by, top - by, right + by, bottom + by


class Look(NamedTuple):
    """A view, and what the network makes of it."""

    view: View
    evidence: Evidence

    @classmethod
    def of(cls, picture: Picture, box: Box, step: float, light_walls: bool | None = None) -> "Look":
        view = picture.view(box, step)
        return cls(view, unet.evidence(view.colours, light_walls))

    def bodies(self, inside: Mask | None = None) -> Iterator[tuple[Site, Mask]]:
        """Each maze in sight, the largest first, with the evidence's elements that it covers."""
        found = regions(self.evidence.inside > 0.5 if inside is None else inside)
        areas, boxes = found.areas(), found.boxes()
        for number in np.argsort(-areas)[: found.total].tolist():
            if areas[number] < SMALLEST * (LEAST_PITCH / 2) ** 2:
                return
            body = found.only(number)
            pitch = float(np.median(self.evidence.pitch[body]))
            walls = body & shrink(self.evidence.wall > 0.5, 2)
            if pitch > LEAST_PITCH and (gutter := _gutter(walls, pitch / 2)):
                body[gutter] = False
                yield from self.bodies(body)
            elif areas[number] >= SMALLEST * (pitch / 2) ** 2:
                rows, cols = np.nonzero(body)
                left, top, right, bottom = (2 * boxes[number]).tolist()
                middle = np.hypot(cols - cols.mean(), rows - rows.mean()).argmin()
                middle = self.view.in_picture((2 * int(cols[middle]), 2 * int(rows[middle])))
                grey, wall = self.view.colours[:, 2 * rows, 2 * cols].mean(0), self.evidence.wall[2 * rows, 2 * cols]
                box = self.view.box_of(slice(top, bottom), slice(left, right))
                yield Site(box, pitch * self.view.step, middle, bool((grey - grey.mean()) @ wall > 0)), body

    def body_at(self, site: Site) -> tuple[Site, Mask] | None:
        """The maze in sight that `site` stands for."""
        near = (found for found in self.bodies() if site.holds(found[0].middle) or found[0].holds(site.middle))
        return max(near, key=lambda found: found[0].holds(site.middle), default=None)


def _gutter(walls: Mask, pitch: float) -> tuple[slice, slice] | None:
    """A band right across `walls`, wider than a corridor, that holds none of them and has a maze on either side."""
    for axis in 0, 1:
        lines = np.flatnonzero(walls.any(axis))
        for n in np.flatnonzero(np.diff(lines) > pitch):
            if min(lines[n] - lines[0], lines[-1] - lines[n + 1]) > MARGIN * pitch:
                band = slice(lines[n] + 2, max(lines[n + 1] - 1, lines[n] + 3))
                return (band, slice(None)) if axis else (slice(None), band)
    return None


def sites_in(picture: Picture, overview: int) -> list[Site]:
    """The sites that one of several looks at the whole picture finds. The one after the last looks at its middle."""
    if overview == len(OVERVIEWS):  # so fine a maze is grey from afar
        unseen = Site(picture.box, LEAST_PITCH, (picture.size[0] / 2, picture.size[1] / 2))
        return [site for site in [_with_close_pitch(picture, unseen)] if site != unseen]
    look = Look.of(picture, picture.box, max(max(picture.size) / OVERVIEWS[overview], 1 / LEAST_PITCH))
    legible = LEAST_PITCH * look.view.step
    return [site if site.pitch > legible else _with_close_pitch(picture, site) for site, _ in look.bodies()]


def _with_close_pitch(picture: Picture, site: Site) -> Site:
    """`site` with the pitch that a small piece of it shows from close by."""
    for _ in range(2):
        (x, y), step = site.middle, site.pitch / BEST_PITCH
        for seen, _ in islice(Look.of(picture, site._replace(box=(x, y, x, y)).widened(), step).bodies(), 1):
            site = site._replace(pitch=seen.pitch, light_walls=seen.light_walls)
    return site


def close_look(picture: Picture, site: Site, zoom: float = 1, most: float = LARGEST_LOOK) -> Look:
    """The site at `zoom` times the best size, or as near to that as `most` elements allow."""
    left, top, right, bottom = box = site.widened()
    area = (min(right, picture.size[0]) - max(left, 0)) * (min(bottom, picture.size[1]) - max(top, 0))
    return Look.of(picture, box, max(site.pitch / (zoom * BEST_PITCH), (area / most) ** 0.5), site.light_walls)


def focused_look(picture: Picture, site: Site, most: float = LARGEST_LOOK) -> tuple[Site, Look]:
    """A close look at `site`, taken again if it shows that the maze is larger, or of another pitch, than it seemed."""
    look = close_look(picture, site, most=most)
    for _ in range(3):
        found = look.body_at(site)
        if found is None:
            break
        before, site = site, found[0]._replace(light_walls=site.light_walls)
        left, top, right, bottom = site.box
        whole = all(before.holds(corner, MARGIN / 2) for corner in ((left, top), (right - 1, bottom - 1)))
        sharp = abs(np.log2(site.pitch / (BEST_PITCH * look.view.step))) < 1 / 3
        if whole and before.pitch < LEAST_PITCH * look.view.step:  # too coarse a look to tell the pitch
            site = site._replace(pitch=before.pitch)
        if whole and (sharp or (site.area > before.area / 2 and look.evidence.wall.size > 0.9 * most)):
            break
        site = site if whole else site._replace(box=(0, 0, *picture.size))
        look = close_look(picture, site, most=most)
    return site, look
