"""A sheet cut into cells that have room for walls between them."""

from typing import NamedTuple

import numpy as np

from mazefill.model.maze import Floats, Ints, Mask, Pixels
from mazefill.vision.readers.grid.extent import Window
from mazefill.vision.readers.grid.lines import Ruling
from mazefill.vision.readers.grid.reading import oddest
from mazefill.vision.readers.grid.sampling import Sheet

LEAST_MARK = 30  # grey levels between a marked cell and those round it
PIPE_GAP = 4  # samples that are left between two pipes, at the least


class Band(NamedTuple):
    """Where the floor lies in each repeat along one axis, in samples. The rest of the repeat is for walls."""

    start: int
    width: int

    def inner(self, most: int) -> Ints:
        """Up to `most` samples across the floor, clear of the walls, counted from its start."""
        margin = min(max(round(0.14 * self.width), 1), (self.width - 1) // 2)
        count = min(self.width - 2 * margin, most)
        return np.linspace(margin, self.width - 1 - margin, count).round().astype(np.intp)


class Cells(NamedTuple):
    """A sheet cut into cells, each with the walls to its right and below it."""

    colours: Pixels  # 3 × rows × period × columns × period
    interiors: Pixels  # 3 × rows × columns × some samples of each cell's floor, sorted within each plane
    floor: Floats  # 3 × rows × columns: their median
    across: Band
    down: Band

    @property
    def is_marked(self) -> Mask:
        """The cells whose floor is plainly unlike that of the cells round them."""
        marked: Mask = np.abs(self.floor - usual_nearby(self.floor)).max(0) > LEAST_MARK
        return marked

    def transposed(self) -> "Cells":
        """With rows for columns, so that code for upright sides serves for level ones."""
        colours = self.colours.transpose(0, 3, 4, 1, 2)
        return Cells(colours, self.interiors.swapaxes(1, 2), self.floor.swapaxes(1, 2), self.down, self.across)

    def negative(self) -> "Cells":
        """With dark for light."""
        return Cells(~self.colours, ~self.interiors[..., ::-1], 255 - self.floor, self.across, self.down)


def floor_bands(sheet: Sheet, across: Ruling, down: Ruling) -> list[tuple[Band, Band]]:
    """Where in each repeat the floor may lie: in the widest stretch without edges, or in another nearly as wide."""
    period = sheet.period

    def band(start: float, width: float) -> Band:
        return Band(round(start * period) % period, max(round((start + width) * period) - round(start * period), 1))

    def variety(x: Band, y: Band) -> float:
        middles = sheet.colours[:, y.start + y.width // 2 :: period, x.start + x.width // 2 :: period]
        return float(sum(np.abs(np.diff(middles.astype(np.float32), axis=axis)).mean() for axis in (1, 2)))

    xs, ys = ([band(*gap) for gap in ruling.gaps[:2] if gap[1] > 0.4 * ruling.gaps[0][1]] for ruling in (across, down))
    if len(xs) == len(ys) == 2 and max(bands[1].width / bands[0].width for bands in (xs, ys)) > 0.7:
        # The middles of cells are all alike, and so are posts. Only sides vary.
        as_sorted, crossed = (variety(xs[0], ys[n]) + variety(xs[1], ys[1 - n]) for n in (0, 1))
        if crossed < 0.7 * as_sorted - 2:
            ys.reverse()
    pairs = list(zip(xs, ys, strict=False))
    if (road_x := _road(across.gaps)) and (road_y := _road(down.gaps)):
        pairs.append((band(*road_x), band(*road_y)))
    return pairs


def pipe_band(ruling: Ruling, period: int) -> Band:
    """All but the middle of a repeat, where its edges crowd. That spares outlines, and joins a road's lanes."""
    edges = [start * period for start, _ in ruling.gaps if 0.25 < start < 0.75] or [period / 2]
    middle, gap = (min(edges) + max(edges)) / 2, max(round(max(edges) - min(edges)), PIPE_GAP)
    return Band(round(middle + gap / 2) % period, period - gap)


def _road(gaps: list[tuple[float, float]]) -> tuple[float, float] | None:
    """The two widest stretches as one, if they may be the lanes of a road with a line down its middle."""
    if len(gaps) < 3 or gaps[1][1] < 0.7 * gaps[0][1]:
        return None
    width, start = min(((b[0] - a[0]) % 1 + b[1], a[0]) for a, b in (gaps[:2], gaps[1::-1]))
    return (start, width) if width < min(2.6 * gaps[0][1], 0.9) else None


def cut(sheet: Sheet, across: Band, down: Band) -> tuple[Cells, Mask]:
    """The cells of a sheet, and which of them lie in the picture."""
    colours, seen = sheet.cells(across.start, down.start)
    inside = colours[:, :, down.inner(5)][..., across.inner(5)].transpose(0, 1, 3, 2, 4)
    interiors = np.sort(inside.reshape(*inside.shape[:3], -1), kind="stable")
    floor = interiors[..., interiors.shape[-1] // 2].astype(np.float32)
    return Cells(colours, interiors, floor, across, down), seen[:, down.width // 2, :, across.width // 2]


def element_edges(band: Band, part: slice, period: int) -> Floats:
    """Where on the sheet the edges of a matrix's columns or rows lie. The matrix begins after the first cell."""
    edge = np.arange(part.start, part.stop + 1) + 1  # even ones begin a cell, and odd ones a wall
    return band.start + edge // 2 * period + edge % 2 * min(band.width, period - 0.5)


def cells_within(window: Window) -> Window:
    """The rows and columns of the cells that a window of the matrix holds."""
    rows, cols = (slice(part.start // 2 + 1, part.stop // 2 + 1) for part in window)
    return rows, cols


def usual_nearby(colours: Floats) -> Floats:
    """The median of each cell's colour and its eight neighbours'."""
    _, rows, cols = colours.shape
    padded = np.pad(colours, ((0, 0), (1, 1), (1, 1)), "reflect")
    median: Floats = np.sort(np.stack([padded[:, y : y + rows, x : x + cols] for y in range(3) for x in range(3)], -1))[
        ..., 4
    ]
    return median


def find_marks(interiors: Pixels, inside: Mask, shapes: Ints | None = None) -> Ints:
    """The column and row in the matrix of the cells that differ most from the cells round them.

    With a number for the shape of each cell, a mark must also differ from the cells of its own shape.
    """
    means = interiors.mean(-1, dtype=np.float32)
    around = usual_nearby(np.where(inside, means, np.median(means[:, inside], 1)[:, None, None]))
    oddness = np.abs(means - around).max(0) * inside
    if shapes is not None:
        for shape in np.flatnonzero(np.bincount(shapes[inside]) > 2):
            alike = inside & (shapes == shape)
            own = np.abs(means[:, alike] - np.median(means[:, alike], 1)[:, None]).max(0)
            oddness[alike] = np.minimum(oddness[alike], own)
    return 2 * oddest(oddness - 4 * np.median(oddness[inside]) - 6) + 1
