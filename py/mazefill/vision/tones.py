"""The colours of wall and floor in each part of a picture, and how a colour stands between them."""

from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import enlarge
from mazefill.model.maze import Floats, Mask, Pixels
from mazefill.vision.views import View

ODD_COLOUR = 45  # in RGB: how far a colour must be from any blend of wall and floor to be a mark's
FLAT = 0.03  # of the contrast: by how much a colour may vary and still be one
FAINTEST = 10  # grey levels: less contrast than this is noise, not ink


class Tones(NamedTuple):
    """Colours for each square block of a view."""

    floor: Floats  # 3 × rows × columns
    contrast: Floats  # the walls' colour less the floor's
    block: int  # elements

    @classmethod
    def of(cls, colours: Pixels, walls: Mask, floor: Mask, block: int) -> "Tones":
        """The mean colours under `walls` and `floor`, in each block and those next to it, unless they are flat."""
        if flat := cls._flat(colours, walls, floor):
            return flat

        def nearby(values: Floats) -> Floats:
            for _ in range(2):
                values = np.add.reduceat(values, np.arange(0, values.shape[1], block), 1, np.float32)
                padded = np.pad(values, ((0, 0), (1, 1), (0, 0)))
                values = (padded[:, :-2] + values + padded[:, 2:]).swapaxes(1, 2)
            return values

        def mean(mask: Mask) -> Floats:
            sums = nearby(np.concatenate([colours * mask, mask[None].view(np.uint8)]))
            overall = sums.sum((1, 2), keepdims=True) + np.float32(1e-3)
            sums += overall * (block / overall[3])  # which stands in where a block has none
            return sums[:3] / sums[3]

        ground = mean(floor)
        return cls(ground, mean(walls) - ground, block)

    @classmethod
    def _flat(cls, colours: Pixels, walls: Mask, floor: Mask) -> "Tones | None":
        """One colour for each, if most of it has that. Unlike a mean, it takes no tint from a mark."""
        inked, bare = (_sample(colours, mask) for mask in (walls, floor))
        if not (inked.size and bare.size):
            return None
        ground = np.median(bare, 1, keepdims=True)
        inked, bare = inked - ground, bare - ground
        strength = _dot(inked, inked)
        inked = inked[:, strength >= np.median(strength)]  # the rest may be blends with the floor
        contrast = np.median(inked, 1, keepdims=True)
        errors = bare, (inked - contrast * _along(inked, contrast)) / 2
        if max(np.quantile(_dot(each, each), 0.6) for each in errors) > (_dot(contrast, contrast) * FLAT**2).item():
            return None
        return cls(ground[..., None], contrast[..., None], max(walls.shape))

    def over(self, view: View) -> tuple[Floats, Floats]:
        """How far each element of the view is along the way from floor to wall, and how far off that way."""
        floor, contrast = (enlarge(each, self.block, view.colours.shape) for each in self[:2])
        off_floor = np.subtract(view.colours, floor, out=floor)
        along = _along(off_floor, contrast)
        off_floor -= np.multiply(contrast, along.clip(0, 2), out=contrast)
        return along, np.sqrt(_dot(off_floor, off_floor))


def _sample(colours: Pixels, mask: Mask) -> Floats:
    """The colours at a few thousand elements of `mask`, from all over it."""
    found = np.flatnonzero(mask)
    return colours[:, *np.divmod(found[:: len(found) // 2000 + 1], mask.shape[1])].astype(np.float32)


def _along(off_floor: Floats, contrast: Floats) -> Floats:
    return _dot(off_floor, contrast) / (_dot(contrast, contrast) + np.float32(FAINTEST**2))


def _dot(a: Floats, b: Floats) -> Floats:
    return np.einsum("c...,c...->...", a, b)
