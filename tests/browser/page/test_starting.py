"""Before Python is there, when it does not come, and when it has no Pillow."""

from playwright.sync_api import expect

from browser.harness import StaticHost
from browser.mazes import PATH, ROOT, WALLS, at, picture

SCRAMBLE = """() => {
  OffscreenCanvasRenderingContext2D.prototype.getImageData = (x, y, width, height) => {
    const image = new ImageData(width, height);
    image.data.fill(99);
    return image;
  };
}"""


def test_unbuilt_the_page_names_the_command(browser):
    page = browser.new_page()
    page.goto((ROOT / "index.html").as_uri())
    expect(page.get_by_text("make serve")).to_be_visible()
    expect(page.get_by_role("button")).to_have_count(0)
    page.close()


def test_a_picture_is_shown_before_python_and_solved_after_a_retry(newcomer, site_folder):
    page = newcomer.page
    with StaticHost(site_folder) as host:
        held = []
        page.context.route("**/*wasm*", lambda route: held.append(route))
        page.goto(host.url)
        expect(page.get_by_role("progressbar")).to_be_visible()
        expect(page.get_by_text("make serve")).to_be_hidden()
        expect(page.get_by_role("button", name="601 × 401")).to_be_visible()
        expect(page.locator(".with-maze:visible")).to_have_count(0)

        newcomer.release(newcomer.file(picture()))
        page.wait_for_selector("body.exploring[data-state=loading]")
        page.wait_for_function("() => maze.getContext('2d').getImageData(600, 350, 1, 1).data[3] > 0")
        assert newcomer.share(at([(0, 0), (2, 2)]), (0, 0, 0)) == 1
        assert newcomer.count() == 0

        while not held:
            page.wait_for_timeout(50)
        held[0].abort()
        assert newcomer.settle() == "error"
        assert "Python could not be loaded" in newcomer.status
        page.context.unroute("**/*wasm*")
        assert newcomer.press("Try again") == "solved"
        assert newcomer.share(PATH) == 1


def test_a_wrong_file_does_not_displace_the_maze_that_waits_for_python(newcomer, site_url):
    page, held = newcomer.page, []
    page.context.route("**/*wasm*", lambda route: held.append(route))
    page.goto(site_url)
    newcomer.release(newcomer.file(picture()))
    expect(page).to_have_title("maze.png – mazefill")
    newcomer.release(newcomer.file(bytes(range(256)), "wrong.bin"))
    page.context.unroute("**/*wasm*")
    page.wait_for_selector("body[data-state=error]:has(#name:has-text('maze.png'))")
    assert ("not a picture" in newcomer.status, newcomer.press("OK"), newcomer.share(PATH)) == (True, "solved", 1)


def test_without_pillow_the_browser_decodes_unless_it_alters_pixels(newcomer, site_url_without_pillow):
    newcomer.visit(site_url_without_pillow)
    assert newcomer.state == "ready"
    for name in "maze.png", "maze.jpg", "maze.gif", "maze.bmp", "maze.webp":
        assert newcomer.drop(picture(), name) == "solved"
        assert newcomer.share(PATH) > 0.9
    assert newcomer.download("PNG").path().read_bytes().startswith(b"\x89PNG")

    whole = newcomer.file(picture()).read_bytes()
    assert newcomer.drop(whole[: len(whole) // 2]) == "error"
    assert "cut short" in newcomer.status
    assert newcomer.drop(picture(), "maze.tiff") == "error"
    assert "TIFF" in newcomer.status

    newcomer.worker.evaluate(SCRAMBLE)
    assert newcomer.drop(picture(WALLS.T)) == "error"
    assert "alters the pixels" in newcomer.status
    assert newcomer.share(PATH) > 0.9
