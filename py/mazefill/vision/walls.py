"""Proposers of walls. Each says how much every element looks like a wall; none judges whether that makes a maze."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate, dilate_within, fill_holes
from mazefill.masks.outline import outline
from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.matrix.border import WALLED_SHARE, rim_of
from mazefill.model.edits import Adjustments
from mazefill.model.maze import Floats, Mask, Point
from mazefill.vision import tones
from mazefill.vision.network import DOUBTED
from mazefill.vision.sites import LARGEST_LOOK, PITCHES, Sight, Site, close_look
from mazefill.vision.tones import ODD, Tones
from mazefill.vision.views import Picture, View, around

SOURCES = "network", "tones", "threshold"
FAINT = 0.3  # on the scale of `Proposal.wall`: under this is surely floor
ZOOMS = 1.45, 0.8  # of further looks by the network, whose errors differ from one size to another
THIN_WALLED = 0.75  # of the pitch: corridors wider than this are not mistaken for walls
SMALL = 10  # pitches across
DUST = 0.45  # corridors: a free-standing speck smaller than this is not a wall
LARGEST_THRESHOLD = 6_000_000  # elements


class Proposal(NamedTuple):
    """One account of a maze's walls. Lengths and points are in the elements of its view."""

    source: str
    view: View
    sight: Sight  # the network's evidence for the same place
    wall: Floats  # 0 for floor and 1 for wall
    outside: Mask
    rolled: bool  # whether the outline comes from the walls alone, and not from the network
    pitch: float
    corridor: float
    boxed: bool = False  # whether the outline is a box, for a maze with no outer wall
    swapped: bool = False  # whether its walls are what the first look took for floor

    def holds(self, point: Point) -> bool:
        """Whether a point of the picture is within its outline."""
        return not self.outside[around(self.view.in_view(point), 1)].all()


def proposals(picture: Picture, site: Site, sight: Sight, adjust: Adjustments) -> Iterator[list[Proposal]]:
    """Proposals for one site in rounds, the likeliest first, so that a clear maze costs only one."""
    sharp = _sharp_view(picture, site)
    if adjust.threshold is not None:
        yield [
            each for light in _polarities(adjust) for each in _by_threshold(sharp, site, sight, light, adjust.threshold)
        ]
        return
    zooms = list(ZOOMS)
    if learned := _by_network(site, sight):
        by_tones = _by_tones(sharp, learned)
        # A small maze is cheap to look at twice, and is often freehand, with narrow places.
        small = site.area < (SMALL * site.pitch) ** 2
        closer = _by_network(site, close_look(picture, site, zooms.pop(0))) if small else None
        yield [*islice(by_tones, 1), learned, *filter(None, [closer])]
    # Without thin walls, the other colour may be the wall.
    if adjust.light_walls is None and not (learned and learned.corridor > THIN_WALLED * learned.pitch):
        swapped = close_look(picture, site._replace(light_walls=not site.light_walls))
        if other := _by_network(site, swapped):
            yield [each._replace(swapped=True) for each in (*islice(_by_tones(sharp, other), 1), other)]
    if learned:
        yield list(by_tones)
    for zoom in zooms:
        affordable = site.area * (zoom * PITCHES[1] / site.pitch) ** 2 < LARGEST_LOOK
        if affordable and (closer := _by_network(site, close_look(picture, site, zoom))):
            yield [closer]
    for light in _polarities(adjust):
        yield list(_by_threshold(sharp, site, sight, light, None))


def _polarities(adjust: Adjustments) -> tuple[bool, ...]:
    return (False, True) if adjust.light_walls is None else (adjust.light_walls,)


def _sharp_view(picture: Picture, site: Site) -> View:
    """The site in whole pixels, so that a crisp maze stays exact, and finely enough for narrow places."""
    step = max(int(site.pitch / (ZOOMS[0] * PITCHES[1])), math.ceil((site.area / LARGEST_THRESHOLD) ** 0.5))
    return picture.view(site.widened(), step)


def _by_network(site: Site, sight: Sight) -> Proposal | None:
    if not (found := sight.body_at(site)):
        return None
    (site, body), (view, seen) = found, sight
    wall = np.interp(seen.wall, [0, DOUBTED, 0.5, 1], [0, FAINT, 0.5, 1]).astype(np.float32)
    pitch = site.pitch / view.step
    body = view.taken_from(view, body)
    if (walls := _belonging(wall > FAINT, body)).any():  # where it is unsure of the outline, its walls may tell
        body |= ~outline(walls, pitch) & (view.taken_from(view, seen.inside) > DOUBTED)
    corridor = float(np.median(seen.corridor[found[1]]))
    wall = _cleared(wall, np.zeros_like(body), view, sight, pitch, corridor)
    return Proposal("network", view, sight, wall, _outside(body, wall, 2), False, pitch, corridor)


def _by_tones(view: View, learned: Proposal) -> Iterator[Proposal]:
    """The picture's own pixels, told apart by the colours that lie under the network's walls and floor."""
    scale = learned.view.step / view.step
    seen, body = view.taken_from(learned.view, learned.wall), ~view.taken_from(learned.view, learned.outside)
    pitch, corridor = learned.pitch * scale, learned.corridor * scale
    if learned.pitch < PITCHES[0]:
        return
    colours = Tones.of(view.colours, body & (seen > 1 - FAINT), body & (seen < FAINT), math.ceil(pitch))
    wall, off_tone = colours.over(view)
    odd = off_tone > ODD
    # Of other colours the network decides. But what it takes for a wall may be a route that somebody drew.
    wall = np.where(odd, seen * (seen > 0.5), wall * ~(dilate(odd, 2) & (seen < FAINT)))
    pieces = regions(wall > FAINT, diagonal=True)
    wall = _cleared(wall, pieces.mask(pieces.extents() < 2 * pitch), view, learned.sight, pitch, corridor)
    wall *= body | _belonging(wall > FAINT, body)
    yield from _outlined(Proposal("tones", view, learned.sight, wall, ~body, False, pitch, corridor))


def _by_threshold(view: View, site: Site, sight: Sight, light: bool, level: int | None) -> Iterator[Proposal]:
    """Whatever is darker, or lighter, than the floor round it or than the user's `level`."""
    if level is None:
        wall = tones.ink(view.colours, light, math.ceil(site.pitch / view.step))
    else:
        wall = ((view.colours.sum(0, dtype=np.uint16) // 3 < level) != light).astype(np.float32)
    rows, cols = (np.arange(side) for side in wall.shape)
    box = site.widened(0.5)
    (left, top), (right, bottom) = view.in_view(box[:2]), view.in_view(box[2:])
    walls, within = wall > 0.5, np.ix_((top <= rows) & (rows <= bottom), (left <= cols) & (cols <= right))
    if walls[within].all() or not walls[within].any():
        return
    corridor = usual_width(lengths_by_width(~walls[within]))
    pitch = corridor + usual_width(lengths_by_width(walls[within]))
    found = sight.body_at(site)
    body = view.taken_from(sight.view, found[1]) if found else np.ones_like(walls)
    wall = _cleared(wall, wall > 0, view, sight, pitch, corridor)
    plain = Proposal("threshold", view, sight, wall, ~body, False, pitch, corridor, swapped=light != site.light_walls)
    yield from _outlined(plain)


def _outlined(proposal: Proposal) -> Iterator[Proposal]:
    """With the outline that its own walls give, with the network's, which comes as its `outside`, and with a box."""
    wall, body = proposal.wall, ~proposal.outside
    if (walls := _belonging(wall > FAINT, body)).any():
        blur, rolled = math.ceil(2 * proposal.sight.view.step / proposal.view.step), outline(walls, proposal.pitch)
        # The ball sags into a wide opening, and may block the corridor behind it.
        mouths = dilate_within(~rolled & ~walls, ~dilate(~body, blur) & ~walls, round(proposal.corridor / 2))
        yield proposal._replace(outside=rolled & ~mouths, rolled=True)
        yield proposal._replace(outside=_outside(body | (dilate(body, blur) & walls), wall, blur))
        box = np.ones_like(body)
        box[bounds(walls)] = False
        if (wall[rim_of(box)] > 0.5).mean() < WALLED_SHARE:
            yield proposal._replace(outside=box, boxed=True)


def _belonging(mask: Mask, body: Mask) -> Mask:
    """The pieces of `mask` that lie mostly in `body` or are a good part of its walls, and so are no frame round it."""
    pieces = regions(mask, diagonal=True)
    numbers, faces = pieces.image(), mask & dilate(~mask)
    within, facing = (np.bincount(numbers[each & body], minlength=pieces.total + 1) for each in (mask, faces))
    return pieces.mask((within > pieces.areas() / 4) | (facing > facing.sum() / 4))


def _cleared(wall: Floats, loose: Mask, view: View, sight: Sight, pitch: float, corridor: float) -> Floats:
    """`wall` without specks, and without what the network takes for the marks at the ends, as far as it is `loose`."""
    marks = view.taken_from(sight.view, sight.evidence.sign) > DOUBTED
    floor = view.taken_from(sight.view, sight.evidence.wall) < FAINT
    wall = wall * ~(dilate(marks, round(pitch / 2)) & floor & loose)
    pieces = regions(wall > FAINT, diagonal=True)
    extents, marked = pieces.extents(), np.bincount(pieces.image()[marks], minlength=pieces.total + 1) > 0
    specks, remains = pieces.mask(extents < DUST * corridor), pieces.mask(marked & (extents < 2 * DUST * corridor))
    return wall * ~((specks & floor) | remains)


def _outside(body: Mask, wall: Floats, blur: int) -> Mask:
    """All beyond `body`, and the floor within `blur` of that, lest a strip of it lead round the outer wall."""
    outside = ~fill_holes(body)
    outside = dilate_within(outside, outside | (wall < FAINT), blur)
    pieces = regions(~outside, diagonal=True)
    return ~pieces.only(pieces.areas().argmax()) if pieces.total else outside
