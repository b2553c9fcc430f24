"""The page is never half old and half new."""

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from browser.mazes import CELLS, PATH, SAMPLES, WALLS, at, picture

# Only the first listener gets stuck: a browser breaks into a worker that it was told to end just once.
STUCK_AT = """(method) => {
  const own = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", { configurable: true, get() {
    if (own.get.call(this)?.path?.[0] !== method) return own.get.call(this);
    Object.defineProperty(MessageEvent.prototype, "data", own);
    for (;;);
  } });
}"""


def test_cancel_leaves_the_last_maze_as_it_was_and_the_job_never_runs(user):
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    user.key("+", "ArrowLeft")
    before, title = user.canvas(), user.page.title()

    user.worker.evaluate(STUCK_AT, "solve")
    user.release(SAMPLES / "square.png")
    expect(user.page).to_have_title("square.png – mazefill")
    scale = user.camera[0]
    user.page.keyboard.press("+")
    assert (user.state, user.camera[0]) == ("working", 2 * scale), "the page goes on working meanwhile"
    assert user.press("Cancel") == "solved"
    assert (user.page.title(), user.status) == (title, "Cancelled.")
    assert (user.canvas() == before).all()

    assert user.ends() == at(CELLS[[6, 20]]).tolist()
    user.key("ControlOrMeta+z", "0")
    assert user.share(PATH) == 1


def test_cancel_during_a_vast_new_maze_leaves_the_last_one_under_its_own_name(user):
    before, title = user.canvas(), user.page.title()
    user.press("Open")
    user.press("New maze")
    user.press("One to play")
    for field in "#columns", "#rows":
        user.page.fill(field, "2000")
    user.page.wait_for_selector("#preview[aria-busy=false]")
    user.worker.evaluate(STUCK_AT, "call")
    user.page.get_by_role("button", name="Create").click()
    assert user.press("Cancel") == "solved"
    user.blur()
    assert (user.page.title(), (user.canvas() == before).all()) == (title, True)
    assert user.ends() == at(CELLS[[0, -1]]).tolist()


def test_back_from_a_blank_crop_keeps_the_sheet_and_its_steps(user):
    user.drop(Image.fromarray(np.pad(picture(), ((0, 0), (0, 200)), constant_values=255)), "sheet.png")
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    user.press("Edit")
    user.press("Crop")
    assert user.drag((320, 20), (460, 200)) == "no-maze"
    assert user.press("Back to the last maze") == "solved"
    assert user.page.title().startswith("sheet.png")
    assert (user.share(at(CELLS[8:19])), user.share(at(CELLS[22:]))) == (1, 0)
    user.key("ControlOrMeta+z")
    assert (user.page.title().startswith("sheet.png"), user.share(PATH)) == (True, 1)


def test_a_scrap_of_pasted_text_is_refused(user):
    for scrap in "1", "true":
        user.copy(scrap)
        assert user.key("ControlOrMeta+v") == "error"
        assert user.share(PATH) == 1


def test_a_drop_closes_the_dialog_in_front(user):
    user.press("Open")
    user.press("New maze")
    assert user.drop(picture(WALLS.T)) == "solved"
    expect(user.page.get_by_role("dialog")).to_have_count(0)


def test_back_and_escape_leave_the_samples(user):
    for leave in user.page.go_back, lambda: user.key("Escape"), lambda: user.press("Back to your maze"):
        user.press("Open")
        user.press("Samples")
        expect(user.page.locator("#welcome")).to_be_visible()
        leave()
        expect(user.page.locator("#welcome")).to_be_hidden()
        user.settle()
        assert user.share(PATH) == 1


def test_of_two_slow_samples_the_one_chosen_last_opens(user):
    held = []
    user.page.route("**/assets/**", lambda route: held.append(route))
    user.press("Open")
    user.press("Samples")
    for title in "Square", "Round":
        user.page.locator("#samples").get_by_role("button", name=title).click()
        user.expect_status("Loading the sample")
    while len(held) < 2:
        user.page.wait_for_timeout(20)
    for route in held:
        with user.page.expect_request_finished():
            route.continue_()
    user.page.unroute("**/assets/**")
    expect(user.page).to_have_title("round.png – mazefill")
    assert user.settle() == "solved"
