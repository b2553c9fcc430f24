import re
from xml.etree import ElementTree

import numpy as np
import pytest

import mazefill
from mazefill import InputError
from mazefill.export import title
from mazefill.export.colours import ROUTE
from mazefill.export.pens import along
from mazefill.make.book import Book, size_to_fill
from mazefill.make.recipe import SHAPES, Recipe
from mazefill.masks.morphology import bounds, dilate
from paper import at, rendered_pdf, rendered_svg, shows, text_of

RECIPE = Recipe(8, 8, seed=5)


def read_back(book):
    """The solutions that mazefill finds in the book, which must be those of its key."""
    import pypdfium2 as pdfium

    solutions = mazefill.solve_all(book.pdf())
    with pdfium.PdfDocument(book.pdf(key=True)) as key:
        for solution in solutions:
            assert (solution.status, solution.report().unique) == ("solved", True)
            page = key[solution.page - 1]
            drawn = page.render(solution.size[0] / page.get_width(), rev_byteorder=True).to_numpy()
            near = dilate(drawn[..., 0] - 50.0 > drawn[..., 1], round(0.7 * solution.maze.corridor))
            assert at(near, along(solution.route, 5)).mean() > 0.95
    return solutions


@pytest.mark.parametrize("shape", SHAPES)
def test_every_shape_reads_back_from_its_pdf_as_solved_and_unique(shape):
    assert len(read_back(Book(Recipe(15, 15, shape, "medium", seed=1), title="Mazes"))) == 1


@pytest.mark.native
@pytest.mark.parametrize("cells", [6, 10, 26, 50])
def test_a_square_maze_reads_back_as_its_own_matrix_at_any_scale(cells):
    (solution,) = read_back(Book(Recipe(cells, cells, seed=cells + 1)))
    assert solution.matrix.tolist() == mazefill.generate(cells, cells, seed=cells + 1).matrix.tolist()


@pytest.mark.native
@pytest.mark.parametrize("shape", ["round", "triangular", "heart"])
def test_none_of_six_mazes_on_a_page_is_overlooked(shape):
    assert len(read_back(Book(Recipe(10, 10, shape, "medium", seed=16), 6, 6))) == 6


@pytest.mark.native
@pytest.mark.parametrize(("paper", "size"), [("a4", (842, 595)), ("Letter", (792, 612))])
def test_a_book_has_its_title_and_numbers_on_pages_of_lines(paper, size):
    book = Book(RECIPE, 9, 4, paper, "Zoë's (b) \\ <i> & €")
    data = book.pdf()
    assert b"/Image" not in data
    assert rendered_pdf(data, dpi=72).shape[:2] == size
    pages = text_of(data)
    assert len(pages) == book.pages == 3
    assert all(page.startswith("Zoë's (b) \\ <i> & €") for page in pages)
    assert {"5", "6", "7", "8"} <= set(pages[1].split())


@pytest.mark.native
@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
def test_the_key_is_the_book_with_routes_and_the_preview_is_its_first_page(per_page):
    book = Book(Recipe(12, 9, "hexagonal"), 6, per_page, title="W" * 100)
    puzzles, key = (rendered_pdf(book.pdf(key), dpi=72) for key in (False, True))
    assert not shows(puzzles, ROUTE, 60).any()
    assert shows(key, ROUTE).any()
    ink = puzzles[..., 0] < 128
    assert (key[..., 0] < 160)[:790][ink[:790]].all()
    rows, cols = bounds(ink)
    assert min(rows.start, cols.start, 842 - rows.stop, 595 - cols.stop) > 25
    assert dilate(rendered_svg(book.preview())[..., 0] < 200, 2)[ink].mean() > 0.99


def test_a_seed_gives_the_same_book_and_no_two_mazes_are_alike():
    assert Book(RECIPE, 3, 2).pdf() == Book(RECIPE, 3, 2).pdf()
    chosen = Book(Recipe(8, 8), 3, 2)
    assert chosen.pdf() == Book(Recipe(8, 8, seed=chosen.seed), 3, 2).pdf()
    drawings = [Book(Recipe(8, 8, seed=seed), 6, 6).preview() for seed in (1, 2)]
    walls = [part.get("d") for svg in drawings for part in ElementTree.fromstring(svg) if part.get("d")]
    mazes = [np.array(re.findall(r"[\d.]+", path), float).reshape(-1, 2) for path in walls]
    assert len({((maze - maze.min(0)) / np.ptp(maze, axis=0) * 8).round().tobytes() for maze in mazes}) == 12


def test_the_file_name_and_the_footer_each_tell_how_to_make_the_book_again():
    book = Book(Recipe(9, 8, "weave", "easy", seed=5, loops=0.1), 3, 2, "Letter")
    assert book.file_name() == "mazes-weave-9x8-easy-loops-0.1-seed-5-count-3-2up-letter.pdf"
    footer = "Answer key · Seed 5 · weave 9x8 · easy · loops 0.1 · 3 mazes, 2 to a page"
    assert footer in [part.text for part in ElementTree.fromstring(book.preview(key=True))]
    assert len({Book(Recipe(9, 9, shape, seed=5)).file_name() for shape in SHAPES}) == len(SHAPES)


@pytest.mark.native
@pytest.mark.parametrize(("shape", "per_page"), [("square", 1), ("square", 2), ("hexagonal", 4), ("weave", 6)])
def test_the_default_size_fills_the_sheet_with_cells_for_a_pencil(shape, per_page):
    cols, rows = size_to_fill(shape, per_page, "a4")
    ink = rendered_pdf(Book(Recipe(cols, rows, shape, seed=1), per_page, per_page).pdf(), dpi=72)[:780, :, 0] < 160
    down, across = bounds(ink)
    width_mm, height_mm = (across.stop - across.start) / 72 * 25.4, (down.stop - down.start) / 72 * 25.4
    assert (width_mm > 170, height_mm > 230) == (True, True)
    assert width_mm / cols / (2 if per_page > 2 else 1) > 7.8


def test_any_page_can_be_previewed():
    assert {"5", "6"} <= {part.text for part in ElementTree.fromstring(Book(RECIPE, 6, 2).preview(page=3))}


def test_a_title_stays_text_in_the_preview():
    words = '<script>alert("x")</script> & co'
    assert words in [part.text for part in ElementTree.fromstring(Book(RECIPE, title=words).preview())]


@pytest.mark.native
@pytest.mark.parametrize("words", ["Лабиринты 2", "迷宫 🐭", "מבוכים"])
def test_a_title_in_any_script_is_drawn_from_its_lettering_and_kept_as_text(words):
    data = Book(RECIPE, title=words, lettering=np.pad(np.ones((120, 800), bool), 20)).pdf()
    assert words in text_of(data)[0]
    assert shows(rendered_pdf(data, dpi=72)[38:50, 38:134], "#000000").all()


@pytest.mark.native
def test_a_title_is_lettered_from_the_computers_fonts():
    data = Book(RECIPE, title="Λαβύρινθοι, łamigłówki").pdf()
    assert text_of(data)[0].startswith("Λαβύρινθοι, łamigłówki")
    assert 0.15 < (rendered_pdf(data, dpi=72)[36:54, 36:260] < 128).mean() < 0.6


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"count": 0}, "from 1 to 500"),
        ({"count": 10**9}, "from 1 to 500"),
        ({"per_page": 3}, "1, 2, 4 or 6"),
        ({"paper": "a3"}, "no paper 'a3'"),
        ({"title": "x" * 101}, "limit of 100"),
        ({"title": "a\x1bb"}, "U\\+001B"),
        ({"title": "Maze 迷宫"}, "no font here with “迷”"),
        ({"recipe": Recipe(200, 200), "per_page": 6}, "too fine"),
        ({"recipe": Recipe(100, 100), "count": 101}, "cells in all"),
    ],
)
def test_impossible_books(wish, cause, monkeypatch):
    monkeypatch.setattr(title, "FONTS", title.FONTS[:1])
    with pytest.raises(InputError, match=cause):
        Book(**{"recipe": RECIPE, **wish})
