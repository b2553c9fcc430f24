"""Play in the page as a person would."""

import numpy as np

from play.hands import resampled

TRAIL, WON, HINT = (0, 114, 178), (10, 143, 104), (240, 160, 0)


def mode(visitor):
    return visitor.page.get_attribute("body", "data-play")


def trace(visitor, points):
    """One stroke of a finger through picture `points`, as fast as the browser takes it."""
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * len(points), visitor.on_screen(points), strict=False):
        visitor.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    visitor.devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.settle()
    return mode(visitor)


def drag(visitor, points):
    """The same with the mouse."""
    first, *others = visitor.on_screen(points)
    visitor.page.mouse.move(*first)
    visitor.page.mouse.down()
    for point in others:
        visitor.page.mouse.move(*point)
    visitor.page.mouse.up()
    visitor.settle()
    return mode(visitor)


def part(route, begin, end):
    """Points along `route` between two fractions of its length."""
    points = resampled(route, np.hypot(*np.diff(route, axis=0).T).sum() / 200)
    return points[round(begin * 200) : round(end * 200) + 1]
