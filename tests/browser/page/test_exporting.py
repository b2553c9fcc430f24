import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, PATH, at, changed, picture
from browser.visitor import ROUTE, is_near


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
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    user.press("Edit")
    user.press("Wall")
    user.tap(at(CELLS[30]))
    text = user.download("Matrix").path().read_text()
    assert (mazefill.solve(text.encode()).maze.walls == changed(CELLS[30], to=True)).all()
    assert user.drop(text, "again.txt") == "solved"
    assert user.answer()["route"] == CELLS[6:21].tolist()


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
