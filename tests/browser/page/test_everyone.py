"""Phones, themes and assistive technology."""

import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.mazes import CELLS, DEAD_ENDS, PATH, at, changed, picture

PANELS = "Hint", "Watch", "Edit", "Check"
VIOLATIONS = "async () => (await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"
OFF_SCREEN = """() => [...document.querySelectorAll("header button, main .card")]
  .filter((part) => part.checkVisibility())
  .filter((part) => part.getBoundingClientRect().left < 0 || part.getBoundingClientRect().right > innerWidth)
  .map((part) => part.outerHTML)"""
UNREACHED = """() => [...document.querySelectorAll("button, input:not([type=radio]), input:checked, summary, #maze")]
  .filter((part) => part.checkVisibility() && !part.matches(":disabled") && !reached.has(part))
  .map((part) => part.outerHTML)"""


def views(user):
    """Goes through everything that the page can show."""
    yield "maze"
    for panel in PANELS:
        user.press(panel)
        yield panel
    for menu in "Settings", "Share", "Download", "Open":
        user.key("Escape")
        user.press(menu)
        yield menu
    user.press("New maze")
    yield "New maze"
    user.key("Escape")
    user.drop(picture(changed((0, 9), (24, 5), to=False)))
    user.key("+")
    yield "candidates and overview"
    user.press("Open")
    user.press("Samples")
    yield "welcome"


@pytest.mark.parametrize(("device", "scheme"), [("user", "light"), ("phone", "dark")])
def test_axe_finds_no_violation_and_nothing_is_off_screen(request, axe_source, device, scheme):
    user = request.getfixturevalue(device)
    user.page.emulate_media(color_scheme=scheme)
    user.page.evaluate(axe_source)
    for view in views(user):
        assert user.page.evaluate(VIOLATIONS) == [], view
        assert user.page.evaluate(OFF_SCREEN) == [], view


def test_the_theme_follows_the_system_unless_it_is_chosen(user):
    def is_dark():
        return Image.open(io.BytesIO(user.page.screenshot())).convert("L").getpixel((30, 500)) < 128

    user.page.emulate_media(color_scheme="dark")
    assert is_dark()
    user.press("Settings")
    user.press("Light")
    assert not is_dark()
    user.press("System")
    user.page.emulate_media(color_scheme="light")
    assert not is_dark()


@pytest.mark.parametrize("deficiency", ["protanopia", "deuteranopia", "tritanopia"])
def test_the_colours_stay_apart_for_the_colour_blind(user, deficiency):
    beside_the_letter = np.array([6, 0]) / user.camera[0]
    route_floor_wall_and_ends = [PATH[9], DEAD_ENDS[0], at((2, 2)), *at(CELLS[[0, -1]]) + beside_the_letter]
    x, y = user.on_screen(route_floor_wall_and_ends).astype(int).T
    user.devtools.send("Emulation.setEmulatedVisionDeficiency", {"type": deficiency})
    seen = np.asarray(Image.open(io.BytesIO(user.page.screenshot())).convert("RGB"))[y, x].astype(int)
    user.devtools.send("Emulation.setEmulatedVisionDeficiency", {"type": "none"})
    assert (seen != user.colours(route_floor_wall_and_ends)).any()
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 70


def test_the_tab_key_reaches_every_control(user):
    for panel in PANELS:
        user.page.get_by_role("button", name=panel, exact=True).press("Enter")
        user.settle()
        user.page.evaluate("() => { window.reached = new Set(); onkeyup = () => reached.add(document.activeElement); }")
        for _ in range(30):
            user.page.keyboard.press("Tab")
        assert user.page.evaluate(UNREACHED) == [], panel


def test_saved_settings_are_read_back_unless_their_version_is_unknown(newcomer, site_url):
    page = newcomer.page
    page.goto(site_url)
    for saved, theme in (
        ('{"version":1,"theme":"dark"}', "dark"),
        ('{"version":9,"theme":"dark"}', "system"),
        ("{", "system"),
    ):
        page.evaluate("(saved) => localStorage.setItem('mazefill.settings', saved)", saved)
        page.reload()
        expect(page.locator("html")).to_have_attribute("data-theme", theme)


def test_on_a_phone_the_canvas_is_sharp_and_no_panel_covers_the_maze(phone):
    assert phone.canvas().shape[:2] == (1400, 720)
    assert phone.share(PATH[1:-1]) == 1
    for panel in PANELS:
        phone.press(panel)
        corners = phone.on_screen(at([(0, 0), (24, 0), (0, 18), (24, 18)])).tolist()
        covered = "(points) => points.some((point) => !document.elementFromPoint(...point).closest('#stage'))"
        assert not phone.page.evaluate(covered, corners), panel


def test_on_its_side_a_phone_shows_every_control_apart(phone):
    upright = phone.page.viewport_size
    phone.page.set_viewport_size({"width": 640, "height": 360})
    try:
        for panel in *PANELS, "Check":
            phone.press(panel)
            assert phone.page.evaluate(OFF_SCREEN) == [], panel
            boxes = [card.bounding_box() for card in phone.page.locator("main .card:visible").all()]
            spans = [np.array([(b["x"], b["y"]), (b["x"] + b["width"], b["y"] + b["height"])]) for b in boxes]
            assert not any((a[0] < b[1]).all() and (b[0] < a[1]).all() for a, b in combinations(spans, 2)), panel
    finally:
        phone.page.set_viewport_size(upright)


def test_fingers_pinch_pan_tap_and_drag(phone):
    scale = phone.camera[0]
    phone.touch([(150, 350), (210, 350)], [(130, 350), (230, 350)], [(90, 350), (270, 350)])
    k, x, y = phone.camera
    assert k == pytest.approx(3 * scale, rel=0.01)
    phone.touch([(180, 350)], [(200, 380)], [(220, 400)])
    assert np.allclose(phone.camera, (k, x + 40, y + 50), atol=1)
    assert "Solved" in phone.status

    phone.press("Fit")
    for cell in CELLS[14], CELLS[40]:
        phone.touch([phone.on_screen(at(cell))])
    assert "27 cells" in phone.status
    phone.touch(*([place] for place in phone.on_screen(at([CELLS[40], CELLS[50], CELLS[30]]))))
    assert "17 cells" in phone.status


def test_one_finger_draws_and_two_still_pinch(phone):
    phone.press("Edit")
    phone.press("Wall")
    scale = phone.camera[0]
    phone.touch([(150, 250), (210, 250)], [(140, 250), (220, 250)], [(135, 250), (225, 250)])
    assert (phone.state, phone.camera[0] > scale) == ("solved", True)
    phone.key("0")
    assert phone.touch(*([place] for place in phone.on_screen(at([(3, 9), (10, 9), (24, 9), (0, 9)])))) == "no-route"


def test_the_camera_takes_a_photo(phone):
    phone.press("Open")
    with phone.page.expect_file_chooser() as chooser:
        phone.press("Take a photo")
    assert chooser.value.element.get_attribute("capture") == "environment"
    chooser.value.set_files(phone.file(picture().rotate(180), "photo.png"))
    phone.page.wait_for_function("() => document.title.startsWith('photo.png')")
    phone.settle()
    assert phone.share(np.array(picture().size) - 1 - PATH[1:-1]) == 1
