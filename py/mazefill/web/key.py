"""The pages of a document in brief, and the answer key that is made from them."""

import pickle
import zlib
from dataclasses import replace
from typing import Any

import numpy as np

from mazefill.export.key import Key
from mazefill.export.title import title_of
from mazefill.export.verdicts import Notes
from mazefill.model.maze import Pixels
from mazefill.solution import Solution
from mazefill.web import layers
from mazefill.web.books import lettering_from
from mazefill.web.open_file import OpenFile
from mazefill.web.request import Request

THUMB_SIDE = 120  # pixels: twice what the strip of pages shows
THUMB_SAMPLES = 4  # along each side of a thumbnail's pixel


def survey(file: OpenFile, request: Request) -> dict[str, Any]:
    """How a page came out. The page keeps `marks`, so that neither a key nor a restart has to solve it again."""
    solutions = file.solve(request)
    found = [solution for solution in solutions if solution.maze]
    pixels = file.page(request).pixels
    if pixels is None and (maze := solutions[0].maze):
        pixels = np.where(maze.drawn, np.uint8(0), np.uint8(255))
    marks = (
        [_without_pixels(solution) for solution in solutions],
        [edited.colour for edited in file.mazes if edited.as_read],
    )
    return {
        "pages": len(file.document),
        "mazes": len(found),
        "solved": sum(solution.status == "solved" for solution in found),
        "thumb": None if pixels is None else layers.level(_thumbnail(pixels)),
        "marks": zlib.compress(pickle.dumps(marks), 1),
    }


def notes_from(given: dict[str, dict[str, Any]]) -> Notes:
    """The key's notes as the page gives them: for each, its text and the browser's picture of that."""
    return {name: title_of(note["text"], lettering_from(note["lettering"])) for name, note in given.items()}


def add(key: Key, file: OpenFile, request: Request, marks: memoryview) -> None:
    """Put a page in `key`. Those of a PDF come in order, and one that could not be read has no `marks`."""
    solutions, colours = pickle.loads(zlib.decompress(marks)) if len(marks) else ([], [])
    if pdf := file.document.pdf:
        if request.page == 1:
            key.add_pdf(pdf)
        if len(marks):
            key.mark(request.page, solutions, colours=colours)
        else:
            key.mark_unread(request.page)
    elif solutions:
        key.add_picture(solutions, file.picture(request), request.adjust.crop)


def _without_pixels(solution: Solution) -> Solution:
    return replace(solution, document=None, maze=solution.maze and replace(solution.maze, reading=None))


def _thumbnail(pixels: Pixels) -> Pixels:
    scale = THUMB_SIDE / max(pixels.shape[:2])
    height, width = (max(1, round(side * scale)) for side in pixels.shape[:2])
    rows, cols = (
        np.arange(side * THUMB_SAMPLES) * whole // (side * THUMB_SAMPLES)
        for side, whole in zip((height, width), pixels.shape, strict=False)
    )
    samples = pixels[np.ix_(rows, cols)].reshape(height, THUMB_SAMPLES, width, THUMB_SAMPLES, -1)
    return samples.mean((1, 3)).astype(np.uint8)
