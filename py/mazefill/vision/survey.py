"""Which reader looks where, and when. The cheap ones go first, and all that they find is kept for the next question."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from mazefill.model.edits import Adjustments
from mazefill.model.maze import Pixels, Point
from mazefill.model.messages import Message
from mazefill.model.progress import stage
from mazefill.vision.grid_maps import grid_readings
from mazefill.vision.locate import locate
from mazefill.vision.proposal import Proposal
from mazefill.vision.readers import pixels
from mazefill.vision.readers.network import NetworkReader
from mazefill.vision.texture import is_texture
from mazefill.vision.views import Box, Picture, area_of, holds, shared_area, widened
from mazefill.vision.wall_map import WallMap

MAJOR = 0.3  # of the edges in the fullest box: one with more gets every reader, whatever the first make of it
END_MARGINS = 0.04, 0.25, 0.8  # of a box's longer side: how far outside it an end may lie, the likeliest first
PATIENCE = 5_000_000  # elements viewed, after which reading goes on only if something has a likeness of HOPEFUL
HOPEFUL = 0.05
CLOSE_MARGIN = 0.06  # of a box's longer side, added round a maze that the network has found


def reaches(box: Box, ends: Sequence[Point], margin: float) -> bool:
    """Whether all `ends` are in `box`, or within that share of its longer side."""
    return all(holds(widened(box, margin), end) for end in ends)


class Survey:
    """The proposals for one picture, round by round."""

    def __init__(self, picture_pixels: Pixels, adjust: Adjustments) -> None:
        self.picture = Picture(picture_pixels)
        self._light_walls, self._threshold = adjust.light_walls, adjust.threshold
        self._network = NetworkReader(self.picture, adjust.light_walls)
        self._found: dict[Hashable, list[Proposal]] = {}

    @cached_property
    def boxes(self) -> list[tuple[Box, float]]:
        """Where mazes may be, as `locate` gives it."""
        return locate(self.picture)

    @cached_property
    def _slot_side(self) -> float:
        """On a sheet of several like boxes, the side of one. A maze there is not unlikely for being small."""
        sides = [max(right - left, bottom - top) for (left, top, right, bottom), share in self.boxes if share >= MAJOR]
        return max(sides) if len(sides) > 2 else math.inf

    def rounds(self, ends: Sequence[Point], is_open: Callable[[Box], bool]) -> Iterator[list[Proposal]]:
        """The new proposals of each round. A box gets no further readings once `is_open` says that it is settled."""
        if not ends and is_texture(self.picture.pixels):
            return
        holding = ([each for each in self.boxes if reaches(each[0], ends, margin)] for margin in END_MARGINS[1:])
        located = next(filter(None, holding), [(self.picture.box, 1.0)])
        if self._threshold is not None:
            yield [each for box, _ in located for each in self._by_threshold(box, self._threshold)]
            return
        yield [each for box, share in located for each in self._plain(box, share >= MAJOR or bool(ends))]

        seen = self._overview(0)
        yield seen

        boxes = [box for box, share in located if share >= MAJOR or ends]
        for proposal in seen:  # among clutter, the network finds a closer box
            close = self.picture.clipped(widened(proposal.box, CLOSE_MARGIN))
            known = (shared_area(close, box) > 0.6 * max(area_of(close), area_of(box)) for box in boxes)
            if not any(known) and reaches(close, ends, END_MARGINS[1]):
                boxes.append(close)
        yield [each for box in filter(is_open, boxes) for each in (*self._plain(box), *self._further(box, ends))]

        middles = [((left + right) / 2, (top + bottom) / 2) for left, top, right, bottom in filter(is_open, boxes)]
        again = [each for at in middles for each in self._kept(at, partial(self._network.look_again, at))]
        yield again + self._overview(1)
        for number in 2, 3:
            yield self._overview(number)

    def _overview(self, number: int) -> list[Proposal]:
        return self._kept(("overview", number), partial(self._network.look_over, number))

    def _by_threshold(self, box: Box, level: int) -> Iterator[Proposal]:
        for light in (False, True) if self._light_walls is None else (self._light_walls,):
            yield from self._kept((box, light), partial(pixels.threshold_reading, self.picture, box, light, level))

    def _plain(self, box: Box, major: bool = True) -> Iterator[Proposal]:
        inked = self._kept(("ink", box), partial(pixels.plain_readings, self.picture, box, self._light_walls))
        yield from inked
        if major or any(
            proposal.measures["main region"] > 0.5 and not proposal.measures["few cells"] for proposal in inked
        ):
            yield from self._kept(("grid", box), partial(grid_readings, self.picture, box, (), self._light_walls))

    def _further(self, box: Box, ends: Sequence[Point]) -> Iterator[Proposal]:
        picture = self.picture
        yield from self._kept(("further", box), partial(pixels.further_readings, picture, box, self._light_walls))
        if self._light_walls is None:
            yield from self._kept(("colour", box), partial(pixels.colour_readings, picture, box))
        if ends and self._light_walls is None:
            yield from self._kept(("colour", box, *ends), partial(pixels.end_colour_readings, picture, box, ends))
        if ends and not self._found.get(("grid", box)):
            yield from self._kept(("grid", box, *ends), partial(grid_readings, picture, box, ends, self._light_walls))

    def _kept(self, key: Hashable, read: Callable[[], Iterable[WallMap]]) -> list[Proposal]:
        if key not in self._found:
            if self.picture.viewed > PATIENCE and not any(
                each.likeness > HOPEFUL for found in self._found.values() for each in found
            ):
                return []
            stage(Message("stage.closer") if ("overview", 0) in self._found else Message("stage.finding-walls"))
            proposals = (Proposal.of(wall_map, self.picture, self._slot_side) for wall_map in read())
            self._found[key] = [self._first_like(proposal) for proposal in proposals if proposal]
        return self._found[key]

    def _first_like(self, new: Proposal) -> Proposal:
        """`new`, or the earlier proposal that it repeats. To see the same thing twice is no second opinion."""
        earlier = (each for found in self._found.values() for each in found)
        return next((each for each in earlier if (each.box, each.measures) == (new.box, new.measures)), new)
