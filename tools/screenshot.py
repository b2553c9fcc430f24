"""Photograph the real page for the README: python tools/screenshot.py"""

import io
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import Browser, ViewportSize

from browsing import chromium, serving
from mazefill.site import assemble

TARGET = Path(__file__).parent.parent / "docs" / "page.png"
DESKTOP = ViewportSize(width=960, height=680)
PHONE = ViewportSize(width=360, height=680)
DENSITY = 1
GAP, CORNER = 20, 12  # pixels of the finished picture
COLOURS = 255  # of the 256 in a palette
PATIENCE_MS = 120_000
HALF_FILLED = "130"  # a position of the scrubber


def view(browser: Browser, url: str, sample: str, on_phone: bool) -> Image.Image:
    """A sample, solved. The phone is in the dark theme, and stopped in the middle of the filling."""
    page = browser.new_page(
        viewport=PHONE if on_phone else DESKTOP,
        device_scale_factor=DENSITY,
        has_touch=on_phone,
        color_scheme="dark" if on_phone else "light",
        reduced_motion="reduce",
        service_workers="block",
    )
    page.set_default_timeout(PATIENCE_MS)
    page.goto(url)
    page.get_by_role("button", name=sample).click()
    page.wait_for_selector("[data-state=solved]")
    if on_phone:
        page.get_by_role("button", name="Watch").tap()
        page.locator("#scrubber").fill(HALF_FILLED)
        page.wait_for_selector("[data-state=solved]")
    page.evaluate("() => document.activeElement.blur()")
    image = Image.open(io.BytesIO(page.screenshot()))
    page.close()
    return image


def side_by_side(views: list[Image.Image]) -> Image.Image:
    sheet = Image.new("RGBA", (sum(image.width + GAP for image in views) - GAP, views[0].height))
    left = 0
    for image in views:
        mask = Image.new("1", image.size)
        ImageDraw.Draw(mask).rounded_rectangle((0, 0, image.width - 1, image.height - 1), CORNER, fill=1)
        sheet.paste(image, (left, 0), mask)
        ImageDraw.Draw(sheet).rounded_rectangle(
            (left, 0, left + image.width - 1, image.height - 1), CORNER, outline="#999"
        )
        left += image.width + GAP
    return sheet


def main() -> None:
    with serving(assemble.hosted()) as url, chromium() as browser:
        views = [view(browser, url, "Photo", on_phone=False), view(browser, url, "Round", on_phone=True)]
    sheet = side_by_side(views)
    # A palette keeps the file small. This method keeps the colours of small marks, but knows no transparency, so that
    # takes the last entry.
    paletted = sheet.convert("RGB").quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    paletted.putpalette([*(paletted.getpalette() or [])[: 3 * COLOURS], 255, 255, 255])
    paletted.paste(COLOURS, mask=sheet.getchannel("A").point(lambda alpha: 255 - alpha))
    paletted.save(TARGET, optimize=True, transparency=COLOURS)
    print(f"{TARGET.name}: {sheet.width}×{sheet.height}, {TARGET.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
