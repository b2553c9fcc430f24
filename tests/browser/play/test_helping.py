"""Hints and other help, and how the win counts them."""

import numpy as np

import mazefill
from browser.mazes import CELLS, PATH, at, picture
from browser.play.player import HINT, drag, mode
from shortcuts import plain_walls


def test_on_a_large_maze_each_hint_shows_more_and_the_dot_stays_in_view(user):
    walls = plain_walls(100, 100, seed=1)
    route = mazefill.solve(walls).route
    user.drop(walls)
    user.press("Play")
    drag(user, route[:9])
    free = user.page.locator("#free").bounding_box()
    for presses in range(1, 13):
        user.press("Hint from here")
        newest = 8 + 12 * presses - 2
        places = user.on_screen(route[[8, newest]]) - (free["x"], free["y"])
        assert ((places >= 0) & (places <= np.array([free["width"], free["height"]]))).all()
        assert user.share(route[newest], HINT, 60) == 1


def test_the_win_counts_a_look_at_the_route_and_at_watch(user):
    def show():
        user.press("Show the route")

    def watch():
        user.press("Watch")
        user.slide("#scrubber", 120)

    def only_open_watch():
        user.press("Watch")

    for look, verdict in (
        (show, "a look at the route."),
        (watch, "a look at the route."),
        (only_open_watch, "no hints."),
    ):
        user.drop(picture())
        user.press("Play")
        look()
        user.press("Play")
        user.press("Start again")
        assert drag(user, at(CELLS)) == "won"
        assert user.status.endswith(f"no wrong turns, {verdict}")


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
