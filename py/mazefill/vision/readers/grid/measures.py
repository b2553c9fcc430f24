"""How much each side of each cell looks like a wall, by several measures.

Walls are taken to be darker than the floor. Results are matrices with a row and a column for each line of walls, which
leave out the outermost cells, since those serve only as neighbours.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazefill.model.maze import Floats, Mask
from mazefill.vision.readers.grid.cells import Cells
from mazefill.vision.readers.grid.extent import cells_with, interleave, main_cluster

DIMMEST = 16  # grey levels added to a floor's brightness before dividing by it, so that black is not all noise
SLACK = 0.2  # corridor widths by which a wall may lie off its line
INKED = 0.6  # the share of the way from the floor's colour to the walls' at which a sample is taken for wall


class Ink(NamedTuple):
    """The usual colours of a maze's walls and of the floor beside them."""

    wall: Floats
    floor: Floats

    @property
    def contrast(self) -> float:
        """In grey levels, in the plane where it is greatest."""
        return float((self.floor - self.wall).max())


class Measures:
    """The measures of all sides. Each is worked out for upright sides, and again with rows and columns swapped."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self._upright, self._level = _UprightSides(cells), _UprightSides(cells.transposed())

    def darkness(self, blind: Mask) -> list[Floats]:
        """In three ways, how much darker each side is than both of its cells, as a share of their light.

        A `blind` cell is solid or unseen, so its side is compared with the other cell alone.
        """
        pairs = zip(self._upright.darkness(blind), self._level.darkness(blind.T), strict=True)
        return [interleave(upright, level.T) for upright, level in pairs]

    def inkiness(self, ink: Ink) -> Floats:
        """How nearly each side has the walls' very colour from end to end, which tells them from a photograph."""
        return self._both_ways(lambda sides: sides.inkiness(ink))

    def has_ink(self, ink: Ink) -> Mask:
        """The sides that have the walls' very colour somewhere on every line across them."""
        return self._both_ways(lambda sides: sides.has_ink(ink)) > 0

    def barriers(self, ink: Ink, is_open: Mask) -> Mask:
        """The sides and the cells across which something of the walls' colour lies, off the grid or aslant."""
        upright, across_cells = self._upright.barriers(ink, is_open[1::2, ::2])
        level, down_cells = self._level.barriers(ink, is_open[::2, 1::2].T)
        barred = interleave(upright, level.T, across_cells | down_cells.T) > 0
        # Lines that are lighter than the floor count too, such as a bridge's rails, unless they rule the whole floor.
        light = (self._both_ways(_UprightSides.light_lines) > max(0.2 * ink.contrast, 20)) & is_open
        return barred | light if light.sum() < 0.35 * (is_open[::2, 1::2].sum() + is_open[1::2, ::2].sum()) else barred

    def post_darkness(self) -> Floats:
        """For each post, how much darker it is than its four cells."""
        cells, period = self.cells, self.cells.colours.shape[-1]
        top, left = (min(band.width, period - 1) for band in (cells.down, cells.across))
        posts = cells.colours[:, :-1, top:, :-1, left:]
        floor = np.minimum(cells.floor[:, 1:], cells.floor[:, :-1])
        floor = np.minimum(floor[..., 1:], floor[..., :-1])
        darkness: Floats = (floor - posts.min(2).min(-1)).max(0) / (floor.max(0) + DIMMEST)
        return darkness

    def usual_ink(self, walls: Mask) -> Ink:
        """The colours of these walls, of which some must be upright."""
        upright, sides = main_cluster(walls)[1::2, ::2], self._upright
        if not upright.any():
            upright = walls[1::2, ::2]
        floor = np.maximum(sides.left, sides.right)
        return Ink(np.median(sides.darkest.mean(1)[:, upright], 1), np.median(floor[:, upright], 1))

    def solid_cells(self, ink: Ink, walls: Mask) -> Mask:
        """The cells that are filled with the walls' colour."""
        to_wall, inside = (ink.wall - ink.floor)[:, None, None], self.cells.interiors
        lightest = inside[..., inside.shape[-1] * 7 // 8] - ink.floor[:, None, None]
        depth = (lightest * to_wall).sum(0) / (np.square(to_wall).sum() + 1)
        tint = np.abs(lightest - depth * to_wall).max(0)
        # A cell that is only in shadow still shows walls that are darker than itself.
        solid: Mask = (depth > 0.78) & (tint < 0.15 * np.abs(lightest).max(0)) & ~np.pad(cells_with(walls), 1)
        return solid

    def _both_ways(self, measure: Callable[["_UprightSides"], NDArray[Any]]) -> Floats:
        return interleave(measure(self._upright), measure(self._level).T)


class _UprightSides:
    """Lines of samples over each upright side, from one cell's middle to the next's."""

    def __init__(self, cells: Cells) -> None:
        self.width, self.period = cells.across.width, cells.colours.shape[-1]
        lines, middle = cells.colours[:, 1:-1, cells.down.inner(7)], self.width // 2
        joined = np.concatenate([lines[..., :-1, middle:], lines[..., 1:, :middle]], -1)
        self.lines = np.ascontiguousarray(joined.transpose(0, 4, 2, 1, 3))  # 3 × samples × lines × rows × sides
        self.left, self.right = cells.floor[:, 1:-1, :-1], cells.floor[:, 1:-1, 1:]
        self.floor = np.minimum(self.left, self.right)
        wide, self.narrow = self.lines[:, self.gap(SLACK)], self.lines[:, self.gap(0)]
        self.darkest = wide.min(1).astype(np.float32)
        self.darkest_mean = wide.sum(2, dtype=np.uint16).min(1) / np.float32(wide.shape[2])

    def gap(self, slack: float) -> slice:
        """The samples at which a wall may lie, with `slack` of the floor's width to each side."""
        middle, extra = self.width // 2, max(round(slack * self.width), 1) if slack and self.width > 3 else 0
        return slice(min(self.width, self.period - 1) - middle - extra, self.period - middle + extra)

    def darkness(self, blind: Mask) -> list[Floats]:
        left_blind, right_blind = blind[1:-1, :-1], blind[1:-1, 1:]
        floor = np.minimum(np.where(left_blind, self.right, self.left), np.where(right_blind, self.left, self.right))
        each_line = np.sort((floor[:, None] - self.darkest).max(0), 0)
        unbroken = each_line[len(each_line) // 4]  # nearly all along it, so that a route drawn through does not count
        dashed = (floor - self.darkest_mean).max(0)  # on average along it, which also evens out a texture
        broad = (floor - self.narrow.mean((1, 2), dtype=np.float32)).max(0)  # over the whole of a thick wall
        scale = ~(left_blind & right_blind) / (floor.max(0) + DIMMEST)
        return [measure.clip(0) * scale for measure in (unbroken, dashed, broad)]

    def inkiness(self, ink: Ink) -> Floats:
        room = (self.floor - ink.wall[:, None, None]).max(0).clip(0)
        misses = np.abs(self.narrow.min(1) - ink.wall[:, None, None, None]).max((0, 1))
        inkiness: Floats = (1 - misses / (room + 1)).clip(0)
        return inkiness

    def light_lines(self) -> Floats:
        lightest = self.lines[:, self.gap(SLACK / 2)].max(1)
        excess: Floats = (lightest - np.maximum(self.left, self.right)[:, None]).max(0).min(0)
        return excess

    def has_ink(self, ink: Ink) -> Mask:
        misses = np.abs(self.lines[:, self.gap(SLACK / 2)] - ink.wall[:, None, None, None, None]).max(0)
        found: Mask = misses.min(0).max(0) < 0.2 * ink.contrast
        return found

    def barriers(self, ink: Ink, is_open: Mask) -> tuple[Mask, Mask]:
        planes = ink.floor - ink.wall >= min(0.5 * ink.contrast, ink.contrast)  # in which the walls are plainly darker
        depth = (ink.floor - ink.wall)[planes, None, None, None].clip(1)
        lines, floor, gap = self.lines[planes], self.floor[planes], self.gap(SLACK)

        def inked(darkest: NDArray[Any], beside: Floats) -> Mask:
            on_lines: Mask = ((beside[:, None] - darkest) / depth).min(0) > INKED
            return on_lines

        whole = lines.min(1)
        broken_off = inked(self.narrow[planes].min(1), floor).mean(0) > 0.5  # a stroke that the pen did not finish
        sides = inked(whole, floor).all(0) | broken_off
        # A cell reaches as far as the wall beside it, or to the next cell's middle where there is none.
        reaches = is_open & ~sides
        before = np.where(reaches, whole, lines[:, gap.stop :].min(1, initial=255))[..., :-1]
        after = np.where(reaches, whole, lines[:, : gap.start].min(1, initial=255))[..., 1:]
        in_cells = inked(np.minimum(before, after), np.minimum(floor[..., :-1], floor[..., 1:]))
        return sides, np.logical_and.reduce(in_cells)
