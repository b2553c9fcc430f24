"""What an answer key says about a maze, or a page, that was not solved."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from mazefill.export.colours import WHITE
from mazefill.export.pens import Pen
from mazefill.export.scene import Label, Scene
from mazefill.export.title import Title
from mazefill.model.maze import Mask, Pixels
from mazefill.model.messages import Message
from mazefill.solution import Solution

Notes = Mapping[str, Title]  # the notes below in another language, by their keys

WARNING = "#c62828"
VERDICTS = {
    "no-route": Message("note.no-route"),
    "needs-ends": Message("note.no-ends"),
    "unsure": Message("note.unsure"),
}
QUESTIONS = {  # over a dashed draft
    "needs-ends": Message("note.ask-ends"),
    "unsure": Message("note.ask-way"),
}
UNREAD = Message("note.unread")
LETTER_SIZE = 0.014  # of the page's longer side: 12 points on A4
LETTER_WIDTH = 0.52  # of their size, on average in those words
BANNER = 1.5  # its height, in letter sizes
BLANK = 40  # grey levels within which a strip of the page counts as empty


def with_verdicts(scene: Scene, solutions: Sequence[Solution], pixels: Pixels | None, notes: Notes) -> Scene:
    """`scene` with a frame round each maze that was not solved, and a banner that gives the reason or asks.

    The banner stands above or below the maze where `pixels` show nothing there, and otherwise on the maze's foot.
    """
    low, high = np.array(scene.frame[:2]) - 0.5, np.array(scene.frame[2:]) - 0.5
    for solution in solutions:
        words = (QUESTIONS if len(solution.draft) else VERDICTS).get(solution.status)
        if not (solution.maze and words):
            continue
        note = notes.get(words.key, Title(words, None))
        size = min(LETTER_SIZE * (high - low).max(), (high - low)[0] / (_length(note) + 4 * LETTER_WIDTH))
        xs, ys, gap, half = solution.maze.xs, solution.maze.ys, size / 4, BANNER * size / 2
        left, top = np.maximum([xs[0] - gap, ys[0] - gap], low + gap)
        right, bottom = np.minimum([xs[-1] + gap, ys[-1] + gap], high - gap)
        length = size * _length(note)
        x = min(left + half, high[0] - length - half)
        beside = (y for y in (top - half, bottom + half) if low[1] <= y - half and y + half <= high[1])
        y = next(
            (y for y in beside if _is_blank(pixels, x - half, y - half, x + length + half, y + half)), bottom - half
        )
        frame = np.array([[left, top], [right, top], [right, bottom], [left, bottom], [left, top]])
        scene = _with_banner(replace(scene, pens=[*scene.pens, Pen([frame], size / 6, WARNING)]), note, x, y, size)
    return scene


def unread_page(width: int, height: int, notes: Notes) -> Scene:
    """What stands in for a page that could not be read."""
    box, size = (0, 0, width, height), LETTER_SIZE * max(width, height)
    note = notes.get(UNREAD.key, Title(UNREAD, None))
    return _with_banner(Scene(box, box), note, (width - size * _length(note)) / 2, height / 2, size)


def _length(note: Title) -> float:
    """In letter sizes."""
    return LETTER_WIDTH * len(note.text) if note.lettering is None else note.lettering.shape[1] / len(note.lettering)


def _with_banner(scene: Scene, note: Title, x: float, y: float, size: float) -> Scene:
    pens = [Pen([np.array([[x, y], [x + size * _length(note), y]])], BANNER * size, WARNING)]
    if note.lettering is not None:
        pens.append(_strokes(note.lettering).moved(size / len(note.lettering), np.array([x, y - size / 2])))
    label = Label(note.text, x, y + 0.35 * size, size, WHITE, shown=note.lettering is None)
    return replace(scene, pens=[*scene.pens, *pens], labels=[*scene.labels, label])


def _strokes(lettering: Mask) -> Pen:
    """A white stroke along each run of ink in a row. They overlap a little, so that no seams show."""
    rows, cols = np.nonzero(np.diff(lettering, axis=1, prepend=False, append=False))
    runs = np.column_stack([cols, rows + 0.5]).reshape(-1, 2, 2)
    return Pen(list(runs), 1.5, WHITE)


def _is_blank(pixels: Pixels | None, left: float, top: float, right: float, bottom: float) -> bool:
    if pixels is None:
        return False
    strip = pixels[max(round(top), 0) : max(round(bottom), 0), max(round(left), 0) : max(round(right), 0)]
    return not strip.size or bool(np.ptp(strip, axis=(0, 1)).max() <= BLANK)
