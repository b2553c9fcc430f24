import gc
import hashlib
import weakref
from dataclasses import replace

import numpy as np
import pypdfium2 as pdfium
import pytest

from mazefill import InputError, Solution
from mazefill.export import pdf
from mazefill.export.colours import ROUTE
from mazefill.export.key import Key
from mazefill.export.verdicts import WARNING
from mazefill.masks.morphology import dilate
from paper import at, pictured, rendered_by_three, rendered_pdf, shows, text_of
from shortcuts import plain_walls

pytestmark = pytest.mark.native

WALLS = plain_walls(8, 5, seed=6)
SOLVED, PICTURE = pictured(WALLS, corner=(40, 60), size=(600, 400))
UNSOLVED = replace(SOLVED, status="no-route", route=SOLVED.route[:0], route_cells=None)
WORDS = "0 0 1 rg 60 60 30 50 re f BT /Shown 12 Tf 100 100 Td (Name) Tj ET"


def sheet(content=WORDS, entries="", size=(300, 200), pages=1):
    """A PDF with more `entries` in the dictionary of its page."""
    data = pdf.document([pdf.PackedPage(size, pdf._stream("", content.encode()), None, "")] * pages)
    body, _, _ = data.replace(b"/Type/Page/", b"/Type/Page" + entries.encode() + b"/").rpartition(b"startxref")
    return body + b"startxref\n%d\n%%%%EOF\n" % body.rindex(b"xref")  # a lone page is the last object


def key_of(data, *answers):
    with Key() as key:
        key.add_pdf(data)
        for page, answer in enumerate(answers, 1):
            key.mark(page, answer)
        return key.finish()


@pytest.mark.parametrize(
    "original",
    [
        sheet(),
        sheet(entries="/Rotate 90", size=(200, 300)),
        sheet(entries="/Rotate 180/CropBox[30 50 330 250]", size=(400, 400)),
        sheet(entries="/Rotate 270/CropBox[50 30 250 330]", size=(400, 400)),
        sheet(f"{WORDS} .5 0 0 -2 10 90 cm [3 3] 0 d"),
        sheet(f"{WORDS} 0 0 20 20 re W n"),
        sheet(f"{WORDS} q 2 0 0 2 0 0 cm q 0 0 20 20 re W n q"),
        sheet(f"{WORDS} 0 0 0 0 0 0 cm"),
        sheet(f"{WORDS} q 0 0 20 20 re W n", "/Rotate 90/CropBox[50 30 250 330]", (400, 400)),
        sheet(entries="/Annots[<</Subtype/Square/Rect[250 20 280 60]/C[0 .6 0]/F 4>>]"),
    ],
    ids=[
        "plain",
        "turned",
        "cropped",
        "both",
        "transformed",
        "clipped",
        "unbalanced",
        "flattened",
        "cornered",
        "annotated",
    ],
)
def test_the_route_lies_on_the_page_as_it_is_shown_and_nothing_else_changes(original):
    data = key_of(original, SOLVED)
    before, after = (rendered_pdf(file, dpi=144) for file in (original, data))
    assert shows(at(after, SOLVED.maze.centres(SOLVED.route_cells[1:-1])), ROUTE).all()
    on_route = np.zeros(after.shape[:2], bool)
    on_route[tuple(SOLVED.maze.centres(SOLVED.route_cells).astype(int).T[::-1])] = True
    assert (before == after)[~dilate(on_route, 14)].all()
    assert text_of(data) == ["Name"]
    assert b"/Image" not in data


def test_files_follow_each_other_and_unsolved_mazes_are_marked_and_counted():
    with Key() as key:
        key.add_picture(SOLVED, PICTURE)
        key.add_pdf(sheet(pages=3))
        key.mark(1, [Solution("no-maze", "", SOLVED.size)])
        key.mark(2, [SOLVED])
        key.mark(3, [UNSOLVED])
        key.add_picture([replace(UNSOLVED, status="needs-ends", start=None, end=None)], PICTURE)
        data = key.finish()
    assert key.message == "2 of 4 mazes solved; 2 are marked as not solved."
    pages = [rendered_pdf(data, page, 50) for page in range(1, 6)]
    assert [bool(shows(page, ROUTE).any()) for page in pages] == [True, False, True, False, False]
    assert [bool(shows(page, WARNING).any()) for page in pages] == [False, False, False, True, True]
    assert ["Not solved" in text for text in text_of(data)] == [False, False, False, True, True]


@pytest.mark.parametrize(
    "original",
    [
        sheet(f"{WORDS} Q"),
        sheet(f"Q Q {WORDS} q .5 0 0 .5 0 0 cm"),
        sheet(f"{WORDS} BT /Shown 9 Tf ( q ) Tj ET Q 0 0 9 9 re W n"),
        sheet(entries="/Annots[<</Subtype/Square/Rect[0 0 300 200]/IC[1 1 1]/F 4>>]"),
    ],
    ids=["stray restore", "and a save", "and a string", "covered"],
)
def test_the_route_shows_in_every_viewer(original):
    for picture in rendered_by_three(key_of(original, SOLVED), dpi=144):
        assert shows(at(picture, SOLVED.maze.centres(SOLVED.route_cells[1:-1])), ROUTE, 30).all()


def test_a_draft_is_dashed_under_a_question_and_is_not_counted_as_solved():
    with Key() as key:
        key.add_pdf(sheet(""))
        key.mark(1, replace(UNSOLVED, status="unsure", draft=SOLVED.route, draft_cells=SOLVED.route_cells))
        data = key.finish()
    assert (key.solved, key.unsolved, text_of(data)) == (0, 1, ["Not solved: is this the way through?"])
    along = np.linspace(SOLVED.route[:-1], SOLVED.route[1:], 20).reshape(-1, 2)
    assert 0.3 < shows(at(rendered_pdf(data, dpi=144), along), ROUTE, 30).mean() < 0.9


@pytest.mark.parametrize("strips", [[np.s_[44:57]], [np.s_[44:57], np.s_[327:340]]], ids=["title", "and a footer"])
@pytest.mark.parametrize("given", [True, False])
def test_the_verdict_covers_nothing_that_is_printed_beside_the_maze(strips, given):
    picture = PICTURE.copy()
    for strip in strips:
        picture[strip, 40:300:2] = 0
    with Key() as key:
        key.add_pdf(sheet(""))
        key.mark(1, UNSOLVED, picture if given else None)
        warning = shows(rendered_pdf(key.finish(), dpi=144), WARNING)
    assert warning.sum() > 2000 and not any(warning[strip].any() for strip in strips)


def test_a_page_that_could_not_be_read_is_marked_and_counted():
    with Key() as key:
        key.add_pdf(sheet(pages=3))
        key.mark_unread(2)
        key.mark(3, SOLVED)
        data = key.finish()
    assert text_of(data) == ["Name", "Not solved: this page could not be read", "Name"]
    assert key.message == "1 maze is solved. 1 page could not be read."


def test_the_routes_can_be_left_out():
    with Key() as key:
        key.add_pdf(sheet())
        key.mark(1, SOLVED, route=False)
        key.add_picture(SOLVED, PICTURE, route=False)
        data = key.finish()
    assert not any(shows(rendered_pdf(data, page), ROUTE, 40).any() for page in (1, 2))


def test_nothing_of_a_page_is_kept():
    solution, picture = pictured(WALLS)
    kept = [weakref.ref(part) for part in (solution, solution.maze, solution.route, picture)]
    with Key() as key:
        key.add_picture(solution, picture)
        key.add_pdf(sheet())
        key.mark(1, solution, picture)
        del solution, picture
        gc.collect()
        assert not any(ref() is not None for ref in kept)


def test_a_key_of_nothing_or_of_a_damaged_file_is_refused():
    with Key() as key, pytest.raises(InputError, match="no page"):
        key.finish()
    with Key() as key, pytest.raises(InputError, match="damaged"):
        key.add_pdf(b"%PDF-1.4 and no more")


def test_a_font_that_a_page_names_and_never_uses_is_kept():
    data = key_of(sheet("BT /Shown 12 Tf ET 60 60 30 50 re f").replace(b"/Shown", b"/Spare"), SOLVED)
    assert shows(rendered_pdf(data), ROUTE).any()  # which fails on any complaint of the viewer's


def test_the_routes_are_part_of_an_ordinary_pages_content():
    with pdfium.PdfDocument(key_of(sheet(), SOLVED)) as key:
        assert shows(key[0].render(draw_annots=False, rev_byteorder=True).to_numpy(), ROUTE).any()


def locked():
    """A blank sheet that opens with no password and forbids changes, by the standard handler's second revision."""
    padding = bytes.fromhex("28bf4e5e4e758a4164004e56fffa01082e2e00b6d0683e802f0ca9fe6453697a")
    key = hashlib.md5(padding + bytes(32) + (-60).to_bytes(4, "little", signed=True) + b"\1").digest()[:5]
    box, j = list(range(256)), 0
    for i in range(256):
        j = (j + box[i] + key[i % 5]) % 256
        box[i], box[j] = box[j], box[i]
    user, j = bytearray(), 0
    for i, byte in enumerate(padding, 1):
        j = (j + box[i]) % 256
        box[i], box[j] = box[j], box[i]
        user.append(byte ^ box[(box[i] + box[j]) % 256])
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -60/O<{'00' * 32}>/U<{user.hex()}>>>/ID[<01><01>]/Root"
    return sheet("").replace(b"/Root", lock.encode())


@pytest.mark.parametrize("before", [0, 1])
def test_a_pdf_with_only_an_owners_password_gets_its_key(before):
    with Key() as key:
        for data in [sheet()] * before + [locked()]:
            key.add_pdf(data)
        key.mark(1, SOLVED)
        data = key.finish()
    assert shows(rendered_pdf(data, before + 1), ROUTE).any()
    assert b"/Encrypt" not in data  # in whatever place it comes
