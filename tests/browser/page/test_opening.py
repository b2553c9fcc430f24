"""Every way in gives the route that the library gives."""

import base64

import numpy as np
import pytest
from PIL import Image, ImageOps

import mazefill
from browser.mazes import CELLS, DEAD_ENDS, EXAMPLES, PATH, SAMPLES, WALLS, as_svg, as_text, at, picture, saved
from browser.visitor import END, START
from readings import spaced


def test_a_drop_paints_the_route_and_both_ends_over_the_picture(user):
    assert user.status == mazefill.solve(picture()).message
    assert user.share(PATH) == 1
    assert user.share(DEAD_ENDS, (255, 255, 255)) == 1
    assert user.share(at([(0, 0), (2, 2), (24, 18)]), (0, 0, 0)) == 1
    beside_the_letter = np.array([6, 0]) / user.camera[0]
    assert user.share(at(CELLS[0]) + beside_the_letter, START) == 1
    assert user.share(at(CELLS[-1]) + beside_the_letter, END) == 1


@pytest.mark.parametrize(
    ("name", "ends", "cells"),
    [
        ("walker.txt", [[0, 2], [7, 8]], 14),
        ("regular-601x401.png", [[0, 201], [600, 201]], 30865),
        ("loop-trap.txt", [[0, 1], [5, 5]], 12),
    ],
)
def test_the_examples(user, name, ends, cells):
    assert user.drop(EXAMPLES / name) == "solved"
    assert user.status == mazefill.solve(EXAMPLES / name).message
    route = user.answer()["route"]
    assert ([route[0], route[-1]], len(route)) == (ends, cells)
    assert user.share(route[len(route) // 4 : -len(route) // 4], tolerance=90) > 0.9


@pytest.mark.parametrize("name", ["round.png", pytest.param("photo.jpg", marks=pytest.mark.pillow)])
def test_a_sample_gives_the_route_of_the_command_line(user, name):
    user.press("Open")
    user.press("Samples")
    user.page.locator("#samples").get_by_role("button", name=name.split(".")[0].title()).click()
    user.page.locator("#name", has_text=name).wait_for()
    assert user.settle() == "solved"
    solution = mazefill.solve(SAMPLES / name)
    route = solution.route
    apart = np.linalg.norm(spaced(route)[:, None] - spaced(user.answer()["route"]), axis=2)
    assert max(apart.min(0).max(), apart.min(1).max()) < solution.maze.corridor / 2
    assert user.status == solution.message
    assert user.share(np.array(user.answer()["route"])[10:-10]) > 0.95
    assert np.allclose(user.answer()["route"], route, atol=0.11)


def test_the_file_chooser(user):
    user.press("Open")
    with user.page.expect_file_chooser() as chooser:
        user.press("Choose a file")
    chooser.value.set_files(EXAMPLES / "walker.txt")
    user.expect_status(mazefill.solve(EXAMPLES / "walker.txt").message)


def test_pasted_text_and_a_pasted_picture(user):
    user.copy(as_text(WALLS.T))
    user.key("ControlOrMeta+v")
    assert user.answer()["size"] == list(WALLS.shape)

    user.copy(ImageOps.flip(picture()))
    user.key("ControlOrMeta+v")
    assert user.share(PATH * (1, -1) + (0, picture().height - 1)) == 1


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffMy maze\r\n\r\n" + as_text(WALLS).replace(" ", ";").replace("\n", "\r\n"),
        str(WALLS.astype(int).tolist()).replace("[", "{").replace("]", "}"),
        as_text(WALLS).replace(" ", "").replace("1", "#").replace("0", " "),
        as_text(WALLS).replace(" ", "").replace("1", "田").replace("0", "口"),
    ],
    ids=["mark, title and Windows line ends", "braces", "hashes", "ideographs"],
)
def test_a_matrix_as_people_write_it(user, text):
    assert user.drop(text, "maze.txt") == "solved"
    assert user.share(CELLS[2:-2]) == 1


def test_an_svg_goes_through_the_browser(user):
    assert user.drop(as_svg(), "misnamed.png") == "solved"
    scale = user.answer()["size"][0] / (WALLS.shape[1] + 4)
    assert user.share((CELLS[2:-2] + 2.5) * scale) == 1


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("deep.png", Image.fromarray(np.asarray(picture()).astype(np.uint16) * 257)),
        ("clear.png", Image.merge("LA", [picture(floor=0), ImageOps.invert(picture())])),
        ("print.jpg", picture().convert("CMYK")),
        ("dark.webp", picture(wall=230, floor=30)),
    ],
    ids=["16-bit", "transparent", "CMYK", "light on dark"],
)
def test_colour_modes(user, name, image):
    assert user.drop(image, name) == "solved"
    assert user.share(PATH) > 0.9


def test_a_photo_on_its_side_is_shown_upright(user):
    exif = Image.Exif()
    exif[0x0112] = 6
    path = user.folder / "turned.jpg"
    picture().rotate(90, expand=True).save(path, exif=exif, quality=95)
    assert user.drop(path) == "solved"
    assert user.share(PATH) > 0.9


@pytest.mark.pillow
@pytest.mark.parametrize("name", ["maze.tiff", "maze.pgm"])
def test_pillow_reads_what_the_browser_cannot(user, name):
    assert user.drop(picture(), name) == "solved"
    assert user.share(PATH) == 1


def test_a_picture_held_in_the_markup_of_another_tab(user):
    data = base64.b64encode(saved(picture(WALLS.T))).decode()
    user.release(items={"text/html": f'<img src="data:image/png;base64,{data}">'})
    assert user.settle() == "solved"
    assert user.share(PATH[:, ::-1]) == 1


def test_of_two_quick_drops_only_the_second_is_shown(user):
    user.release(SAMPLES / "photo.jpg")
    user.release(EXAMPLES / "walker.txt")
    assert user.settle() == "solved"
    assert [text for text in user.page.evaluate("() => sentences") if "Solved" in text] == [user.status]
    assert user.status == mazefill.solve(EXAMPLES / "walker.txt").message
