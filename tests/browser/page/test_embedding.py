"""The page inside a frame of a blog, put there by the code that Share gives."""

import re

import numpy as np
from playwright.sync_api import expect

from browser import mazes
from browser.visitor import AT_REST, COUNT, ROUTE

KEPT_WORK = """async () => {
  const answer = (request) => new Promise((done) => { request.onsuccess = () => done(request.result); });
  const found = [];
  for (const { name } of await indexedDB.databases()) {
    const base = await answer(indexedDB.open(name));
    for (const store of base.objectStoreNames) {
      found.push(await answer(base.transaction(store).objectStore(store).getAll()));
    }
  }
  return JSON.stringify(found);
}"""


def zoom_of(frame):
    frame.evaluate(AT_REST)
    return frame.evaluate("() => stage.__zoom.k")


def test_a_puzzle_is_played_and_revealed_in_a_blog_and_leaves_the_visitor_alone(user, newcomer, site_url):
    user.press("Share")
    user.page.get_by_label("as a puzzle").check()
    user.press("Copy code for a blog")
    expect(user.page.locator("#share-result")).to_contain_text("Code copied")
    code = user.clipboard
    user.page.get_by_label("as a puzzle").uncheck()
    assert re.fullmatch(rf'<iframe src="{re.escape(site_url)}\?embed#maze=[^"]+" title=.*></iframe>', code)

    # The blog has the page's own origin, the worst case, in which the frame could reach the visitor's kept work.
    page = newcomer.visit(site_url).page
    newcomer.drop(mazes.EXAMPLES / "walker.txt")
    expect(page.locator("#kept")).to_have_attribute("data-kept", "kept")
    kept = page.evaluate(KEPT_WORK)
    assert "walker.txt" in kept
    blog = f'<!doctype html><title>Blog</title><h1>My maze</h1>{code}<p style="height: 3000px">More'
    page.route("**/blog.html", lambda route: route.fulfill(body=blog, content_type="text/html"))
    page.goto(f"{site_url}blog.html")
    frame = page.wait_for_selector("iframe").content_frame()
    frame.wait_for_selector("body[data-play]", state="attached")
    assert page.evaluate("() => document.activeElement === document.body")

    fitted = zoom_of(frame)
    free = frame.locator("#free").bounding_box()
    assert free["width"] > 620
    assert free["height"] > 430
    expect(frame.locator("#tabs")).to_be_hidden()
    assert frame.evaluate(COUNT, ROUTE) == 0
    assert frame.get_attribute("#full-page", "href").startswith(f"{site_url}#maze=")

    # The wheel scrolls the blog, zooms the maze after a click, and scrolls again after a click outside.
    middle = np.array([free["x"] + free["width"] / 2, free["y"] + free["height"] / 2])
    page.mouse.move(*middle)
    page.mouse.wheel(0, 20)
    page.wait_for_function("() => scrollY === 20")
    assert zoom_of(frame) == fitted
    page.mouse.click(*middle)
    page.mouse.wheel(0, -100)
    frame.wait_for_function("(fitted) => stage.__zoom.k > fitted", arg=fitted)
    assert page.evaluate("() => scrollY") == 20
    page.mouse.click(900, 600)
    expect(frame.locator("html")).not_to_have_attribute("data-engaged", "")

    frame.get_by_role("button", name="Show the tools").click()
    expect(frame.locator("#play")).to_be_visible()
    frame.get_by_role("button", name="Hide the tools").click()
    frame.locator("#maze").press("0")
    assert zoom_of(frame) == fitted
    k, x, y = frame.evaluate("() => { const { k, x, y } = stage.__zoom; return [k, x, y]; }")
    corner = page.locator("iframe").bounding_box()
    trail = (mazes.at(mazes.CELLS) + 0.5) * k + (x + corner["x"], y + corner["y"])
    page.mouse.move(*trail[0])
    page.mouse.down()
    for point in trail[1:]:
        page.mouse.move(*point)
    page.mouse.up()
    expect(frame.locator("body")).to_have_attribute("data-play", "won")

    frame.get_by_role("button", name="Show the tools").click()
    frame.locator("#show-route").click()
    frame.evaluate(AT_REST)
    assert frame.evaluate(COUNT, ROUTE) > 0
    assert page.evaluate(KEPT_WORK) == kept

    # On a phone the frame is narrow as well as low.
    frame.get_by_role("button", name="Watch").click()
    for width in 320, 390:
        page.set_viewport_size({"width": width, "height": 700})
        expect(frame.locator("#run")).to_be_in_viewport(ratio=1)
        settings, bar = (frame.locator(each).bounding_box() for each in ("[aria-label=Settings]", "#embed-bar"))
        assert settings["x"] + settings["width"] <= bar["x"]
