"""A picture together with the truth about it."""

from __future__ import annotations

import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import wraps
from random import Random
from typing import Any, Concatenate, ParamSpec

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Mask = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Colour = tuple[int, int, int]
Options = ParamSpec("Options")


@dataclass(frozen=True, eq=False)
class Drawn:
    """Points are (x, y) and lengths are in pixels, with (0, 0) the middle of the top left pixel."""

    image: Image.Image = field(repr=False)  # RGB
    walls: Mask = field(repr=False)
    body: Mask = field(repr=False)  # everything within the maze's outline
    ends: Floats  # 2×2, or 0×2 if the picture is no maze
    route: Floats = field(repr=False)  # N×2 from end to end, or 0×2 if there is none
    corridor: float
    wall: float
    floor_colour: Colour
    wall_colour: Colour
    marked: bool  # whether the picture shows where its ends are
    seed: int
    recipe: tuple[str, ...]  # the layout, then all that was done to it
    outward: tuple[complex, ...] = ()  # for each end, the step out of the maze as first drawn, or 0 if it is no opening
    signed: tuple[bool, bool] = (False, False)  # whether a mark or a sign shows each end, as against a bare opening
    crossings: Floats = field(default_factory=lambda: np.empty((0, 2, 2)))  # the centre, and a point on the upper way
    more_ends: Floats = field(default_factory=lambda: np.empty((0, 2)))  # of other mazes on the page, in pairs

    @property
    def solvable(self) -> bool:
        """Whether a route joins the ends."""
        return len(self.route) > 0

    def then(self, *effects: Effect) -> Drawn:
        """This picture after each of `effects` in turn."""
        drawn = self
        for apply in effects:
            drawn = apply(drawn)
        return drawn

    def encoded(self, kind: str = "PNG", **options: Any) -> bytes:
        """The picture as the contents of a file."""
        file = io.BytesIO()
        self.image.save(file, kind, **options)
        return file.getvalue()

    def rng(self) -> Random:
        """Random numbers for the next step, fixed by the seed and the steps so far."""
        return Random(f"{self.seed} {self.recipe}")

    def showing(self, image: Image.Image) -> Drawn:
        """The same truth under another image of the same size."""
        return replace(self, image=image)

    def moved(self, move: Callable[[Floats], Floats]) -> Drawn:
        """With every point moved. `move` takes N×2 of them."""
        crossings = move(self.crossings.reshape(-1, 2)).reshape(-1, 2, 2)
        ends, route, more_ends = map(move, (self.ends, self.route, self.more_ends))
        return replace(self, ends=ends, route=route, crossings=crossings, more_ends=more_ends)

    def padded(self, left: int, top: int, right: int, bottom: int) -> Drawn:
        """With more floor round the picture. A negative width crops."""
        width, height = self.image.size
        box = (-left, -top, width + right, height + bottom)
        image = Image.new("RGB", (left + width + right, top + height + bottom), self.floor_colour)
        image.paste(self.image, (left, top))
        walls, body = (np.asarray(Image.fromarray(mask).crop(box)) for mask in (self.walls, self.body))
        return replace(self, image=image, walls=walls, body=body).moved(lambda points: points + np.array([left, top]))


Effect = Callable[[Drawn], Drawn]


def effect(change: Callable[Concatenate[Drawn, Options], Drawn]) -> Callable[Concatenate[Drawn, Options], Drawn]:
    """Make `change` add its name to the recipe."""

    @wraps(change)
    def recorded(drawn: Drawn, /, *args: Options.args, **options: Options.kwargs) -> Drawn:
        return replace(change(drawn, *args, **options), recipe=(*drawn.recipe, change.__name__))

    return recorded
