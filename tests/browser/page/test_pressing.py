"""A second press, a press during work, and a resting hand do no harm."""

import time

from playwright.sync_api import expect

from browser.mazes import CELLS, GAP, PATH, WALLS, at, picture, stroke
from browser.visitor import HOLD_FILE
from paper import text_of


def test_the_key_is_saved_once_and_outlasts_a_turn_of_the_page(user):
    paths = [user.file(image, f"{n}.png") for n, image in enumerate([picture(), picture(WALLS.T, margin=31)])]
    user.release(*paths)
    expect(user.page.locator("#pages-summary")).to_have_text("2 of 2 solved")
    user.settle()
    saved = []

    def note(download):
        saved.append(download)

    user.page.on("download", note)
    user.page.evaluate(HOLD_FILE, paths[1].stat().st_size)
    user.page.locator("#pages-action").dblclick()
    user.page.locator("#pages-action").click()
    user.page.get_by_role("button", name="Page 2").click()
    with user.page.expect_download() as download:
        user.page.evaluate("() => go()")
    assert (user.settle(), user.page.title()) == ("solved", "1.png – mazefill")
    assert (len(text_of(download.value.path().read_bytes())), len(saved)) == (2, 1)
    user.page.remove_listener("download", note)


def test_the_second_half_of_a_double_press_does_not_reach_the_button_that_took_the_first_ones_place(phone):
    def finger(place):
        began = time.time()
        for n, fingers in enumerate([[{"x": place[0], "y": place[1]}], []] * 2):
            event = {"type": "touchStart" if fingers else "touchEnd", "touchPoints": fingers}
            phone.devtools.send("Input.dispatchTouchEvent", {**event, "timestamp": began + 0.06 * n})
            phone.settle()

    def mouse(place):
        phone.page.mouse.move(*place)
        for count in 1, 2:
            phone.page.mouse.down(click_count=count)
            phone.page.mouse.up(click_count=count)
            phone.settle()

    phone.press("Play")
    phone.press("Edit")  # the route stays hidden, so Undo gives way to "Show the route"
    for press_twice in finger, mouse:
        phone.drag(at(CELLS[-1]), at(CELLS[30]))
        press_twice(phone.middle_of("Undo"))
        assert (phone.count(), "moved" in phone.status) == (0, False)


def test_a_palm_neither_cancels_the_stroke_of_a_pen_nor_paints(phone):
    def pen(kind, point):
        x, y = phone.on_screen(point)
        event = {"type": kind, "x": x, "y": y, "button": "left", "buttons": int(kind != "mouseReleased")}
        phone.devtools.send("Input.dispatchMouseEvent", {**event, "clickCount": 1, "pointerType": "pen"})

    phone.press("Edit")
    phone.press("Wall")
    first, last = stroke(GAP) + 2 * (stroke(GAP) - at(GAP))
    camera = phone.camera
    pen("mousePressed", first)
    pen("mouseMoved", at(GAP))
    phone.touch(*([place] for place in phone.on_screen(PATH[[3, 9, 12]])))
    assert phone.state == "solved"
    pen("mouseMoved", last)
    pen("mouseReleased", last)
    assert (phone.settle(), phone.camera) == ("no-route", camera)
    phone.press("Undo")
    expect(phone.page.locator("#reset")).to_be_disabled()


def test_the_view_makes_room_for_a_panel_before_the_next_frame(user):
    left_edge = "() => { tabs.querySelector('[aria-controls=edit]').click(); return stage.__zoom.x; }"
    assert user.page.evaluate(left_edge) >= user.page.locator("#free").bounding_box()["x"]
