import re

import numpy as np
from playwright.sync_api import expect

from browser.mazes import SAMPLES
from browser.play.player import TRAIL, drag, mode, part, trace
from browser.play.test_keeping import records
from mazefill.make.book import Book
from mazefill.make.generate import new_maze
from mazefill.make.recipe import Recipe
from mazefill.routing import solve_maze
from mazefill.web.play import corridors
from paper import rendered_pdf, text_of
from play.hands import wobbling

READY = {"Shape": "square", "Difficulty": "", "Columns": 8, "Rows": 8, "Seed": 5}
PIXELS = """async (image) => {
  await image.decode();
  const surface = document.createElement("canvas");
  surface.getContext("2d").drawImage(image, 0, 0, surface.width, surface.height);
  return surface.toDataURL();
}"""
PRESS_AT_ONCE = """(values) => {
  for (const value of values) document.querySelector(`#new-maze button[value=${value}]`).click();
  return !document.getElementById("cancel-book").hidden;
}"""


def open_dialog(user, making="One to play", **fields):
    user.press("Open")
    user.press("New maze")
    user.press(making)
    fill_in(user, **{**READY, **fields})


def fill_in(user, **fields):
    """Set the fields, and wait for the preview of them."""
    for label, value in fields.items():
        field = user.page.locator("#recipe label", has_text=label).locator("input, select")
        is_list = field.evaluate("(field) => field.matches('select')")
        field.select_option(str(value)) if is_list else field.fill(str(value))
    user.page.wait_for_selector("#preview[aria-busy=false]")


def preview(user):
    return user.page.locator("#preview-picture").evaluate(PIXELS)


def saved(user, name):
    with user.page.expect_download() as download:
        user.press(name)
    return download.value.path().read_bytes()


def test_a_new_weave_opens_in_play_and_its_bridges_are_no_junctions(phone):
    solution = solve_maze(new_maze(Recipe(8, 8, "weave", seed=5)))
    maze, pitch = solution.maze, corridors(solution)["pitch"]
    assert {tuple(cell) for cell in solution.route_cells} & {tuple(bridge[:2]) for bridge in maze.bridges}
    open_dialog(phone, Shape="weave")
    assert phone.press("Create") == "solved"
    assert (mode(phone), phone.count()) == ("playing", 0)
    assert trace(phone, [solution.start, solution.end]) == "playing"
    assert phone.share(part(solution.route, 0.6, 0.9), TRAIL) == 0
    phone.press("Start again")
    assert trace(phone, wobbling(solution.route, pitch, 1, 0.45, spacing=0.7)) == "won"

    won = phone.canvas()
    phone.press("Another maze")
    assert (mode(phone), phone.page.title()) == ("playing", "maze-8x8 – mazefill")
    assert (phone.canvas() != won).any()


def test_the_preview_follows_the_fields_and_a_refusal_names_its_cause(user):
    open_dialog(user)
    first = preview(user)
    fill_in(user, Seed=6)
    assert preview(user) != first
    fill_in(user, Seed=5)
    assert preview(user) == first

    for fields, cause in ({"Shape": "heart"}, "at least 9 columns"), ({"Shape": "square", "Rows": ""}, "Rows: "):
        fill_in(user, **fields)
        expect(user.page.locator("#new-maze-words")).to_contain_text(cause)
        expect(user.page.get_by_role("button", name="Create")).to_be_disabled()
    fill_in(user, Columns=300, Rows=200)
    expect(user.page.locator("#preview")).to_have_text("Too fine to preview.")
    user.press("Create")
    assert (mode(user), user.answer()["size"]) == ("playing", [601, 401])


def test_a_book_and_its_key_are_those_of_the_library_and_print_page_by_page(user):
    book = Book(Recipe(8, 8, "hexagonal", "hard", seed=5), count=5, per_page=2, paper="letter", title="<b>Class 3</b>")
    layout = {"Mazes": 5, "To a page": 2, "Paper": "letter", "Title": "<b>Class 3</b>"}
    open_dialog(user, "A book", Shape="hexagonal", Difficulty="hard", **layout)
    expect(user.page.locator("#new-maze-words")).to_have_text("3 pages.")
    for name, key in ("Get PDF", False), ("Answer key", True):
        difference = np.subtract(rendered_pdf(saved(user, name), 3), rendered_pdf(book.pdf(key), 3), dtype=int)
        assert np.abs(difference).mean() < 0.01

    user.page.evaluate("() => { window.print = () => {}; }")
    user.page.locator("#new-maze").get_by_role("button", name="Print").click()
    user.page.wait_for_selector("#book-sheets", state="attached")
    assert len(re.findall(rb"/Type /Page\b", user.page.pdf())) == 3
    user.key("Escape")
    expect(user.page.locator("#book-sheets")).to_have_count(0)


def test_a_book_keeps_its_fields_and_its_key_can_be_asked_for_while_it_is_being_made(user):
    open_dialog(user, "A book", Mazes=60, Seed=77, Title="", Paper="a4", **{"To a page": 6})
    user.press("One to play")
    user.press("Create")
    user.press("Open")
    user.press("New maze")
    user.press("A book")
    names = []
    user.page.on("download", lambda download: names.append(download.suggested_filename))
    with user.page.expect_download(lambda download: "key" in download.suggested_filename):
        assert user.page.evaluate(PRESS_AT_ONCE, ["pdf", "pdf", "key"]), "Cancel is offered"
    user.settle()
    assert names == [f"mazes-square-8x8-seed-77-count-60-6up-a4{ending}.pdf" for ending in ("", "-key")]
    expect(user.page.locator("#cancel-book")).to_be_hidden()

    fill_in(user, Mazes=500, Columns=40, Rows=40, Difficulty="hard")
    user.page.get_by_role("button", name="Get PDF").click()
    user.page.locator("#cancel-book").click()
    expect(user.page.locator("#new-maze-words")).to_have_text("Cancelled.")
    assert len(names) == 2
    user.page.wait_for_selector("#cancel-book", state="hidden")


def test_a_title_in_another_script_is_drawn_and_stays_text(user):
    title = "Лабиринты"
    open_dialog(user, "A book", Mazes=1, Title=title)
    data = saved(user, "Get PDF")
    page = np.asarray(rendered_pdf(data, 1))
    assert title in text_of(data)[0]
    assert (page[: len(page) // 11] < 100).mean() > 0.003


def test_another_maze_has_the_shape_of_the_picture_that_was_played(user):
    user.drop(SAMPLES / "round.png")
    route = np.array(user.answer()["route"])
    user.press("Play")
    assert drag(user, part(route, 0, 1)) == "won"
    user.press("Another maze")
    assert max(records(user), key=lambda record: record["time"])["sources"][0]["recipe"]["shape"] == "round"
