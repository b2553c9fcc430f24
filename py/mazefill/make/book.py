"""Puzzle books: new mazes laid out on pages, with their answer key."""

import secrets
from dataclasses import replace

import numpy as np

from mazefill.export import marks, pdf, svg
from mazefill.export.colours import BLACK, ROUTE
from mazefill.export.pdf import MARGIN, PAPERS
from mazefill.export.pens import Pen
from mazefill.export.scene import Label, Scene
from mazefill.export.title import title_of
from mazefill.make.puzzle import Puzzle, puzzle_of
from mazefill.make.recipe import SMALLEST_SIDE, Recipe, whole_number
from mazefill.make.shapes import extent_of
from mazefill.model.errors import InputError
from mazefill.model.maze import Floats, Mask
from mazefill.model.messages import Message
from mazefill.model.progress import reporting, stage
from mazefill.routing import solve_maze

__all__ = ["MOST_CELLS", "MOST_MAZES", "PAPERS", "PER_PAGE", "Book", "size_to_fill"]

PER_PAGE = {1: (1, 1), 2: (1, 2), 4: (2, 2), 6: (2, 3)}  # columns and rows
MOST_MAZES = 500
MOST_CELLS = 1_000_000  # in all the mazes together
SEEDS = 1_000_000  # the seeds of a book's mazes lie so far apart that books with neighbouring seeds share none

ROUTE_WIDTH = 0.26  # cells
CELLS_APART = 2.2  # or the space between two mazes could pass for a corridor
ARROW_ROOM = 2.6  # lengths of an arrow: the height that the two arrows take, above and below a maze
WIDEST_HEART = 1.15  # the most that one side of a heart may exceed the other by, as a ratio

# In points, of which a millimetre has 2.8.
TITLE, NUMBER, FOOTER = 20, 12, 8  # sizes of text
GAP = 28  # between two mazes
FINEST_CELL, WIDEST_CELL = 1.4, 60
PENCIL_CELL = 22.7  # 8 mm, which leaves a corridor of 7 mm
THICKEST_WALL = 2.6
SHORTEST_ARROW, LONGEST_ARROW = 12, 24
DIGIT = 0.556  # the width of a digit, in sizes
GREY = "#666666"


class Book:
    """`count` mazes of one recipe. The first is the maze that the recipe's seed gives by itself."""

    def __init__(
        self,
        recipe: Recipe,
        count: int = 1,
        per_page: int = 1,
        paper: str = "a4",
        title: str = "",
        lettering: Mask | None = None,
    ) -> None:
        self._count, self._per_page = whole_number(count, "count"), whole_number(per_page, "number of mazes to a page")
        if not 1 <= count <= MOST_MAZES:
            raise InputError(Message("book.count", most=MOST_MAZES, count=count))
        self._size, self._title = pdf.paper_size(paper), title_of(title, lettering)
        self._slots = _slots(self._size, self._per_page, titled=bool(self._title.text))
        if (self._slots[0, 1] / (recipe.cols, recipe.rows)).min() < FINEST_CELL:
            raise InputError(Message("book.too-fine"))
        if count * recipe.cols * recipe.rows > MOST_CELLS:
            raise InputError(Message("book.cells", most=MOST_CELLS))
        self.seed = secrets.randbelow(SEEDS) if recipe.seed is None else recipe.seed
        self.pages = -(-self._count // self._per_page)
        self._recipe, self._paper = recipe, paper.lower()

    def pdf(self, key: bool = False) -> bytes:
        """The puzzles, or as the `key` the same pages with the routes."""
        pages = (pdf.page(self._page(index, key), self._size) for index in range(self.pages))
        return pdf.document(pages, self._title.text)

    def preview(self, key: bool = False, page: int = 1) -> str:
        """One page as SVG."""
        return svg.written(self._page(page - 1, key))

    def file_name(self, key: bool = False) -> str:
        """A name that holds all it takes to make the book again.

        >>> Book(Recipe(12, 12, "round", "hard", seed=7), count=20, per_page=2).file_name(key=True)
        'mazes-round-12x12-hard-seed-7-count-20-2up-a4-key.pdf'
        """
        recipe = self._recipe
        loops = f"loops-{recipe.loops}" if recipe.loops else None
        layout = f"count-{self._count}-{self._per_page}up-{self._paper}"
        parts = "mazes", recipe.shape, f"{recipe.cols}x{recipe.rows}", recipe.difficulty, loops, f"seed-{self.seed}"
        return "-".join(filter(None, [*parts, layout, "key" if key else None])) + ".pdf"

    def _settings(self) -> str:
        """The same for the foot of each page."""
        recipe = self._recipe
        loops = f"loops {recipe.loops}" if recipe.loops else None
        layout = f"{self._count} mazes, {self._per_page} to a page" if self._count > 1 else None
        parts = f"Seed {self.seed}", f"{recipe.shape} {recipe.cols}x{recipe.rows}", recipe.difficulty, loops, layout
        return " · ".join(filter(None, parts))

    def _page(self, index: int, key: bool) -> Scene:
        width, height = self._size
        title, shapes = self._title.placed(MARGIN, MARGIN + 0.75 * TITLE, TITLE, width - 2 * MARGIN)
        footer = f"Answer key · {self._settings()}" if key else self._settings()
        labels = [title, Label(footer, MARGIN, height - MARGIN, FOOTER, GREY)]
        if self.pages > 1:
            labels.append(_number(index + 1, width - MARGIN, height - MARGIN, FOOTER, GREY))
        pens: list[Pen] = []
        for number, (corner, room) in zip(range(index * self._per_page, self._count), self._slots, strict=False):
            stage(Message("stage.book-maze", key=key, number=number + 1, count=self._count))
            seed = abs(self.seed) + number * SEEDS  # `random` takes no notice of the sign
            drawn, (right, top) = _draw_puzzle(puzzle_of(replace(self._recipe, seed=seed)), corner, room, key)
            pens += drawn
            if self._count > 1:
                labels.append(_number(number + 1, right, top - 0.6 * NUMBER, NUMBER, BLACK))
        box = 0, 0, width, height
        return Scene(box, box, blocky=shapes, pens=pens, labels=[label for label in labels if label.text])


def size_to_fill(shape: str, per_page: int, paper: str) -> tuple[int, int]:
    """The columns and rows with which each maze fills its share of the page, in corridors that suit a child's pencil.

    There is room for a title, so that giving the book one does not change its mazes.

    >>> size_to_fill("square", 1, "a4"), size_to_fill("round", 6, "letter")
    ((22, 28), (6, 6))
    """
    room = _slots(pdf.paper_size(paper), per_page, titled=True)[0, 1]
    room = np.minimum(room - (0, ARROW_ROOM * LONGEST_ARROW), room + GAP - CELLS_APART * PENCIL_CELL)
    counts = room / PENCIL_CELL / extent_of(shape)
    if shape in ("round", "triangular"):
        counts[:] = counts.min()
    elif shape == "heart":
        counts = counts.clip(max=WIDEST_HEART * counts.min())
    cols, rows = counts.clip(SMALLEST_SIDE[shape]).astype(int).tolist()
    return cols, rows


def _slots(size: tuple[float, float], per_page: int, titled: bool) -> Floats:
    """N×2×2: the top left corner and the extent of the room for each maze of a page of `size`."""
    if per_page not in PER_PAGE:
        raise InputError(f"A page holds 1, 2, 4 or 6 mazes, not {per_page:,}.")
    top = MARGIN + (TITLE + GAP / 2 if titled else 0)
    grid = np.array(PER_PAGE[per_page])
    pitch = (np.subtract(size, (2 * MARGIN, top + MARGIN + 2 * FOOTER)) + GAP) / grid
    places = [(col, row) for row in range(grid[1]) for col in range(grid[0])]
    return np.array([[(MARGIN, top) + pitch * place, pitch - GAP] for place in places])


def _draw_puzzle(puzzle: Puzzle, corner: Floats, room: Floats, key: bool) -> tuple[list[Pen], Floats]:
    """`puzzle` in the middle of its room, and the top right corner of its walls."""
    points = np.concatenate(puzzle.lines.paths)
    low, extent = points.min(0), np.ptp(points, axis=0)
    arrow = float(np.clip(1.3 * puzzle.cell * (room / extent).min(), SHORTEST_ARROW, LONGEST_ARROW))
    apart = ((room + GAP) / (extent + CELLS_APART * puzzle.cell)).min()
    scale = min(((room - (0, ARROW_ROOM * arrow)) / extent).min(), apart, WIDEST_CELL / puzzle.cell)
    shift = corner + (room - extent * scale) / 2 - low * scale
    walls = Pen(*puzzle.lines, BLACK).moved(scale, shift)
    pens = [pen.moved(scale, shift) for pen in _route(puzzle)] if key else []
    pens.append(walls._replace(width=min(walls.width, THICKEST_WALL)))
    for end, outward, way in zip(puzzle.ends * scale + shift, puzzle.outward, (-1, 1), strict=True):
        if outward.any():
            pens.append(_arrow(end + 0.8 * arrow * outward, way * outward, arrow))
        else:
            pens.append(Pen([end[None]], 0.7 * puzzle.cell * scale, BLACK))
    return pens, (low + extent * (1, 0)) * scale + shift


def _route(puzzle: Puzzle) -> list[Pen]:
    width = ROUTE_WIDTH * puzzle.cell
    if puzzle.route is not None:
        return [Pen([puzzle.route], width, ROUTE)]
    with reporting(lambda _: None):  # the book's own count is the stage to show
        return marks.route_pens(solve_maze(puzzle.maze()), ROUTE, width=width)


def _arrow(middle: Floats, heading: Floats, length: float) -> Pen:
    """A shaft with a solid head."""
    outline = np.array([-0.45, 0.45, 0.1 + 0.18j, 0.1 - 0.18j, 0.45, 0.15 + 0.08j, 0.15 - 0.08j, 0.45])
    path = (outline * complex(*heading) * length).view(float).reshape(-1, 2)
    return Pen([middle + path], 0.09 * length, BLACK)


def _number(number: int, right: float, baseline: float, size: float, colour: str) -> Label:
    return Label(str(number), right - DIGIT * size * len(str(number)), baseline, size, colour)
