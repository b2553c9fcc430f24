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
PATCH = 128  # pixels along the side of a sample of texture
FLICKER = 0.4  # the share of neighbouring pixels that differ in noise, and in no maze with corridors to be seen
NARROWER = 0.35  # the share of the gaps between edges that are narrower than a corridor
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
    amounts = np.bincount(blobs.image()[rows // by, cols // by], minlength=blobs.total + 1)
    found = _merged(blobs.boxes() * by, amounts)
    boxes = []
    for (left, top, right, bottom), amount in found:
        margin = round(MARGIN * max(right - left, bottom - top))
        box = view.box_of(slice(top - margin, bottom + margin), slice(left - margin, right + margin))
        boxes.append((picture.clipped(box), amount / found[0][1]))
    return [(box, share) for box, share in boxes if share >= SLIGHT]


def is_texture(picture: Picture) -> bool:
    """Whether the picture is all over the same noise or the same small pattern, as no maze that can be read is."""
    if min(picture.size) < 4 * PATCH:
        return False
    for across, down in (0.25, 0.25), (0.75, 0.25), (0.5, 0.5), (0.25, 0.75), (0.75, 0.75):
        left, top = int(across * picture.size[0]) - PATCH // 2, int(down * picture.size[1]) - PATCH // 2
        grey = picture.pixels[top : top + PATCH, left : left + PATCH].mean(2)
        dark = grey < grey.mean()
        flickers = min((dark[1:] != dark[:-1]).mean(), (dark[:, 1:] != dark[:, :-1]).mean()) > FLICKER
        if grey.std() < FAINTEST_EDGE or not (flickers or _repeats(dark)):
            return False
    return True


def _repeats(dark: Mask) -> bool:
    """Whether a patch has many lines, and is the same after a short shift to the right, and after one downwards."""
    lines = max((dark[1:] != dark[:-1]).mean(), (dark[:, 1:] != dark[:, :-1]).mean()) * PATCH
    return lines >= 6 and all(
        any((side[shift:] == side[:-shift]).mean() > 0.995 for shift in range(2, PATCH // 3)) for side in (dark, dark.T)
    )


def _edges(grey: np.ndarray) -> Mask:
    steps = np.zeros_like(grey)
    for ahead, behind in (np.s_[2:], np.s_[:-2]), (np.s_[:, 2:], np.s_[:, :-2]):
        step = np.maximum(grey[ahead], grey[behind]) - np.minimum(grey[ahead], grey[behind])
        np.maximum(steps[behind], step, out=steps[behind])
    strong = np.sort(steps[::3, ::3], axis=None)[-max(steps.size // 900, 1)]
    return steps > max(EDGE_SHARE * strong, FAINTEST_EDGE)


def _merged(boxes: Ints, amounts: Ints) -> list[tuple[list[int], int]]:
    """Boxes that overlap as one, the fullest first. A frame round something fuller than itself is left out."""
    merged: list[tuple[list[int], int]] = []
    for number in np.argsort(-amounts, kind="stable")[: np.count_nonzero(amounts >= SLIGHT * amounts.max())].tolist():
        box, amount = boxes[number], int(amounts[number])
        inside = (boxes[:, :2] > box[:2]).all(1) & (boxes[:, 2:] < box[2:]).all(1)
        if amounts[inside].sum() > amount or (inside.any() and amount < SPARSE * (box[2:] - box[:2]).sum()):
            continue
        for index, (other, more) in enumerate(merged):
            shared = (np.minimum(box[2:], other[2:]) - np.maximum(box[:2], other[:2])).clip(0).prod()
            if shared > (box[2:] - box[:2]).prod() / 4:
                both = [*np.minimum(box[:2], other[:2]).tolist(), *np.maximum(box[2:], other[2:]).tolist()]
                merged[index] = both, amount + more
                break
        else:
            merged.append((box.tolist(), amount))
    return sorted(merged, key=lambda each: -each[1]) or [(boxes[amounts.argmax()].tolist(), 1)]
