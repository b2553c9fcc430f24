import re
from urllib.parse import unquote

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, GAP, PATH, SCALE, WALLS, at, cells_of, changed, picture, stroke
from browser.visitor import START
from shortcuts import plain_walls

BEFORE_GAP = CELLS.tolist().index(GAP.tolist())
WHITE = (255, 255, 255)


def test_dragging_an_end_solves_again_without_reading_the_picture(user):
    assert "stage.finding-maze" in user.page.evaluate("() => JSON.stringify(stages.splice(0))")
    assert user.drag(at(CELLS[-1]), at(CELLS[20])) == "solved"
    assert (user.share(at(CELLS[2:19])), user.share(at(CELLS[22:]))) == (1, 0)
    assert "stage.finding-maze" not in user.page.evaluate("() => JSON.stringify(stages)")


def test_two_taps_choose_the_ends(user):
    user.press("Edit")
    user.tap(at(CELLS[10]))
    assert "Now tap the end" in user.status
    assert user.tap(at(CELLS[30])) == "solved"
    assert (user.share(at(CELLS[12:29])), user.share(at(CELLS[:8]))) == (1, 0)


def test_unclear_ends_are_ringed_and_chosen_by_tap_or_keyboard(user):
    walls = changed((0, 9), (24, 5), to=False)
    assert user.drop(picture(walls)) == "needs-ends"
    assert "tap the start" in user.status.lower()
    ring, solution = np.array([0, 11.7]) / user.camera[0], mazefill.solve(picture(walls))
    others = [place for place in solution.candidates if place not in solution.guess]
    assert (len(solution.candidates), user.share(others + ring, START, 60)) == (4, 1)

    assert user.tap(at((0, 9)) - 3, at((24, 5)) + 3) == "solved"
    assert user.share(at(mazefill.solve(walls, (0, 9), (24, 5)).route[2:-2])) == 1

    assert user.key("ControlOrMeta+z") == "needs-ends"
    for name in "Possible end 3", "Possible end 4":
        user.page.get_by_role("button", name=name).press("Enter")
    assert user.settle() == "solved"


def test_no_route_tints_what_each_end_reaches_and_the_eraser_mends_it(user):
    assert user.drop(picture(changed(GAP, to=True))) == "no-route"
    red, _, blue = user.colours(at(CELLS[2:-2])).astype(int).T
    assert (blue > red + 50)[: BEFORE_GAP - 2].all()
    assert (red > blue + 50)[BEFORE_GAP - 1 :].all()

    user.press("Edit")
    user.press("Eraser")
    assert user.tap(at(GAP)) == "no-route", "a hole in the wall is no way through it"
    assert user.drag(*stroke(GAP, across=False)) == "solved"
    assert user.share(PATH) == 1


def test_the_brush_closes_a_way_and_undo_and_redo_step_through_it(user):
    user.press("Edit")
    user.press("Wall")
    assert user.drag(*stroke(GAP)) == "no-route"
    assert user.share(at(GAP), (0, 0, 0), 2) == 1
    assert user.press("Undo") == "solved"
    assert user.share(PATH) == 1
    assert user.press("Redo") == "no-route"
    assert user.press("Reset") == "solved"
    user.press("Undo")
    user.tap(at((2, 2)))
    expect(user.page.get_by_role("button", name="Redo")).to_be_disabled()


def test_the_pointer_shows_the_size_of_the_brush(user):
    def ring():
        cursor = user.page.evaluate("() => getComputedStyle(maze).cursor")
        return [int(radius) for radius in re.findall(r' r="(\d+)"', unquote(cursor))[:1]]

    user.press("Edit")
    user.press("Eraser")
    user.slide("#brush-size", 3)
    assert ring() == [round(1.5 * SCALE * user.camera[0])]
    user.tap(at((2, 2)))
    assert (WALLS[2, 3], user.share(at((3, 2)), WHITE)) == (True, 1)
    user.key("+", "+")
    assert ring() == [48], "zoomed in, it covers less of the maze"
    user.press("Ends")
    assert ring() == []


def test_edits_survive_a_change_of_ends(user):
    user.press("Edit")
    user.press("Wall")
    user.drag(*stroke(GAP))
    assert user.choose_ends(at(CELLS[5]), at(CELLS[-6])) == "no-route"
    assert user.choose_ends(at(CELLS[9]), at(CELLS[BEFORE_GAP - 3])) == "solved"


def test_invert_and_threshold_change_the_reading(user):
    grey = np.array(picture())
    x, y = (at(GAP) - 4.5).astype(int)
    grey[y : y + 10, x : x + 10] = 128
    user.drop(Image.fromarray(grey))
    user.press("Edit")
    user.page.get_by_text("Invert and threshold").click()
    user.press("Dark")
    # Either way the answer hangs on a grey block, so it is a draft: round the block, and then through it.
    for level, passes in (200, False), (60, True):
        assert user.slide("#threshold", level) == "unsure"
        corners = np.array(user.answer()["draft"])
        along = np.linspace(corners[:-1], corners[1:], 100)
        assert (np.abs(along - at(GAP)).max(-1) < 5).any() == passes
    assert user.press("Yes") == "solved"
    assert user.share(PATH) > 0.9
    user.press("Light")
    assert user.share(PATH) < 0.5
    user.page.get_by_text("Invert and threshold").click()


def test_a_threshold_that_hides_the_maze_is_named_as_the_cause(user):
    user.drop(picture(wall=90))
    user.press("Edit")
    user.page.get_by_text("Invert and threshold").click()
    state = user.slide("#threshold", 10)
    user.page.get_by_text("Invert and threshold").click()
    assert (state, "threshold at 10" in user.status) == ("no-maze", True)
    user.page.locator("#remedies").get_by_role("button", name="Find the threshold").click()
    assert (user.settle(), user.share(PATH)) == ("solved", 1)


def test_a_crop_picks_one_of_two_mazes_and_the_view_goes_to_it(user):
    other = plain_walls(12, 9, seed=2)
    width, height = picture().size
    user.drop(Image.fromarray(np.hstack([picture(other), picture()])))
    user.press("Edit")
    user.press("Crop")
    scale = user.camera[0]
    assert user.drag((width, 2), (2 * width - 2, height - 2)) == "solved"
    assert user.share(PATH + np.array([width, 0])) == 1
    assert user.camera[0] > 1.5 * scale
    expect(user.page.get_by_label("Ends", exact=True)).to_be_checked()
    user.press("Crop")
    assert user.tap((2, 2), (width, height - 2)) == "solved"
    assert user.share(at(mazefill.solve(other).route[2:-2])) == 1
    assert user.share((width + 3, height / 2), WHITE) == 0
    user.press("Use the whole picture")
    user.key("-")
    assert user.share((width + 3, height / 2), WHITE) == 1


def test_ends_stay_with_their_mazes_through_a_crop_and_back(user):
    width, height = picture().size
    shift = np.array([width, 0])
    user.drop(Image.fromarray(np.hstack([picture(), picture()])))
    user.tap(at((2, 2)))
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    user.press("Edit")
    user.press("Crop")
    user.drag((width, 2), (2 * width - 2, height - 2))
    user.choose_ends(at(CELLS[24]) + shift, at(CELLS[40]) + shift)
    user.press("Use the whole picture")
    left, right = at(CELLS[9:18]), at(CELLS[27:38])
    assert [user.share(part) for part in (left, right, left + shift, right + shift)] == [1, 0, 0, 1]


def test_the_keyboard_moves_an_end_paints_and_crops(user):
    step = CELLS[2] - CELLS[1]
    user.page.get_by_role("button", name="Start.").focus()
    user.key("ArrowDown", "ArrowRight" if step[0] else "ArrowDown")
    assert user.ends() == at(CELLS[[3, -1]]).tolist()

    user.press("Edit")
    user.press("Wall")
    user.slide("#brush-size", 1)
    user.page.locator("#maze").press("Enter")
    user.settle()
    after = mazefill.solve(user.download("Matrix").path()).maze.walls
    assert cells_of(after != WALLS).tolist() == [[12, 9]]

    user.press("Crop")
    user.page.locator("#maze").focus()
    user.key(*["ArrowLeft"] * 12, *["ArrowUp"] * 12, "Enter")
    assert "opposite corner" in user.status
    user.key(*["ArrowRight"] * 6, *["ArrowDown"] * 5, "Enter")
    expect(user.page.locator("#uncrop")).to_be_visible()
