"""What the page asks about: one maze of one page, with everything that the user has changed there."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from mazefill.adjustments import AUTOMATIC, Adjustments, Stroke
from mazefill.maze import Point

Points = tuple[Point, ...]

BLANK = "{}"  # the first page of the file in view, with no edits


@dataclass(frozen=True)
class Edits:
    """The changes to one maze."""

    adjust: Adjustments = AUTOMATIC
    hints: Points = ()  # the ends with which the picture was read, or none
    strokes: tuple[Stroke, ...] = ()
    ends: Points = ()  # both, the start alone, or none to have them found


@dataclass(frozen=True)
class Request:
    slot: str = "desk"  # which of the session's open files
    page: int = 1
    maze: int | None = None  # in reading order; None for the largest
    wall: str | None = None
    adjust: Adjustments = AUTOMATIC
    strokes: tuple[Stroke, ...] = ()
    ends: Mapping[int, Points] = field(default_factory=dict)  # by maze
    hints: Mapping[int, Points] = field(default_factory=dict)

    @classmethod
    def parse(cls, text: str) -> Request:
        """The request in the page's JSON."""
        given = json.loads(text)
        edits = given.pop("edits", {})
        crop = edits.get("crop")
        ends, hints = (
            {int(maze): _points(points) for maze, points in edits.get(key, {}).items()} for key in ("ends", "hints")
        )
        return cls(
            **given,
            wall=edits.get("wall"),
            adjust=Adjustments(edits.get("lightWalls"), edits.get("threshold"), crop and tuple(crop)),
            strokes=tuple(Stroke(_points(s["points"]), s["radius"], s["wall"]) for s in edits.get("fixes", ())),
            ends=ends,
            hints=hints,
        )

    def edits(self, maze: int) -> Edits:
        return Edits(self.adjust, self.hints.get(maze, ()), self.strokes, self.ends.get(maze, ()))


def _points(pairs: list[list[float]]) -> Points:
    return tuple((x, y) for x, y in pairs)
