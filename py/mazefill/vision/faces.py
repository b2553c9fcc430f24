"""How well the faces of a reading's walls match the edges in the picture.

A reading of the wrong thing, such as the margin of a page, may have the shape of a maze. But it leaves the picture's
edges unexplained, or has walls where the picture shows none.
"""

from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import window_extreme
from mazefill.model.maze import Mask, Pixels

SLACK = 0.2  # corridors by which an edge may miss a face
FAINTEST = 12  # grey levels
NOISE, SEEN = 0.25, 0.35  # of the usual step at a face: what is taken off any edge, and the least that shows a face


class Mismatch(NamedTuple):
    """Each is a share from 0 to 1."""

    edges_on_the_floor: float = 0
    edges_in_the_walls: float = 0
    unseen_faces: float = 0


def mismatch_of(colours: Pixels, walls: Mask, body: Mask, corridor: float) -> Mismatch:
    """Measured within `body`, along rows and columns that are half a corridor apart."""
    scans = _scan(colours, walls, body, corridor), _scan(colours.swapaxes(1, 2), walls.T, body.T, corridor)
    step, step_nearby, is_face, by_a_face, is_wall = map(np.concatenate, zip(*scans, strict=True))
    if not is_face.any():
        return Mismatch()
    usual = max(float(np.median(step_nearby[is_face])), FAINTEST)
    weights = (step * np.float32(1 / usual) - NOISE).clip(0, 1)
    on_floor, in_walls = (float(weights[~by_a_face & kind].sum() / (weights.sum() + 1)) for kind in (~is_wall, is_wall))
    return Mismatch(on_floor, in_walls, float((step_nearby[is_face] < SEEN * usual).mean()))


def _scan(colours: Pixels, walls: Mask, body: Mask, corridor: float) -> list[np.ndarray]:
    """Along some rows: the step in colour and the greatest nearby, whether a face is there or nearby, and the walls."""
    apart, reach = max(int(corridor / 2), 1), max(round(SLACK * corridor), 1) + 1
    rows = np.s_[..., apart // 2 :: apart, None, :]  # each on its own, so that a window reaches along it only
    colours, walls, body = colours[rows], walls[rows], body[rows]
    ahead, behind = colours[..., 2:], colours[..., :-2]
    step = (np.maximum(ahead, behind) - np.minimum(ahead, behind)).max(0)
    is_face = (walls[..., 2:] != walls[..., :-2]) | (body[..., 2:] != body[..., :-2])
    step_nearby, by_a_face = (window_extreme(each, reach, np.maximum) for each in (step, is_face.view(np.uint8)))
    return [each[body[..., 1:-1]] for each in (step, step_nearby, is_face, by_a_face > 0, walls[..., 1:-1])]
