"""The service worker: working with the server gone, and moving from one deployment to the next."""

import json
import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from browser.harness import StaticHost, solve_sample
from browsing import FLAGS, chromium_path
from mazefill import site
from mazefill.site import sources

NEXT = "the next version"

# Settles when an attempt to install a service worker has ended, and tells how.
INSTALL = """async () => {
  const registration = await navigator.serviceWorker.register("service-worker.js", { updateViaCache: "none" });
  const worker = registration.installing ?? (await registration.update()).installing;
  while (!["redundant", "activated"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
  return worker.state;
}"""

# Makes requests at the worst moment: while the old service worker is being stopped for the new one.
PESTER = """navigator.serviceWorker.ready.then((registration) => {
  const pester = () => registration.waiting && fetch("index.html");
  registration.onupdatefound = () => {
    registration.installing.onstatechange = () => { for (let ms = 0; ms < 30; ms++) setTimeout(pester, ms); };
  };
})"""


@pytest.fixture(scope="module")
def next_folder(tmp_path_factory, pillow_wheel):
    """A build in which the page, the worker and a sample have all changed."""
    root, folder = tmp_path_factory.mktemp("next-sources"), tmp_path_factory.mktemp("next-site")
    shutil.copytree(sources.ROOT / "static", root / "static")
    for name in ("package.json", "package-lock.json", "index.html"):
        shutil.copy(sources.ROOT / name, root)
    for name, addition in {
        "static/main.js": f"document.body.dataset.version = '{NEXT}';",
        "static/worker.js": f"self.version = '{NEXT}';",
        "static/samples/round.png": "bytes after the picture",
    }.items():
        (root / name).write_bytes((root / name).read_bytes() + addition.encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sources, "ROOT", root)
        site.build(folder)
    return folder


@pytest.fixture
def host(site_folder):
    with StaticHost(site_folder) as running:
        yield running


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow")


def visit(page, url):
    page.goto(url)
    expect(page.locator("#notes")).to_contain_text("Ready to work offline")


def versions(page):
    """Those of the page's script and of its worker."""
    return page.evaluate("document.body.dataset.version"), page.workers[0].evaluate("self.version")


def caches(page):
    return page.evaluate("caches.keys()")


def go_dark(page, host):
    """Stop the server, and empty the HTTP cache, which could otherwise stand in for ours."""
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


def refuse(word):
    return lambda handler: word in handler.path and (handler.send_error(503) or True)


def test_after_one_visit_every_sample_is_solved_with_the_server_gone(page, host):
    visit(page, host.url)
    large = [path for path in host.requests if path.endswith(".bin")]
    assert set(Counter(large).values()) == {1}, "Python is downloaded once, for the worker and the cache alike"
    assert "mazefill.html" not in host.requests

    go_dark(page, host)
    page.reload()
    samples = json.loads((sources.ROOT / "static/samples/index.json").read_bytes())
    for sample in samples:
        solve_sample(page, sample["title"])
        expect(page.locator("#name")).to_have_text(sample["file"])
        page.get_by_role("button", name="Open").click()
        page.locator("#show-samples").click()
    page.goto(f"{host.url}index.html?from=chat")
    expect(page.locator("#samples img[src]")).to_have_count(len(samples))


def test_the_page_is_installable(browser, host, tmp_path):
    """Chromium offers no installation from a private window, which is what other tests get."""
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=chromium_path(browser.browser_type), args=FLAGS) as profile:
        page = profile.new_page()
        page.goto(host.url)
        devtools = profile.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = devtools.send("Page.getAppManifest")["manifest"]
        assert manifest["startUrl"] == manifest["scope"] == host.url


def test_a_new_deployment_arrives_whole_and_disturbs_no_work(page, host, next_folder):
    visit(page, host.url)
    page.evaluate("caches.open('another project').then(() => {})")
    solve_sample(page, "Square")
    result = page.locator("#status").inner_text()

    host.folder = next_folder
    host.requests.clear()
    returning = page.context.new_page()
    returning.add_init_script(PESTER)
    returning.goto(host.url)
    expect(returning.locator("body")).to_have_attribute("data-state", "ready")
    assert versions(returning) == (None, None)
    returning.get_by_role("button", name="Reload").click()
    expect(returning.locator("body")).to_have_attribute("data-version", NEXT)
    expect(returning.locator("#notes")).to_contain_text("Ready to work offline")
    assert versions(returning) == (NEXT, NEXT)
    assert not any("wasm" in path for path in host.requests), "what has not changed is not downloaded again"

    # The first tab keeps its maze, and can still have a file that only its own version had.
    expect(page.locator("#status")).to_have_text(result)
    go_dark(page, host)
    page.get_by_role("button", name="Open").click()
    page.locator("#show-samples").click()
    solve_sample(page, "Round")
    expect(page.locator("#name")).to_have_text("round.png")
    assert len(caches(page)) == 3

    page.close()
    returning.reload()
    expect(returning.locator("#notes")).to_contain_text("Ready to work offline")
    assert len(caches(returning)) == 2
    assert "another project" in caches(returning)


def test_a_half_uploaded_deployment_leaves_the_old_one_working(page, host, site_folder, next_folder, tmp_path):
    visit(page, host.url)
    before = caches(page)
    host.folder = shutil.copytree(next_folder, tmp_path / "upload")
    next(host.folder.glob("assets/worker.*")).write_text("// half of it")
    assert page.evaluate(INSTALL) == "redundant"

    shutil.copytree(next_folder, host.folder, dirs_exist_ok=True)
    shutil.copy(site_folder / "index.html", host.folder)
    assert page.evaluate(INSTALL) == "redundant"
    assert caches(page) == before

    go_dark(page, host)
    page.reload()
    solve_sample(page, "Square")
    assert versions(page) == (None, None)


def test_an_interrupted_first_visit_stores_nothing_and_the_next_one_mends_it(page, host):
    host.tamper = refuse("numpy")
    page.goto(host.url)
    assert page.evaluate(INSTALL) == "redundant"
    assert caches(page) == []
    expect(page.locator("#notes")).to_be_empty()

    host.tamper = None
    visit(page, host.url)
    go_dark(page, host)
    page.reload()
    solve_sample(page, "Square")


def test_caches_emptied_by_another_project_are_filled_again(page, host):
    visit(page, host.url)
    page.evaluate("caches.keys().then((names) => Promise.all(names.map((name) => caches.delete(name))))")
    visit(page, host.url)
    go_dark(page, host)
    page.reload()
    solve_sample(page, "Square")
