"""An answer as `solve` prints it for a person."""

import argparse

from mazefill import export
from mazefill.load import Document, Page
from mazefill.model.maze import Point
from mazefill.solution import Solution

LARGEST_MAP = 60  # cells a side of a text maze that is printed; each takes two columns
MOST_PLACES = 12  # candidates or doubts that are listed


def worded(solution: Solution, number: int, document: Document, page: Page | None, args: argparse.Namespace) -> str:
    """The answer for the maze `number` of its page, which is 0 if no other of that page is answered."""
    where = [f"page {solution.page}"] * (len(document) > 1 and bool(solution.maze)) + [f"maze {number}"] * bool(number)
    label = f"{', '.join(where).capitalize()}: " if where else ""
    return label + _sentence(solution, document, args) + _map(solution, page, args)


def _sentence(solution: Solution, document: Document, args: argparse.Namespace) -> str:
    """The solution's message, and the options that would help."""
    words = [solution.message]
    if not document.pdf and (text := document.page(1).text) and not text.sure:
        words.append("Use --wall to say which it is.")
    if solution.maze and not args.all and (solution.mazes > 1 or len(document) > 1):
        words.append("Use --all for every maze" + f" on the {len(document)} pages" * (len(document) > 1) + ".")
    lines = []
    if solution.status == "needs-ends":
        words.append("Use --start X,Y and --end X,Y.")
        if len(guess := solution.guess) == 2:
            lines.append(f"Likeliest: --start {_places(guess[:1])} --end {_places(guess[1:])}")
        if solution.candidates:
            lines.append(f"Candidates: {_places(solution.candidates)}")
    if solution.doubts:
        lines.append(f"Doubtful walls: {_places(solution.doubts)}")
    return "\n".join([" ".join(words), *lines])


def _places(points: tuple[Point, ...]) -> str:
    return "  ".join(f"{x:.0f},{y:.0f}" for x, y in points[:MOST_PLACES]) + " ..." * (len(points) > MOST_PLACES)


def _map(solution: Solution, page: Page | None, args: argparse.Namespace) -> str:
    """A text maze and its route, on lines of their own."""
    if not (page and page.text and solution.maze):
        return ""
    if args.style == "same":
        return "\n" + page.text.spelling.with_route(solution.route)
    return "\n" + export.to_text(solution).rstrip("\n") if max(solution.size) <= LARGEST_MAP else ""
