"""A plain static host, and pages that fail their test when they misbehave."""

import contextlib
import io
import os
import re
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

from PIL import Image
from playwright.sync_api import expect

from mazefill.site import sources

SUB_PATH = "/some/one's%20mazes/"
# Starting Python on a busy machine is slow, and no test is about speed.
PATIENCE_MS = 1000 * int(os.environ.get("MAZEFILL_PATIENCE", 120))
DESKTOP = {
    "viewport": {"width": 1100, "height": 700},
    "reduced_motion": "reduce",
    "permissions": ["clipboard-read", "clipboard-write"],
}
PHONE = {
    "viewport": {"width": 360, "height": 700},
    "has_touch": True,
    "is_mobile": True,
    "device_scale_factor": 2,
    "permissions": DESKTOP["permissions"],
}


class StaticHost:
    """Serves a folder under a sub-path on loopback, with no special headers.

    `folder` may be changed to deploy anew. `tamper(handler)` may answer a request itself, and then returns True.
    With `tls`, an SSL context, it speaks HTTPS.
    """

    def __init__(self, folder, tls=None):
        self.folder, self.tls, self.requests, self.tamper, self.port = folder, tls, [], None, 0
        self.start()

    @property
    def url(self):
        return f"{'https' if self.tls else 'http'}://127.0.0.1:{self.port}{SUB_PATH}"

    def start(self):
        host = self

        class Handler(SimpleHTTPRequestHandler):
            def do_GET(self):
                if self.path == SUB_PATH[:-1]:  # as hosts do that add no slash
                    self.path = SUB_PATH
                if not self.path.startswith(SUB_PATH):
                    return self.send_error(404)
                self.directory, self.path = str(host.folder), self.path.removeprefix(SUB_PATH[:-1])
                del self.headers["If-Modified-Since"]  # Two builds can be written within one second.
                host.requests.append(self.path[1:])
                with contextlib.suppress(ConnectionError):
                    return (host.tamper and host.tamper(self)) or super().do_GET()

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

        self.server = Server(("127.0.0.1", self.port), Handler)
        self.port = self.server.server_port
        if self.tls:
            self.server.socket = self.tls.wrap_socket(self.server.socket, True, do_handshake_on_connect=False)
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        self.server.shutdown()
        self.server.server_close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()


@contextlib.contextmanager
def guarded_page(browser, **options):
    """A page in a fresh profile. A request to a second origin, an uncaught error or a breach of the policy fails."""
    context = browser.new_context(**{"service_workers": "block", **options})
    context.set_default_timeout(PATIENCE_MS)
    origins, faults = set(), []

    def note_request(request):
        if request.url.startswith(("http", "ws")):
            origins.add(urlsplit(request.url).netloc)

    def note_console(message):
        print(f"console: {message.text}")  # pytest shows it if the test fails
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    context.on("request", note_request)
    context.on("console", note_console)
    context.on("weberror", lambda failure: faults.append(str(failure.error)))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert len(origins) <= 1, f"The page asked more than one origin: {origins}"
    assert not faults


def hold_back_python(page):
    """Python never arrives, which saves its start where a test does not need it."""
    page.context.route("**/*wasm*", lambda route: None)


def solve_sample(page, title):
    """Choose a sample on the first screen, and wait for its route."""
    page.locator("#samples").get_by_role("button", name=title).click()
    expect(page.locator("body")).to_have_attribute("data-state", re.compile("solved|error"))
    assert page.get_attribute("body", "data-state") == "solved", page.inner_text("#status")


def sample_pdf():
    buffer = io.BytesIO()
    with Image.open(sources.ROOT / "static/samples/square.png") as picture:
        picture.convert("RGB").save(buffer, "PDF", resolution=150, quality=95)
    return buffer.getvalue()


def solve_pdf(page, state="solved"):
    file = {"name": "sheet.pdf", "mimeType": "application/pdf", "buffer": sample_pdf()}
    page.locator("#file").set_input_files(file)
    page.wait_for_selector('body[data-state=error], body[data-state=solved]:has(#name:has-text("sheet.pdf"))')
    assert page.get_attribute("body", "data-state") == state, page.inner_text("#status")


def copy_link(page):
    page.get_by_role("button", name="Share", exact=True).click()
    page.get_by_role("button", name="Copy link").click()
    expect(page.locator("#share-result")).to_contain_text("Link copied")
    return page.evaluate("navigator.clipboard.readText()")


def visit_until_stored(page, url):
    page.goto(url)
    expect(page.locator("#notes")).to_contain_text("Ready to work offline")


def go_dark(page, host):
    """Stop the server, and empty the HTTP cache, which could otherwise stand in for ours."""
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
