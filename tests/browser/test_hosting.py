"""The built folder on a plain static host."""

import gzip

import pytest
from playwright.sync_api import expect

from browser.harness import StaticHost, solve_sample

TRY_TO_ESCAPE = """async (elsewhere) => {
  const outcome = (promise) => promise.then(() => "allowed", () => "refused");
  return [await outcome(fetch(elsewhere, { mode: "no-cors" })), await outcome(import("data:text/javascript,"))];
}"""
EMPTY_WASM = b"\0asm\1\0\0\0"
# A valid module that imports the function a.b, which Pyodide does not provide.
UNLINKABLE_WASM = EMPTY_WASM + b"\1\4\1\x60\0\0" + b"\2\7\1\1a\1b\0\0"


def test_the_policy_covers_the_page_and_its_worker(browser, site_url, tmp_path):
    with StaticHost(tmp_path) as elsewhere, browser.new_context(service_workers="block") as context:
        page = context.new_page()
        page.goto(site_url)
        expect(page.locator("body")).to_have_attribute("data-state", "ready")
        for place in (page, *page.workers):
            assert place.evaluate(TRY_TO_ESCAPE, elsewhere.url) == ["refused", "refused"]
        assert len(page.workers) == 1
        assert elsewhere.requests == []


def test_a_host_that_knows_few_media_types_will_do(page, site_folder):
    def know_only_the_oldest(handler):
        known = {"html": "text/html", "js": "text/javascript", "css": "text/css"}
        handler.guess_type = lambda path: known.get(path.rpartition(".")[2], "text/plain")

    with StaticHost(site_folder) as host:
        host.tamper = know_only_the_oldest
        page.goto(f"{host.url}index.html?from=chat")
        solve_sample(page, "Square")


def test_the_worker_can_tell_an_ipad_from_a_mac(page, site_url):
    page.add_init_script("Object.defineProperty(navigator, 'maxTouchPoints', { value: 5 })")
    page.goto(site_url)
    expect(page.locator("body")).to_have_attribute("data-state", "ready")
    assert page.workers[0].evaluate("navigator.maxTouchPoints") == 5


def test_a_folder_served_without_its_slash_works(page, site_url):
    page.goto(site_url.removesuffix("/"))
    assert "not been built" not in page.content()
    solve_sample(page, "Square")
    assert page.url == site_url


def test_a_browser_that_cannot_run_the_page_is_told_so(new_page, site_url, single_file_url):
    for url, lack, words in [
        (site_url, "CSS.supports = () => false", "Safari 17.5"),
        (site_url, "delete window.WebAssembly", "Lockdown Mode"),
        (single_file_url, "delete HTMLElement.prototype.popover", "Safari 17.5"),
    ]:
        page = new_page()
        page.add_init_script(lack)
        page.goto(url)
        assert words in page.inner_text("body")
        assert page.get_by_role("alert").is_visible()
        assert page.locator("button").count() == len(page.workers) == 0


def test_the_page_links_to_its_licences(page, site_url):
    page.goto(site_url)
    page.get_by_role("button", name="Settings").click()
    with page.expect_popup() as popup:
        page.get_by_role("link", name="Licences").click()
    expect(popup.value.locator("body")).to_contain_text("NumPy Developers")


@pytest.mark.parametrize(
    ("part", "spoil"),
    [
        pytest.param("pyodide.wasm", lambda _: None, id="wasm missing"),
        pytest.param("pyodide.wasm", lambda sound: sound[:100_000], id="wasm cut short"),
        pytest.param("pyodide.wasm", lambda _: gzip.compress(b"<html>Sign in</html>"), id="no wasm"),
        pytest.param("pyodide.wasm", lambda _: gzip.compress(UNLINKABLE_WASM), id="wasm that will not link"),
        pytest.param("pyodide.wasm", lambda _: gzip.compress(EMPTY_WASM), id="another wasm"),
        pytest.param("stdlib.zip", lambda _: gzip.compress(b"no zip"), id="no standard library"),
        pytest.param("worker", lambda _: None, id="worker missing"),
        pytest.param("numpy.zip", lambda _: None, id="numpy missing"),
        pytest.param("convolution.wasm", lambda _: gzip.compress(b"no wasm"), id="no convolution"),
    ],
)
def test_a_part_that_fails_to_load_is_reported_and_never_waited_for(browser, site_folder, part, spoil):
    (path,) = site_folder.glob(f"assets/{part}.*")

    def answer(handler):
        if not handler.path.endswith(path.name):
            return False
        content = spoil(path.read_bytes())
        handler.send_response(404 if content is None else 200)
        handler.end_headers()
        handler.wfile.write(content or b"")
        return True

    with StaticHost(site_folder) as host, browser.new_context(service_workers="block") as context:
        host.tamper = answer
        page = context.new_page()
        page.goto(host.url)
        expect(page.locator("#status")).to_contain_text("Python could not be loaded")


@pytest.mark.parametrize("failing", [".bin", "stdlib.zip", "pyodide.wasm", "pyodide."])
def test_failed_downloads_leave_no_uncaught_error(page, site_folder, failing):
    def refuse(handler):
        if failing in handler.path:
            handler.send_error(503)
        return failing in handler.path

    # The page ends a worker that has failed. Left alive, it has the time to raise all that it would.
    page.add_init_script("Worker.prototype.terminate = () => {}")
    with StaticHost(site_folder) as host:
        host.tamper = refuse
        page.goto(host.url)
        expect(page.locator("#status")).to_contain_text("Python could not be loaded")
        page.wait_for_load_state("networkidle")
