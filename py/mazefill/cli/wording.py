"""An answer as `solve` prints it for a person."""

import argparse

from mazefill import export
from mazefill.load import Document, Page
from mazefill.model.maze import Point
from mazefill.solution import Solution

LARGEST_MAP = 60  # cells a side of a text maze that is printed; each takes two columns
MOST_PLACES = 12  # candidates or doubts that are listed


def describe(solution: Solution, number: int, document: Document, page: Page | None, args: argparse.Namespace) -> str:
    """The answer for the maze `number` of its page, which is 0 if no other of that page is answered."""
    if len(document) > 1 and solution.maze:
        label = f"Page {solution.page}, maze {number}: " if number else f"Page {solution.page}: "
    else:
        label = f"Maze {number}: " if number else ""
    sentences = " ".join([solution.message, *_advice(solution, document, page, args)])
    return "\n".join([label + sentences, *_places_to_give(solution), *_map(solution, page, args)])


def _advice(solution: Solution, document: Document, page: Page | None, args: argparse.Namespace) -> list[str]:
    """The options that would help."""
    advice = []
    text = page.text if page else None
    if text and solution.maze and not solution.maze.confirmed:
        advice.append("Use --wall to say which it is.")
    elif solution.status == "unsure" and len(solution.draft):
        if args.output is None:
            advice.append("Use -o draft.png to see it, dashed.")
        if not args.all:
            advice.append("If it is wrong, use --avoid X,Y for a place where the way does not go.")
    if solution.maze and not args.all and len(document) > 1:
        advice.append(f"Use --all for every maze on the {len(document)} pages.")
    elif solution.maze and not args.all and solution.mazes > 1:
        advice.append("Use --all for every maze.")
    if solution.status == "needs-ends":
        advice.append("Use --start X,Y and --end X,Y.")
    return advice


def _places_to_give(solution: Solution) -> list[str]:
    """Lines of points that can be copied into options."""
    lines = []
    if len(guess := solution.guess) == 2:
        lines.append(f"Likeliest: --start {_listed(guess[:1])} --end {_listed(guess[1:])}")
    if solution.status == "needs-ends" and solution.candidates:
        lines.append(f"Candidates: {_listed(solution.candidates)}")
    if solution.doubts and solution.status != "solved":
        lines.append(f"Doubtful walls: {_listed(solution.doubts)}")
    return lines


def _listed(points: tuple[Point, ...]) -> str:
    listed = "  ".join(f"{x:.0f},{y:.0f}" for x, y in points[:MOST_PLACES])
    return f"{listed} ..." if len(points) > MOST_PLACES else listed


def _map(solution: Solution, page: Page | None, args: argparse.Namespace) -> list[str]:
    """A text maze and its route, if it is to be printed."""
    if not (page and page.text and solution.maze):
        return []
    if args.style == "same":
        return [page.text.spelling.with_route(solution.route)]
    return [export.to_text(solution).rstrip("\n")] if max(solution.size) <= LARGEST_MAP else []
