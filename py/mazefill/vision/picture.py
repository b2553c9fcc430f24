"""From a picture to its mazes: propose walls and ends, let the judge rank them, and stop when it is sure."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import bounds
from mazefill.matrix.uncrop import uncrop
from mazefill.model.edits import Adjustments
from mazefill.model.maze import Maze, Pixels, Point, Reading
from mazefill.model.progress import stage
from mazefill.vision.inset import inset
from mazefill.vision.judge import Hearing, Ruling
from mazefill.vision.layout import Brief, Layout, layout_of
from mazefill.vision.plain import plain_maze
from mazefill.vision.reading import SURE, reading_of
from mazefill.vision.sites import LARGEST_LOOK, MARGIN, MOST_SITES, PITCHES, Site, close_look, settled, sites_in
from mazefill.vision.views import Box, Picture
from mazefill.vision.walls import Proposal, proposals

CERTAIN = 0.9  # the chance of being right at which no more is tried
THUMBNAIL = 0.15  # of the largest maze's area: a smaller one beside it is an answer or an ornament
PATIENCE = 5_000_000  # elements looked at or worked out, after which nothing gets a second try


def read_picture(pixels: Pixels, hints: list[Point], adjust: Adjustments) -> list[Reading | Maze]:
    """The mazes in a picture, in reading order. One that is its own matrix comes as a Maze.

    `hints` are ends that the user gave, and then only the maze that holds them is read.
    """
    stage("Finding the maze")
    if adjust.crop is not None:
        return _read_within(adjust.crop, pixels, hints, adjust)
    return _read(pixels, hints, adjust, whole=True)


def _read_within(box: Box, pixels: Pixels, hints: list[Point], adjust: Adjustments) -> list[Reading | Maze]:
    left, top, right, bottom = (max(int(side), 0) for side in box)
    found = _read(pixels[top:bottom, left:right], [(x - left, y - top) for x, y in hints], adjust, whole=False)
    return [uncrop(one, left, top, (pixels.shape[1], pixels.shape[0])) for one in found]


def _read(pixels: Pixels, hints: list[Point], adjust: Adjustments, whole: bool) -> list[Reading | Maze]:
    if min(pixels.shape[:2]) < 3:
        return []
    if maze := plain_maze(pixels, adjust):
        return [maze]
    if whole and (box := inset(pixels)) and (found := _read_within(box, pixels, hints, adjust)):
        return found
    rough = plain_maze(pixels, adjust, last_resort=True)
    if rough and rough.walls.size * (PITCHES[0] / 2) ** 2 > LARGEST_LOOK:  # too fine for the network to make out
        return [rough]
    picture = Picture(pixels)
    mazes = _mazes(picture, hints, adjust)
    if rough and not any(found.best.right >= SURE for found in mazes.values()):
        return [rough]
    return [reading_of(picture, *each) for each in _in_order(mazes)]


class Found(NamedTuple):
    """A site's best layout, and the rulings on it, the best first."""

    layout: Layout
    rulings: list[Ruling]

    @property
    def best(self) -> Ruling:
        return self.rulings[0]

    def within(self, site: Site) -> Site:
        """`site`, with the box that the layout takes up."""
        return site._replace(box=self.layout.proposal.view.box_of(*bounds(~self.layout.proposal.outside)))


def _mazes(picture: Picture, hints: list[Point], adjust: Adjustments) -> dict[Site, Found]:
    """Each maze, from as many looks at the picture as it takes to be sure of one."""
    told = len(hints) == 2 or adjust.threshold is not None or adjust.light_walls is not None
    mazes: dict[Site, Found] = {}
    tried: list[Site] = []

    def needless(site: Site) -> bool:
        """Whether `site` is an ornament, or a part of a maze that is known."""
        return any(
            site.area < THUMBNAIL * maze.area
            or (maze.holds(site.heart) and (found.best.right >= SURE or site.area < found.best.maze**2 * maze.area / 2))
            for maze, found in mazes.items()
        )

    def read(site: Site) -> list[Site]:
        """Put the site's maze among `mazes`, in place of any worse reading of it. Gives the sites that split off."""
        if needless(site) or len(tried) == MOST_SITES or any(_alike(site, old) for old in tried):
            return []
        stage("Finding the walls")
        site = site if adjust.light_walls is None else site._replace(light_walls=adjust.light_walls)
        close, sight = settled(picture, site)
        if needless(close) or any(_alike(close, old) for old in tried):
            return []
        tried.append(close)
        found = _judged(picture, proposals(picture, close, sight, adjust), hints, adjust)
        if found and max(found.best[:2]) >= (0 if told else 0.5):
            maze = found.within(close)
            rivals = [other for other in mazes if other.holds(maze.heart) or maze.holds(other.heart)]
            if all(_merit(found.best) > _merit(mazes[rival].best) for rival in rivals):
                for rival in rivals:
                    del mazes[rival]
                mazes[maze] = found
        sight = sight if close.area > site.area * 2 / 3 else close_look(picture, site)
        return [other for other, _ in sight.bodies() if site.holds(other.heart) and not close.holds(other.heart)]

    for look, seen in enumerate(sites_in(picture)):
        sites = [site for site in seen if any(site.holds(hint, MARGIN) for hint in hints)] or seen
        for site in sites:  # which grows meanwhile
            sites += read(site)
        crowded = look == 0 and len(mazes) > 1  # then they are small, and the first look may have missed one
        if picture.viewed > PATIENCE or (not crowded and any(found.best.right >= SURE for found in mazes.values())):
            break
    mazes = _as_one(picture, mazes, hints, adjust) or mazes
    largest = max((maze.area for maze in mazes), default=0)
    mazes = {maze: found for maze, found in mazes.items() if maze.area >= THUMBNAIL * largest}
    if hints and mazes:
        return dict([max(mazes.items(), key=lambda item: (item[0].holds(hints[0]), item[1].best.right))])
    return mazes


def _as_one(picture: Picture, mazes: dict[Site, Found], hints: list[Point], adjust: Adjustments) -> dict[Site, Found]:
    """The one maze that `mazes` are the parts of, if the walls of each go on, and corridors join them all."""
    parts = [site for site, found in mazes.items() if found.best.brief.measures["walls go on"]]
    if len(parts) < max(len(mazes), 2):
        return {}
    boxes = np.array([site.box for site in parts])
    whole = max(parts, key=lambda site: site.area)._replace(box=(*boxes[:, :2].min(0), *boxes[:, 2:].max(0)))
    rounds = (
        [proposal for proposal in batch if all(proposal.holds(site.heart) for site in parts)]
        for batch in proposals(picture, whole, close_look(picture, whole), adjust)
    )
    found = _judged(picture, rounds, hints, adjust)
    joined = found and min(found.best.maze, found.best.brief.measures["main share"]) >= CERTAIN
    return {found.within(whole): found} if found and joined else {}


def _judged(
    picture: Picture, rounds: Iterator[list[Proposal]], hints: list[Point], adjust: Adjustments
) -> Found | None:
    layouts: dict[Brief, Layout] = {}
    hearing, rulings = Hearing(), list[Ruling]()
    for batch in rounds:
        for proposal in batch:
            picture.viewed += proposal.wall.size
            if (layout := layout_of(proposal, hints)) and adjust.light_walls in (None, layout.brief.light_walls):
                layouts[layout.brief] = layout
                hearing.hear(layout.brief)
        rulings = sorted(hearing.rulings(), key=_merit, reverse=True)
        if picture.viewed > PATIENCE or (rulings and rulings[0].right >= CERTAIN):
            break
        stage("Looking closer")
    if not rulings:
        return None
    return Found(layouts[rulings[0].brief], [ruling for ruling in rulings if ruling.brief is rulings[0].brief])


def _merit(ruling: Ruling) -> float:
    """The chance of being right decides, unless it is slight or about equal. Then the best likeness does."""
    sharp = ruling.brief.measures["rolled"] and not ruling.brief.measures["threshold"]
    return ruling.right**2 + ruling.maze * (2 + sharp) / 10


def _alike(a: Site, b: Site) -> bool:
    return a.holds(b.heart) and all(abs(np.log2(x / y)) < 0.5 for x, y in ((a.area, b.area), (a.pitch, b.pitch)))


def _in_order(mazes: dict[Site, Found]) -> Iterator[Found]:
    """Row by row, and each row from the left."""
    left = sorted(mazes, key=lambda site: site.box[1])
    while left:
        row = [site for site in left if site.box[1] <= (left[0].box[1] + left[0].box[3]) / 2]
        yield from (mazes[site] for site in sorted(row))
        left = left[len(row) :]
