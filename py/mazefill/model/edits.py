"""The corrections that a user can make to how a picture is read, and to the maze that was read."""

from dataclasses import dataclass

from mazefill.model.maze import Point


@dataclass(frozen=True)
class Adjustments:
    """Overrides for reading a picture. None leaves the choice to mazefill."""

    light_walls: bool | None = None
    threshold: int | None = None  # the grey level, 0 to 255, that parts walls from floor
    crop: tuple[int, int, int, int] | None = None  # left, top, right, bottom in picture pixels; the last two exclusive
    avoid: tuple[Point, ...] = ()  # places where the user says that the way does not go


AUTOMATIC = Adjustments()


@dataclass(frozen=True)
class Stroke:
    """One sweep of the wall brush or the eraser, in picture pixels."""

    points: tuple[Point, ...]
    radius: float
    wall: bool


@dataclass(frozen=True)
class Bridge:
    """A tap that makes a bridge, or removes the one that is there."""

    point: Point


@dataclass(frozen=True)
class Verdict:
    """A tap on a doubtful place, to say whether it is a wall or open."""

    point: Point
    wall: bool


Edit = Stroke | Bridge | Verdict
