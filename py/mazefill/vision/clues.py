"""What one wall map shows of the ends: openings, marks, a room in the middle, figures and the network's heat map."""

from functools import cached_property
from math import dist, hypot
from typing import NamedTuple

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate, dilate_within, distance, window_sum
from mazefill.matrix.border import openings, rim_of
from mazefill.model.maze import Floats, Mask, Point
from mazefill.vision.floor import SMALLEST_ROOM, Door, Floor, are_way_in_and_out
from mazefill.vision.parting import partings
from mazefill.vision.scarce import scarcely_coloured
from mazefill.vision.tones import ODD_COLOUR, Tones
from mazefill.vision.views import around, peaks
from mazefill.vision.wall_map import WallMap

MOST = 6  # places of one kind
WARM = 0.04  # on the network's heat map: the least that is worth a look
TINTED = 0.12  # the share of a corridor's width that must have an odd colour, or lie under something, for a mark
NEAR = 1.2  # pitches: signs this close to each other, or to the floor, mean the same place
MOST_FLOOR = 0.9  # the share of the floor that has nothing on it but noise, shade or a pattern
RARE = 2.5  # cells
FIGURE_REACH = 2.5  # pitches from an opening, within which a figure or an arrow belongs to it


class Clues(NamedTuple):
    """What speaks for a place being an end. Each is about 0 to 1."""

    heat: float = 0  # the network's chance of an end
    sign: float = 0  # and of one that is marked
    odd: float = 0  # how much is there of a colour that is neither wall nor floor
    blot: float = 0  # how much lies on the floor there, of any colour
    salient: float = 0  # by how much `odd` or `blot` is greater there than on most of the floor
    rare: float = 0  # 1 if no more than a few cells of the maze have that colour
    scarce: float = 0  # 1 for a mark of an odd colour that is found in few parts of the maze
    tip: float = 0  # 1 where a line that is drawn on the floor ends
    midway: float = 0  # 1 where such a line passes
    mark: float = 0  # whether the reader took its cell for unlike the rest
    opening: float = 0  # its width in corridors, if it is one
    paired: float = 0  # 1 at either door of an outer wall that has just two
    parting: float = 0  # 1 where the outer wall comes apart, if it does so in just two places
    figure: float = 0  # how much is drawn outside the maze beside that opening
    room: float = 0  # by how much the floor there is wider than a corridor
    central: float = 0  # 1 in the middle of the maze, and 0 from a fifth of the way out
    cornered: float = 0  # 1 in a corner of the maze's box, and 0 from three pitches away
    reach: float = 0  # the share of the floor that can be walked to


class Spot(NamedTuple):
    """The floor that a point stands for."""

    element: tuple[int, int]  # row and column
    window: tuple[slice, slice]
    nearby: Mask  # the floor in the window that is a short walk from it
    away: Floats  # of each element in the window from the point, in pitches


class ClueMaps:
    """The signs of an end, all over one wall map."""

    def __init__(self, wall_map: WallMap, floor: Floor, doors: list[Door]) -> None:
        self._wall_map, self._floor = wall_map, floor
        self._two_doors = [door.point for door in doors] if are_way_in_and_out(doors, floor) else []
        self._clues: dict[Point, Clues] = {}
        self._box, body = bounds(~wall_map.outside), ~wall_map.outside
        self._roomy = (floor.lengths > SMALLEST_ROOM * wall_map.corridor)[floor.region]
        self._clearance = distance(floor.walls, 1.3 * wall_map.pitch, body)
        tones = Tones.of(wall_map.view.colours, floor.walls, floor.region > 0, int(wall_map.pitch) + 1)
        ink, off_tone = tones.over(wall_map.view)
        odd = np.minimum(off_tone / np.float32(2 * ODD_COLOUR), 1) * (off_tone > ODD_COLOUR)
        self.drawn = (np.abs(ink) + odd > 0.5) & ~dilate(floor.walls)  # all that is neither wall nor bare floor
        self.marked = np.minimum(np.abs(ink) + odd, 1) * (self._roomy & (self._clearance > 1.5))
        radius, near = int(wall_map.corridor / 3), dilate(body, round(wall_map.pitch / 2))
        blank = np.zeros(body.shape, np.float32)
        scarce = odd * scarcely_coloured(wall_map.view.colours, (odd > 0) & near, wall_map.pitch)
        self._odd, self._blot, self._scarce = (
            np.abs(window_sum(values, radius)) / (2 * radius + 1) ** 2 if values.max() > 0.5 else blank
            for values in (odd * near, self.marked, scarce)
        )
        on_floor = np.maximum(self._odd, self._blot)[self._roomy][::7]
        self._usual = float(np.quantile(on_floor, MOST_FLOOR)) if len(on_floor) else 0
        self._heat, self._sign = (values * near for values in wall_map.end_chances or (blank, blank))
        self._gaps = openings(~self._roomy & body, wall_map.outside, self._clearance)
        if wall_map.ruled_tiles and not self._two_doors:  # the floor of a board comes up to its frame all round
            self._gaps = []
        self._doorway = np.zeros_like(blank)
        for x, y in self._gaps:
            self._doorway[y, x] = min((2 * self._clearance[y, x] - 1) / wall_map.corridor, 1)
        self._rim = rim_of(wall_map.outside)
        self._partings = partings(floor.walls, self._rim, self._clearance * self._roomy, wall_map.pitch)
        self._parting = np.zeros_like(blank)
        for (x, y), weight in self._partings.items():
            self._parting[y, x] = weight
        inside = np.flatnonzero(body)
        self._cells = len(inside) / wall_map.pitch**2
        few = np.divmod(inside[:: max(int(wall_map.pitch**2 / 20), len(inside) // 40_000, 1) | 1], body.shape[1])
        self._colours = wall_map.view.colours[:, *few].astype(np.float32)

    @cached_property
    def points(self) -> list[Point]:
        """Every place that may be an end, in picture pixels. Openings come first."""
        wall_map = self._wall_map
        gaps = sorted(self._gaps, key=lambda gap: -min(self._doorway[gap[::-1]], 0.4) - self._heat[gap[::-1]])
        spots = [
            *gaps[:MOST],
            *(door for door, weight in self._partings.items() if weight > 0.5),
            *peaks(self._heat, wall_map.pitch, WARM, MOST),
            *peaks(self._scarce, wall_map.pitch, TINTED, MOST // 2),
            *peaks(self._odd, wall_map.pitch, TINTED, MOST),
            *peaks(self._blot, wall_map.pitch, 2 * TINTED, 3),
            self._middle_room(),
        ]
        return [*map(wall_map.view.in_picture, spots), *wall_map.marks[:MOST]]

    def spot_at(self, point: Point) -> Spot | None:
        """The nearest floor to a point of the picture, or None if there is none within about a pitch."""
        wall_map = self._wall_map
        x, y = wall_map.view.in_view(point)
        rows, cols = window = around((x, y), NEAR * wall_map.pitch)
        if not (roomy := self._roomy[window]).any():
            return None
        down, across = np.ogrid[: len(roomy), : roomy.shape[1]]
        away = np.hypot(across + cols.start - x, down + rows.start - y) / wall_map.pitch
        row, col = divmod(int(np.where(roomy, away, np.inf).argmin()), away.shape[1])
        pieces = regions(~self._floor.walls[window] & ~wall_map.outside[window]).image()
        own = pieces.flat[away.argmin()]
        if own and own != pieces[row, col] and np.count_nonzero(pieces == own) > wall_map.corridor**2 / 2:
            return None  # the point is on other floor, from which it may not be moved through a wall
        nearby = (pieces == pieces[row, col]) & (away < NEAR)  # so that nothing counts through a wall
        return Spot((rows.start + row, cols.start + col), window, nearby, away)

    def clues_at(self, point: Point) -> Clues:
        if point not in self._clues:  # Each round of reading asks again.
            self._clues[point] = self._gather_clues(point)
        return self._clues[point]

    def _gather_clues(self, point: Point) -> Clues:
        if not (spot := self.spot_at(point)):
            return Clues()
        (element, window, nearby, away), wall_map, floor = spot, self._wall_map, self._floor
        solid = floor.walls[window] | wall_map.outside[window]
        weight = np.clip(1.5 - away, 0, 1) * dilate_within(nearby, nearby | solid, round(wall_map.pitch / 3))
        maps = self._heat, self._sign, self._odd, self._blot, self._scarce
        heat, sign, odd, blot, scarce = (float((values[window] * weight).max()) for values in maps)
        opening = float((self._doorway[window] * nearby).max())
        beyond = around(element[::-1], FIGURE_REACH * wall_map.pitch)
        figure = np.count_nonzero(self.drawn[beyond] & wall_map.outside[beyond]) / wall_map.pitch**2
        widest = float((2 * self._clearance[window] * (nearby & ~self._rim[window] & (away < 0.7))).max())
        sides = [(at + 0.5 - side.start, side.stop - at - 0.5) for at, side in zip(element, self._box, strict=True)]
        marks = [
            hypot(x - point[0], y - point[1]) < 0.7 * wall_map.pitch * wall_map.view.step for x, y in wall_map.marks
        ]
        ring = nearby & (away > 0.7) & dilate(self.marked[window] > 0.5, round(wall_map.corridor / 4))
        reach = NEAR * wall_map.pitch * wall_map.view.step
        lines_away = regions(ring, diagonal=True).total if blot > TINTED else 0
        return Clues(
            heat,
            sign,
            odd**0.5,
            blot**0.5,
            salient=max(max(odd, blot) ** 0.5 - self._usual**0.5, 0),
            rare=self._rarity(self.colour_at(point)) if max(odd, blot) > TINTED else 0,
            scarce=min(scarce / TINTED, 1) ** 2,
            tip=float(lines_away == 1),
            midway=float(lines_away > 1),
            mark=min(2 / len(marks), 1) if any(marks) else 0,
            opening=opening,
            paired=float(opening > 0 and any(dist(door, point) < reach for door in self._two_doors)),
            parting=float((self._parting[window] * nearby).max()),
            figure=min(3 * figure, 1) ** 0.5 if opening else 0,
            room=min(max(widest / wall_map.corridor - 1.3, 0), 1),
            central=max(1 - 5 * hypot(*((before - after) / (before + after) for before, after in sides)), 0),
            cornered=max(1 - hypot(*map(min, sides)) / (3 * wall_map.pitch), 0),
            reach=float(floor.lengths[floor.region[element]] / floor.lengths.sum()),
        )

    def colour_at(self, point: Point) -> tuple[float, ...]:
        """That of whatever lies on the floor, or has an odd colour, at a point of the picture."""
        wall_map = self._wall_map
        window = around(wall_map.view.element_at(point)[::-1], wall_map.corridor / 2)
        weights = (self.marked[window] + self._odd[window] * self.drawn[window]) ** 2 + 1e-9
        return tuple(((wall_map.view.colours[:, *window] * weights).sum((1, 2)) / weights.sum()).tolist())

    def _rarity(self, colour: tuple[float, ...]) -> float:
        alike = np.abs(self._colours - np.array(colour, np.float32)[:, None]).max(0) < ODD_COLOUR
        cells = float(alike.mean()) * self._cells
        return min(RARE / (cells + 1e-9), 1) ** 2 if cells else 0

    def _middle_room(self) -> Point:
        """The roomiest floor near the middle."""
        rows, cols = self._box
        y, x = np.ogrid[rows, cols]
        off_centre = np.hypot(x - (cols.start + cols.stop - 1) / 2, y - (rows.start + rows.stop - 1) / 2)
        roomy = (self._clearance * self._roomy)[rows, cols] - off_centre / 8
        down, across = divmod(int(roomy.argmax()), roomy.shape[1])
        return cols.start + across, rows.start + down
