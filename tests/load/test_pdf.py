import sys

import numpy as np
import pytest

from mazefill import InputError, solve, solve_all
from mazefill.load import NeedsPdfReader, open_document
from mazefill.model import limits
from shortcuts import plain_walls
from worksheets import TITLE, nested, pdf, prose, strokes

WALLS, OTHER = plain_walls(12, 12, seed=1), plain_walls(10, 10, seed=2)
SHEET = pdf([strokes(WALLS)])


def true_route(walls, left=56, top=92, width=500):
    """In points from the top left of the page."""
    return solve(walls).route * width / (walls.shape[1] - 1) + (left, top)


def follows(solution, route):
    """Whether each point of either route is within half a corridor of the other, the doorways apart."""
    line = solution.route * 612 / solution.size[0]
    apart = np.linalg.norm(np.linspace(line[:-1], line[1:], 20).reshape(-1, 1, 2) - route, axis=2)
    return max(apart.min(axis=0)[1:-1].max(), apart.min(axis=1).max()) < np.linalg.norm(route[1] - route[0])


def test_a_vector_page_is_solved_in_the_pixels_of_its_rendering():
    assert follows(solve(SHEET), true_route(WALLS))


def test_a_scan_is_read_too():
    scan = np.pad(np.where(WALLS, 60, 225).astype(np.uint8).repeat(24, 0).repeat(24, 1), 6, constant_values=225)
    solution = solve(pdf(["612 0 0 612 0 90 cm /I Do"], image=scan))
    assert follows(solution, true_route(WALLS, 18, 108, 24 * 24))


def test_a_page_is_read_as_it_is_shown():
    assert open_document(pdf([""], page_extras="/Rotate 90")).page(1).size[0] > 1600
    width, height = open_document(pdf([""], page_extras="/CropBox [100 100 400 400]")).page(1).size
    assert width == height


@pytest.mark.parametrize("extras", ["", "/Rotate 90", "/CropBox [100 300 500 700] /Rotate 180"])
def test_each_word_stands_at_the_middle_of_its_ink(extras):
    page = open_document(pdf(["BT /F 30 Tf 230 500 Td (START) Tj 900 0 Td (beyond) Tj ET"], page_extras=extras)).page(1)
    ys, xs = np.nonzero(page.pixels < 128)[:2]
    ((text, x, y),) = page.words
    assert (text, x, y) == ("START", *(pytest.approx((at.min() + at.max()) / 2, abs=3) for at in (xs, ys)))
    assert [word.text for word in open_document(pdf([TITLE])).page(1).words] == ["My", "mazes"]
    assert open_document(WALLS).page(1).words == ()


@pytest.mark.parametrize(("cells", "width"), [(150, 500), (60, 170), (250, 500)])
def test_fine_corridors_are_rendered_more_finely(cells, width):
    page = open_document(pdf([strokes(plain_walls(cells, cells, seed=3), width=width)])).page(1)
    corridor = (width / cells * 5 / 6) * page.size[0] / 612
    assert 9 <= corridor <= 16


@pytest.mark.parametrize(
    "content", [strokes(WALLS), prose(), prose(90, 6), strokes(WALLS) + strokes(WALLS, 500, 100, 40)]
)
def test_wide_corridors_print_and_thumbnails_are_not(content):
    assert open_document(pdf([content])).page(1).pixels.size < 2_200_000


def test_pages_with_no_maze_are_passed_over():
    book = pdf([TITLE, strokes(OTHER, width=300), "", strokes(WALLS)])
    second, fourth = solve_all(book)
    assert (second.page, fourth.page) == (2, 4)
    assert follows(second, true_route(OTHER, width=300)) and follows(fourth, true_route(WALLS))
    first = solve(book)
    assert first.page == 2
    assert solve(book, first.end, first.start).route[0].tolist() == first.route[-1].tolist()
    assert solve_all(pdf(["", ""])) == []
    assert solve(pdf(["", ""])).status == "no-maze"


def test_an_answer_page_is_not_taken_for_the_puzzle():
    route = solve(WALLS).route * (500 / 24, -500 / 24) + (56, 700)
    line = "1 0 0 RG 3 w " + " ".join(f"{x:.1f} {y:.1f} {'l' if i else 'm'}" for i, (x, y) in enumerate(route)) + " S"
    solution = solve(pdf([strokes(WALLS), strokes(WALLS) + line]))
    assert solution.page == 1 and follows(solution, true_route(WALLS))


def test_the_answers_for_a_book_hold_none_of_its_pixels():
    (solution,) = solve_all(SHEET)
    assert (solution.maze.reading, solution.document.pdf) == (None, SHEET)


def test_no_form_environment_is_set_up_so_nothing_active_runs(monkeypatch):
    import pypdfium2

    monkeypatch.delattr(pypdfium2.raw, "FPDFDOC_InitFormFillEnvironment")
    monkeypatch.delattr(pypdfium2.PdfDocument, "init_forms")
    script = "<< /S /JavaScript /JS (while (true) {}) >>"
    active = pdf(
        [strokes(WALLS)], (612, 792), f"/AA << /O {script} >>", f"/OpenAction {script} /AcroForm << /Fields [] >>"
    )
    assert solve(active).route.tolist() == solve(SHEET).route.tolist()


LOCK = f"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{'ab' * 32}> /U <{'cd' * 32}> >> /ID [<01> <01>]"


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: pdf([""], trailer_extras=LOCK), "encrypted"),
        (lambda: SHEET[: len(SHEET) // 2], "cut short"),
        (lambda: SHEET[:-30], "cut short"),
        (lambda: b"%PDF-1.7\nnonsense\n%%EOF", "damaged"),
        (lambda: pdf([]), "no pages"),
        (lambda: pdf([""] * 501), "501 pages, past the limit of 500"),
        (lambda: pdf([""], (612, 72_000)), "1,000 inches long, past the limit of 200"),
    ],
)
def test_a_pdf_that_will_not_do_names_the_cause_before_any_page_is_drawn(make, cause):
    with pytest.raises(InputError, match=cause):
        open_document(make())


# A million uses: enough to be refused, and too few to take a machine's memory if they ever were not.
PATTERN = "/PatternType 1 /PaintType 1 /TilingType 1 /XStep 612 /YStep 792"
STAMP = "/Annots [<< /Subtype /Stamp /Rect [0 0 99 99] /AP << /N 7 0 R >> >>]"


@pytest.mark.parametrize(
    "make",
    [
        lambda: pdf(["/X Do"], forms=nested(6)),
        lambda: pdf(["/X Do"], forms=nested(20, 2, "/#58 Do ")),
        lambda: pdf([""], page_extras=STAMP, forms=nested(6)),
        lambda: pdf(["/Pattern cs /P scn"], forms=nested(6, 10, "/Pattern cs /P scn 0 0 9 9 re f ", PATTERN)),
        lambda: pdf([" " * (limits.MAX_PDF_COMMAND_BYTES + 1)]),
        lambda: pdf(["/X Do"], forms=[("/Subtype /Image /Width 20000 /Height 20000 /BitsPerComponent 1", "")]),
    ],
    ids=["forms", "escaped names", "annotation", "patterns", "packed", "picture"],
)
def test_a_small_pdf_with_too_much_to_draw_is_refused_before_it_is_drawn(make):
    with pytest.raises(InputError, match="Page 1 of this PDF has too much to draw"):
        open_document(make())


def test_forms_that_are_used_in_moderation_or_not_at_all_are_read():
    assert open_document(pdf(["/X Do"], forms=nested(3))).page(1).pixels.min() < 128
    assert open_document(pdf([""], forms=nested(6))).page(1).pixels.min() == 255


def test_drawing_stops_at_the_limit_of_time(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PDF_DRAWING_SECONDS", -1)
    with pytest.raises(InputError, match="seconds to draw"):
        open_document(pdf(["0 0 9 9 re f " * 1000])).page(1)


def test_a_page_that_cannot_be_read_costs_only_that_page():
    book = pdf(["/X Do", strokes(WALLS)], forms=nested(6))
    unread, solved = solve_all(book)
    assert (unread.status, unread.page, solved.status, solved.page) == ("no-maze", 1, "solved", 2)
    assert "too much to draw" in unread.message
    assert solve(book).page == 2
    with pytest.raises(InputError, match="too much to draw"):
        solve(pdf(["", "/X Do"], forms=nested(6)))


def test_a_pdf_of_too_many_bytes(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PDF_BYTES", 1000)
    with pytest.raises(InputError, match="PDF is past the limit"):
        open_document(SHEET)


@pytest.mark.parametrize("size", [(14_400, 14_400), (14_400, 3), (3, 3)])
def test_a_page_of_any_size_takes_about_as_many_pixels(size):
    assert open_document(pdf([""], size)).page(1).pixels.size < 2_200_000


def test_what_a_mail_program_left_round_it_does_no_harm():
    assert solve(b"Content-Type: application/pdf\r\n\r\n" + SHEET + b"\r\n--part--\r\n").status == "solved"


def test_without_pdfium_that_is_the_cause(monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    monkeypatch.delitem(sys.modules, "mazefill.load.pdf", raising=False)
    with pytest.raises(NeedsPdfReader, match="pypdfium2"):
        open_document(SHEET)
