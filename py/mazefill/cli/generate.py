"""mazefill generate"""

import argparse
import os

from mazefill import export
from mazefill.cli import console
from mazefill.export import saving
from mazefill.make.backtracker import square_walls
from mazefill.make.book import Book
from mazefill.make.generate import generate
from mazefill.make.recipe import Recipe
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze
from mazefill.solution import Solution

_FOR_A_BOOK = "count", "per_page", "paper", "title"


def generate_files(args: argparse.Namespace) -> int:
    """Write a maze or a book, and its answer key if one is asked for."""
    suffix = saving.check(args.output, (".png", ".svg", ".txt", ".pdf"))
    layout = {name: value for name in _FOR_A_BOOK if (value := getattr(args, name)) is not None}
    if layout and suffix != ".pdf":
        raise InputError(f"--{next(iter(layout)).replace('_', '-')} is for a book. Give -o a name that ends in .pdf.")
    if args.key:
        saving.check(args.key, (".pdf",))
        if os.path.realpath(args.key) == os.path.realpath(args.output):
            raise InputError("--key and -o name the same file. Give the answer key a name of its own.")

    cols, rows = args.size
    options = {"shape": args.shape or "square", "difficulty": args.difficulty, "seed": args.seed, "loops": args.loops}
    content: bytes | str
    key = b""
    with console.progress(first="Making the maze"):
        if suffix == ".pdf":
            book = Book(Recipe(cols, rows, **options), **layout)
            content, key = book.pdf(), book.pdf(key=True) if args.key else b""
        elif args.shape or args.difficulty or args.key:
            solution = generate(cols, rows, **options)
            content, key = _puzzle(solution, suffix), export.to_pdf(solution) if args.key else b""
        else:  # a bare matrix, with no marks on it
            maze = Maze.of_matrix(square_walls(Recipe(cols, rows, seed=args.seed, loops=args.loops)))
            content = _puzzle(Solution("needs-ends", "", maze.size, maze=maze), suffix)
        saving.write_together({args.output: content, args.key: key} if args.key else {args.output: content})
    mazes = f"{args.count} mazes" if (args.count or 1) > 1 else "a maze"
    and_key = f", and the answer key to {saving.printable(args.key)}" if args.key else ""
    console.say(f"Wrote {mazes} of {cols}×{rows} cells to {saving.printable(args.output)}{and_key}.")
    return 0


def _puzzle(solution: Solution, suffix: str) -> bytes | str:
    if suffix == ".txt" and solution.maze:
        return export.to_matrix_text(solution.maze, (solution.start, solution.end))
    return saving.render(suffix, [solution], None, route=False)
