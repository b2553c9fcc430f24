"""The service worker: working with the server gone, and moving from one deployment to the next."""

import json
import shutil
from collections import Counter
from urllib.parse import urljoin

import pytest
from playwright.sync_api import expect

from browser.harness import SUB_PATH, StaticHost, go_dark, solve_pdf, solve_sample, visit_until_stored
from browsing import chromium_path, flags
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

# Settles when the service worker has answered a page that came back into view.
COME_BACK = """() => new Promise((resolve) => {
  navigator.serviceWorker.addEventListener("message", () => resolve());
  document.dispatchEvent(new Event("visibilitychange"));
})"""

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


def versions(page):
    """Those of the page's script and of its worker."""
    return page.evaluate("document.body.dataset.version"), page.workers[0].evaluate("self.version")


def caches(page):
    return page.evaluate("caches.keys()")


def refuse(word):
    return lambda handler: word in handler.path and (handler.send_error(503) or True)


def test_after_one_visit_every_sample_and_a_pdf_are_solved_with_the_server_gone(page, host):
    visit_until_stored(page, host.url)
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
    page.locator("#leave-samples").click()
    solve_pdf(page)
    page.goto(f"{host.url}index.html?from=chat")
    expect(page.locator("#samples img[src]")).to_have_count(len(samples))


def test_the_page_is_installable(browser, host, tmp_path):
    """Chromium offers no installation from a private window, which is what other tests get."""
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=chromium_path(browser.browser_type), args=flags()) as profile:
        page = profile.new_page()
        page.goto(host.url)
        devtools = profile.new_cdp_session(page)
        assert devtools.send("Page.getInstallabilityErrors") == {"installabilityErrors": []}
        manifest = devtools.send("Page.getAppManifest")["manifest"]
        assert manifest["startUrl"] == manifest["scope"] == host.url


def test_a_new_deployment_arrives_whole_and_disturbs_no_work(page, host, next_folder):
    visit_until_stored(page, host.url)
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
    visit_until_stored(page, host.url)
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
    visit_until_stored(page, host.url)
    go_dark(page, host)
    page.reload()
    solve_sample(page, "Square")


def test_what_is_evicted_is_stored_again(page, host):
    visit_until_stored(page, host.url)
    count = "async () => (await (await caches.open((await caches.keys())[0])).keys()).length"
    whole = page.evaluate(count)
    devtools, origin = page.context.new_cdp_session(page), page.evaluate("origin")

    # While the page is open, and it comes back into view.
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "cache_storage"})
    assert caches(page) == []
    page.evaluate(COME_BACK)
    assert page.evaluate(count) == whole

    # With the service worker, as Safari does after a week.
    page.goto("about:blank")
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
    visit_until_stored(page, host.url)
    go_dark(page, host)
    page.reload()
    solve_sample(page, "Square")


def test_full_storage_costs_only_the_offline_copy(page, host):
    devtools, origin = page.context.new_cdp_session(page), host.url.removesuffix(SUB_PATH)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 3_000_000})
    page.goto(host.url)
    solve_sample(page, "Square")
    assert page.evaluate(INSTALL) == "redundant"
    assert caches(page) == []
    expect(page.locator("#notes")).not_to_contain_text("offline")

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    visit_until_stored(page, host.url)


def test_the_share_sheet_opens_a_picture_with_the_server_gone(page, host):
    visit_until_stored(page, host.url)
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    target = json.loads(manifest["data"])["share_target"]
    go_dark(page, host)

    page.goto(f"{host.url}?shared")
    expect(page.locator("#status")).to_contain_text("did not arrive")

    # What the system does: it posts the file as a form to the manifest's address.
    sheet = page.context.new_page()
    page.close()
    action, field = urljoin(manifest["url"], target["action"]), target["params"]["files"][0]["name"]
    sheet.set_content(
        f'<form action="{action}" method="{target["method"]}" enctype="{target["enctype"]}">'
        f'<input type="file" name="{field}"><button>Share</button></form>'
    )
    sheet.locator("input").set_input_files(sources.ROOT / "static/samples/square.png")
    sheet.locator("button").click()
    expect(sheet.locator("#name")).to_have_text("square.png")
    expect(sheet.locator("body")).to_have_attribute("data-state", "solved")
    assert sheet.url == host.url
