import numpy as np
import pytest
from playwright.sync_api import expect

from browser.mazes import CELLS, DEAD_ENDS, PATH, SAMPLES, WALLS, at, cells_of, picture
from browser.visitor import START
from mazefill.generate import generate

WHITE = (255, 255, 255)
NOTE_FRAMES = """() => {
  window.played = [];
  new MutationObserver(() => played.push(scrubber.valueAsNumber)).observe(scrubber, { attributes: true });
}"""


def test_the_scrubber_fills_dead_ends_from_their_tips(user):
    calls = user.page.evaluate("() => calls")
    user.press("Watch")
    assert user.page.evaluate("() => calls") == calls, "the order is worked out only when it is asked for"

    floor = np.pad(~WALLS, 1).astype(int)
    neighbours = floor[:-2, 1:-1] + floor[2:, 1:-1] + floor[1:-1, :-2] + floor[1:-1, 2:]
    tips = [cell for cell in cells_of(~WALLS & (neighbours == 1)) if 0 < cell[1] < len(WALLS) - 1]
    user.slide("#scrubber", 1)
    assert user.share(at(tips), WHITE) == 0
    early = user.share(DEAD_ENDS, WHITE)
    user.slide("#scrubber", 120)
    assert 0 < user.share(DEAD_ENDS, WHITE) < early
    assert user.share(PATH, WHITE) == 1
    user.slide("#scrubber", 235)
    assert (user.share(PATH[:9]), user.share(PATH[-9:])) == (1, 0)
    user.slide("#scrubber", 255)
    assert (user.share(DEAD_ENDS, WHITE), user.share(PATH)) == (0, 1)

    user.press("Watch")
    assert user.share(DEAD_ENDS, WHITE) == 1


@pytest.mark.parametrize(("motion", "in_stills"), [("no-preference", False), ("reduce", True)])
def test_play_runs_to_the_route_in_a_round_maze(user, motion, in_stills):
    user.page.emulate_media(reduced_motion=motion)
    user.drop(SAMPLES / "round.png")
    user.page.evaluate(NOTE_FRAMES)
    paper = user.count((252, 250, 243))
    user.press("Watch")
    user.press("Play")
    expect(user.page.locator("#scrubber")).to_have_value("255")
    user.settle()
    assert user.count((252, 250, 243)) < 0.7 * paper
    assert user.count() > 1000
    assert (set(user.page.evaluate("() => played")) <= set(range(0, 256, 51))) == in_stills


@pytest.mark.parametrize(("method", "words"), [("Bricks", "bricks up"), ("Wand", "magic wand")])
def test_each_method_has_its_explanation_and_animation(user, method, words):
    user.press("Watch")
    assert user.press(method) == "solved"
    expect(user.page.locator("#watch p:visible")).to_contain_text(words)
    user.slide("#scrubber", 128)
    selected_walls = 1 - user.share(at(cells_of(WALLS)), (0, 0, 0))
    if method == "Wand":
        assert 0 < selected_walls < 1
        assert user.share(DEAD_ENDS, WHITE) == 1
    else:
        assert selected_walls == 0
        assert (user.share(PATH[0], tolerance=40), user.share(PATH[-1], WHITE)) == (1, 1)
    user.slide("#scrubber", 255)
    assert user.share(PATH) == 1


def test_a_hint_shows_as_much_as_the_slider_says(user):
    user.press("Hint")
    assert 0 < user.share(PATH) < 0.15
    user.slide("#hint-amount", 50)
    half = len(PATH) // 2
    assert (user.share(PATH[: half - 1]), user.share(PATH[half + 2 :])) == (1, 0)
    user.press("A little less")
    assert user.share(PATH[half - 4 :]) == 0
    user.press("Show the route")
    assert user.share(PATH) == 1


def test_hints_walk_a_big_maze_in_steps_that_fit_the_view(user):
    walls = generate(100, 100, seed=1)
    user.drop(walls)
    user.key("+", "+", "+")
    user.press("Hint")
    assert user.count(START) > 100, "the view goes to the start"
    for _ in range(5):
        _, *before = user.camera
        user.press("A little more")
        assert user.count() > 500
        assert np.abs(np.subtract(user.camera[1:], before)).max() < 1100


def test_zoomed_in_the_view_follows_the_hint(user):
    user.press("Hint")
    user.key("+", "+", "+")
    for percent in 30, 90:
        user.slide("#hint-amount", percent)
        assert user.share(at(CELLS[(len(CELLS) - 1) * percent // 100])) == 1


def test_a_setting_keeps_the_route_hidden_and_is_saved_with_a_version(user):
    def toggle():
        user.press("Settings")
        user.press("Keep the route hidden")
        user.key("Escape")

    toggle()
    try:
        assert user.drop(picture()) == "solved"
        assert user.count() == 0
        saved = user.page.evaluate("() => JSON.parse(localStorage['mazefill.settings'])")
        assert (saved["version"], saved["hideRoute"]) == (1, True)
    finally:
        toggle()
    assert user.share(PATH) == 1
