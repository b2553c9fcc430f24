"""A hidden route stays hidden until the user asks."""

from urllib.parse import urldefrag

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.mazes import PATH, WALLS, picture
from browser.visitor import ROUTE, is_near
from mazefill import link

TICK_MEANWHILE = """() => {
  document.getElementById("copy-link").click();
  document.getElementById("as-puzzle").click();
}"""


def is_puzzle(address):
    return link.decode(urldefrag(address).fragment.removeprefix("maze="))[1]


@pytest.fixture
def trying(user):
    """The first screen's box "Let me try" is ticked."""

    def toggle():
        user.key("Escape", "Escape")
        user.press("Open")
        user.press("Samples")
        user.press("Let me try")
        user.press("Back to your maze")

    toggle()
    yield user
    toggle()


def test_a_puzzle_stays_one_in_downloads_links_and_undo(user):
    user.press("Share")
    user.page.evaluate(TICK_MEANWHILE)
    expect(user.page.locator("#share-result")).to_contain_text("Link copied")
    address = user.clipboard
    assert is_puzzle(address)
    with user.page.expect_download() as download:
        user.press("Download the maze as a file")
    assert (user.drop(download.value.path().read_bytes(), "sent.txt"), user.count()) == ("solved", 0)
    user.press("Share")
    user.page.get_by_label("as a puzzle").uncheck()
    user.key("Escape")

    assert (user.follow(address), user.count()) == ("solved", 0)
    png = user.download("PNG")
    assert png.suggested_filename.endswith("-puzzle.png")
    assert not is_near(Image.open(png.path()).convert("RGB"), ROUTE).any()
    assert "#d81b60" not in user.download("SVG").path().read_text()
    assert user.answer()["route"] == []
    assert is_puzzle(user.copy_link())

    user.key("Escape")
    user.drop(picture(WALLS.T))
    assert user.count() > 1000
    assert (user.key("ControlOrMeta+z"), user.count()) == ("solved", 0)
    user.press("Show the route")
    assert user.share(PATH) == 1


def test_unticking_the_setting_shows_the_route_and_says_so(user):
    user.press("Settings")
    user.press("Keep the route hidden")
    user.key("Escape")
    user.drop(picture())
    assert "Can you find it" in user.status
    user.press("Settings")
    user.press("Keep the route hidden")
    assert (user.status.startswith("Solved"), user.share(PATH) > 0.9) == (True, True)


def test_let_me_try_hides_each_maze_and_each_crop_until_it_is_asked_for(trying):
    user = trying
    assert user.count() == 0
    width, height = picture().size
    user.drop(Image.fromarray(np.hstack([picture(), picture()])))
    for left in 0, width:
        user.open_panel("Edit")
        user.press("Crop")
        assert user.drag((left + 2, 2), (left + width - 2, height - 2)) == "solved"
        assert user.count() == 0
        user.press("Show the route")
        assert user.share(PATH + np.array([left, 0])) == 1
