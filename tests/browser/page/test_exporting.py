import json
import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, PATH, SAMPLES, WALLS, at, changed, picture
from browser.visitor import ROUTE, is_near
from mazefill.generate import generate


def copy_link(user, puzzle=False):
    user.press("Share")
    user.page.get_by_label("as a puzzle").set_checked(puzzle)
    user.press("Copy link")
    expect(user.page.locator("#share-result")).not_to_be_empty()
    return user.page.evaluate("() => navigator.clipboard.readText()")


def follow(user, address):
    user.page.evaluate("(address) => { states.length = 0; location.href = address; }", address)
    user.page.wait_for_function("() => states.length > 0")
    return user.settle()


def test_png_is_the_solved_picture_at_full_size(user):
    download = user.download("PNG")
    image = np.asarray(Image.open(download.path()).convert("RGB"))
    assert download.suggested_filename == "maze-solved.png"
    assert image.shape[:2] == picture().size[::-1]
    x, y = PATH.astype(int).T
    assert is_near(image[y, x], ROUTE).all()


def test_svg_holds_the_route(user):
    svg = ElementTree.parse(user.download("SVG").path()).getroot()
    assert svg.get("viewBox") == "0 0 {} {}".format(*picture().size)
    assert [part for part in svg.iter() if part.get("stroke") == "#d81b60"]


def test_the_matrix_loads_back_with_its_edits_and_ends(user):
    user.tap(at(CELLS[6]), at(CELLS[20]))
    user.press("Correct")
    user.press("Wall")
    user.tap(at(CELLS[30]))
    text = user.download("Matrix").path().read_text()
    assert (mazefill.solve(text.encode()).maze.walls == changed(CELLS[30], to=True)).all()
    assert user.drop(text, "again.txt") == "solved"
    assert json.loads(user.download("JSON").path().read_text())["route"] == CELLS[6:21].tolist()


def test_print_gives_the_maze_alone_on_one_sheet(user):
    assert len(re.findall(rb"/Type\s*/Page\b", user.page.pdf())) == 1
    user.page.emulate_media(media="print")
    try:
        user.settle()
        expect(user.page.locator("body > :visible")).to_have_id("sheet")
        sheet = user.canvas("sheet")
    finally:
        user.page.emulate_media(media="null")
    assert not is_near(sheet, ROUTE).any()
    inked = (is_near(sheet, (0, 0, 0)) & (sheet[..., 3] > 0)).mean()
    assert abs(inked - (np.asarray(picture()) == 0).mean()) < 0.05


def test_a_link_carries_walls_ends_and_edits_to_a_fresh_profile(user, newcomer):
    user.tap(at(CELLS[6]), at(CELLS[20]))
    user.press("Correct")
    user.press("Wall")
    user.tap(at(CELLS[30]))
    address = copy_link(user)
    assert address == user.page.url

    assert newcomer.visit(address).state == "solved"
    assert (newcomer.share(at(CELLS[8:19])), newcomer.share(at(CELLS[22:]))) == (1, 0)
    assert newcomer.share(at(CELLS[30]), (29, 31, 39)) == 1

    user.key("Escape")
    user.drop(SAMPLES / "round.png")
    assert "#" not in user.page.url
    route = json.loads(user.download("JSON").path().read_text())["route"]
    assert follow(newcomer, copy_link(user)) == "solved"
    assert newcomer.share(route[10:-10], tolerance=90) > 0.7


def test_a_puzzle_opens_unsolved(user):
    address = copy_link(user, puzzle=True)
    user.key("Escape")
    user.drop(picture(WALLS.T))
    assert follow(user, address) == "solved"
    assert user.count() == 0
    user.press("Show the route")
    assert user.share(PATH) == 1


def test_a_bad_link_is_named_and_the_maze_stays(user):
    address = copy_link(user)
    user.key("Escape")
    altered = address[:-20] + ("A" if address[-20] != "A" else "B") + address[-19:]
    for bad, words in (address[:-15], "cut short"), (altered, "altered"), (address.replace("=1.", "=7."), "later"):
        assert follow(user, bad) == "error"
        assert words in user.status
        assert user.share(PATH) == 1


def test_a_maze_too_big_for_a_link_is_offered_as_a_file(user):
    walls = generate(300, 300, seed=1, loops=0.1)
    user.drop(walls)
    copy_link(user)
    expect(user.page.locator("#share-result")).to_contain_text("too big for a link")
    with user.page.expect_download() as download:
        user.press("Download the maze as a file")
    assert (mazefill.solve(download.value.path()).maze.walls == walls).all()
