"""Which proposals are readings of the same maze, on a sheet that may show several."""

from collections.abc import Iterator, Sequence

import numpy as np

from mazefill.matrix.full_size import index_of
from mazefill.model.maze import Pixels
from mazefill.vision.decide.thresholds import A_MAZE, ANOTHER_MAZE
from mazefill.vision.proposal import Proposal
from mazefill.vision.views import Box, area_of, shared_area

SMALL = 0.3  # of another maze's area: a larger copy of it is a maze in its own right
COPY = 0.35  # the correlation between a maze's walls and a small picture, from which that is its thumbnail


def overlap(first: Box, second: Box) -> bool:
    """Whether most of the smaller box lies in the other."""
    return shared_area(first, second) > min(area_of(first), area_of(second)) / 2


def mazes_among(proposals: Sequence[Proposal], pixels: Pixels) -> list[list[Proposal]]:
    """The proposals for each maze, the likeliest first. The mazes come in reading order."""
    ranked = sorted(proposals, key=lambda proposal: -proposal.likeness)
    leaders: list[Proposal] = []
    for proposal in ranked:
        least = ANOTHER_MAZE if leaders else A_MAZE
        if proposal.likeness >= least and not any(overlap(proposal.box, leader.box) for leader in leaders):
            leaders.append(proposal)
    mazes = [leader for leader in leaders if not any(_is_thumbnail(leader.box, other, pixels) for other in leaders)]

    def belongs(proposal: Proposal, leader: Proposal) -> bool:
        others = (other for other in leaders if other is not leader)
        return overlap(proposal.box, leader.box) and not any(overlap(proposal.box, other.box) for other in others)

    return [[each for each in ranked if belongs(each, leader)] for leader in _in_reading_order(mazes)]


def _is_thumbnail(box: Box, maze: Proposal, pixels: Pixels) -> bool:
    """Whether `box` shows a small copy of `maze`, upright or upside down, as the answer on a worksheet does."""
    if area_of(box) > SMALL * area_of(maze.box):
        return False
    shares = np.stack(np.meshgrid(*[(np.arange(120) + 0.5) / 120] * 2), -1).reshape(-1, 2)

    def spread_over(left: float, top: float, right: float, bottom: float) -> np.ndarray:
        return shares * (right - left, bottom - top) + (left - 0.5, top - 0.5)

    walls = maze.floor.walls[maze.wall_map.view.elements_at(spread_over(*maze.box))].astype(float)
    grey = pixels[index_of(spread_over(*box), pixels.shape)].mean(1)
    walls, grey = ((values - values.mean()) / (values.std() + 1e-9) for values in (walls, grey))
    return any(abs((walls * turned).mean()) > COPY for turned in (grey, grey[::-1]))


def _in_reading_order(mazes: Sequence[Proposal]) -> Iterator[Proposal]:
    """Row by row, and each row from the left."""
    left = sorted(mazes, key=lambda maze: maze.box[1])
    while left:
        row = [maze for maze in left if maze.box[1] <= (left[0].box[1] + left[0].box[3]) / 2]
        yield from sorted(row, key=lambda maze: maze.box)
        left = left[len(row) :]
