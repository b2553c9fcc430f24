"""Trying the likely grids in a picture, and each way of reading them, until one explains it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import chain

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import bounds, dilate
from mazefill.model.maze import Point
from mazefill.vision.readers.grid.cells import cut, floor_bands, pipe_band
from mazefill.vision.readers.grid.characters import join_characters
from mazefill.vision.readers.grid.edges import Edges, find_edges
from mazefill.vision.readers.grid.lines import Ruling, find_pitches, rule
from mazefill.vision.readers.grid.pipes import read_pipes
from mazefill.vision.readers.grid.ranking import Candidate, rank, weigh
from mazefill.vision.readers.grid.reading import LEAST_FIT, GridReading, Matrix
from mazefill.vision.readers.grid.ribbons import read_ribbons
from mazefill.vision.readers.grid.sampling import Sheet, sample
from mazefill.vision.readers.grid.sides import read_sides
from mazefill.vision.readers.grid.straighten import Plane, straighten
from mazefill.vision.readers.grid.tiles import read_tiles
from mazefill.vision.views import Box, Picture, View, area_of, shared_area, widened

ELEMENTS = 300_000  # in the first view
TINY = 110**2  # pixels
FEW_LEVELS = 32  # of red, green and blue together, in a picture that was never resized or compressed
GOOD_FIT = 0.8  # of a reading that ends the search
LEAST_BEST_FIT = 0.4  # noise can fit nearly as well, and a maze that fits no better is as often misread as not
FAIR_FIT = 0.6  # of a reading that is followed beyond its box
BRIM = 0.04  # of a box's longer side: a grid that comes this near to its edge, and within an element, runs into it
CROWDED = 10  # elements between edges, below which a view is too coarse to show them all


def read_grid(picture: Picture, box: Box, ends: Sequence[Point] = ()) -> list[GridReading]:
    """Up to three readings of the maze in `box`, the likeliest first, or none if no grid fits it."""
    box = picture.clipped(box)
    readings = _read_box(picture, box, ends)
    if _best_fit(readings) < LEAST_BEST_FIT:
        return []
    if (wider := _with_the_rest(picture, box, readings[0])) != box:
        again = _read_box(picture, wider, ends)
        if _best_fit(again) >= 0.9 * _best_fit(readings) and _goes_further(again[0], readings[0]):
            return again
    return readings


def _extent(reading: GridReading) -> Box:
    (left, top), (right, bottom) = reading.grid.corners.min((0, 1)).tolist(), reading.grid.corners.max((0, 1)).tolist()
    return left, top, right, bottom


def _with_the_rest(picture: Picture, box: Box, reading: GridReading) -> Box:
    """The box, made larger on each side at which a well fitted grid runs into it. The box may have cut the maze."""
    if reading.fit < FAIR_FIT:
        return box
    extent, larger = _extent(reading), picture.clipped(widened(box, 0.5))
    near = min((extent[2] - extent[0]) / reading.strength.shape[1], BRIM * max(box[2] - box[0], box[3] - box[1]))
    left, top, right, bottom = (
        far if way * (side - reached) < near < way * (far - side) else side
        for way, side, reached, far in zip((-1, -1, 1, 1), box, extent, larger, strict=True)
    )
    return left, top, right, bottom


def _goes_further(wider: GridReading, first: GridReading) -> bool:
    holds_it = shared_area(_extent(wider), _extent(first)) > 0.9 * area_of(_extent(first))
    return holds_it and wider.strength.size > first.strength.size


def _read_box(picture: Picture, box: Box, ends: Sequence[Point]) -> list[GridReading]:
    if min(box[2] - box[0], box[3] - box[1]) < 8:
        return []
    if area_of(box) < TINY:
        return _search_redrawn(_enlarged(picture, box), ends)[:3]
    view = picture.view(box, _step_for(box))
    readings = _search(picture, box, view, ends)
    if _best_fit(readings) < GOOD_FIT and (joined := join_characters(view.colours)) is not None:
        readings = max(readings, _search_redrawn(view._replace(colours=joined), ends), key=_best_fit)
    return readings[:3]


def _enlarged(picture: Picture, box: Box) -> View:
    """A view at four times the size. One of few colours is not smoothed, since each pixel may be a whole tile."""
    view = picture.view(box, 1)
    if np.count_nonzero(np.bincount(view.colours.ravel())) > FEW_LEVELS:
        return picture.view(box, 0.25)
    return view._replace(colours=view.colours.repeat(4, 1).repeat(4, 2), step=0.25)


def _best_fit(readings: list[GridReading]) -> float:
    return readings[0].fit if readings else 0


def _search_redrawn(view: View, ends: Sequence[Point]) -> list[GridReading]:
    """The readings of a view whose colours are no longer the picture's own."""
    redrawn = Picture(view.colours.transpose(1, 2, 0))
    whole = 0, 0, *redrawn.size
    readings = _search(redrawn, whole, redrawn.view(whole, 1), [view.in_view(end) for end in ends])
    return [_in_picture(reading, view) for reading in readings]


def _in_picture(reading: GridReading, view: View) -> GridReading:
    corners = (reading.grid.corners + 0.5) * view.step + (view.left, view.top) - 0.5
    marks = tuple(map(view.in_picture, reading.marks))
    return reading._replace(grid=replace(reading.grid, corners=corners), marks=marks)


def _search(picture: Picture, box: Box, view: View, ends: Sequence[Point]) -> list[GridReading]:
    """The readings of `view`, and of other views of the box until one of them fits well."""
    edges = find_edges(view.colours)
    few = edges.thinned(3000)
    evidence = few._replace(x=view.left + few.x * view.step, y=view.top + few.y * view.step)
    plane = straighten(edges)
    candidates = _read_view(picture, view, plane, ends, evidence)
    looks = _second_looks(view, edges, box, is_square=plane is not None)
    if view.step >= 1 and any(candidate.reading.kind == "weave" for candidate in candidates):
        looks = chain([(box, view.step / 2)], looks)  # a mouth differs from a dead end by a pixel or two
    for other_box, step in looks:
        if _is_settled(candidates):
            break
        view = picture.view(other_box, step)
        candidates += _read_view(picture, view, straighten(find_edges(view.colours)), ends, evidence)
    return rank(candidates)


def _is_settled(candidates: list[Candidate]) -> bool:
    return _best_fit(rank(candidates)) >= GOOD_FIT


def _step_for(box: Box) -> float:
    """Pixels to an element. Small pictures are enlarged, and those near the right size are left as they are."""
    step = math.sqrt(area_of(box) / ELEMENTS)
    if step < 0.5:
        return 0.5
    return 1 if step < 1.45 else step


def _second_looks(view: View, edges: Edges, box: Box, is_square: bool) -> Iterator[tuple[Box, float]]:
    """Other boxes and steps at which a grid may show: nearer to the busiest part, finer, or too coarse for textures.

    `is_square` says whether the edges of the first view run two ways. If not, the same edges are not looked at again.
    """
    if len(edges.x) < 30:
        return
    part, share, crowding = _busiest_part(view, edges)
    step, is_crowded = view.step, crowding > 1 / CROWDED
    if area_of(part) < 0.6 * area_of(box) and (is_square or is_crowded or share < 0.85):
        box, step = part, _step_for(part)
        yield box, step
    if step > 1 and crowding * step / view.step > (1 if is_square else 1.6) / CROWDED:
        yield box, max(step / 2, 1)
    if step >= 1:
        yield box, 2.5 * step


def _busiest_part(view: View, edges: Edges) -> tuple[Box, float, float]:
    """The box in which most edges run several ways, its share of the edges, and the edges for each element there."""
    _, height, width = view.colours.shape
    block = max(height, width) // 16 + 1
    shape = height // block + 1, width // block + 1
    number = (edges.y.clip(0) // block * shape[1] + edges.x.clip(0) // block).astype(np.intp)
    doubled = (edges.normal_x + 1j * edges.normal_y) ** 2 * edges.weight  # opposite normals add up, crossed ones cancel
    count, total, real, imaginary = (
        np.bincount(number, values, shape[0] * shape[1]).reshape(shape)
        for values in (None, edges.weight, doubled.real, doubled.imag)
    )
    busyness = total - np.hypot(real, imaginary) + 1e-3  # a lone line, such as a page's edge, counts for nothing
    busy = busyness > 0.1 * np.sort(busyness, axis=None)[-4]
    parts = regions(dilate(busy)).image()
    rows, cols = bounds(parts == np.bincount(parts[busy], busyness[busy]).argmax())
    part = view.box_of(
        slice(rows.start * block, min(rows.stop * block, height)),
        slice(cols.start * block, min(cols.stop * block, width)),
    )
    return part, total[rows, cols].sum() / total.sum(), float(np.quantile(count[busy], 0.7)) / block**2


def _read_view(
    picture: Picture, view: View, plane: Plane | None, ends: Sequence[Point], evidence: Edges
) -> list[Candidate]:
    """The readings of a view at its likeliest pitches, up to the first that fits well."""
    if plane is None:
        return []
    candidates: list[Candidate] = []
    tried = set()
    rule_across, rule_down = (cache(partial(rule, profile)) for profile in plane.profiles)
    for width, height in find_pitches(plane.profiles):
        across, down = rule_across(width), rule_down(height)
        spacing = tuple(round(float(np.median(np.diff(ruling.marks)))) for ruling in (across, down))
        if spacing in tried:  # a pitch that is a little off finds the same lines
            continue
        tried.add(spacing)
        sheet = sample(picture, view, plane, across, down)
        candidates += [
            weigh(matrix, sheet, picture.pixels, ends, evidence)
            for matrix in _matrices(sheet, across, down, pitch_number=len(tried))
            if matrix.fit >= (LEAST_FIT / 3 if matrix.kind == "weave" else LEAST_FIT)
        ]
        if _is_settled(candidates):
            break
    return candidates


def _matrices(sheet: Sheet, across: Ruling, down: Ruling, pitch_number: int) -> list[Matrix]:
    """Every way of reading a sheet. The costly ones are kept for the likeliest pitches, which are numbered from 1."""
    matrices: list[Matrix] = []
    likely = floor_bands(sheet, across, down)
    for bands in likely:
        cells, seen = cut(sheet, *bands)
        if min(seen.shape) >= 4:
            matrices += read_sides(cells, seen)
            if pipes := read_pipes(cells, weaves_only=any(matrix.fit >= GOOD_FIT for matrix in matrices)):
                matrices.append(pipes)
    bands = pipe_band(across, sheet.period), pipe_band(down, sheet.period)
    is_explained = any(matrix.fit >= (GOOD_FIT if matrix.kind == "weave" else 0.95) for matrix in matrices)
    if pitch_number == 1 and bands not in likely and not is_explained:
        cells, seen = cut(sheet, *bands)
        if min(seen.shape) >= 4 and (pipes := read_pipes(cells, weaves_only=True)):
            matrices.append(pipes)
    may_be_woven = pitch_number <= 3 and not any(map(_is_flawless, matrices))
    if may_be_woven and (ribbons := read_ribbons(sheet, across, down)):
        matrices.append(ribbons)
    # Tiles are of two kinds, so there are none where a good reading has floor in every cell.
    if not any(matrix.fit >= 0.95 and (matrix.strength[1::2, 1::2] < 0.5).all() for matrix in matrices):
        matrices += read_tiles(sheet)
    return matrices


def _is_flawless(matrix: Matrix) -> bool:
    """Whether it fits, has nothing in doubt, and has just the open sides that join its cells without a loop."""
    floor = matrix.strength < 0.5
    cells, sides = floor[1::2, 1::2].sum(), floor[1::2, 2:-1:2].sum() + floor[2:-1:2, 1::2].sum()
    is_sure = (np.abs(matrix.strength - 0.5) > 0.1).all()
    return bool(matrix.fit >= 0.95 and is_sure and sides == cells + len(matrix.bridges) - 1)
