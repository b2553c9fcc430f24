"""Phones, themes and assistive technology."""

import io
from itertools import combinations

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.harness import hold_back_python
from browser.mazes import CELLS, DEAD_ENDS, PATH, at, changed, picture

PANELS = "Watch", "Edit", "Check", "Play"
VIOLATIONS = "async () => (await axe.run()).violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"
OFF_SCREEN = """() => [...document.querySelectorAll("header button, main .card")]
  .filter((part) => part.checkVisibility())
  .filter((part) => part.getBoundingClientRect().left < 0 || part.getBoundingClientRect().right > innerWidth)
  .map((part) => part.outerHTML)"""
TOO_SMALL = """() => [...document.querySelectorAll("button, summary, a, select, input")]
  .map((part) => (part.matches("[type=radio], [type=checkbox]") ? part.closest("label") : part))
  .filter((part) => part.checkVisibility() && Math.min(part.offsetWidth, part.offsetHeight) < 44)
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
    user.release(user.file(picture(changed((0, 9), (24, 5), to=False))), user.file(picture(), "second.png"))
    expect(user.page.locator("#pages-summary")).to_have_text("1 of 2 solved")
    user.key("+")
    yield "candidates, pages and overview"
    user.press("Open")
    user.press("Samples")
    yield "welcome"
    user.key("Escape")


@pytest.mark.parametrize(("device", "scheme", "size"), [("user", "light", (1280, 720)), ("phone", "dark", (320, 568))])
def test_axe_finds_no_violation_and_nothing_is_off_screen_or_too_small(request, axe_source, device, scheme, size):
    user = request.getfixturevalue(device)
    user.page.emulate_media(color_scheme=scheme)
    user.page.evaluate(axe_source)
    faults = {}
    with user.sized(*size):
        for view in views(user):
            checks = [VIOLATIONS, OFF_SCREEN, TOO_SMALL] if device == "phone" else [VIOLATIONS, OFF_SCREEN]
            faults[view] = [fault for check in checks for fault in user.page.evaluate(check)]
    assert not any(faults.values()), faults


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
        for _ in range(36):
            user.page.keyboard.press("Tab")
        assert user.page.evaluate(UNREACHED) == [], panel


def test_saved_settings_are_read_back_unless_their_version_is_unknown(newcomer, site_url):
    page = newcomer.page
    hold_back_python(page)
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
    with phone.sized(640, 360):
        for panel in *PANELS, "Play":
            phone.press(panel)
            assert phone.page.evaluate(OFF_SCREEN) == [], panel
            boxes = [card.bounding_box() for card in phone.page.locator("main .card:visible").all()]
            spans = [np.array([(b["x"], b["y"]), (b["x"] + b["width"], b["y"] + b["height"])]) for b in boxes]
            assert not any((a[0] < b[1]).all() and (b[0] < a[1]).all() for a, b in combinations(spans, 2)), panel
