"""All that the page's worker calls. Requests are JSON text; replies hold plain values and flat arrays."""

import json
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from typing import Any

import numpy as np

from mazefill import link
from mazefill.export.key import Key
from mazefill.load import Document, Page, UnknownFormat, from_rgba, open_document
from mazefill.model import limits, progress
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze, Pixels
from mazefill.model.messages import Message
from mazefill.web import answers, books, files, key
from mazefill.web.open_file import OpenFile
from mazefill.web.request import Request

Reply = dict[str, Any]


class Session:
    """The files that are open in the page, each in a named slot.

    Every request names all the edits, so a fresh session answers alike.
    """

    def __init__(self, max_pixels: int, on_stage: Callable[[str], object]) -> None:
        self._max_pixels, self._on_stage = int(max_pixels), on_stage
        self._files: dict[str, OpenFile] = {}
        self._closing = ExitStack()

    def call(self, method: str, *values: Any) -> Reply:
        """Run one of the methods below. A failure comes back as its `error` and `message`."""
        try:
            with progress.reporting(self._on_stage):
                return getattr(self, method)(*values) or {}
        except InputError as error:
            return {
                "error": "UnknownFormat" if isinstance(error, UnknownFormat) else "InputError",
                "message": str(error),
            }
        except MemoryError:
            return {"error": "MemoryError", "message": ""}
        except Exception as error:
            traceback.print_exc()  # to the browser's console, for a bug report
            message = Message("python.fault", kind=type(error).__name__)
            return {"error": "InputError", "message": message}

    def open_file(self, slot: str, data: memoryview, pasted: bool = False) -> None:
        document = open_document(data, self._max_pixels, pasted=pasted)
        if document.pdf or not document.page(1).other_wall:
            self._files[slot] = OpenFile(document)
        else:
            text = bytes(data)
            self._files[slot] = OpenFile(document, lambda wall: open_document(text, self._max_pixels, wall))

    def open_rgba(self, slot: str, width: int, height: int, fill: Callable[[Pixels], object]) -> None:
        """Open a picture that the browser decoded. `fill` writes its bytes in place, which saves a copy."""
        limits.check_size(width, height, self._max_pixels)
        rgba = np.empty(height * width * 4, np.uint8)
        fill(rgba)
        self._open(slot, from_rgba(rgba.reshape(height, width, 4)))

    def open_link(self, slot: str, text: str) -> None:
        maze, puzzle = link.decode(text)
        self._open(slot, maze).puzzle = puzzle

    def open_new(self, slot: str, recipe: str) -> None:
        self._open(slot, books.make(json.loads(recipe)))

    def close(self, slot: str) -> None:
        self._files.pop(slot, None)

    def picture(self, request: str) -> Reply:
        return answers.picture(*self._at(request))

    def solve(
        self, request: str, known_grid: str | None = None, on_draft: Callable[[list[float]], object] | None = None
    ) -> Reply:
        """While a picture is being read, `on_draft` gets each early draft as x, y, x, y, …"""
        file, asked = self._at(request)
        # Fixes are applied after the reading, so an early draft could run through a wall that the user drew.
        listener = (lambda line: on_draft(line.ravel().tolist())) if on_draft and not asked.fixes else None
        with progress.showing_drafts(listener):
            return answers.answer(file, asked, known_grid)

    def save(self, request: str, options: str) -> Reply:
        return files.save(*self._at(request), **json.loads(options))

    def link(self, request: str, puzzle: bool) -> Reply:
        return files.as_link(*self._at(request), puzzle)

    def survey(self, request: str) -> Reply:
        return key.survey(*self._at(request))

    def begin_key(self, notes: str = "{}") -> None:
        self._closing.close()  # a key that was given up half way
        self._key = self._closing.enter_context(Key(notes=key.notes_from(json.loads(notes))))

    def add_to_key(self, request: str, marks: memoryview) -> None:
        key.add(self._key, *self._at(request), marks)

    def finish_key(self) -> Reply:
        with self._closing:
            return {"data": self._key.finish(), "message": self._key.message}

    def work(self, request: str, name: str, options: str) -> Reply:
        """Call the function `name` of this package, such as "check.figures", with the chosen maze's solution."""
        file, asked = self._at(request)
        return _function(name)(file.solution(asked), **json.loads(options))

    def compute(self, name: str, options: str) -> Reply:
        """The same for a function that needs no maze."""
        return _function(name)(**json.loads(options))

    def _open(self, slot: str, content: Pixels | Maze) -> OpenFile:
        self._files[slot] = OpenFile(Document.of(Page.of(content)))
        return self._files[slot]

    def _at(self, text: str) -> tuple[OpenFile, Request]:
        request = Request.parse(text)
        return self._files[request.slot], request


def _function(name: str) -> Callable[..., Reply]:
    module, function = name.split(".")
    return getattr(import_module(f"{__name__}.{module}"), function)
