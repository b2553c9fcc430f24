"""New mazes and books for the page. A recipe is the page's JSON: columns, rows, shape, difficulty, seed and loops."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from mazefill import export
from mazefill.make.generate import new_maze
from mazefill.make.recipe import Recipe
from mazefill.model import progress
from mazefill.model.errors import InputError
from mazefill.model.maze import Mask, Maze
from mazefill.model.messages import Message
from mazefill.routing import solve_maze

if TYPE_CHECKING:
    from mazefill.make.book import Book

Given = dict[str, Any]

MOST_PREVIEWED = 10_000  # cells on the page: more take long to make, and show as a grey blur


def make(recipe: Given) -> Maze:
    progress.stage(Message("stage.making"))
    return new_maze(_recipe(recipe))


def preview(recipe: Given, book: Given | None = None) -> Given:
    """The maze, or the first page of the book, as SVG if it is small enough; or else why it cannot be made."""
    try:
        checked, made = _recipe(recipe, book), book and _book(recipe, book)
    except InputError as error:
        return {"refusal": str(error)}
    cells = checked.cols * checked.rows * (min(book["count"], book["per_page"]) if book else 1)
    if cells > MOST_PREVIEWED or checked.large:
        svg = None
    else:
        svg = made.preview() if made else export.to_svg(solve_maze(new_maze(checked)), route=False, border=True)
    return {"svg": svg, "pages": made.pages if made else 1, "size": [checked.cols, checked.rows]}


def pdf(recipe: Given, book: Given, key: bool) -> Given:
    made = _book(recipe, book)
    return {"data": made.pdf(key), "name": made.file_name(key)}


def sheets(recipe: Given, book: Given) -> Given:
    """Every page as SVG, to print."""
    made = _book(recipe, book)
    return {"svgs": [made.preview(page=page + 1) for page in range(made.pages)]}


def _recipe(given: Given, book: Given | None = None) -> Recipe:
    """In a book, a recipe with no columns gets the size that fills the page."""
    size = given["columns"], given["rows"]
    if book and given["columns"] is None:
        from mazefill.make.book import size_to_fill  # only now, so that the page starts sooner

        size = size_to_fill(given["shape"], book["per_page"], book["paper"])
    return Recipe(*size, given["shape"], given["difficulty"], given["seed"], given["loops"])


def _book(recipe: Given, book: Given) -> Book:
    from mazefill.make.book import Book

    lettering = lettering_from(book.get("lettering"))
    return Book(_recipe(recipe, book), book["count"], book["per_page"], book["paper"], book["title"], lettering)


def lettering_from(rows: list[str] | None) -> Mask | None:
    """The ink of a text that the browser drew as rows of 0 and 1."""
    return np.array([np.frombuffer(row.encode(), np.uint8) for row in rows]) == ord("1") if rows else None
