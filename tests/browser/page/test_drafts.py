"""A route that is not confirmed is a dashed draft under a question, and taps alone put it right."""

import json
import shutil

import numpy as np
import pytest
from playwright.sync_api import expect

import mazefill
from browser.harness import StaticHost, guarded_page
from browser.mazes import CELLS, PATH, WALLS, at, cells_of, changed, picture
from browser.page.conftest import PHONE
from browser.play.player import mode
from browser.play.test_keeping import load, records
from browser.visitor import Visitor
from mazefill import site
from mazefill.site import sources

# No picture is sure to leave every reader in doubt, so these tests build a page that confirms no reading.
NEVER_SURE = """
from dataclasses import replace
from mazefill import pipeline

_read_page = pipeline.read_page
pipeline.read_page = lambda *given, **named: [replace(maze, confirmed=False) for maze in _read_page(*given, **named)]
"""


def shortest_with(gap):
    return len(mazefill.solve(changed(gap, to=False), CELLS[0], CELLS[-1]).route)


# A wall that glare has wiped out, so that the maze seems to have a short cut.
GLARE = min((cell for cell in cells_of(WALLS[1:-1, 1:-1]) + 1 if cell.sum() % 2), key=shortest_with)
SHORT_CUT = mazefill.solve(changed(GLARE, to=False)).route
LONG_WAY = at([cell for cell in CELLS.tolist() if cell not in SHORT_CUT.tolist()][1:-1])


@pytest.fixture(scope="module")
def doubter(browser, tmp_path_factory, pillow_wheel):
    folder = tmp_path_factory.mktemp("never-sure")
    package = shutil.copytree(sources.PACKAGE, folder / "mazefill", ignore=shutil.ignore_patterns("__pycache__"))
    with (package / "web" / "__init__.py").open("a") as module:
        module.write(NEVER_SURE)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "PACKAGE", package)
        site.build(folder / "site")
    with StaticHost(folder / "site") as host, guarded_page(browser, **PHONE, reduced_motion="reduce") as page:
        yield Visitor(page, folder).visit(host.url)


def touch(phone, point):
    return phone.touch([phone.on_screen(point)])


def press(phone, name):
    return phone.touch([phone.middle_of(name)])


def is_dashed(phone, points):
    between = np.linspace(points[:-1], points[1:], 5)[:, np.abs(np.diff(points, axis=0)).sum(1) == 10]
    return 0.4 < phone.share(between) < 0.8


def test_on_a_phone_taps_alone_lead_from_a_wrong_draft_to_the_right_route(doubter):
    phone = doubter
    assert phone.drop(picture(changed(GLARE, to=False))) == "unsure"
    assert (phone.status.endswith("?"), is_dashed(phone, at(SHORT_CUT[2:-2])), phone.share(LONG_WAY)) == (True, True, 0)

    assert touch(phone, at(GLARE) + 2) == "unsure"
    assert is_dashed(phone, LONG_WAY)
    assert press(phone, "Yes") == "solved"
    assert phone.share(LONG_WAY) == 1
    assert press(phone, "Undo") == "unsure"
    assert phone.press("Yes") == "solved"

    records(phone)
    assert load(phone).settle() == "solved"
    assert phone.share(LONG_WAY) == 1


def test_a_draft_is_neither_played_nor_linked_until_it_is_accepted(doubter):
    phone = doubter
    assert phone.drop(picture()) == "unsure"
    answer = json.loads(phone.download("JSON").path().read_text())
    assert (answer["status"], answer["route"], len(answer["draft"]) > 9) == ("unsure", [], True)
    phone.press("Share")
    phone.press("Copy link")
    expect(phone.page.locator("#share-result")).to_contain_text("Only a solved maze")
    phone.key("Escape")

    phone.press("Play")
    assert (mode(phone), phone.count()) == (None, 0)
    phone.press("Show the draft")
    assert is_dashed(phone, PATH)
    phone.press("Yes")
    assert (phone.state, mode(phone), phone.count()) == ("solved", "playing", 0)


def test_not_here_is_offered_on_a_solved_maze_and_can_be_undone(user):
    assert user.drop(picture(changed(GLARE, to=False))) == "solved"
    user.tap(at(GLARE))
    assert user.share(LONG_WAY) == 0, "a tap alone changes nothing"
    if user.press("Not here") == "unsure":
        user.press("Yes")
        assert user.share(LONG_WAY) == 1
        user.press("Undo")
    else:
        assert user.share(LONG_WAY) == 1
    user.key("ControlOrMeta+z")
    user.blur()
    assert (user.state, user.share(LONG_WAY), user.share(at(GLARE))) == ("solved", 0, 1)
