"""A route that is not confirmed is a dashed draft under a question, and taps alone put it right."""

import contextlib
import json
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

import mazefill
from browser.harness import PHONE, StaticHost, guarded_page
from browser.mazes import CELLS, DEAD_ENDS, PATH, WALLS, at, cells_of, changed, picture
from browser.play.player import mode
from browser.play.test_keeping import RECORDS, load, records
from browser.visitor import COUNT, ROUTE, TWO_FRAMES, Visitor
from mazefill import site
from mazefill.site import sources

# No picture is sure to leave every reader in doubt, or to take several rounds. So these tests build a page that
# confirms no reading, and offers the way through each as an early draft.
NEVER_SURE = """
from dataclasses import replace
from mazefill import pipeline, routing

def _read_in_doubt(page, start=None, end=None, adjust=pipeline.AUTOMATIC, read_page=pipeline.read_page):
    mazes = read_page(page, start, end, adjust)
    for maze in mazes:
        progress.draft(lambda: routing.solve_maze(maze, start, end).route)
    return [replace(maze, confirmed=False) for maze in mazes]

pipeline.read_page = _read_in_doubt
"""
# In the worker: the next answer is kept back, as if the reading went on, until `reply()` or `refuse()` is called.
HOLD_ANSWER = """() => {
  const post = self.postMessage;
  self.held = new Promise((done) => {
    self.postMessage = (message, buffers) => {
      if (!message.value?.status) return post(message, buffers);
      self.postMessage = post;
      self.reply = () => post(message, buffers);
      const error = { isError: true, value: { name: "InputError", message: '"Refused."' } };
      self.refuse = () => post({ id: message.id, type: "HANDLER", name: "throw", value: error });
      done();
    };
  });
}"""


def shortest_with(gap):
    return len(mazefill.solve(changed(gap, to=False), CELLS[0], CELLS[-1]).route)


# A wall that glare has wiped out, so that the maze seems to have a short cut.
GLARE = min((cell for cell in cells_of(WALLS[1:-1, 1:-1]) + 1 if cell.sum() % 2), key=shortest_with)
SHORT_CUT = mazefill.solve(changed(GLARE, to=False)).route
LONG_WAY = at([cell for cell in CELLS.tolist() if cell not in SHORT_CUT.tolist()][1:-1])
BLANK = picture(np.zeros_like(WALLS))  # as large as the maze, so that a line that was left behind would be in view


@pytest.fixture(scope="module")
def doubter(browser, tmp_path_factory, pillow_wheel):
    folder = tmp_path_factory.mktemp("never-sure")
    package = shutil.copytree(sources.PACKAGE, folder / "mazefill", ignore=shutil.ignore_patterns("__pycache__"))
    with (package / "web" / "__init__.py").open("a") as module:
        module.write(NEVER_SURE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "PACKAGE", package)
        site.build(folder / "site")
    with StaticHost(folder / "site") as host, guarded_page(browser, **PHONE, reduced_motion="reduce") as page:
        yield Visitor(page, folder).visit(host.url)


def touch(phone, point):
    return phone.touch([phone.on_screen(point)])


def press(phone, name):
    return phone.touch([phone.middle_of(name)])


def is_dashed(phone, points):
    between = np.linspace(points[:-1], points[1:], 5)[:, np.abs(np.diff(points, axis=0)).sum(1) == 10]
    return 0.4 < phone.share(between) < 0.8


def test_on_a_phone_taps_alone_lead_from_a_wrong_draft_to_the_right_route(doubter):
    phone = doubter
    assert phone.drop(picture(changed(GLARE, to=False))) == "unsure"
    assert (phone.status.endswith("?"), is_dashed(phone, at(SHORT_CUT[2:-2])), phone.share(LONG_WAY)) == (True, True, 0)

    assert touch(phone, at(GLARE) + 2) == "unsure"
    assert is_dashed(phone, LONG_WAY)
    assert press(phone, "Yes") == "solved"
    assert phone.share(LONG_WAY) == 1
    assert press(phone, "Undo") == "unsure"
    assert phone.press("Yes") == "solved"

    records(phone)
    assert load(phone).settle() == "solved"
    assert phone.share(LONG_WAY) == 1


def test_a_draft_is_neither_played_nor_linked_until_it_is_accepted(doubter):
    phone = doubter
    assert phone.drop(picture()) == "unsure"
    answer = json.loads(phone.download("JSON").path().read_text())
    assert (answer["status"], answer["route"], len(answer["draft"]) > 9) == ("unsure", [], True)
    phone.press("Share")
    phone.press("Copy link")
    expect(phone.page.locator("#share-result")).to_contain_text("Only a solved maze")
    phone.key("Escape")

    phone.press("Play")
    assert (mode(phone), phone.count()) == (None, 0)
    phone.press("Show the draft")
    assert is_dashed(phone, PATH)
    phone.press("Yes")
    assert (phone.state, mode(phone), phone.count()) == ("solved", "playing", 0)


@contextlib.contextmanager
def still_reading(phone, image, ending="reply"):
    """Drop `image`. Python has offered its early draft when the block begins, and answers when it ends."""
    worker = phone.worker
    worker.evaluate(HOLD_ANSWER)
    phone.release(phone.file(image, "slow.png"))
    worker.evaluate("() => held")
    phone.page.evaluate(TWO_FRAMES)
    yield
    if ending:
        worker.evaluate(f"() => {ending}()")
    phone.settle()


def click(phone, name):
    """Unlike `press`, this does not wait for the work in hand."""
    phone.page.get_by_role("button", name=name, exact=True).or_(phone.page.get_by_label(name, exact=True)).first.click()
    phone.page.evaluate(TWO_FRAMES)


def wait_for_line(phone):
    phone.page.wait_for_function(COUNT, arg=ROUTE)


@pytest.fixture
def waiting(doubter):
    """The page that confirms nothing, with its panels closed and no line in view."""
    doubter.key("Escape", "Escape")
    doubter.drop(BLANK)
    return doubter


def test_an_early_draft_is_dashed_and_cannot_be_taken_and_taps_on_it_are_kept(waiting):
    phone = waiting
    with still_reading(phone, picture()):
        wait_for_line(phone)
        assert (phone.state, is_dashed(phone, PATH), phone.share(DEAD_ENDS)) == ("working", True, 0)
        expect(phone.page.locator("#remedies button:visible")).to_have_text(["Cancel"])
        expect(phone.page.locator("[data-format]:enabled, #not-here:enabled")).to_have_count(0)
        assert "slow.png" not in json.dumps(phone.page.evaluate(RECORDS))
        for point in at(CELLS[[6, 20]]):
            phone.page.mouse.click(*phone.on_screen(point))
    assert (phone.press("Yes"), phone.share(at(CELLS[9:18])), phone.share(at(CELLS[23:]))) == ("solved", 1, 0)


def test_an_early_draft_goes_with_an_error_another_file_or_cancel(waiting):
    phone = waiting
    with still_reading(phone, picture(), "refuse"):
        wait_for_line(phone)
    assert (phone.status, phone.count()) == ("Refused.", 0)

    with still_reading(phone, picture()):
        wait_for_line(phone)
        phone.page.locator("#file").set_input_files(phone.file(BLANK, "other.png"))
        expect(phone.page).to_have_title("other.png – mazefill")
        phone.page.evaluate(TWO_FRAMES)
        assert phone.count() == 0
    assert phone.count() == 0

    with still_reading(phone, picture(), ending=None):
        wait_for_line(phone)
        click(phone, "Cancel")
    assert (phone.status, phone.count()) == ("Cancelled.", 0)


def test_an_early_draft_is_not_shown_in_play_or_while_routes_are_hidden(waiting):
    phone = waiting

    def tick_the_setting():
        for name in "Settings", "Keep the route hidden until I ask", "Settings":
            click(phone, name)

    with still_reading(phone, picture()):
        wait_for_line(phone)
        click(phone, "Play")
        assert phone.count() == 0
    with still_reading(phone, picture()):
        assert phone.count() == 0, "Play is still open"
        click(phone, "Play")
        wait_for_line(phone)
        tick_the_setting()
        assert phone.count() == 0
    with still_reading(phone, picture()):
        assert phone.count() == 0
    tick_the_setting()


def test_not_here_is_offered_on_a_solved_maze_and_can_be_undone(user):
    assert user.drop(picture(changed(GLARE, to=False))) == "solved"
    user.tap(at(GLARE))
    assert user.share(LONG_WAY) == 0, "a tap alone changes nothing"
    if user.press("Not here") == "unsure":
        user.press("Yes")
        assert user.share(LONG_WAY) == 1
        user.press("Undo")
    else:
        assert user.share(LONG_WAY) == 1
    user.key("ControlOrMeta+z")
    user.blur()
    assert (user.state, user.share(LONG_WAY), user.share(at(GLARE))) == ("solved", 0, 1)
