"""The one way through: load, read, solve."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from mazefill.load import Document, Page, Source, open_document
from mazefill.matrix.border import with_outside_shut
from mazefill.matrix.edit import edited
from mazefill.model.edits import AUTOMATIC, Adjustments, Verdict
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze, Pixels, Point
from mazefill.model.messages import Message, sentences
from mazefill.routing import solve_maze, validate_points, validate_request
from mazefill.solution import Solution, without_reading
from mazefill.vision.page import forget, read_picture


def solve(
    source: Source,
    start: Point | None = None,
    end: Point | None = None,
    method: str = "fill",
    *,
    wall: str | None = None,
    avoid: Sequence[Point] = (),
) -> Solution:
    """Find the way through a maze: the largest one, on the first page that has any.

    `source` is a picture, a PDF or a text maze, as a path, an open file or bytes. Or it is a maze's text, a list of its
    lines, a Pillow image, an array of pixels, or a 2-D array in which 1 is wall. `start` and `end` are (x, y); left
    out, they are looked for. `method` is "fill", "bricks", "wand" or "bfs". `wall` holds the characters that are wall
    in a text maze, should they be told wrongly. `avoid` holds places (x, y) where the way does not go.
    Input that cannot be read raises `InputError`.

    >>> solve(np.array([[1, 0, 1], [1, 0, 0], [1, 1, 1]])).route.tolist()
    [[1, 0], [1, 1], [2, 1]]
    """
    return solve_document(open_document(source, wall=wall), start, end, method, avoid)


def solve_all(source: Source, method: str = "fill") -> list[Solution]:
    """Solve every maze in `source`: by page, and then in reading order. The list is empty if there is none.

    A page of a PDF that cannot be read gets a `no-maze` answer, whose message gives the cause.
    """
    document, solutions = open_document(source), []
    for number, page in document.pages_or_errors():
        if isinstance(page, InputError):
            solutions.append(Solution("no-maze", str(page), (0, 0), page=number, mazes=0))
        else:
            solutions += [replace(without_reading(one), document=document) for one in solve_page(page, method=method)]
            forget(page)
    return solutions


def solve_document(
    document: Document, start: Point | None, end: Point | None, method: str, avoid: Sequence[Point] = ()
) -> Solution:
    """The answer for the largest maze on the first page that has one."""
    pages: Iterable[Page] = document.readable_pages()
    if len(document) > 1 and (start is not None or end is not None):  # given ends can make a maze of a title page
        pages = [next(filter(read_page, pages), None) or document.page(1)]
    nothing = []
    for page in pages:
        solutions = solve_page(page, start, end, method, Adjustments(avoid=validate_points(page.size, avoid)))
        forget(page)
        if solutions:
            return replace(largest(solutions), document=document)
        nothing.append(no_maze(page, len(document)))
    return nothing[0]


def solve_loaded(
    loaded: Page | Pixels | Maze,
    start: Point | None = None,
    end: Point | None = None,
    method: str = "fill",
    adjust: Adjustments = AUTOMATIC,
) -> Solution:
    """The answer for the largest maze in what was loaded."""
    page = loaded if isinstance(loaded, Page) else Page.of(loaded)
    return largest(solve_page(page, start, end, method, adjust) or [no_maze(page)])


def solve_page(
    page: Page,
    start: Point | None = None,
    end: Point | None = None,
    method: str = "fill",
    adjust: Adjustments = AUTOMATIC,
) -> list[Solution]:
    """An answer for each maze on a page, in reading order."""
    start, end = validate_request(page.size, start, end, method)
    page = page.between([point for point in (start, end) if point])
    mazes = read_page(page, start, end, adjust)
    notes = [page.note, page.text.note_on_ends if page.text and not (start or end) else ""]
    solutions = [solve_maze(maze, start, end, method) for maze in mazes]
    return [
        replace(one, message=sentences(one.message, *notes), page=page.number, mazes=len(mazes)) for one in solutions
    ]


def read_page(
    page: Page, start: Point | None = None, end: Point | None = None, adjust: Adjustments = AUTOMATIC
) -> list[Maze]:
    """The mazes on a page, in reading order. Ends choose how a picture is read, and which maze of several."""
    hints = [point for point in (start, end) if point is not None]
    if not isinstance(maze := page.content, Maze):
        return read_picture(page, hints, adjust)
    maze = with_outside_shut(maze, hints) if maze.kind == "matrix" else maze
    return [edited(maze, [Verdict(place, wall=True) for place in adjust.avoid])]


def largest(solutions: Sequence[Solution]) -> Solution:
    """The answer for the largest of a page's mazes, which says how many there are."""
    if len(solutions) == 1:
        return solutions[0]
    best = max(solutions, key=lambda solution: _area(solution.maze))
    return replace(best, message=sentences(best.message, Message("answer.largest", mazes=len(solutions))))


def no_maze(page: Page, pages: int = 1) -> Solution:
    """The answer for a page, or for a document of several `pages`, that shows no maze."""
    message = Message("answer.no-maze", pages=pages)
    return Solution("no-maze", message, page.size, page=page.number, mazes=0)


def _area(maze: Maze | None) -> float:
    return float(np.ptp(maze.xs) * np.ptp(maze.ys)) if maze else 0.0
