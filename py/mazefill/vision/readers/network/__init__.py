"""The network reader: a small U-Net says where the mazes are, and sees their walls, outlines, ends and bridges."""

import math
from collections.abc import Iterator

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import dilate, dilate_within, fill_holes
from mazefill.masks.outline import outline
from mazefill.model.maze import Floats, Mask, Point
from mazefill.vision.readers.network.bridges import with_bridges
from mazefill.vision.readers.network.sites import (
    BEST_PITCH,
    LARGEST_LOOK,
    LEAST_PITCH,
    Look,
    Site,
    close_look,
    focused_look,
    sites_in,
)
from mazefill.vision.readers.network.unet import POSSIBLE
from mazefill.vision.tones import ODD_COLOUR, Tones
from mazefill.vision.views import Picture
from mazefill.vision.wall_map import SURELY_FLOOR, WallMap

ZOOM = 1.45  # of a second look, since the network's errors differ from one size to another
THIN_WALLED = 0.75  # of the pitch: corridors wider than this are not mistaken for walls
DUST = 0.45  # corridors: a free-standing speck smaller than this is not a wall
LARGEST_VIEW = 6_000_000  # elements
SLIGHT = 0.03  # of the largest site's area: a smaller one is an ornament


class NetworkReader:
    """Reads one picture, first with one close look at each maze, and then with more."""

    def __init__(self, picture: Picture, light_walls: bool | None) -> None:
        self._picture, self._light_walls = picture, light_walls
        self._read: list[tuple[Site, WallMap]] = []

    def look_over(self, overview: int) -> Iterator[WallMap]:
        """The mazes that an overview of the picture finds, and that were not read before."""
        sites = sites_in(self._picture, overview)
        for site in sites:  # which grows meanwhile
            if self._is_known(site) or site.area < SLIGHT * sites[0].area:
                continue
            site = site if self._light_walls is None else site._replace(light_walls=self._light_walls)
            close, look = focused_look(self._picture, site)
            if not self._is_known(close) and (seen_walls := _by_network(close, look)):
                self._read.append((close, seen_walls))
                yield from self._with_tones(close, look, seen_walls)
                # From close by, one site may turn out to be several mazes.
                look = look if close.area > site.area * 2 / 3 else close_look(self._picture, site)
                sites += [new for new, _ in look.bodies() if site.holds(new.middle) and not close.holds(new.middle)]

    def look_again(self, place: Point) -> Iterator[WallMap]:
        """The maze at `place` with wall and floor swapped, if they are about equally wide; and from closer by."""
        for site, first in [each for each in self._read if each[0].holds(place)][:1]:
            if self._light_walls is None and first.corridor <= THIN_WALLED * first.pitch:
                look = close_look(self._picture, site._replace(light_walls=not site.light_walls))
                if swapped := _by_network(site, look):
                    yield from self._with_tones(site, look, swapped._replace(method="swapped"))
            if site.area * (ZOOM * BEST_PITCH / site.pitch) ** 2 < LARGEST_LOOK:
                look = close_look(self._picture, site, ZOOM)
                if closer := _by_network(site, look):
                    yield with_bridges(closer._replace(method="closer"), look)

    def _is_known(self, site: Site) -> bool:
        return any(
            old.holds(site.middle) and abs(np.log2(site.pitch / old.pitch)) < 0.5 and site.area < 1.4 * old.area
            for old, _ in self._read
        )

    def _with_tones(self, site: Site, look: Look, seen: WallMap) -> Iterator[WallMap]:
        yield with_bridges(seen, look)
        if seen.pitch >= LEAST_PITCH:
            yield with_bridges(_by_tones(self._picture, site, look, seen), look)


def _by_network(site: Site, look: Look) -> WallMap | None:
    """The walls and the outline as the network sees them."""
    if not (found := look.body_at(site)):
        return None
    (site, coarse_body), (view, seen) = found, look
    strength = np.interp(seen.wall, [0, POSSIBLE, 0.5, 1], [0, SURELY_FLOOR, 0.5, 1]).astype(np.float32)
    pitch, corridor = site.pitch / view.step, float(np.median(seen.corridor[coarse_body]))
    body = view.taken_from(view, coarse_body)
    if (walls := _belonging(strength > SURELY_FLOOR, body)).any():  # where it is unsure of the outline, these may tell
        body |= ~outline(walls, pitch) & (view.taken_from(view, seen.inside) > POSSIBLE)
    clarity = float(seen.inside[coarse_body].mean() * (1 - 4 * (seen.wall * (1 - seen.wall))[body].mean()))
    chances = view.taken_from(view, seen.end), view.taken_from(view, seen.sign)
    found_walls = WallMap("network", "walls", view, strength, ~body, corridor, pitch, clarity, end_chances=chances)
    strength = _without_marks(found_walls, np.zeros_like(body), look)
    # The network's errors go both ways, so even a likely wall may be opened.
    return found_walls._replace(strength=strength, outside=_outside(body, strength, 2), passable=1 - SURELY_FLOOR)


def _by_tones(picture: Picture, site: Site, look: Look, seen: WallMap) -> WallMap:
    """The picture's own pixels, told apart by the colours that lie under the network's walls and floor."""
    step = max(int(site.pitch / (ZOOM * BEST_PITCH)), math.ceil((site.area / LARGEST_VIEW) ** 0.5))
    view = picture.view(site.widened(), step)
    scale = seen.view.step / view.step
    chance, body = view.taken_from(seen.view, seen.strength), ~view.taken_from(seen.view, seen.outside)
    pitch, corridor = seen.pitch * scale, seen.corridor * scale
    tones = Tones.of(view.colours, body & (chance > 1 - SURELY_FLOOR), body & (chance < SURELY_FLOOR), math.ceil(pitch))
    strength, off_tone = tones.over(view)
    odd = off_tone > ODD_COLOUR
    # Of other colours the network decides. But what it takes for a wall may be a route that somebody drew.
    strength = np.where(odd, chance * (chance > 0.5), strength * ~(dilate(odd, 2) & (chance < SURELY_FLOOR)))
    chances = view.taken_from(look.view, look.evidence.end), view.taken_from(look.view, look.evidence.sign)
    sharp = WallMap("network", "tones", view, strength, ~body, corridor, pitch, seen.clarity, end_chances=chances)
    pieces = regions(strength > SURELY_FLOOR, diagonal=True)
    strength = _without_marks(sharp, pieces.mask(pieces.extents() < 2 * pitch), look)
    walls = _belonging(strength > SURELY_FLOOR, body)
    strength *= body | walls
    blur = math.ceil(2 * scale)
    if not walls.any():
        return sharp
    # The rolling ball sags into a wide opening, and may block the corridor behind it.
    rolled = outline(walls, pitch)
    mouths = dilate_within(~rolled & ~walls, ~dilate(~body, blur) & ~walls, round(corridor / 2))
    return sharp._replace(strength=strength.clip(0, 1), outside=rolled & ~mouths)


def _belonging(mask: Mask, body: Mask) -> Mask:
    """The pieces of `mask` that lie mostly in `body` or are a good part of its walls, and so are no frame round it."""
    pieces = regions(mask, diagonal=True)
    numbers, faces = pieces.image(), mask & dilate(~mask)
    within, facing = (np.bincount(numbers[each & body], minlength=pieces.total + 1) for each in (mask, faces))
    return pieces.mask((within > pieces.areas() / 4) | (facing > facing.sum() / 4))


def _without_marks(walls: WallMap, loose: Mask, look: Look) -> Floats:
    """The strengths without specks, and without what the network takes for marks, as far as that is `loose`."""
    marks = walls.view.taken_from(look.view, look.evidence.sign) > POSSIBLE
    floor = walls.view.taken_from(look.view, look.evidence.wall) < SURELY_FLOOR
    strength = walls.strength * ~(dilate(marks, round(walls.pitch / 2)) & floor & loose)
    pieces = regions(strength > SURELY_FLOOR, diagonal=True)
    extents, marked = pieces.extents(), np.bincount(pieces.image()[marks], minlength=pieces.total + 1) > 0
    dust = DUST * walls.corridor
    return strength * ~((pieces.mask(extents < dust) & floor) | pieces.mask(marked & (extents < 2 * dust)))


def _outside(body: Mask, strength: Floats, blur: int) -> Mask:
    """All beyond `body`, and the floor within `blur` of that, lest a strip of it lead round the outer wall."""
    outside = ~fill_holes(body)
    outside = dilate_within(outside, outside | (strength < SURELY_FLOOR), blur)
    pieces = regions(~outside, diagonal=True)
    return ~pieces.only(pieces.areas().argmax()) if pieces.total else outside
