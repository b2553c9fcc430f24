"""Trying the likely grids in a picture, and each way of reading them, until one explains it."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate
from mazefill.model.maze import Point
from mazefill.vision.readers.grid.cells import cut, floor_bands
from mazefill.vision.readers.grid.edges import Edges, find_edges
from mazefill.vision.readers.grid.lines import Ruling, find_pitches, rule
from mazefill.vision.readers.grid.ranking import LEAST_FIT, Candidate, rank, weigh
from mazefill.vision.readers.grid.reading import GridReading, Matrix
from mazefill.vision.readers.grid.sampling import Sheet, sample
from mazefill.vision.readers.grid.sides import read_sides
from mazefill.vision.readers.grid.straighten import straighten
from mazefill.vision.readers.grid.tiles import read_tiles
from mazefill.vision.readers.grid.weaves import read_pipes
from mazefill.vision.views import Box, Picture, View

ELEMENTS = 300_000  # in the first view
GOOD_FIT = 0.8  # of a reading that ends the search
CROWDED = 8  # elements between edges, below which a view is too coarse to show them all


def read_grid(picture: Picture, box: Box, ends: Sequence[Point] = ()) -> list[GridReading]:
    """Up to three readings of the maze in `box`, the likeliest first, or none if no grid fits it."""
    box = max(box[0], 0), max(box[1], 0), min(box[2], picture.size[0]), min(box[3], picture.size[1])
    if min(box[2] - box[0], box[3] - box[1]) < 8:
        return []
    view = picture.view(box, _step_for(box))
    edges = find_edges(view.colours)
    few = edges.only(slice(None, None, len(edges.x) // 3000 + 1))
    evidence = few._replace(x=view.left + few.x * view.step, y=view.top + few.y * view.step)
    candidates = _read_view(picture, view, edges, ends, evidence)
    for other_box, step in _second_looks(view, edges, box):
        if _is_settled(candidates):
            break
        view = picture.view(other_box, step)
        candidates += _read_view(picture, view, find_edges(view.colours), ends, evidence)
    return rank(candidates)[:3]


def _is_settled(candidates: list[Candidate]) -> bool:
    return any(reading.fit >= GOOD_FIT for reading in rank(candidates))


def _step_for(box: Box) -> float:
    """Pixels to an element. Small pictures are enlarged, and those near the right size are left as they are."""
    step = math.sqrt((box[2] - box[0]) * (box[3] - box[1]) / ELEMENTS)
    if step < 0.5:
        return 0.25 if step < 0.2 else 0.5
    return 1 if step < 1.45 else step


def _second_looks(view: View, edges: Edges, box: Box) -> Iterator[tuple[Box, float]]:
    """Other boxes and steps at which a grid may show: nearer to the busiest part, finer, or too coarse for textures."""
    _, height, width = view.colours.shape
    if len(edges.x) < 30:
        return
    block = max(height, width) // 16 + 1
    shape = height // block + 1, width // block + 1
    number = (edges.y // block * shape[1] + edges.x // block).astype(np.intp).clip(0, shape[0] * shape[1] - 1)
    doubled = (edges.normal_x + 1j * edges.normal_y) ** 2 * edges.weight
    total, real, imaginary = (
        np.bincount(number, values, shape[0] * shape[1]).reshape(shape)
        for values in (edges.weight, doubled.real, doubled.imag)
    )
    busyness = total - np.hypot(real, imaginary)  # a lone line, such as a page's edge, counts for nothing
    busy = busyness > 0.1 * np.sort(busyness, axis=None)[-4]
    step = view.step
    if busy.any():
        parts = regions(dilate(busy)).image()
        rows, cols = bounds(parts == np.bincount(parts[busy], busyness[busy]).argmax())
        if (rows.stop - rows.start) * (cols.stop - cols.start) < 0.6 * busy.size:
            near = view.box_of(
                slice(rows.start * block, rows.stop * block), slice(cols.start * block, cols.stop * block)
            )
            box = near[0], near[1], min(near[2], box[2]), min(near[3], box[3])
            step = _step_for(box)
            yield box, step
        crowding = np.quantile(np.bincount(number)[np.flatnonzero(busy)], 0.7) / block**2 * step / view.step
        if step > 1 and (crowding > 1 / CROWDED or len(edges.x) > 30_000):
            yield box, max(step / 2, 1)
    if step >= 1:
        yield box, 2.5 * step


def _read_view(picture: Picture, view: View, edges: Edges, ends: Sequence[Point], evidence: Edges) -> list[Candidate]:
    plane = straighten(edges)
    if plane is None:
        return []
    candidates: list[Candidate] = []
    tried = set()
    for pitches in find_pitches(plane.profiles):
        across, down = map(rule, plane.profiles, pitches)
        spacing = tuple(round(float(np.median(np.diff(ruling.marks)))) for ruling in (across, down))
        if spacing in tried:  # a pitch that is a little off finds the same lines
            continue
        tried.add(spacing)
        sheet = sample(picture, view, plane, across, down)
        candidates += [
            weigh(matrix, sheet, ends, evidence) for matrix in _matrices(sheet, across, down) if matrix.fit >= LEAST_FIT
        ]
        if _is_settled(candidates):
            break
    return candidates


def _matrices(sheet: Sheet, across: Ruling, down: Ruling) -> list[Matrix]:
    """Every way of reading a sheet."""
    matrices = read_tiles(sheet)
    for bands in floor_bands(sheet, across, down):
        cells, seen = cut(sheet, *bands)
        if min(seen.shape) >= 4:
            matrices += read_sides(cells, seen)
            if pipes := read_pipes(cells, seen):
                matrices.append(pipes)
    return matrices
