"""The page as one file, opened from file:// with the network off."""

import io
import json

import numpy as np
from PIL import Image
from playwright.sync_api import expect

from browser.harness import StaticHost, copy_link, solve_pdf, solve_sample
from shortcuts import plain_walls


def download(page, kind):
    page.get_by_role("button", name="Download", exact=True).click()
    with page.expect_download() as started:
        page.locator(f"[data-format={kind}]").click()
    return started.value.path().read_bytes()


def test_the_single_file_does_everything_with_the_network_off(new_page, single_file_url):
    page = new_page(offline=True)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(single_file_url)
    solve_sample(page, "Round")
    assert len(json.loads(download(page, "json"))["route"]) > 10
    assert np.ptp(np.asarray(Image.open(io.BytesIO(download(page, "png"))).convert("RGB")), axis=2).max() > 100

    # SVG takes the other way in, through the browser's decoder.
    walls = "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(plain_walls(10, 10, seed=1)))
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 21 21"><path d="{walls}"/></svg>'
    page.locator("#file").set_input_files({"name": "maze.svg", "mimeType": "image/svg+xml", "buffer": svg.encode()})
    expect(page.locator("#name")).to_have_text("maze.svg")
    expect(page.locator("body")).to_have_attribute("data-state", "solved")

    solve_pdf(page)

    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#share-result")).to_contain_text("A link needs a host")

    page.get_by_role("button", name="Settings").click()
    expect(page.locator("#single-file")).to_be_hidden()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Licences").click()
    expect(popup.value.locator("body")).to_contain_text("NumPy Developers")

    assert [url for url in requests if not url.startswith(("data:", "blob:"))] == [single_file_url]


def test_on_a_host_the_single_file_makes_and_opens_links(new_page, site_folder):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    with StaticHost(site_folder) as host:
        page.goto(f"{host.url}mazefill.html")
        solve_sample(page, "Square")
        link = copy_link(page)
        assert link.startswith(f"{host.url}mazefill.html#maze=")
        page.evaluate("(link) => { location.hash = ''; location.href = link; }", link)
        expect(page.locator("#name")).to_have_text("Shared maze")
        assert host.requests == ["mazefill.html"]


def test_the_hosted_page_offers_the_single_file(new_page, site_url, tmp_path):
    hosted = new_page()
    hosted.goto(site_url)
    hosted.get_by_role("button", name="Settings").click()
    with hosted.expect_download() as started:
        hosted.locator("#single-file").click()
    saved = tmp_path / "my mazes #1" / started.value.suggested_filename
    started.value.save_as(saved)
    hosted.close()

    page = new_page(offline=True)
    page.goto(saved.as_uri())
    solve_sample(page, "Square")
