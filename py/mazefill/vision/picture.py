"""From a picture to its mazes: read it in rounds, decide after each, and stop as soon as the answer is certain."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from mazefill.load.page import Word
from mazefill.masks.labels import regions
from mazefill.matrix.coordinates import Placement
from mazefill.matrix.edit import edited
from mazefill.model.edits import Adjustments, Stroke
from mazefill.model.maze import Floats, Maze, Pixels, Point
from mazefill.model.messages import Message
from mazefill.model.progress import draft, moving_drafts, stage
from mazefill.solvers.ways import way_between
from mazefill.vision.check import is_plain, obstacle_on
from mazefill.vision.decide import decide
from mazefill.vision.decide.outer_wall import without_negatives
from mazefill.vision.decide.routes import Decision
from mazefill.vision.decide.thresholds import ANOTHER_MAZE, TRUSTED
from mazefill.vision.exact import answer_exactly, plain_maze
from mazefill.vision.grid_maps import is_woven
from mazefill.vision.inset import inset
from mazefill.vision.proposal import Proposal
from mazefill.vision.sheet import mazes_among, overlap
from mazefill.vision.survey import END_MARGINS, MAJOR, Survey, reaches
from mazefill.vision.views import Box, holds

MOST_ROUNDS_FOR_A_MAZE = 4  # the later rounds only look for a maze that the others have overlooked
OPEN_FLOOR_SIDE = 100  # elements
TOO_FINE = 130_000  # elements of a compressed matrix, from which the readers cannot make it out


class PictureReader:
    """Reads one picture with the user's threshold, invert and crop. Its readings are kept for the next question."""

    def __init__(self, pixels: Pixels, adjust: Adjustments, words: Sequence[Word] = ()) -> None:
        stage(Message("stage.finding-maze"))
        left, top, right, bottom = (max(int(side), 0) for side in adjust.crop or (0, 0, *pixels.shape[1::-1]))
        self.placement = Placement((left, top), 1, (pixels.shape[1], pixels.shape[0]))
        self._pixels, self._adjust = pixels[top:bottom, left:right], adjust
        self._words = [Word(text, *self.placement.from_picture((x, y))) for text, x, y in words]
        self.exact = plain_maze(self._pixels, adjust) if min(self._pixels.shape[:2]) >= 3 else None
        box = None if self.exact or adjust.crop else inset(pixels)
        self.inset = box and PictureReader(pixels, replace(adjust, crop=box), words)
        self.survey = Survey(self._pixels, adjust)

    def mazes(self, ends: Sequence[Point] = (), avoid: Sequence[Point] = ()) -> list[Maze]:
        """The mazes, in reading order. With `ends` that the user gave, only the one that they belong to."""
        if min(self._pixels.shape[:2]) < 3:
            return []
        if self.inset and self.inset.holds(ends) and (found := self.inset.mazes(ends, avoid)):
            return found
        ends, avoid = ([self.placement.from_picture(point) for point in points] for points in (ends, avoid))
        with moving_drafts(self.placement.to_picture):
            return [self.placement.in_picture(maze) for maze in self._mazes(ends, avoid)]

    def holds(self, points: Sequence[Point]) -> bool:
        """Whether the part that is read holds all `points`."""
        return all(holds(self.survey.picture.box, self.placement.from_picture(point)) for point in points)

    def _mazes(self, ends: Sequence[Point], avoid: Sequence[Point]) -> list[Maze]:
        if self.exact and (maze := answer_exactly(self.exact, ends, avoid)) and not self._is_a_weave(maze, ends):
            return [maze]
        rough = None if self.exact else plain_maze(self._pixels, self._adjust, last_resort=True)
        rough = rough and answer_exactly(rough, ends, avoid)
        if rough and rough.walls.size > TOO_FINE:
            return [rough]
        if rough and _crosses_a_line(rough, ends or rough.ends, self.survey.picture.pixels):
            rough = None
        mazes = [decision.maze for decision in decide_in_rounds(self.survey, ends, avoid, self._words)]
        if (
            rough
            and not any(maze.confirmed and (maze.ends or ends) for maze in mazes)
            and not self._is_a_weave(rough, ends)
        ):
            return [rough]
        return mazes or ([_open_floor(self.survey.picture.size, avoid)] if len(ends) == 2 else [])

    def _is_a_weave(self, flat: Maze, ends: Sequence[Point]) -> bool:
        """Whether a two-toned maze has no way through only because the rails of its bridges were taken for walls."""
        pair = ends if len(ends) == 2 else flat.ends
        if len(pair) < 2 or flat.walls.size > TOO_FINE or regions(~flat.walls).total <= 2:
            return False
        way = way_between(flat, pair[0], pair[1])
        return not (way and len(way.line)) and is_woven(self.survey.picture)


def _open_floor(size: tuple[int, int], avoid: Sequence[Point]) -> Maze:
    """The whole picture as floor. Between two ends there is then always a draft, and a maze to draw walls in."""
    step = max(size) / OPEN_FLOOR_SIDE
    xs, ys = (np.arange(math.ceil(side / step) + 1) * step - 0.5 for side in size)
    walls = np.zeros((len(ys) - 1, len(xs) - 1), bool)
    maze = Maze(walls, "lattice", size, xs, ys, 4 * step, walls, confidence=0, confirmed=False)
    return edited(maze, [Stroke((place,), maze.corridor, True) for place in avoid])


def _crosses_a_line(maze: Maze, ends: Sequence[Point], pixels: Pixels) -> bool:
    """Whether the route crosses something, such as a grey wall, that was lost when the picture was made two-toned."""
    way = way_between(maze, ends[0], ends[1]) if len(ends) == 2 else None
    return bool(way and len(way.line) and is_plain(obstacle_on(pixels, way.line, maze.corridor, way.hidden)))


def decide_in_rounds(
    survey: Survey, ends: Sequence[Point], avoid: Sequence[Point], words: Sequence[Word] = ()
) -> list[Decision]:
    """A decision on each maze. One that is final is not taken again, and its maze gets no more readers."""
    proposals: list[Proposal] = []
    final: dict[Box, Decision] = {}
    decisions: list[Decision] = []

    def is_open(box: Box) -> bool:
        return not any(overlap(box, done) for done in final)

    for number, found in enumerate(survey.rounds(ends, is_open), 1):
        proposals = [*dict.fromkeys(proposals + found)]
        decisions, mazes = [], _mazes_to_decide(without_negatives(proposals), survey, ends)
        for readings in mazes:
            box = readings[0].box
            decision = next((final[done] for done in final if overlap(box, done)), None)
            if decision := decision or decide(readings, ends, avoid, words):
                decisions.append(decision)
                if decision.final:
                    final[box] = decision
        # The network gets a look at any large box that the cheap readers make nothing of.
        overlooked = number == 1 and not ends and any(is_open(box) for box, share in survey.boxes if share >= MAJOR)
        if decisions and all(decision.final for decision in decisions) and not overlooked:
            break
        if number >= MOST_ROUNDS_FOR_A_MAZE and any(readings[0].likeness >= ANOTHER_MAZE for readings in mazes):
            break
        draft(partial(_best_line, decisions, ends))
    return decisions


def _best_line(decisions: Sequence[Decision], given: Sequence[Point]) -> Floats | None:
    """The way through the largest maze as it is read so far, if it has one."""
    if not decisions:
        return None
    maze = max((decision.maze for decision in decisions), key=lambda maze: float(np.ptp(maze.xs) * np.ptp(maze.ys)))
    ends = given if len(given) == 2 else maze.ends or maze.guess
    way = way_between(maze, ends[0], ends[1]) if len(ends) == 2 else None
    return way.line if way and len(way.line) else None


def _mazes_to_decide(proposals: list[Proposal], survey: Survey, ends: Sequence[Point]) -> list[list[Proposal]]:
    """The proposals for each maze, the likeliest first. Two ends are evidence enough that there is one."""
    nearby = ([each for each in proposals if reaches(each.box, ends, margin)] for margin in END_MARGINS[1:])
    near = next((some for some in nearby if any(each.likeness >= TRUSTED for each in some)), proposals)
    # On a sheet, an end near one maze is also near the next.
    if holding := [each.box for each in near if each.likeness >= TRUSTED and reaches(each.box, ends, END_MARGINS[0])]:
        near = [each for each in near if any(overlap(each.box, box) for box in holding)]
    if len(ends) == 2:
        return [sorted(near, key=lambda proposal: -proposal.likeness)] if near else []
    mazes = mazes_among(near, survey.picture.pixels)
    return [max(mazes, key=lambda readings: holds(readings[0].box, ends[0]))] if ends and mazes else mazes
