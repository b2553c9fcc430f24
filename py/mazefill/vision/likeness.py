"""Measures of how much a wall map looks like a maze: one floor, even corridors, an outer wall and few loops."""

from math import log, log1p

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds
from mazefill.masks.widths import evenness, lengths_by_width, usual_width
from mazefill.matrix.border import rim_of
from mazefill.model.maze import Mask
from mazefill.vision.faces import Mismatch, mismatch_of
from mazefill.vision.fit import Measures
from mazefill.vision.floor import Floor
from mazefill.vision.wall_map import READERS, SURELY_FLOOR, WallMap


def likeness_measures(wall_map: WallMap, floor: Floor, slot_side: float) -> Measures:
    """The same measures for every reader. A cell is a square of one pitch. `slot_side` is the most it could fill."""
    box, pitch, corridor = bounds(~wall_map.outside), wall_map.pitch, wall_map.corridor
    body, walls, region = ~wall_map.outside[box], floor.walls[box], floor.region[box]
    main = region == floor.lengths.argmax()
    shares = np.sort(floor.lengths) / floor.lengths.sum()
    # Each cell of a maze has about two sides of wall, so this counts cells without being misled by solid ground.
    # A ruled board shows its cells, however few walls it has, and its frame is its outer wall.
    cells = max(int(floor.lengths.sum()) / (2 * pitch), wall_map.ruled_tiles, 1)
    islands = regions(~np.pad(main | (~walls & (region == 0) & body), 1), diagonal=True)
    extents = islands.extents()[2:]
    loops = int(np.count_nonzero(extents > corridor / 2))
    posts = loops - int(np.count_nonzero(extents > pitch))
    floor_widths = lengths_by_width(main)

    # A weave's matrix does not follow the edges of its passages, and a board's ruling lies on its floor.
    is_a_plan = wall_map.method == "weave" or wall_map.ruled_tiles
    mismatch = Mismatch() if is_a_plan else mismatch_of(wall_map.view.colours[:, *box], walls, body, corridor)
    stray_edges = mismatch.edges_on_the_floor + mismatch.edges_in_the_walls

    def share(mask: Mask, of: Mask) -> float:
        return int(np.count_nonzero(mask & of)) / max(int(np.count_nonzero(of)), 1)

    measures = {
        "cells": log(min(cells, 300)),
        "few cells": max(log(12 / cells), 0),
        "corridor in elements": log(min(corridor, 6)),
        "part of the picture": log(min(max(body.shape) * wall_map.view.step / slot_side, 0.5)),
        "main region": shares[-1],
        "two main regions": shares[-2:].sum(),
        "stray floor": max(1 - shares[-2:].sum(), 0) ** 0.5,
        "regions to a cell": min((np.count_nonzero(floor.lengths) - 1) / cells, 1) ** 0.5,
        "even corridors": evenness(floor_widths),
        "even walls": evenness(lengths_by_width(walls)),
        "odd corridor width": min(abs(log(usual_width(floor_widths) / corridor)), 1),
        "thin walls": corridor / pitch,
        "loops": log1p(min(loops, 10)),
        "loops to a cell": min(loops / cells, 0.3) ** 0.5,
        "posts to a cell": min(posts / cells, 1) ** 2,
        "gates to a cell": min(len(floor.gates) / cells, 1) ** 0.5,
        "gaps in the rim": 0 if wall_map.ruled_tiles else share(~walls, rim_of(~body)) ** 0.5,
        "unsure walls": share(abs(wall_map.strength[box] - 0.5) < 0.5 - SURELY_FLOOR, body) ** 0.5,
        "floor in the body": share(region > 0, body),
        "walls to the area": min(cells * pitch**2 / np.count_nonzero(body), 1.2),
        "edges on the floor": mismatch.edges_on_the_floor**0.5,
        "edges in the walls": mismatch.edges_in_the_walls**0.5,
        "stray edges in few cells": stray_edges**0.5 * min(max(log(30 / cells), 0), 1.5),
        "unseen faces": mismatch.unseen_faces**0.5,
        "bridges": float(bool(wall_map.crossings)),
        "floor by colour": wall_map.method == "floor colour",
        "tiles": wall_map.method == "tiles",
        "ruled board": wall_map.clarity if wall_map.ruled_tiles else 0,
        "out to a frame": wall_map.outline == "frame",
        "boxed": wall_map.outline == "box",
        "swapped": wall_map.method == "swapped",
    }
    for reader in READERS:
        measures[reader] = wall_map.reader == reader
        measures[f"{reader}: clarity"] = wall_map.clarity if wall_map.reader == reader else 0
    return {name: float(value) for name, value in measures.items()}
