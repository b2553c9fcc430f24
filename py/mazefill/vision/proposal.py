"""One reader's wall map, worked out: its floor, how likely it is to be the maze, its matrix and its routes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist

import numpy as np

from mazefill.masks.morphology import bounds
from mazefill.matrix.border import rim_of
from mazefill.matrix.dips import distances_along
from mazefill.matrix.edit import edited
from mazefill.matrix.from_reading import maze_of
from mazefill.matrix.straighten import resample
from mazefill.model.edits import Stroke, Verdict
from mazefill.model.maze import Floats, Mask, Maze, Point, Reading
from mazefill.solvers.ways import way_between
from mazefill.vision.barriers import thinnest_barriers
from mazefill.vision.check import Obstacle, glare_on, obstacle_on
from mazefill.vision.clues import ClueMaps
from mazefill.vision.fit import chance
from mazefill.vision.floor import Door, Floor, doors_of, floor_of
from mazefill.vision.likeness import likeness_measures
from mazefill.vision.views import Box, Picture, around, holds
from mazefill.vision.wall_map import WallMap

Ends = tuple[Point, Point]

AVOIDED = 0.5  # corridors: a route that comes this near to a place passes it
SHORT = 1.5  # corridors by which one route ends farther from an end than another, from which it stops short
SURE_WEAVE = 0.75  # the fit of its grid
STOPPER = 0.45  # corridors: the radius of the blot that shuts a place where a wall across the way did not


@dataclass(frozen=True, eq=False)
class Route:
    """The way between two ends in one proposal."""

    proposal: "Proposal"
    ends: Ends  # as they were asked for
    maze: Maze  # the proposal's, after the changes that `barriers` and `detours` tell of
    line: Floats  # N×2 picture pixels
    hidden: Floats  # K×2: how far along the line it goes under each bridge, and comes out
    barriers: tuple[Point, ...]  # the walls that had to be opened, since there is no way without
    detours: int  # how many places had to be shut, since the user says that the way does not go there
    obstacle: Obstacle  # the plainest line across it

    @cached_property
    def glare(self) -> Point | None:
        """A place on it where glare may hide a wall."""
        return glare_on(self.proposal.picture.pixels, self.line, self.proposal.corridor)

    @property
    def length(self) -> float:
        return float(distances_along(self.line)[-1])

    @property
    def shortfall(self) -> float:
        """How far the line leaves off from the end that it comes less near to, in pixels."""
        return max(map(dist, self.line[[0, -1]].tolist(), self.ends))

    def stops_short_of(self, other: "Route") -> bool:
        """Whether it leaves off well before an end to which `other` comes."""
        return self.shortfall - other.shortfall > SHORT * self.proposal.corridor


class Proposal:
    """The costly parts are worked out when they are first needed, and then kept."""

    def __init__(self, wall_map: WallMap, floor: Floor, picture: Picture, slot_side: float) -> None:
        self.wall_map, self.floor, self.picture = wall_map, floor, picture
        self.reader = wall_map.reader
        self.corridor, self.pitch = (width * wall_map.view.step for width in (wall_map.corridor, wall_map.pitch))
        self.box: Box = wall_map.view.box_of(*bounds(~wall_map.outside))
        self.measures = likeness_measures(wall_map, floor, slot_side)
        self._routes: dict[tuple[Ends, tuple[Point, ...], bool], Route | None] = {}

    @classmethod
    def of(cls, wall_map: WallMap, picture: Picture, slot_side: float = math.inf) -> "Proposal | None":
        """The proposal, unless the wall map has no floor. On a sheet, a maze can fill `slot_side` at most."""
        floor = floor_of(wall_map)
        return floor and cls(wall_map, floor, picture, min(slot_side, max(picture.size)))

    @property
    def likeness(self) -> float:
        """The chance, from its looks alone, that this is the maze, read well enough to give the right route."""
        return chance("likeness", self.measures)

    @property
    def is_sure_weave(self) -> bool:
        """Whether it is a weave that fits its grid well. The other readers often miss a bridge, and then see a wall."""
        return self.wall_map.method == "weave" and self.wall_map.clarity >= SURE_WEAVE

    @cached_property
    def maze(self) -> Maze:
        if self.wall_map.decided:
            return maze_of(self.wall_map.decided)
        view, outside = self.wall_map.view, self.wall_map.outside
        box = bounds(~outside, 1)
        left, top, _, _ = view.box_of(*box)
        grid = (left - 0.5, top - 0.5), view.step, self.picture.size
        return maze_of(Reading(self.floor.walls[box], outside[box], *grid, self.corridor, self.wall_map.crossings))

    @property
    def fills_the_picture(self) -> bool:
        """Whether there is no room beside it for another corridor."""
        left, top, right, bottom = self.box
        return max(left, top, self.picture.size[0] - right, self.picture.size[1] - bottom) < self.corridor

    @cached_property
    def doors(self) -> list[Door]:
        return doors_of(self.wall_map, self.floor)

    @cached_property
    def clues(self) -> ClueMaps:
        return ClueMaps(self.wall_map, self.floor, self.doors)

    def is_clear_at(self, points: Floats) -> Mask:
        """Whether the reader saw no wall at each of N×2 `points`, inside the outline or out."""
        return self.wall_map.strength[self.wall_map.view.elements_at(points)] < 0.5

    def is_in_a_corridor(self, point: Point) -> bool:
        """Whether a large region of the floor comes within half a corridor of `point`."""
        near = self.floor.region[around(self.wall_map.view.in_view(point), self.wall_map.corridor / 2)]
        return bool((self.floor.lengths[near] > self.floor.lengths.max() / 4).any())

    def distance_outside(self, point: Point) -> float:
        """How far `point` is from the maze, or 0 if it is within the outline."""
        view, outside = self.wall_map.view, self.wall_map.outside
        if holds(self.box, point) and not outside[view.element_at(point)]:
            return 0
        return float(np.hypot(*(np.argwhere(rim_of(outside))[:, ::-1] - view.in_view(point)).T).min()) * view.step

    def is_negative_of(self, other: "Proposal") -> bool:
        """Whether it takes for wall what `other` takes for floor."""
        floor = np.flatnonzero(other.floor.region)
        rows, cols = np.divmod(floor[:: len(floor) // 500 + 1], other.floor.region.shape[1])
        view = other.wall_map.view
        return bool(
            self.is_clear_at(np.column_stack([cols, rows]) * view.step + view.in_picture((0, 0))).mean() < 1 / 3
        )

    def region_near(self, point: Point) -> int:
        """The floor's region at `point`, or the longest one within a pitch of it; 0 if there is none."""
        view, (left, top, right, bottom) = self.wall_map.view, self.box
        within = min(max(point[0], left), right - 1), min(max(point[1], top), bottom - 1)
        if own := int(self.floor.region[view.element_at(within)]):
            return own
        near = self.floor.region[around(view.in_view(within), self.wall_map.pitch)].ravel()
        return int(near[self.floor.lengths[near].argmax()]) if len(near) else 0

    def route(self, ends: Ends, avoid: Sequence[Point] = (), forced: bool = False) -> Route | None:
        """The shortest way that passes no place of `avoid`. If it is `forced`, the thinnest barriers give way."""
        key = ends, tuple(avoid), forced
        if key not in self._routes:
            self._routes[key] = (forced and self.route(ends, avoid)) or self._find_route(*key)
        return self._routes[key]

    def _find_route(self, ends: Ends, avoid: tuple[Point, ...], forced: bool) -> Route | None:
        maze, shut, opened = self.maze, list[Point](), list[Stroke]()
        for _ in range(2 * len(avoid) + 3):  # a place may have to be shut twice, and a barrier opened after each
            if (way := way_between(maze, *ends)) is None or way.cells is None:
                if not forced or not (strokes := thinnest_barriers(maze, self.wall_map, ends, avoid)):
                    return None
                maze, opened = edited(maze, strokes), opened + strokes
            elif (passed := _first_passed(way.line, avoid, AVOIDED * self.corridor)) is None:
                middles = (np.mean(stroke.points, 0).tolist() for stroke in opened)
                barriers, hidden = tuple((x, y) for x, y in middles), way.hidden
                obstacle = obstacle_on(self.picture.pixels, way.line, self.corridor, hidden, self._is_unchecked)
                return Route(self, ends, maze, way.line, hidden, barriers, len(set(shut)), obstacle)
            else:
                place, beside = passed
                stopper = Stroke((beside,), STOPPER * self.corridor, True) if place in shut else Verdict(beside, True)
                maze, shut = edited(maze, [stopper]), [*shut, place]
        return None

    def _is_unchecked(self, points: Floats) -> Mask:
        unchecked = self.wall_map.unchecked
        return np.zeros(len(points), bool) if unchecked is None else unchecked[self.wall_map.view.elements_at(points)]


def _first_passed(line: Floats, places: Sequence[Point], reach: float) -> tuple[Point, Point] | None:
    """The first of `places` that the line comes within `reach` of, and the line's own point beside it."""
    points = resample(line) if places else line
    for place in places:
        x, y = points[np.hypot(*(points - place).T).argmin()].tolist()
        if dist((x, y), place) <= reach:
            return place, (x, y)
    return None
