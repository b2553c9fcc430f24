"""Boxes that may hold a maze: the parts of a picture that are dense with long edges."""

import math

import numpy as np

from mazefill.masks.labels import regions
from mazefill.masks.morphology import cells_of, dilate, shrink
from mazefill.masks.widths import lengths_by_width, usual_width
from mazefill.model.maze import Ints, Mask
from mazefill.vision.views import Box, Picture

SIDE = 900  # elements along the picture's longer side
FAINTEST_EDGE = 14  # grey levels
EDGE_SHARE = 0.25  # of the contrast of the picture's strong edges: a fainter one is passed over
SLIGHT = 0.04  # of the edges in the largest box: a box with fewer holds a word or an ornament
SPARSE = 1.5  # edges for each unit of a box's perimeter: a frame has two, and a maze many more
NARROWER = 0.35  # the share of the gaps between edges that are narrower than a corridor
WIDER = 0.6  # the share of those gaps that are no wider than a corridor
BEYOND = 1.3  # corridors
MARGIN = 0.06  # of a box's longer side, added all round


def locate(picture: Picture) -> list[tuple[Box, float]]:
    """The boxes, each with its share of the edges in the first, which has the most. At worst, the whole picture."""
    view = picture.view(picture.box, math.ceil(max(picture.size) / SIDE))
    edges = _edges(view.colours[: picture.pixels.shape[2]].min(0))
    pieces = regions(edges, diagonal=True)
    edges = pieces.mask(pieces.extents() > max(edges.shape) / 50)  # letters and grain would join one maze to the next
    if not edges.any() or edges.all():
        return [(picture.box, 1)]
    # Walls that are a corridor apart belong together. The gap between two mazes is wider.
    gap = usual_width(lengths_by_width(~edges), NARROWER)
    by = max(int(gap / 4), 1)
    blobs = regions(dilate(shrink(edges, by), round(0.55 * gap / by)), diagonal=True)
    rows, cols = cells_of(edges)
    numbers = blobs.image()
    found = _merged(numbers, blobs.boxes(), np.bincount(numbers[rows // by, cols // by], minlength=blobs.total + 1), by)
    boxes = []
    for sides, amount in found:
        left, top, right, bottom = (side * by for side in sides)
        margin = _margin(edges[top:bottom, left:right])
        box = view.box_of(slice(top - margin, bottom + margin), slice(left - margin, right + margin))
        boxes.append((picture.clipped(box), amount / found[0][1]))
    return [(box, share) for box, share in boxes if share >= SLIGHT]


def _margin(edges: Mask) -> int:
    """What is added round a box with these edges. In a maze of few cells it takes in one more corridor and its wall."""
    side, corridor = max(edges.shape), usual_width(lengths_by_width(~edges), WIDER)
    return round(min(max(MARGIN * side, BEYOND * corridor), side / 3))


def _edges(grey: np.ndarray) -> Mask:
    steps = np.zeros_like(grey)
    for ahead, behind in (np.s_[2:], np.s_[:-2]), (np.s_[:, 2:], np.s_[:, :-2]):
        step = np.maximum(grey[ahead], grey[behind]) - np.minimum(grey[ahead], grey[behind])
        np.maximum(steps[behind], step, out=steps[behind])
    strong = np.sort(steps[::3, ::3], axis=None)[-max(steps.size // 900, 1)]
    return steps > max(EDGE_SHARE * strong, FAINTEST_EDGE)


def _is_a_frame(number: int, numbers: Ints, boxes: Ints, amounts: Ints, by: int) -> bool:
    """Whether a blob is a line round something fuller than itself, from which it keeps clear as no outer wall does."""
    box, amount = boxes[number], amounts[number]
    inside = (boxes[:, :2] > box[:2]).all(1) & (boxes[:, 2:] < box[2:]).all(1)
    if not (amounts[inside].sum() > amount or (inside.any() and amount < SPARSE * by * (box[2:] - box[:2]).sum())):
        return False
    round_it = (boxes[:, :2] <= box[:2]).all(1) & (boxes[:, 2:] >= box[2:]).all(1)
    # An outer wall has branches that lead in among the other walls, or is cut in two halves that span the same ground.
    rims = (boxes[:, 2:] - boxes[:, :2]) // 6
    middles = np.hstack([boxes[:, :2] + rims, boxes[:, 2:] - rims])[~round_it].tolist()
    branches = any((numbers[top:bottom, left:right] == number).any() for left, top, right, bottom in middles)
    halves = (_shared(boxes, box) > _shared(box, box) / 2) & (amounts > amount) & ~inside & ~round_it
    return not (branches or halves.any())


def _shared(boxes: Ints, box: Ints) -> Ints:
    """The area that one of `boxes`, or each, has in common with `box`."""
    return (np.minimum(boxes[..., 2:], box[2:]) - np.maximum(boxes[..., :2], box[:2])).clip(0).prod(-1)


def _merged(numbers: Ints, boxes: Ints, amounts: Ints, by: int) -> list[tuple[list[int], int]]:
    """Boxes that overlap as one, the fullest first. A frame is left out.

    `numbers` shows the blob to which each box belongs, in elements that are `by` times as large as an edge's.
    """
    merged: list[tuple[list[int], int]] = []
    for number in np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts >= SLIGHT * amounts.max())].tolist():
        box, amount = boxes[number], int(amounts[number])
        if _is_a_frame(number, numbers, boxes, amounts, by):
            continue
        for index, (other, more) in enumerate(merged):
            if _shared(np.array(other), box) > _shared(box, box) / 4:
                both = [*np.minimum(box[:2], other[:2]).tolist(), *np.maximum(box[2:], other[2:]).tolist()]
                merged[index] = both, amount + more
                break
        else:
            merged.append((box.tolist(), amount))
    return sorted(merged, key=lambda each: -each[1]) or [(boxes[amounts.argmax()].tolist(), 1)]
