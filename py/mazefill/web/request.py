"""What the page asks about: one maze of one page, with everything that the user has changed there."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import compress
from typing import Any

from mazefill.model.edits import AUTOMATIC, Adjustments, Bridge, Edit, Stroke, Verdict
from mazefill.model.maze import Point

Points = tuple[Point, ...]

BLANK = "{}"  # the first page of the file in view, with no edits


@dataclass(frozen=True)
class Edits:
    """The changes to one maze."""

    adjust: Adjustments = AUTOMATIC
    hints: Points = ()  # the ends with which the picture was read, or none
    fixes: tuple[Edit, ...] = ()
    ends: Points = ()  # both, the start alone, or none to have them found


@dataclass(frozen=True)
class Request:
    slot: str = "shown"  # which of the session's open files
    page: int = 1
    maze: int | None = None  # in reading order; None for the largest
    wall: str | None = None
    adjust: Adjustments = AUTOMATIC
    fixes: tuple[Edit, ...] = ()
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
            fixes=tuple(map(_fix, edits.get("fixes", ()))),
            ends=ends,
            hints=hints,
        )

    def edits(self, maze: int, owned: Iterable[bool]) -> Edits:
        """The changes to one maze. `owned` tells which of the fixes are its own."""
        return Edits(self.adjust, self.hints.get(maze, ()), tuple(compress(self.fixes, owned)), self.ends.get(maze, ()))


def _fix(given: dict[str, Any]) -> Edit:
    if "points" in given:
        return Stroke(_points(given["points"]), given["radius"], given["wall"])
    return Bridge(tuple(given["bridge"])) if "bridge" in given else Verdict(tuple(given["doubt"]), given["wall"])


def _points(pairs: list[list[float]]) -> Points:
    return tuple((x, y) for x, y in pairs)
