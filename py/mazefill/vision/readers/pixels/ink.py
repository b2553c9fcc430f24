"""How much each pixel stands out as ink, or differs from the floor's colour. 128 is the threshold for a wall."""

from typing import NamedTuple

import numpy as np

from mazefill.masks.morphology import dilate, enlarge, shrink, window_extreme
from mazefill.model.maze import Floats, Ints, Mask, Pixels

NOISE = 10  # grey levels: less contrast than this is not ink
ODD_COLOUR = 45  # in RGB: how far a colour must be from any blend of ink and paper to be a mark's
MOST_MARKED = 0.3  # of the ink: if more has odd colours, the walls themselves have many
AS_DARK = 0.3  # of the way from the ink's shade to the paper's: a wide area that is darker than this is solid ink
SPARSELY = 11  # one inked pixel in so many is tried, to find where the marks are
EVENLY_LIT = 0.3  # of the contrast: by how much the paper may vary, for a wide dark area to be ink and not shade
SAMPLE = 2000  # pixels from which a usual colour is estimated


class Ink(NamedTuple):
    strength: Pixels
    clarity: float  # how cleanly the pixels fall into two kinds, from 0 to 1


def dark_ink(planes: Pixels, widest: float, threshold: float = 1, marks_are_floor: bool = True) -> Ink:
    """Whatever is darker than the paper round it (a black top-hat), and wide areas that are as dark as that.

    `planes` is channels × rows × columns, and `widest` the width in pixels of the widest line. The level that parts
    ink from paper is `threshold` times Otsu's.
    """
    block = max(int(widest / 8), 1)
    reach = max(round(widest / (2 * block)), 1)
    # A closing wipes out all that is thin and dark. One more step of erosion keeps the edge of a block from showing.
    coarse = window_extreme(window_extreme(shrink(planes, block), reach, np.maximum), reach + (block > 1), np.minimum)
    paper = enlarge(coarse, block, planes.shape)
    darker = (np.maximum(paper, planes) - planes).max(0)
    # Shade scales ink and paper alike, so measure against the light. The offset keeps the noise of deep shade down.
    gain = (255 * 16 // (coarse.max(0).astype(np.uint16) + NOISE)).clip(max=255)  # in sixteenths
    contrast = np.minimum(darker * enlarge(gain, block, darker.shape) >> 4, 255).astype(np.uint8)
    level, clarity = otsu(contrast[::2, ::3])
    strength = _scaled(contrast, threshold * level)
    if not (inked := strength >= 128).any():
        return Ink(strength, 0)
    inks, papers = _sample(planes, inked), _sample(paper, inked)
    depths = (papers - inks).max(0)
    deep = depths >= np.median(depths)  # the rest may be blends with the paper
    ink_colour, paper_colour = np.median(inks[:, deep], 1), np.median(papers[:, deep], 1)
    channel = int(np.argmax(paper_colour - ink_colour))
    darkest, span = int(ink_colour[channel]), int((paper_colour - ink_colour)[channel])
    shades = np.sort(papers[channel, deep])
    if widest < max(planes.shape) / 40 or shades[-len(shades) // 8] - shades[len(shades) // 8] < EVENLY_LIT * span:
        strength[(paper[channel] < darkest + int(AS_DARK * span)) & (planes[channel] < darkest + span // 2)] = 255
    if marks_are_floor and len(planes) > 1 and _is_odd(inks, papers, ink_colour).mean() < MOST_MARKED:
        _wipe_marks(strength, planes, paper, ink_colour)
    return Ink(strength, clarity)


def _is_odd(colours: Floats, papers: Floats, ink_colour: Floats) -> Mask:
    """Which of the 3×N `colours` are no blend of the ink and the paper round them."""
    to_ink, offset = ink_colour[:, None].astype(np.float32) - papers, colours - papers
    share = ((offset * to_ink).sum(0) / (np.square(to_ink).sum(0) + 1)).clip(0, 2)
    return np.square(offset - share * to_ink).sum(0) > ODD_COLOUR**2


def _wipe_marks(strength: Pixels, planes: Pixels, paper: Pixels, ink_colour: Floats) -> None:
    """Make floor of what has another colour than the walls, such as a mark or a route that somebody drew."""

    def odd_among(rows: Ints, cols: Ints) -> tuple[Mask, Mask]:
        """Which are odd, and which are much lighter than the ink in some channel, unlike a wall that a mark tints."""
        colours, papers = (each[:, rows, cols].astype(np.float32) for each in (planes, paper))
        lighter = (colours - ink_colour[:, None]).max(0) > 0.4 * (papers - ink_colour[:, None]).max(0)
        return _is_odd(colours, papers, ink_colour) & lighter, lighter

    inked = strength >= 64
    rows, cols = np.divmod(np.flatnonzero(inked)[::SPARSELY], inked.shape[1])
    if not (found := odd_among(rows, cols)[0]).any():
        return
    near = np.zeros(np.array(inked.shape) // SPARSELY + 1, bool)
    near[rows[found] // SPARSELY, cols[found] // SPARSELY] = True
    rows, cols = np.nonzero(inked & enlarge(dilate(near), SPARSELY, inked.shape))
    odd, lighter = odd_among(rows, cols)
    marked = np.zeros_like(inked)
    marked[rows, cols] = odd
    fringe = dilate(marked)[rows, cols] & lighter & (strength[rows, cols] < 160)
    strength[rows[odd | fringe], cols[odd | fringe]] = 0


def off_colour(planes: Pixels, colour: Floats, threshold: float = 1) -> Ink:
    """Whatever has another colour than the floor's `colour`, be it darker or lighter."""
    floor = colour.round().astype(np.uint8)[:, None, None]
    difference = (np.maximum(planes, floor) - np.minimum(planes, floor)).max(0)
    sample = difference[::2, ::3]
    level, clarity = otsu(sample)
    # Figures may differ far more than the ground beside a pale road does. Then the nearer kind parts in two again.
    nearer, again = otsu(sample[sample < level])
    if again > 0.85 and nearer > NOISE and np.mean((sample > nearer) & (sample < level)) > np.mean(sample >= level):
        level, clarity = nearer, again
    return Ink(_scaled(difference, threshold * level), clarity)


def usual_colours(planes: Pixels, count: int) -> list[Floats]:
    """Up to `count` colours round which many of the pixels gather, the commonest first."""
    colours = _sample(planes, np.ones(planes.shape[1:], bool))[:, ::8]
    near = np.abs(colours[:, :, None] - colours[:, None]).max(0) < 2 * NOISE
    found, least = list[Floats](), len(near) / 12
    while len(found) < count and (votes := near.sum(1)).max() > least:
        found.append(np.median(colours[:, near[votes.argmax()]], 1))
        taken = np.abs(colours - found[-1][:, None]).max(0) < 3 * NOISE
        near[taken], near[:, taken] = False, False
    return found


def otsu(values: Pixels) -> tuple[float, float]:
    """The level that best parts `values` in two (Otsu's method), and the share of their variance that this explains.

    >>> otsu(np.array([0, 0, 100, 100], np.uint8))
    (50.0, 1.0)
    """
    counts, levels = np.bincount(values.ravel(), minlength=256).astype(float), np.arange(256)
    below, moment = np.cumsum(counts), np.cumsum(counts * levels)
    total, above = max(below[-1], 1), below[-1] - below
    low, high = moment / np.maximum(below, 1), (moment[-1] - moment) / np.maximum(above, 1)
    between = below * above * (high - low) ** 2 / total**2
    best, variance = np.argmax(between), (counts * (levels - moment[-1] / total) ** 2).sum() / total
    return float(low[best] + high[best]) / 2, float(between[best] / max(variance, 1e-9))


def _scaled(contrast: Pixels, level: float) -> Pixels:
    """`contrast`, with `level` at 128."""
    return np.minimum(contrast * np.uint16(round(128 * 16 / max(level, NOISE))) >> 4, 255).astype(np.uint8)


def _sample(planes: Pixels, mask: Mask) -> Floats:
    """Channels × N: the colours at a few thousand pixels of `mask`, from all over it."""
    found = np.flatnonzero(mask)
    chosen = found[(np.arange(SAMPLE) * 0.618034 % 1 * len(found)).astype(np.intp)]  # uneven steps miss no band
    return planes[:, *np.divmod(chosen, mask.shape[1])].astype(np.float32)
