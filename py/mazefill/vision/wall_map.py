"""What every reader gives: how much each part of a maze looks like a wall."""

from typing import Literal, NamedTuple

from mazefill.model.maze import Crossing, Floats, Mask, Point, Reading
from mazefill.vision.views import View

Reader = Literal["pixels", "grid", "network"]
READERS: tuple[Reader, ...] = "pixels", "grid", "network"
# What a maze's outline follows: its walls; a frame round it; its walls inside a frame; or the box round its walls.
Outline = Literal["walls", "frame", "within a frame", "box"]
SURELY_FLOOR = 0.3  # a strength under this is floor without a doubt


class WallMap(NamedTuple):
    """One reader's account of one maze. Lengths are in elements of the view, and points in picture pixels."""

    reader: Reader
    method: str  # which of the reader's ways of reading gave it, such as "dark ink"
    view: View
    strength: Floats  # 0 for floor and 1 for wall, with the threshold at a half
    outside: Mask  # what lies beyond the maze's outline
    corridor: float  # the usual width of a corridor
    pitch: float  # from one corridor to the next
    clarity: float  # the reader's own measure, from 0 to 1, of how clearly it saw a maze
    crossings: tuple[Crossing, ...] = ()
    tunnels: tuple[tuple[Point, Point], ...] = ()  # the two mouths of each lower passage of a weave
    marks: tuple[Point, ...] = ()  # things on the floor that the reader took for marks, the oddest first
    end_chances: tuple[Floats, Floats] | None = None  # the network's: of an end, and of an end with a sign at it
    outline: Outline = "walls"
    passable: float = 0.5  # the strength up to which a place may be opened, if nothing else joins its two sides
    decided: Reading | None = None  # the finished reading, if the reader decided each wall by itself
    ruled_tiles: int = 0  # on a board that is evenly ruled, the number of its floor tiles
    unchecked: Mask | None = None  # where a line across a route in the picture is no sign of a wall
