"""Serve a site from memory, to this computer alone."""

import contextlib
import errno
import sys
import webbrowser
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import unquote

from mazefill.site.errors import SiteError
from mazefill.site.media import media_type

LOOPBACK = "127.0.0.1"


class Server(ThreadingHTTPServer):
    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.
    request_queue_size = 64  # The page asks for all its files at once.
    files: Mapping[str, bytes]

    def __init__(self, port: int) -> None:
        super().__init__((LOOPBACK, port), Handler)
        self.url = f"http://{LOOPBACK}:{self.server_port}/"


class Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        name = unquote(self.path.partition("?")[0]).removeprefix("/") or "index.html"
        content = self.server.files.get(name)
        if content is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", media_type(name))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "max-age=31536000, immutable" if name.startswith("assets/") else "no-cache")
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(content)

    do_HEAD = do_GET

    def handle(self) -> None:
        with contextlib.suppress(ConnectionError):  # A tab was closed while it was loading.
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        """Keep the terminal for the address."""


def serve(assemble: Callable[[], Mapping[str, bytes]], port: int, open_browser: bool) -> None:
    """Take the port before assembling the site, so that a busy one is reported at once."""
    try:
        server = Server(port)
    except (OSError, OverflowError) as error:
        cause = "is in use" if getattr(error, "errno", None) == errno.EADDRINUSE else f"cannot be used ({error})"
        raise SiteError(f"Port {port} {cause}. Choose another with --port.") from error
    with server, contextlib.suppress(KeyboardInterrupt):
        server.files = assemble()
        print(f"mazefill is at {server.url} (Ctrl+C stops it)", flush=True)
        if open_browser:
            webbrowser.open(server.url)
        server.serve_forever()
