"""What an answer key says about a maze, or a page, that was not solved."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from mazefill.export.colours import WHITE
from mazefill.export.pens import Pen
from mazefill.export.scene import Label, Scene
from mazefill.model.maze import Pixels
from mazefill.solution import Solution

WARNING = "#c62828"
VERDICTS = {
    "no-route": "Not solved: no way through",
    "needs-ends": "Not solved: the ends are not clear",
    "unsure": "Not solved: the walls are not clear",
}
QUESTIONS = {  # over a dashed draft
    "needs-ends": "Not solved: are these the ends?",
    "unsure": "Not solved: is this the way through?",
}
UNREAD = "Not solved: this page could not be read"
LETTER_SIZE = 0.014  # of the page's longer side: 12 points on A4
LETTER_WIDTH = 0.52  # of their size, on average in those words
BANNER = 1.5  # its height, in letter sizes
BLANK = 40  # grey levels within which a strip of the page counts as empty


def with_verdicts(scene: Scene, solutions: Sequence[Solution], pixels: Pixels | None) -> Scene:
    """`scene` with a frame round each maze that was not solved, and a banner that gives the reason or asks.

    The banner stands above or below the maze where `pixels` show nothing there, and otherwise on the maze's foot.
    """
    low, high = np.array(scene.frame[:2]) - 0.5, np.array(scene.frame[2:]) - 0.5
    for solution in solutions:
        words = (QUESTIONS if len(solution.draft) else VERDICTS).get(solution.status)
        if not (solution.maze and words):
            continue
        size = min(LETTER_SIZE * (high - low).max(), (high - low)[0] / (len(words) + 4) / LETTER_WIDTH)
        xs, ys, gap, half = solution.maze.xs, solution.maze.ys, size / 4, BANNER * size / 2
        left, top = np.maximum([xs[0] - gap, ys[0] - gap], low + gap)
        right, bottom = np.minimum([xs[-1] + gap, ys[-1] + gap], high - gap)
        length = size * LETTER_WIDTH * len(words)
        x = min(left + half, high[0] - length - half)
        beside = (y for y in (top - half, bottom + half) if low[1] <= y - half and y + half <= high[1])
        y = next(
            (y for y in beside if _is_blank(pixels, x - half, y - half, x + length + half, y + half)), bottom - half
        )
        frame = np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])
        scene = _with_banner(replace(scene, pens=[*scene.pens, Pen([frame], size / 6, WARNING)]), words, x, y, size)
    return scene


def unread_page(width: int, height: int) -> Scene:
    """What stands in for a page that could not be read."""
    box, size = (0, 0, width, height), LETTER_SIZE * max(width, height)
    return _with_banner(Scene(box, box), UNREAD, (width - size * LETTER_WIDTH * len(UNREAD)) / 2, height / 2, size)


def _with_banner(scene: Scene, words: str, x: float, y: float, size: float) -> Scene:
    banner = Pen([np.array([[x, y], [x + size * LETTER_WIDTH * len(words), y]])], BANNER * size, WARNING)
    label = Label(words, x, y + 0.35 * size, size, WHITE)
    return replace(scene, pens=[*scene.pens, banner], labels=[*scene.labels, label])


def _is_blank(pixels: Pixels | None, left: float, top: float, right: float, bottom: float) -> bool:
    if pixels is None:
        return False
    strip = pixels[max(round(top), 0) : max(round(bottom), 0), max(round(left), 0) : max(round(right), 0)]
    return not strip.size or bool(np.ptp(strip, axis=(0, 1)).max() <= BLANK)
