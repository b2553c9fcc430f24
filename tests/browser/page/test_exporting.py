import re
from xml.etree import ElementTree

import numpy as np
from PIL import Image
from playwright.sync_api import expect

import mazefill
from browser.mazes import CELLS, GAP, PATH, at, changed, picture, stroke
from browser.visitor import END, ROUTE, START, is_near


def printed(user):
    user.page.emulate_media(media="print")
    try:
        user.settle()
        expect(user.page.locator("body > :visible")).to_have_id("sheet")
        return user.canvas("sheet")
    finally:
        user.page.emulate_media(media="null")
        user.settle()


def test_png_is_the_solved_picture_at_full_size(user):
    download = user.download("PNG")
    image = np.asarray(Image.open(download.path()).convert("RGB"))
    assert download.suggested_filename == "maze-solved.png"
    assert image.shape[:2] == picture().size[::-1]
    x, y = PATH.astype(int).T
    assert is_near(image[y, x], ROUTE).all()


def test_png_shows_the_matrix_while_the_screen_does_and_a_single_picture_has_a_pdf(user):
    user.press("Matrix")
    image = Image.open(user.download("PNG").path()).convert("RGB")
    assert is_near(image.getpixel(tuple(at((2, 2)).astype(int))), user.colours(at((2, 2)) + 3.5)[0], 10)
    assert user.download("PDF").suggested_filename == "maze-route.pdf"


def test_svg_holds_the_route(user):
    svg = ElementTree.parse(user.download("SVG").path()).getroot()
    assert svg.get("viewBox") == "0 0 {} {}".format(*picture().size)
    assert [part for part in svg.iter() if part.get("stroke") == "#d81b60"]


def test_screen_png_and_print_show_the_same_edits_colours_and_crop(user):
    wall, floor = (200, 30, 90), (30, 40, 70)  # the usual route would be lost among these walls
    grey = np.pad(picture(), ((40, 0), (0, 300)), constant_values=255)
    grey[15:21, 100:160] = 0  # a title
    user.drop(Image.fromarray(np.where(grey[..., None], floor, wall).astype(np.uint8)))
    title, gap, path = np.array([130, 18]), at(GAP) + np.array([0, 40]), PATH + np.array([0, 40])
    colour = user.colours(path[9])[0]
    assert min(np.linalg.norm(colour - np.array(other)) for other in (wall, floor)) > 120

    user.press("Edit")
    user.press("Crop")
    user.drag((-0.5, -0.5), (289.5, 269.5))
    user.press("Eraser")
    user.slide("#brush-size", 1.5)
    user.drag((95, 18), (165, 18))
    user.slide("#brush-size", 0.7)
    assert Image.open(user.download("PNG").path()).getpixel(tuple(path[9].astype(int)))[:3] == tuple(colour)
    user.press("Wall")
    assert user.drag(*stroke(GAP) + np.array([0, 40])) == "no-route"
    png = user.download("PNG")
    image = np.asarray(Image.open(png.path()).convert("RGB"))
    assert (png.suggested_filename, image.shape[:2]) == ("maze-unsolved.png", (270, 290))
    sheet = printed(user)
    k, margin = 10, (sheet.shape[1] - 2900) // 2
    for point, expected in (title, floor), (gap, wall):
        x, y = point.astype(int)
        seen = user.colours(point)[0], image[y, x], sheet[margin + k * y, margin + k * x]
        assert all(is_near(pixel, expected, 2) for pixel in seen), seen


def test_the_matrix_loads_back_with_its_edits_and_ends(user):
    user.choose_ends(at(CELLS[6]), at(CELLS[20]))
    user.press("Edit")
    user.press("Wall")
    user.drag(*stroke(CELLS[30]))
    text = user.download("Matrix").path().read_text()
    assert (mazefill.solve(text.encode()).maze.walls == changed(CELLS[30], to=True)).all()
    assert user.drop(text, "again.txt") == "solved"
    assert user.answer()["route"] == CELLS[6:21].tolist()


def test_print_gives_the_maze_and_its_ends_on_one_sheet(user):
    user.page.evaluate("() => { window.print = () => { window.printing = true; }; }")
    user.press("Print")
    assert user.page.evaluate("() => printing")
    assert len(re.findall(rb"/Type\s*/Page\b", user.page.pdf())) == 1
    sheet = printed(user)
    assert [is_near(sheet, colour).any() for colour in (ROUTE, START, END)] == [False, True, True]
    inked = (is_near(sheet, (0, 0, 0)) & (sheet[..., 3] > 0)).sum() / (sheet[..., 3] > 0).sum()
    assert abs(inked - (np.asarray(picture()) == 0).mean()) < 0.01


def test_ends_that_are_only_offered_are_marked_in_print_and_in_the_png(user):
    assert user.drop(picture(changed((0, 9), (24, 5), to=False))) == "needs-ends"
    for image in printed(user), Image.open(user.download("PNG").path()).convert("RGB"):
        assert [is_near(image, colour).any() for colour in (START, END)] == [True, True]


def test_after_a_crop_the_json_can_be_laid_on_the_png(user):
    width, height = picture().size
    user.drop(Image.fromarray(np.pad(picture(), ((0, 0), (100, 0)), constant_values=255)))
    user.press("Edit")
    user.press("Crop")
    user.drag((102, 2), (100 + width - 2, height - 2))
    image, answer = np.asarray(Image.open(user.download("PNG").path()).convert("RGB")), user.answer()
    assert answer["size"] == [image.shape[1], image.shape[0]]
    x, y = np.array(answer["route"][2:-2]).round().astype(int).T
    assert is_near(image[y, x], ROUTE).all()
