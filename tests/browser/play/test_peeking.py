"""Showing only a part of the route."""

import numpy as np

from browser.mazes import CELLS, PATH, at, picture
from browser.play.player import mode
from browser.visitor import START
from shortcuts import plain_walls


def peek(user):
    user.press("Play")
    user.press("Show part of the route")
    user.press("A little more")
    user.press("A little more")


def test_a_hint_shows_as_much_as_the_slider_says(user):
    peek(user)
    assert 0 < user.share(PATH) < 0.15
    user.slide("#hint-amount", 50)
    half = len(PATH) // 2
    assert (user.share(PATH[: half - 1]), user.share(PATH[half + 2 :])) == (1, 0)
    user.press("A little less")
    assert user.share(PATH[half - 4 :]) == 0
    user.press("Show the route")
    assert user.share(PATH) == 1


def test_hints_walk_a_big_maze_in_steps_that_fit_the_view(user):
    walls = plain_walls(100, 100, seed=1)
    user.drop(walls)
    user.key("+", "+", "+")
    peek(user)
    assert user.count(START) > 100, "the view goes to the start"
    for _ in range(5):
        _, *before = user.camera
        user.press("A little more")
        assert user.count() > 500
        assert np.abs(np.subtract(user.camera[1:], before)).max() < 1100


def test_zoomed_in_the_view_follows_the_hint(user):
    peek(user)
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
        assert (user.count(), mode(user)) == (0, "playing")
        saved = user.page.evaluate("() => JSON.parse(localStorage['mazefill.settings'])")
        assert (saved["version"], saved["hideRoute"]) == (1, True)
    finally:
        user.key("Escape")
        toggle()
    assert user.share(PATH) == 1
