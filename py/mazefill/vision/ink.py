"""Readings: the several ways in which a picture's pixels could part into wall and floor."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mazefill.adjustments import Adjustments
from mazefill.geometry.morphology import swept
from mazefill.maze import Ints, Mask, Pixels
from mazefill.vision.sheet import on_sheet, sheet_in

FAINTEST = 10  # grey levels: less contrast than this is noise, not ink
LEVELS = (1.0, 0.55, 1.4)  # times Otsu's threshold: the usual, one for pale walls, one that drops graph paper
WEAKEST = 0.25  # times Otsu's threshold: the faintest wall under glare
LIGHT_REACH = 1 / 28  # of the picture's longer side: anything dark over twice this wide is shade, not wall
SHADED = 64  # pixels: a smaller picture is no photo, and its walls may be wider than any shade
SAME = 0.02  # share of the ink: readings that differ by less are one reading


@dataclass(frozen=True, eq=False)
class Threshold:
    """A rule that says which pixels are wall: those that differ from the floor's colour by more than `level`."""

    ink: Mask
    floor: Pixels  # the floor's colour, channel × row × column; a uniform floor is a broadcast view
    sign: int  # -1 if walls are darker than the floor, 1 if lighter, 0 if just different
    level: Pixels  # row × column, and mostly a broadcast view too
    light_walls: bool
    light: Pixels  # each pixel's brightest channel
    manual: bool = False

    def applies(self, colours: Pixels, rows: Ints, cols: Ints) -> Mask:
        """Whether `colours` (channel first) would be wall at these places."""
        if self.manual:
            colours = _grey(colours)
        return _contrast(colours, self.floor[:, rows, cols], self.sign, self.manual) > self.level[rows, cols]


def planes_of(pixels: Pixels, factor: int) -> Pixels:
    """The picture as channel × row × column, averaged down by `factor`, with one channel if it has no colour."""
    pixels = pixels.reshape(*pixels.shape[:2], -1)
    if factor > 1:
        rows, cols = pixels.shape[0] // factor, pixels.shape[1] // factor
        bands = pixels[: rows * factor].reshape(rows, factor, -1).sum(1, dtype=np.uint16) // factor
        bands = bands.reshape(rows, -1, pixels.shape[2]).transpose(2, 0, 1)
        total = np.zeros((len(bands), rows, cols), np.uint16)
        for offset in range(factor):
            total += bands[..., offset : cols * factor : factor]
        planes = (total // factor).astype(np.uint8)
    else:
        planes = np.ascontiguousarray(pixels.transpose(2, 0, 1))
    return planes if (planes.max(0) - planes.min(0)).max() > FAINTEST else planes[len(planes) // 2][None]


def readings(planes: Pixels, adjust: Adjustments) -> Iterator[Threshold]:
    """Each distinct reading worth a look."""
    seen: list[Mask] = []
    for reading in _all_readings(planes, adjust):
        amount = np.count_nonzero(reading.ink)
        if not 0 < amount < 0.97 * reading.ink.size:
            continue
        if all(np.count_nonzero(reading.ink != other) > SAME * amount for other in seen) or not seen:
            seen.append(reading.ink)
            yield reading


def _all_readings(planes: Pixels, adjust: Adjustments) -> Iterator[Threshold]:
    signs = {None: (-1, 1), False: (-1,), True: (1,)}[adjust.light_walls]
    brightest = planes.max(0)
    if adjust.threshold is not None:
        grey = _grey(planes)
        for sign in signs:
            floor = np.broadcast_to(np.uint8(np.clip(adjust.threshold - (sign > 0), 0, 255)), grey.shape)
            yield Threshold(
                _contrast(grey, floor, sign, True) > 0,
                floor,
                sign,
                np.zeros_like(grey[0]),
                sign > 0,
                grey[0],
                manual=True,
            )
        return

    dark, light = _two_colours(planes)
    reach = max(round(max(planes.shape) * LIGHT_REACH), 4)
    for sign in signs:
        uniform = np.broadcast_to((light if sign < 0 else dark)[:, None, None], planes.shape)
        # Closing wipes out all that is thin and dark, which leaves the floor as it is lit.
        first, second = (np.maximum, np.minimum) if sign < 0 else (np.minimum, np.maximum)
        lit = swept(swept(planes, reach, first), reach, second)
        for floor, direction in ((uniform, 0), (lit, sign))[: 1 if max(planes.shape) < SHADED else 2]:
            contrast = _contrast(planes, floor, direction)
            sheet = sheet_in(lit) if direction < 0 else None
            for part in (None,) if sheet is None else (sheet, None):
                usual = otsu(contrast if part is None else contrast[part])
                levels = [
                    np.broadcast_to(np.uint8(np.clip(usual * share, FAINTEST, 255)), brightest.shape)
                    for share in LEVELS
                ]
                for level in [*levels, _local_level(contrast, lit, usual)] if direction < 0 else levels:
                    ink = contrast > level if part is None else on_sheet(contrast > level, part)
                    yield Threshold(ink, floor, direction, level, sign > 0, brightest)


def _local_level(contrast: Pixels, lit: Pixels, usual: float) -> Pixels:
    """Half of the strongest ink nearby, for glare and a failing pen; but clear of the noise, which shade amplifies."""
    gain = np.float32(255) / (lit.max(0) + np.float32(12))
    noise = 2.2 * np.percentile(contrast[::7, ::7] / gain[::7, ::7], 40) + 4
    strongest = swept(contrast, max(max(contrast.shape) // 200, 3), np.maximum)
    least = max(WEAKEST * usual, FAINTEST)
    return np.clip(np.maximum(strongest // 2, np.float32(noise) * gain), least, max(usual, least)).astype(np.uint8)


def _contrast(colours: Pixels, floor: Pixels, sign: int, absolute: bool = False) -> Pixels:
    """How far each colour is from the floor's, in the channel where it is farthest."""
    if sign == 0:
        return (np.maximum(colours, floor) - np.minimum(colours, floor)).max(0)
    if sign > 0:
        return (np.maximum(colours, floor) - floor).max(0)
    darker = (floor - np.minimum(colours, floor)).max(0)
    if absolute:
        return darker
    # Shade scales ink and paper alike, so measure against the light. The offset keeps the noise of deep shade down.
    return (darker * (np.float32(255) / (floor.max(0) + np.float32(12)))).astype(np.uint8)


def evenly_lit(planes: Pixels, lit: Pixels) -> Pixels:
    """The picture as it would be on white paper in white light."""
    return (planes * (np.float32(255) / (lit + np.float32(12)))).astype(np.uint8)


def _grey(planes: Pixels) -> Pixels:
    return (planes.sum(0, dtype=np.uint16) // len(planes)).astype(np.uint8)[None]


def otsu(values: Pixels) -> float:
    """The level that best parts `values` in two (Otsu's method), midway between the two parts' means."""
    counts = np.bincount(values.ravel()[:: values.size // 200_000 | 1], minlength=256).astype(float)
    below, moment = np.cumsum(counts), np.cumsum(counts * np.arange(256))
    above = below[-1] - below
    low, high = moment / np.maximum(below, 1), (moment[-1] - moment) / np.maximum(above, 1)
    best = np.argmax(below * above * (high - low) ** 2)
    return float(low[best] + high[best]) / 2


def _two_colours(planes: Pixels) -> tuple[Pixels, Pixels]:
    """The picture's two main colours, the darker first."""
    colours = planes.reshape(len(planes), -1)[:, :: planes[0].size // 20_000 | 1].astype(np.float32)
    centred = colours - colours.mean(1, keepdims=True)
    axis = np.linalg.eigh(centred @ centred.T)[1][:, -1]  # the direction in which the colours vary most
    along = (axis if axis.sum() >= 0 else -axis) @ centred
    along = ((along - along.min()) * (255 / max(np.ptp(along), 1))).astype(np.uint8)
    light = along > otsu(along)
    dark_colour, light_colour = (np.median(colours[:, side if side.any() else ~side], 1) for side in (~light, light))
    return dark_colour.astype(np.uint8), light_colour.astype(np.uint8)
