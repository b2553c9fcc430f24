"""Mazes as text: the matrix sample, the 田口＝ dialog, and the box to type into."""

from playwright.sync_api import expect

import mazefill
from browser.mazes import EXAMPLES

EXPECTED = (EXAMPLES / "walker.expected.txt").read_text("utf-8")


def glyphs_of(user):
    user.press("Download")
    user.page.locator('[data-format="glyphs"]').click()
    expect(user.page.locator("#glyphs")).to_be_visible()
    return user.page.locator("#glyphs-text").input_value()


def test_the_matrix_sample_is_shown_copied_and_saved_in_glyphs(user):
    user.press("Open")
    user.press("Samples")
    user.page.locator("#samples").get_by_role("button", name="0/1 matrix").click()
    expect(user.page.locator("#name")).to_have_text("walker.txt")
    assert user.settle() == "solved"
    assert glyphs_of(user) == EXPECTED

    user.page.locator("#copy-glyphs").click()
    expect(user.page.locator("#glyphs-words")).to_have_text("Text copied.")
    assert user.clipboard == EXPECTED
    with user.page.expect_download() as download:
        user.page.locator("#save-glyphs").click()
    assert download.value.path().read_text("utf-8") == EXPECTED
    assert mazefill.solve(download.value.path()).status == "solved"


def test_text_that_is_typed_or_pasted_into_the_box_opens_and_stays_there(user):
    user.press("Open")
    user.press("Type a maze")
    user.page.keyboard.type("田口田田\n")
    user.copy("田口口田\n田田口田")
    user.key("ControlOrMeta+V")
    expect(user.page.locator("#typed")).to_have_value("田口田田\n田口口田\n田田口田")
    assert user.press("Open the maze") == "solved"
    assert glyphs_of(user).endswith("\n\n田＝田田\n田＝＝田\n田田＝田\n")

    user.key("Escape")
    user.press("Open")
    user.press("Type a maze")
    expect(user.page.locator("#typed")).to_have_value("田口田田\n田口口田\n田田口田")
