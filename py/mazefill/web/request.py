"""What the page asks about: one maze of one page, with everything that the user has changed there."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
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
    accepted: tuple[int, ...] = ()  # the drafts that the user has taken for the route, by their checksums


@dataclass(frozen=True)
class Request:
    slot: str = "shown"  # which of the session's open files
    page: int = 1
    maze: int | None = None  # in reading order; None for the largest
    wall: str | None = None
    adjust: Adjustments = AUTOMATIC
    fixes: tuple[Edit, ...] = ()
    ends: Mapping[int, Points] = field(default_factory=dict)  # by the number that their maze had last
    hints: Mapping[int, Points] = field(default_factory=dict)
    accepted: tuple[int, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Request:
        """The request in the page's JSON."""
        given = json.loads(text)
        edits = given.pop("edits", {})
        crop, avoid = edits.get("crop"), _points(edits.get("avoid", []))
        ends, hints = (
            {int(maze): _points(points) for maze, points in edits.get(key, {}).items()} for key in ("ends", "hints")
        )
        return cls(
            **given,
            wall=edits.get("wall"),
            adjust=Adjustments(edits.get("lightWalls"), edits.get("threshold"), crop and tuple(crop), avoid),
            fixes=tuple(map(_fix, edits.get("fixes", ()))),
            ends=ends,
            hints=hints,
            accepted=tuple(edits.get("accepted", ())),
        )


def _fix(given: dict[str, Any]) -> Edit:
    if "points" in given:
        return Stroke(_points(given["points"]), given["radius"], given["wall"])
    return Bridge(tuple(given["bridge"])) if "bridge" in given else Verdict(tuple(given["doubt"]), given["wall"])


def _points(pairs: list[list[float]]) -> Points:
    return tuple((x, y) for x, y in pairs)
