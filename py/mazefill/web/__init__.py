"""All that the page's worker calls. Requests are JSON text; replies hold plain values and flat arrays."""

import json
import traceback
from collections.abc import Callable
from typing import Any

import numpy as np

from mazefill import export, limits, link, progress
from mazefill.errors import InputError
from mazefill.generate import generate
from mazefill.load import UnknownFormat, from_rgba, load
from mazefill.maze import Maze, Pixels, Point
from mazefill.solution import Solution
from mazefill.web import layers
from mazefill.web.workbench import Edits, Workbench

Reply = dict[str, Any]


class Session:
    """The source that is open in the page. Every request names all the edits, so a fresh session answers alike."""

    _bench: Workbench

    def __init__(self, max_pixels: int, on_stage: Callable[[str], object]) -> None:
        self._max_pixels, self._on_stage, self._puzzle = int(max_pixels), on_stage, False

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
            message = f"A fault in mazefill ({type(error).__name__}) stopped this. Try another picture of the maze."
            return {"error": "InputError", "message": message}

    def open_file(self, data: memoryview) -> None:
        self._open(load(data, self._max_pixels))

    def open_rgba(self, width: int, height: int, fill: Callable[[Pixels], object]) -> None:
        """Open a picture that the browser decoded. `fill` writes its bytes in place, which saves a copy."""
        limits.check_size(width, height, self._max_pixels)
        rgba = np.empty(height * width * 4, np.uint8)
        fill(rgba)
        self._open(from_rgba(rgba.reshape(height, width, 4)))

    def open_link(self, text: str) -> None:
        self._open(*link.decode(text))

    def open_new(self, recipe: str) -> None:
        given = json.loads(recipe)
        progress.stage("Making a maze")
        self._open(Maze.of_matrix(generate(given["columns"], given["rows"], given["seed"], given["loops"])))

    def _open(self, loaded: Pixels | Maze, puzzle: bool = False) -> None:
        self._bench, self._puzzle = Workbench(loaded), puzzle

    def picture(self) -> Reply:
        pixels = self._bench.pixels
        return {
            "size": list(self._bench.size),
            "puzzle": self._puzzle,
            "pixels": None if pixels is None else pixels.ravel(),
        }

    def solve(self, edits: str, known_grid: str | None = None) -> Reply:
        """The answer, with the matrix unless the page has it already."""
        solution, bench = self._solution(edits), self._bench
        reply = {
            "status": solution.status,
            "message": _sentence(solution),
            "ends": _plain(_ends(solution)),
            "hints": _plain(bench.hints),
            "candidates": _plain(solution.candidates),
            "route": solution.route.astype(np.float32).ravel(),
        }
        if maze := solution.maze:
            reply["gridId"] = bench.maze_id
            if known_grid != bench.maze_id:
                reply["grid"] = {"id": bench.maze_id, **layers.grid(maze)}
            if solution.status == "no-route":
                reply["reach"] = layers.reach(maze, solution.end_cells)
        return reply

    def replay(self, edits: str) -> Reply:
        solution = self._solution(edits)
        if not (solution.maze and solution.end_cells):
            raise InputError("There is nothing to watch yet. Choose the start and the end first.")
        return layers.frames(solution.maze, solution.end_cells, Edits.parse(edits).method)

    def check(self, edits: str) -> Reply:
        solution = self._solution(edits)
        if not (report := solution.report()):
            raise InputError("There is no maze to check.")
        marks = layers.highlights(solution) if report.loops or report.sealed_regions else {"present": 0}
        return {"figures": [list(row) for row in report.rows()], **marks}

    def save(self, edits: str, extension: str) -> Reply:
        solution = self._solution(edits)
        maze, picture = _maze(solution), self._bench.retouched
        writers: dict[str, Callable[[], bytes]] = {
            "png": lambda: export.to_png(solution, picture()),
            "svg": lambda: export.to_svg(solution, picture() if maze.kind == "thinned" else None).encode(),
            "txt": lambda: export.to_matrix_text(maze, _ends(solution)).encode(),
            "json": lambda: export.to_json(solution).encode(),
        }
        return {"data": writers[extension]()}

    def link(self, edits: str, puzzle: bool) -> Reply:
        """The text of a link and whether any program will carry it, or else why there can be none."""
        solution = self._solution(edits)
        try:
            text = link.encode(_maze(solution), _ends(solution), puzzle)
        except link.TooLong as error:
            return {"refusal": str(error)}
        return {"text": text, "safe": len(text) + link.ADDRESS_CHARS <= limits.SAFE_LINK_CHARS}

    def _solution(self, edits: str) -> Solution:
        return self._bench.solve(Edits.parse(edits))


def _sentence(solution: Solution) -> str:
    """The solution's message, put in terms of what the page shows and offers."""
    if solution.status == "no-route":
        return f"{solution.message} The tints show what each end can reach."
    if solution.status == "needs-ends" and solution.maze and solution.maze.doubt and not _ends(solution):
        return f"{solution.maze.doubt} Tap the start, then the end."
    return solution.message


def _maze(solution: Solution) -> Maze:
    if solution.maze is None:
        raise InputError("There is no maze to save.")
    return solution.maze


def _ends(solution: Solution) -> tuple[Point, ...]:
    return (solution.start, solution.end) if solution.start and solution.end else ()


def _plain(points: tuple[Point, ...]) -> list[list[float]]:
    return [[float(x), float(y)] for x, y in points]
