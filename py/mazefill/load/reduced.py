"""Between a picture's own coordinates and those of its pixels, if they were decoded reduced."""

from dataclasses import replace

from mazefill.model.edits import Adjustments
from mazefill.model.maze import Crossing, Point, Reading


def request(hints: list[Point], adjust: Adjustments, factor: int) -> tuple[list[Point], Adjustments]:
    """The user's ends and crop, in the reduced pixels."""
    if adjust.crop:
        left, top, right, bottom = adjust.crop
        adjust = replace(adjust, crop=(left // factor, top // factor, -(-right // factor), -(-bottom // factor)))
    return [_scaled(hint, 1 / factor) for hint in hints], adjust


def enlarged(reading: Reading, factor: int, size: tuple[int, int]) -> Reading:
    """What was read in the reduced pixels, in the coordinates of the picture, whose extent is `size`."""

    def placed(points: tuple[Point, ...]) -> tuple[Point, ...]:
        full = (_scaled(point, factor) for point in points)
        return tuple((min(x, size[0] - 1), min(y, size[1] - 1)) for x, y in full)

    ink, grid = reading.ink, reading.cell_grid
    return replace(
        reading,
        corner=_scaled(reading.corner, factor),
        step=reading.step * factor,
        size=size,
        corridor=reading.corridor * factor,
        crossings=tuple(Crossing(*_scaled((x, y), factor), angle) for x, y, angle in reading.crossings),
        ends=placed(reading.ends),
        candidates=placed(reading.candidates),
        guess=placed(reading.guess),
        doubts=placed(reading.doubts),
        ink=ink and (lambda x, y: ink(x // factor, y // factor)),
        cell_grid=grid and replace(grid, corners=(grid.corners + 0.5) * factor - 0.5),
    )


def _scaled(point: Point, factor: float) -> Point:
    return (point[0] + 0.5) * factor - 0.5, (point[1] + 0.5) * factor - 0.5
