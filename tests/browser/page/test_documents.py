"""Several files, and the pages of a PDF."""

import numpy as np
from playwright.sync_api import expect

import mazefill
import worksheets
from browser.mazes import CELLS, EXAMPLES, PATH, WALLS, at, changed, picture
from browser.visitor import HOLD_FILE
from mazefill.export.pens import along
from mazefill.masks.morphology import dilate
from paper import at as colour_at
from paper import rendered_pdf, shows, text_of
from shortcuts import plain_walls

ROUTE = "#d81b60"


def pages(user):
    return user.page.locator("#page-list button")


def outcomes(user):
    return pages(user).evaluate_all("(pages) => pages.map((page) => page.dataset.outcome)")


def test_several_files_make_one_document_whose_key_follows_the_edits(user):
    contents = "Notes", np.zeros((99, 99), bool), picture(), picture(changed((0, 9), (24, 5), to=False))
    user.release(*(user.file(content, f"{n}.png") for n, content in enumerate(contents)))
    expect(user.page.locator("#pages-summary")).to_have_text("1 of 2 solved")
    assert (user.settle(), user.share(PATH)) == ("solved", 1)
    assert "no-maze" not in user.page.evaluate("() => states"), "a page with no maze is passed over"
    assert outcomes(user) == ["attention", "blank", "solved", "attention"]

    key = user.download("Answer key").path().read_bytes()
    assert "1 of 2 mazes solved" in user.status
    assert "“0.png” could not be read" in user.status
    assert ["Not solved" in text for text in text_of(key)] == [False, False, True]

    assert (user.press("Page 1"), user.status.startswith("“0.png”: ")) == ("error", True)
    assert user.press("Page 4") == "needs-ends"
    user.tap(at((0, 9)), at(CELLS[-1]))
    expect(user.page.locator("#pages-summary")).to_have_text("2 of 2 solved")
    mended = user.canvas()
    user.key("PageUp")
    assert user.share(PATH) == 1
    key = user.download("Answer key").path().read_bytes()
    assert [shows(rendered_pdf(key, page), ROUTE).any() for page in (1, 2, 3)] == [False, True, True]
    user.press("Page 4")
    assert (user.canvas() == mended).all()


def test_the_first_answer_comes_early_and_cancel_keeps_what_is_done(user):
    images = picture(), picture(WALLS.T), picture(WALLS[::-1], margin=31)
    paths = [user.file(image, f"{n}.png") for n, image in enumerate(images)]
    user.page.evaluate(HOLD_FILE, paths[2].stat().st_size)
    user.release(*paths)
    expect(user.page.locator("#pages-summary")).to_have_text("2 of 3 pages")
    assert (user.settle(), user.share(PATH)) == ("solved", 1)
    user.press("Cancel")
    user.page.evaluate("() => go()")
    assert user.press("Page 2") == "solved"
    assert outcomes(user) == ["solved", "solved", "waiting"]
    user.press("Go on")
    expect(user.page.locator("#pages-summary")).to_have_text("3 of 3 solved")


def test_a_pdf_opens_past_its_cover_and_its_key_marks_every_page(user):
    mazes = [plain_walls(9, 9, seed=seed) for seed in (1, 2)]
    book = worksheets.pdf([worksheets.TITLE, *map(worksheets.strokes, mazes)])
    user.release(user.file(book, "book.pdf"))
    expect(user.page.locator("#pages-summary")).to_have_text("2 of 2 solved")
    assert (user.settle(), outcomes(user)) == ("solved", ["blank", "solved", "solved"])
    assert user.download("PNG").suggested_filename == "book-page-2-solved.png"
    download = user.download("Answer key")
    key = download.path().read_bytes()
    assert (download.suggested_filename, text_of(key)[0]) == ("book-key.pdf", "My mazes")
    assert [shows(rendered_pdf(key, page, 50), ROUTE).any() for page in (1, 2, 3)] == [False, True, True]


def test_a_page_of_four_is_painted_at_once_and_a_tap_chooses_the_one_to_work_on(user):
    solutions = mazefill.solve_all(EXAMPLES / "four-mazes.png")
    assert user.drop(EXAMPLES / "four-mazes.png") == "solved"
    assert [user.share(solution.route[2:-2], tolerance=60) for solution in solutions] == [1, 1, 1, 1]
    for solution in solutions[3], solutions[0]:
        user.tap(solution.route[len(solution.route) // 2])
        np.testing.assert_allclose(user.answer()["route"], solution.route, atol=0.1)


def test_a_book_of_mixed_shapes_gets_a_complete_key(user):
    book, counts = worksheets.mixed_book()
    user.release(user.file(book, "book.pdf"))
    for done in range(len(counts)):  # a wait for each page, since all of them may outlast one
        expect(pages(user).nth(done)).to_have_attribute("data-outcome", "solved")
    key = user.download("Answer key").path().read_bytes()
    assert f"{sum(counts)} of {sum(counts)} solved" in user.page.locator("#pages-summary").inner_text()
    for solution in mazefill.solve_all(book):
        red = dilate(shows(rendered_pdf(key, solution.page, 60), ROUTE, 70))
        assert colour_at(red, along(solution.route, 5), red.shape[1] / solution.size[0]).mean() > 0.8
