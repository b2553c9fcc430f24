"""Proposers of ends: the network's heat map, openings, odd colours and the room in the middle."""

from math import dist, hypot
from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate, dilate_within, distance, window_sum
from mazefill.matrix.border import openings, rim_of
from mazefill.matrix.snap import REACH
from mazefill.model.maze import Floats, Mask, Point
from mazefill.vision.floor import Floor
from mazefill.vision.network import DOUBTED
from mazefill.vision.tones import ODD
from mazefill.vision.views import around, peaks
from mazefill.vision.walls import FAINT, Proposal

MOST = 5  # places from one proposer
WARM = 0.04  # on the network's heat map: the least that is worth a look
NEAR = 1.2  # pitches: signs this close to each other, or to the floor, mean the same place


class Clues(NamedTuple):
    """What speaks for a place being an end."""

    heat: float = 0  # the network's chance of an end
    sign: float = 0  # and of one that is marked
    odd: float = 0  # how much is there of a colour that is neither wall nor floor
    blot: float = 0  # how much lies on the floor there, of any colour
    alike: float = 0  # how many other places have a mark of the same colour
    opening: float = 0  # its width in corridors, if it is one
    room: float = 0  # the width of the floor there, in corridors
    outer: float = 0  # 1 on the outline, and 0 from about a pitch inside it
    cut: float = 0  # pitches of wall that go on beyond the outline there, so that an opening may be none
    central: float = 0  # 1 in the middle of the maze, and 0 from a fifth of the way out
    cornered: float = 0  # 1 in a corner of the maze's box, and 0 from four pitches away
    astray: float = 0  # pitches by which it was moved to reach the floor
    reach: float = 0  # the share of the floor that can be walked to


class Place(NamedTuple):
    """A bit of floor that may be an end."""

    point: Point  # in picture pixels
    part: int  # these two are as in a Floor
    region: int
    clues: Clues


class _Found(NamedTuple):
    place: Place
    element: tuple[int, int]  # row and column
    window: tuple[slice, slice]
    nearby: Mask  # the floor in the window that is a short walk from the place


class Scout:
    """Looks over one proposal's floor for ends. `ink` and `off_tone` are as `Tones.over` gives them."""

    def __init__(self, proposal: Proposal, floor: Floor, ink: Floats, off_tone: Floats) -> None:
        view, (seen_from, seen), body = proposal.view, proposal.sight, ~proposal.outside
        self._proposal, self._floor, self._box = proposal, floor, bounds(body)
        self._roomy = (floor.part > 0) & (floor.edging > 3 * proposal.pitch)[floor.region][floor.part]
        self.clearance = distance(floor.walls, 2 * proposal.pitch)
        self._beyond = proposal.outside | rim_of(proposal.outside)
        self._cut = dilate_within(floor.walls, (ink > 0.5) & (off_tone < ODD), round(proposal.pitch)) & ~dilate(body, 2)
        near = dilate(body, round(proposal.pitch / 2))
        odd = np.minimum(off_tone / np.float32(ODD), 3) * ((off_tone > ODD) & body)
        self._marked = np.minimum(abs(ink) + odd, 1) * (self._roomy & (self.clearance > 1.5))
        radius = int(proposal.corridor / 3)
        self._maps = [view.taken_from(seen_from, values) * near for values in (seen.end, seen.sign)]
        self._maps += [abs(window_sum(values, radius)) / (2 * radius + 1) ** 2 for values in (odd, self._marked)]

    def places(self) -> list[Place]:
        """Every place that may be an end."""
        (heat, _, odd, _), proposal = self._maps, self._proposal
        gaps = openings(~self._roomy & ~proposal.outside, proposal.outside, self.clearance)
        gaps.sort(key=lambda gap: -min(self.clearance[gap[::-1]] / proposal.corridor, FAINT) - heat[gap[::-1]])
        spots = *peaks(heat, proposal.pitch, WARM, MOST), *peaks(odd, proposal.pitch, DOUBTED, MOST), self._hub()
        known, taken = list[Place](), np.zeros_like(self._roomy)
        for spot in *gaps[: MOST + 2], *spots:
            if (found := self._at(spot, self._roomy, spot in gaps)) and not taken[found.element]:
                taken[found.window] |= found.nearby
                known.append(found.place)
        colours = [self._colour(place) if place.clues.blot > DOUBTED else None for place in known]
        alike = [sum(dist(a, b) < ODD for b in colours if b) - 1 if a else 0 for a in colours]
        return [place._replace(clues=place.clues._replace(alike=n)) for place, n in zip(known, alike, strict=True)]

    def place_of(self, point: Point) -> Place | None:
        """The floor that a point of the picture stands for, or None if there is none near."""
        spot, outside, corridor = self._proposal.view.in_view(point), self._proposal.outside, self._proposal.corridor
        element = tuple(np.clip(np.round(spot[::-1]).astype(int), 0, np.array(outside.shape) - 1))
        if outside[element]:
            # As in `snap`, only an opening will do, since the nearest floor may be behind the outer wall.
            doors = np.argwhere(self._roomy & self._beyond)[:, ::-1]
            away = np.hypot(*(doors - spot).T)
            if away.min(initial=np.inf) > REACH * corridor:
                return None
            spot = tuple(doors[away.argmin()].tolist())
        found = self._at(spot, self._floor.part > 0 if self._floor.part[element] else self._roomy)
        return found and found.place

    def _hub(self) -> Point:
        """The roomiest floor near the middle."""
        rows, cols = self._box
        y, x = np.ogrid[rows, cols]
        off_centre = np.hypot(x - (cols.start + cols.stop - 1) / 2, y - (rows.start + rows.stop - 1) / 2)
        roomy = (self.clearance * self._roomy)[rows, cols] - off_centre / 8
        down, across = divmod(int(roomy.argmax()), roomy.shape[1])
        return cols.start + across, rows.start + down

    def _at(self, spot: Point, allowed: Mask, is_gap: bool = False) -> _Found | None:
        proposal, floor, pitch = self._proposal, self._floor, self._proposal.pitch
        rows, cols = window = around(spot, NEAR * pitch)
        roomy: Mask = allowed[window]
        if not roomy.any():
            return None
        y, x = np.ogrid[: len(roomy), : roomy.shape[1]]
        away = np.hypot(x + cols.start - spot[0], y + rows.start - spot[1]) / pitch
        down, across = divmod(int(np.where(roomy, away, np.inf).argmin()), away.shape[1])
        element = rows.start + down, cols.start + across
        pieces = regions(~floor.walls[window] & ~proposal.outside[window]).image()
        nearby = (pieces == pieces[down, across]) & (away < NEAR)  # so that nothing counts through a wall
        weight = np.clip(1.5 - away, 0, 1) * dilate_within(nearby, nearby | (pieces == 0), round(pitch / 3))
        heat, sign, odd, blot = (float((values[window] * weight).max()) for values in self._maps)
        room = (2 * self.clearance[window] - 1) / proposal.corridor
        sides = [(at + 0.5 - side.start, side.stop - at - 0.5) for at, side in zip(element, self._box, strict=True)]
        part = int(floor.part[element])
        clues = Clues(
            heat,
            sign,
            odd**0.5,
            blot**0.5,
            opening=float(room[down, across]) * is_gap,
            room=float((room * (nearby & (away < away[down, across] + 0.5))).max()),
            outer=max(1 - float(np.min(away, where=self._beyond[window], initial=NEAR)) / NEAR, 0),
            cut=np.count_nonzero(self._cut[window]) / (pitch * max(pitch - proposal.corridor, 1)),
            central=max(1 - 5 * hypot(*((before - after) / (before + after) for before, after in sides)), 0),
            cornered=max(1 - hypot(*map(min, sides)) / (4 * pitch), 0),
            astray=float(away[down, across]),
            reach=float(floor.edging[floor.region[part]] / floor.edging.sum()),
        )
        place = Place(proposal.view.in_picture(element[::-1]), part, int(floor.region[part]), clues)
        return _Found(place, element, window, nearby)

    def _colour(self, place: Place) -> list[float]:
        """That of whatever lies on the floor there."""
        window = around(self._proposal.view.in_view(place.point), self._proposal.corridor / 2)
        weights = self._marked[window] ** 2 + 1e-9
        return ((self._proposal.view.colours[:, *window] * weights).sum((1, 2)) / weights.sum()).tolist()
