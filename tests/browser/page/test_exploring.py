import numpy as np
import pytest
from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, PATH, WALLS, at, cells_of
from browser.visitor import ROUTE, START, is_near
from shortcuts import plain_walls


def test_wheel_drag_and_fit_move_the_picture_without_python(user):
    fitted, calls = user.canvas(), user.page.evaluate("() => calls")
    point = PATH[len(PATH) // 2]
    place, scale = user.on_screen(point), user.camera[0]
    user.page.mouse.move(*place)
    user.page.mouse.wheel(0, -600)
    user.settle()
    assert user.camera[0] > 2 * scale
    assert np.allclose(user.on_screen(point), place, atol=2)

    user.drag(point, point + np.array([60, -40]) / user.camera[0])
    assert np.allclose(user.on_screen(point) - place, (60, -40), atol=2)
    assert user.share(point) == 1

    user.press("Fit")
    assert (user.canvas() == fitted).all()
    assert user.page.evaluate("() => calls") == calls


def test_the_keyboard_pans_and_zooms(user):
    scale = user.camera[0]
    user.key("+")
    k, x, y = user.camera
    assert k == pytest.approx(2 * scale)
    user.key("ArrowRight", "ArrowUp")
    assert user.camera[1] < x
    assert user.camera[2] > y
    user.key("0")
    assert user.camera[0] == scale


def test_the_overview_frames_the_view_and_moves_it(user):
    overview = user.page.locator("#overview")
    expect(overview).to_be_hidden()
    user.key("+", "+")

    def frame():
        blue = is_near(user.canvas("overview"), START)
        sides = [np.flatnonzero(blue.sum(axis) > 20) for axis in (1, 0)]  # longer than the start's mark is wide
        return np.array([(side[0] + side[-1]) / 2 for side in sides])

    before = frame()
    assert is_near(user.canvas("overview"), ROUTE).any()
    overview.click(position={"x": 60, "y": 40})
    user.settle()
    assert (frame() < before - 10).all()
    assert np.allclose(frame(), (40, 60), atol=5)


def test_pixels_stay_crisp(user):
    user.drop(WALLS)
    user.key("+")
    greys = user.canvas()[100:600, 200:900, :3].reshape(-1, 3)
    greys = greys[np.ptp(greys, axis=1) == 0]
    assert set(np.unique(greys)) == {0, 255}


def test_the_matrix_is_shown_with_its_digits(user):
    user.press("Matrix")
    corner = np.array([3.5, 3.5])  # of a cell, clear of its digit
    assert user.share(at(cells_of(WALLS)) + corner, (29, 31, 39), 2) == 1

    def digits_in(cells):
        canvas = user.canvas()
        boxes = [canvas[y - 4 : y + 4, x - 4 : x + 4, 0] for x, y in user.on_screen(at(cells)).astype(int)]
        return [np.ptp(box) > 100 for box in boxes]

    assert all(digits_in([(0, 0), (2, 2), CELLS[5]]))
    user.key("-")
    assert not any(digits_in([(4, 4), (2, 2)]))


def test_the_route_of_a_huge_maze_is_visible_at_every_zoom(user):
    walls = plain_walls(2000, 2000, seed=1)
    route = mazefill.solve(walls).route
    assert user.drop(walls) == "solved"
    assert user.share(route[2000:-2000:50], tolerance=60) > 0.95
    middle = route[np.abs(route - 2000).sum(1).argmin()]
    user.page.mouse.move(*user.on_screen(middle))
    for _ in range(4):
        user.page.mouse.wheel(0, -800)
        user.settle()
        in_view = route[(np.abs(user.on_screen(route) - (550, 350)) < (540, 340)).all(1)]
        assert user.share(in_view, tolerance=90) > 0.9
    assert user.canvas().shape[:2] == (700, 1100)


def test_the_zoom_button_keeps_the_route_in_sight(user):
    walls = plain_walls(100, 100, seed=1)
    walls[1:-1, 1] = walls[-2, 1:-1] = False  # a short cut along the edge, far from the centre
    user.drop(walls)
    for _ in range(4):
        user.press("Zoom in")
        assert user.count() > 300
