"""Seeded pictures of mazes whose ends, route and walls are known, to test the reading of pictures against.

    drawn = drawing.maze("round", seed=3, ends="centre", colours="pale").then(clutter.title, wear.tilt)
    drawn = wear.jpeg(drawn, quality=40)
    assert drawing.fault(drawn, mazefill.solve(drawn.image).route) is None

Only numpy, the core of Pillow and `random` are used, so all of it runs inside Pyodide too.
"""

from drawing import clutter, wear
from drawing.colours import COLOURS
from drawing.drawn import Drawn
from drawing.judge import fault
from drawing.mazes import CURVES, ENDS, LAYOUTS, OUTLINES, maze
from drawing.mix import picture
from drawing.others import OTHERS, other

__all__ = [
    "COLOURS",
    "CURVES",
    "ENDS",
    "LAYOUTS",
    "OTHERS",
    "OUTLINES",
    "Drawn",
    "clutter",
    "fault",
    "maze",
    "other",
    "picture",
    "wear",
]
