"""Second tries at a survey that is stuck, without the thin lines that may be in its way."""

import numpy as np

from mazefill.geometry.morphology import enlarged, grown, without_lines
from mazefill.geometry.scale import glance
from mazefill.maze import Point
from mazefill.vision.survey import Survey, survey

CRACKED = 0.25  # loops to a step
SEAM = 0.25  # corridors: the widest gap between tiles of one wall
THIN_LINES = (0.2, 0.35, 0.6)  # wall widths: lines thinner than these may be graph paper or pencil guides


def rubbed_out(plain: Survey, hints: list[Point]) -> Survey | None:
    """The survey that joins the ends by rubbing out the fewest thin lines. It wins only over one that is stuck."""
    widths = {max(round(share * plain.wall * plain.grain), 2) for share in THIN_LINES}
    # If the maze hangs together as it is, the lines can only be across its openings: a chart's frame, a pencil guide.
    whole = plain.share > 0.97
    inner = ~grown(np.pad(plain.layout.outside, 1, constant_values=True), int(plain.corridor + plain.wall))[1:-1, 1:-1]
    spared = plain.ink & enlarged(inner, plain.grain, plain.ink.shape) & whole
    for width in sorted(width for width in widths if width <= 0.7 * plain.wall * plain.grain):
        ink = without_lines(plain.ink, width) | spared
        bold = survey(plain.reading, ink, glance(ink).corridor, plain.marks, hints, trust=0.85 if whole else 0.72)
        if bold is None or not bold.joined or (len(hints) < 2 and bold.ends.kind not in ("openings", "marks")):
            continue
        if not whole or bold.loops - bold.specks <= plain.loops - plain.specks:
            return bold
    return None


def filled_in(plain: Survey, hints: list[Point]) -> Survey | None:
    """The survey with thin lines of floor made wall, if they may be mortar, hatching or the seams between tiles."""
    if plain.corridor <= 0.5 * plain.wall:
        crack = 2 * plain.corridor
    elif is_cracked(plain):
        crack = SEAM * plain.corridor
    else:
        return None
    ink = ~without_lines(~plain.ink, round(crack * plain.grain) + 1)
    return survey(plain.reading, ink, glance(ink).corridor, plain.marks, hints, trust=0.72)


def is_cracked(plain: Survey) -> bool:
    """Whether the walls are in more pieces than a maze's would be."""
    return plain.loops > CRACKED * plain.steps
