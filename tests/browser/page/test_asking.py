"""Where the reading may be wrong, one tap settles it."""

import numpy as np
from playwright.sync_api import expect

from browser.mazes import CELLS, GAP, PATH, WALLS, as_text, at, changed, picture
from browser.visitor import END, START

# No picture is sure to leave every reader in doubt, so the doubt is put into Python's next reply.
AMEND_REPLY = """(fields) => {
  const own = Object.getOwnPropertyDescriptor(MessageEvent.prototype, "data");
  Object.defineProperty(MessageEvent.prototype, "data", { configurable: true, get() {
    const data = own.get.call(this);
    if (data?.value?.doubts) {
      Object.assign(data.value, fields);
      Object.defineProperty(MessageEvent.prototype, "data", own);
    }
    return data;
  } });
}"""
# The next request to solve waits until `solveNow()` is called.
HOLD_SOLVING = """() => {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (...values) {
    if (values[0].path?.[0] !== "solve") return post.apply(this, values);
    Worker.prototype.postMessage = post;
    window.solveNow = () => post.apply(this, values);
  };
}"""
CROSSROADS = "#####S###\n##### ###\n#       E\n# ### ###\n#     ###\n#########"
BESIDE = np.array([6, 0])  # CSS pixels from the middle of a mark, clear of its letter


def test_the_likeliest_ends_are_offered_and_one_tap_takes_them(user):
    user.page.evaluate(AMEND_REPLY, {"guess": CELLS[[0, -1]].tolist()})
    assert user.drop(as_text(changed((0, 9), (24, 5), to=False)), "maze.txt") == "needs-ends"
    beside = BESIDE / user.camera[0]
    assert (user.share(CELLS[0] + beside, START), user.share(CELLS[-1] + beside, END), user.count()) == (1, 1, 0)
    assert user.press("Yes") == "solved"
    assert user.share(CELLS[2:-2]) == 1


def test_either_offered_end_is_corrected_and_the_other_stays(user):
    doors = (0, 9), (24, 5)
    for correct, ends in (
        (lambda: user.drag(CELLS[-1], doors[1]), [CELLS[0], doors[1]]),
        (lambda: (user.tap(doors[0]), user.press("Move S here")), [doors[0], CELLS[-1]]),
    ):
        user.page.evaluate(AMEND_REPLY, {"guess": CELLS[[0, -1]].tolist()})
        user.drop(as_text(changed(*doors, to=False)), "maze.txt")
        correct()
        assert user.ends() == np.array(ends).tolist()


def test_with_no_route_stray_taps_move_nothing_and_the_thinnest_barrier_can_be_opened(user):
    user.page.evaluate(AMEND_REPLY, {"doubts": [at(GAP).tolist()]})
    assert user.drop(picture(changed(GAP, to=True))) == "no-route"
    assert user.share(at(GAP) + np.array([0, 14.4]) / user.camera[0], END, 120) == 1
    assert user.tap(at(CELLS[4]), at(CELLS[12])) == "no-route"
    assert user.press("Open it") == "solved"
    assert user.share(PATH) == 1
    assert user.press("Undo") == "no-route"
    user.press("Other ends")
    assert user.tap(at(CELLS[4]), at(CELLS[12])) == "solved"


def test_taps_made_while_the_picture_is_being_read_are_kept(user):
    path = user.file(picture(changed((0, 9), (24, 5), to=False)), "slow.png")
    user.page.evaluate(HOLD_SOLVING)
    user.release(path)
    user.page.wait_for_function("() => window.solveNow")
    for point in at([(0, 9), (24, 5)]):
        user.page.mouse.click(*user.on_screen(point))
    user.page.evaluate("() => solveNow()")
    assert user.settle() == "solved"
    np.testing.assert_allclose(user.ends(), at([(0, 9), (24, 5)]), rtol=0, atol=0.5)  # the cells are fitted


def test_a_start_alone_finds_the_exit_that_it_can_reach(user):
    walls = np.pad(WALLS, ((0, 0), (0, 4)), constant_values=True)
    walls[[3, 7], -3:] = False  # two openings that lead nowhere
    assert user.drop(as_text(walls), "maze.txt") == "needs-ends"
    user.tap(CELLS[0])
    assert user.press("Find it for me") == "solved"
    assert user.answer()["route"] == CELLS.tolist()


def test_a_tap_adds_and_removes_a_bridge_and_the_route_dips_under_it(user):
    round_the_loop, over_and_under = [(5, 3), (3, 4), (1, 3)], [(5, 1.7), (4.7, 2)]
    user.drop(CROSSROADS, "maze.txt")
    user.press("Edit")
    user.press("Bridge")
    assert user.tap((2, 4)) == "error"
    expect(user.page.locator("#reset")).to_be_disabled()

    user.tap((5, 2))
    user.expect_status("Bridge added")
    user.press("Ends")
    assert (user.share(round_the_loop), user.share(over_and_under)) == (1, 0.5)
    user.press("Bridge")
    user.tap((5.2, 2.2))
    user.expect_status("Bridge removed")
    assert user.share(round_the_loop) == 0
    user.press("Undo")
    assert user.share(round_the_loop) == 1


def test_a_switch_says_what_is_wall_in_a_text(user):
    assert user.drop(as_text(~WALLS), "maze.txt") == "solved"
    assert user.share(CELLS[2:-2]) == 1
    user.press("Edit")
    expect(user.page.locator("#wall-characters")).to_have_text("0")
    user.press("Swap wall and floor")
    expect(user.page.locator("#wall-characters")).to_have_text("1")
    assert user.share(CELLS[2:-2], (0, 0, 0)) == 1
    user.press("Undo")
    assert user.share(CELLS[2:-2]) == 1
