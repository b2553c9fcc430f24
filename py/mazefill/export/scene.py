"""What a file shows. PNG, SVG and PDF are each written from this, so they look the same."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from mazefill.export import marks
from mazefill.export.colours import route_colour
from mazefill.export.pens import Pen
from mazefill.export.retouch import NO_MAZE, cut
from mazefill.export.walls import Box, blocks, rectangles, wall_pen
from mazefill.model.errors import InputError
from mazefill.model.maze import Floats, Maze, Pixels
from mazefill.solution import Solution

ENLARGED_SIDE = 1000  # pixels that a small matrix is enlarged towards
LARGEST_CELL = 16  # pixels
BRIDGED_CELL, BRIDGED_SIDE = 6, 8000  # pixels that a cell needs to show a bridge, and the side that is spent on that

Solutions = Solution | Sequence[Solution]


class Label(NamedTuple):
    """A line of text in Helvetica Bold."""

    text: str
    x: float  # where its baseline begins
    y: float
    size: float
    colour: str
    shown: bool = True  # or else it is only there to be found and copied, under the same words drawn with a pen


@dataclass(frozen=True, eq=False)
class Scene:
    """Layers from the bottom to the top, on white. Lengths are in picture pixels."""

    frame: Box  # all that is shown
    box: Box  # the part of the picture that is: the frame less any border
    scale: float = 1  # pixels of a PNG to one of the picture
    pixels: Pixels | None = None  # they fill `box`
    blocky: Sequence[Maze] = ()  # mazes whose walls are drawn as blocks
    walls: Sequence[Pen] = ()
    pens: Sequence[Pen] = ()
    labels: Sequence[Label] = ()

    def ground(self) -> tuple[Floats, Pixels | None]:
        """The lowest layer of a vector file: N×4 black rectangles, or else the pixels that fill `box`."""
        runs = [found for maze in self.blocky if (found := rectangles(maze)) is not None]
        if len(runs) < len(self.blocky):
            return np.empty((0, 4)), self.painted_blocks(1)
        return np.concatenate([np.empty((0, 4)), *runs]), self.pixels

    def painted_blocks(self, scale: int) -> Pixels:
        """The blocks in `box`, in black on white."""
        if not self.blocky:
            return np.full(((self.box[3] - self.box[1]) * scale, (self.box[2] - self.box[0]) * scale), 255, np.uint8)
        canvas = blocks(self.blocky[0], self.box, scale)
        for maze in self.blocky[1:]:
            canvas &= blocks(maze, self.box, scale)
        return canvas


def scene_of(
    solutions: Solutions, pixels: Pixels | None, route: bool = True, crop: Box | None = None, border: bool = False
) -> Scene:
    """The mazes of one picture with their ends and routes, over `pixels` or else over a drawing of their walls."""
    solutions = listed(solutions)
    mazes = [solution.maze for solution in solutions if solution.maze]
    if not solutions or (pixels is None and not mazes):
        raise InputError(NO_MAZE)
    size = solutions[0].size
    box = crop or (0, 0, *size)
    scale = _enlargement(mazes[0]) if pixels is None else pixels.shape[1] / size[0]
    border = border or (pixels is None and any(maze.lines for maze in mazes))  # a new maze has no size to keep to
    drawings = [(maze, *wall_pen(maze)) for maze in mazes] if pixels is None else []
    routes = [pen for one in solutions if route for pen in marks.route_pens(one, route_colour(pixels, one.maze), scale)]
    badges = [pen for one in solutions for pen in marks.badges(one, box, scale, border)]
    return Scene(
        frame=_round(box, badges) if border else box,
        box=box,
        scale=scale,
        pixels=None if pixels is None else cut(pixels, size, box),
        blocky=[maze for maze, _, blocky in drawings if blocky],
        walls=[pen for _, pen, _ in drawings if len(pen.paths)],
        pens=[pen for pen in routes + badges if len(pen.paths)],
    )


def listed(solutions: Solutions) -> Sequence[Solution]:
    """One answer or several, as several."""
    return [solutions] if isinstance(solutions, Solution) else solutions


def _enlargement(maze: Maze) -> int:
    """Pixels per cell for a matrix, which has no picture to give it a size."""
    if maze.kind != "matrix":
        return 1
    least = min(BRIDGED_SIDE // max(maze.size), BRIDGED_CELL) if len(maze.bridges) else 1
    return max(1, least, min(ENLARGED_SIDE // max(maze.size), LARGEST_CELL))


def _round(box: Box, pens: Sequence[Pen]) -> Box:
    """`box` with an even border, if that is needed to hold `pens`."""
    low, high = np.array(box[:2]) - 0.5, np.array(box[2:]) - 0.5
    beyond = [np.maximum(low - path, path - high).max() + pen.width / 2 for pen in pens for path in pen.paths]
    width = int(np.ceil(1.15 * max([0, *beyond]) - 0.01))
    return box[0] - width, box[1] - width, box[2] + width, box[3] + width
