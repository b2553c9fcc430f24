"""Fingers are sloppy, and no gesture of theirs changes the answer by accident."""

import numpy as np
import pytest
from playwright.sync_api import expect

from browser.mazes import CELLS, PATH, SAMPLES, WALLS, at, changed, picture
from browser.visitor import END, START, is_near


def is_untouched(phone, sentence):
    phone.key("0")
    phone.blur()
    return (phone.status, phone.share(PATH[1:-1])) == (sentence, 1)


def test_a_double_tap_zooms_though_it_drifts_and_whatever_taps_would_do(phone):
    sentence, scale = phone.status, phone.camera[0]
    for drift in 8, 14, 20:
        phone.double_tap(phone.on_screen(PATH[20]), drift)
        assert phone.camera[0] == pytest.approx(2 * scale)
        assert is_untouched(phone, sentence)

    phone.press("Edit")
    phone.touch([phone.on_screen(PATH[5])])
    scale = phone.camera[0]
    phone.double_tap(phone.on_screen(PATH[30]), 14)
    assert (phone.camera[0], phone.status) == (pytest.approx(2 * scale), "Now tap the end.")
    phone.press("Cancel")
    assert is_untouched(phone, sentence)


def test_taps_on_a_solved_maze_and_the_tap_that_closes_a_menu_place_nothing(phone):
    sentence = phone.status
    for cell in CELLS[14], CELLS[40]:
        phone.touch([phone.on_screen(at(cell))])
    phone.press("Cancel")
    assert is_untouched(phone, sentence)

    assert phone.drop(picture(changed((0, 9), (24, 5), to=False))) == "needs-ends"
    sentence = phone.status
    with phone.sized(440, 700):  # wide enough for the maze to show beside the menu
        phone.press("Settings")
        phone.touch([phone.on_screen(at((0, 17)))])
        expect(phone.page.locator("#settings-menu")).to_be_hidden()
    assert phone.status == sentence


def test_a_second_finger_turns_the_drag_of_an_end_into_a_pinch(phone):
    sentence, scale = phone.status, phone.camera[0]
    start = phone.on_screen(at(CELLS[0]))
    near, away, other = start + np.array([(12, 12), (12, 60), (150, 60)])
    phone.touch([near], [away], [away, other], [away, other + 40], [away, other + 80])
    assert phone.camera[0] > 1.4 * scale
    assert is_untouched(phone, sentence)


def test_fingers_pinch_and_pan_and_a_moved_end_is_announced_with_undo(phone):
    sentence, scale = phone.status, phone.camera[0]
    phone.touch([(150, 350), (210, 350)], [(130, 350), (230, 350)], [(90, 350), (270, 350)])
    k, x, y = phone.camera
    assert k == pytest.approx(3 * scale, rel=0.01)
    phone.touch([(180, 350)], [(200, 380)], [(220, 400)])
    assert np.allclose(phone.camera, (k, x + 40, y + 50), atol=1)

    phone.press("Fit")
    expect(phone.page.locator("#view")).to_be_hidden()
    phone.touch(*([place] for place in phone.on_screen(at([CELLS[-1], CELLS[50], CELLS[30]]))))
    assert phone.status.startswith("End moved.")
    assert phone.share(at(CELLS[34:-3])) == 0
    phone.press("Undo")
    assert is_untouched(phone, sentence)

    phone.press("Edit")
    phone.press("Swap")
    assert phone.status.startswith("Ends swapped.")
    assert phone.ends() == at(CELLS[[-1, 0]]).tolist()


def test_with_the_brush_in_hand_a_pinch_paints_nothing_and_one_finger_draws(phone):
    phone.press("Edit")
    phone.press("Wall")
    scale = phone.camera[0]
    left, right = phone.on_screen(at([(9, 9), (15, 9)]))
    phone.touch([left], [left - 15], [left - 15, right], [left - 25, right + 20], [left - 35, right + 40])
    assert phone.camera[0] > scale
    expect(phone.page.locator("#reset")).to_be_disabled()
    phone.key("0")
    assert phone.touch(*([place] for place in phone.on_screen(at([(3, 9), (10, 9), (24, 9), (0, 9)])))) == "no-route"


def test_turning_the_phone_keeps_the_place_and_the_inset_shows_both_ends(phone):
    def middle():
        box = phone.page.locator("#free").bounding_box()
        k, x, y = phone.camera
        return (box["x"] + box["width"] / 2 - x) / k, (box["y"] + box["height"] / 2 - y) / k, k

    phone.key("+", "+", "ArrowRight", "ArrowDown")
    assert all(is_near(phone.canvas("overview"), colour).sum() > 100 for colour in (START, END))
    before = middle()
    with phone.sized(700, 360):
        assert middle() == pytest.approx(before, abs=0.5)
    assert middle() == pytest.approx(before, abs=0.5)


def test_on_the_smallest_phone_the_maze_keeps_half_the_screen_and_not_the_desk(phone):
    with phone.sized(320, 568):
        for panel in "Watch", "Edit", "Check", "Play":
            phone.press(panel)
            assert phone.page.locator("#free").bounding_box()["height"] >= 568 / 2, panel
        phone.key("Escape")
        assert phone.drop(picture(margin=300)) == "solved"
        assert phone.camera[0] * 10 * WALLS.shape[1] > 0.75 * 320


def test_the_camera_takes_a_photo_and_paste_takes_the_clipboard(phone):
    with phone.page.expect_file_chooser() as chooser:
        phone.press("Next photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(SAMPLES / "square.png")
    expect(phone.page).to_have_title("square.png – mazefill")
    assert phone.settle() == "solved"

    phone.copy(picture())
    phone.press("Open")
    phone.press("Paste")
    expect(phone.page).to_have_title("Pasted maze – mazefill")
    assert (phone.settle(), phone.share(PATH[1:-1])) == ("solved", 1)


def test_the_view_glides_unless_motion_is_reduced(user):
    scale = user.camera[0]
    at_once = "() => { document.getElementById('zoom-in').click(); return stage.__zoom.k; }"
    assert user.page.evaluate(at_once) == pytest.approx(2 * scale)
    user.key("0")
    user.page.emulate_media(reduced_motion="no-preference")
    assert user.page.evaluate(at_once) == scale
    user.page.wait_for_function("(scale) => Math.abs(stage.__zoom.k - 2 * scale) < 1e-6", arg=scale)
