"""SVG as programs really write it."""

from xml.etree import ElementTree

import numpy as np
import pytest

from browser.mazes import CELLS, EXAMPLES, WALLS, as_svg

BOX = f'viewBox="-2 -2 {WALLS.shape[1] + 4} {WALLS.shape[0] + 4}"'
LABEL = (
    '<foreignObject x="0" y="-2" width="9" height="2">'
    '<div xmlns="http://www.w3.org/1999/xhtml" style="font-size: 1px">A&nbsp;maze<br></div></foreignObject>'
)


def scaled(factor, size=""):
    """The known maze with no viewBox, on a backdrop that fills whatever it is given."""
    backdrop = '<rect width="100%" height="100%" fill="white"/>'
    return as_svg().replace(BOX, size).replace("<path", f'{backdrop}<path transform="scale({factor}) translate(2 2)"')


FORMS = {
    "a label of HTML": as_svg(more=LABEL),
    "no namespace": as_svg(more='<use xlink:href="#nothing"/>').replace('xmlns="http://www.w3.org/2000/svg"', ""),
    "a prolog": f'<?xml version="1.0" encoding="ISO-8859-1"?>\n<!-- <svg viewBox="0 0 1 1"> -->\n{as_svg()}',
    "a size of another shape": as_svg().replace(BOX, f'{BOX} width="100" height="400"'),
    "a size in inches": scaled(9.6, 'width="2.9in" height="2.3in"'),
    "no size, tiny": scaled(1),
    "no size, huge": scaled(900, 'width="100%" height="100%"'),
}


def test_every_form_gives_the_same_route(user):
    for form, svg in FORMS.items():
        assert user.drop(svg, "maze.svg") == "solved", form
        assert f" {len(CELLS) // 2} squares" in user.status, form
        answer = user.answer()
        assert answer["size"][0] / answer["size"][1] == pytest.approx(29 / 23, rel=0.05), form


def test_a_drawing_with_no_size_is_not_cut_off(user):
    assert user.drop(EXAMPLES / "no-size.svg") == "solved"
    assert "957 squares" in user.status


def test_a_drawing_with_no_size_may_lie_left_of_the_origin_and_above_it(user):
    assert user.drop(EXAMPLES / "negative-origin.svg") == "solved"
    width, height = user.answer()["size"]
    lines = ElementTree.parse(EXAMPLES / "negative-origin.svg").findall(".//{*}line")
    across, down = (np.ptp([float(line.get(axis + tip)) for line in lines for tip in "12"]) for axis in "xy")
    assert width / height == pytest.approx(across / down, rel=0.03)


def test_a_drawing_keeps_the_proportions_of_its_view_box(user):
    assert user.drop(EXAMPLES / "other-aspect.svg") == "solved"
    answer = user.answer()
    width, height = answer["size"]
    assert width / height == pytest.approx(220 / 180)
    heights = [y for _, y in answer["route"]]
    assert max(heights) - min(heights) > 0.8 * height, "the maze fills the picture"
