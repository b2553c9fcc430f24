"""Serve a site from memory. No request can reach a file on the disk."""

import contextlib
import errno
import socket
import sys
import webbrowser
from collections.abc import Callable, Mapping
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from ipaddress import IPv4Address, IPv6Address, ip_address
from socketserver import ThreadingTCPServer
from urllib.parse import unquote

import ifaddr

from mazefill.site.errors import SiteError
from mazefill.site.media import media_type

Address = IPv4Address | IPv6Address

LOOPBACK = IPv4Address("127.0.0.1")


class Server(ThreadingTCPServer):
    """Not an `HTTPServer`, which would ask the network for the name of its own address, and can wait long for it."""

    allow_reuse_address = sys.platform != "win32"  # There it would let two servers share a port.
    daemon_threads = True
    request_queue_size = 64  # The page asks for all its files at once.
    files: Mapping[str, bytes]

    def __init__(self, port: int, address: Address = LOOPBACK) -> None:
        self.address_family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
        super().__init__((str(address), port), Handler)
        self.url, *self.other_urls = urls(address, self.socket.getsockname()[1])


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


def serve(assemble: Callable[[], Mapping[str, bytes]], host: str, port: int, open_browser: bool) -> None:
    """Take the port before assembling the site, so that a busy one is reported at once."""
    with _listen(host, port) as server, contextlib.suppress(KeyboardInterrupt):
        server.files = assemble()
        print(f"mazefill is at {server.url} (Ctrl+C stops it)", flush=True)
        for url in server.other_urls:
            print(f"On a phone or computer in the same network, open {url}", flush=True)
        if open_browser:
            webbrowser.open(server.url)
        server.serve_forever()


def urls(address: Address, port: int) -> list[str]:
    """Where a server that listens on `address` is found: first from this computer, and then from others.

    >>> urls(ip_address("::1"), 6293)
    ['http://[::1]:6293/']
    """
    addresses = [address]
    if address.is_unspecified:  # 0.0.0.0 and :: stand for all of this computer's addresses, and cannot be opened
        own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        parsed = (ip_address(ip if isinstance(ip, str) else ip[0]) for ip in own)
        shared = [ip for ip in parsed if ip.version == address.version and not (ip.is_loopback or ip.is_link_local)]
        addresses = [IPv6Address("::1") if address.version == 6 else LOOPBACK, *shared]
    return [f"http://[{ip}]:{port}/" if ip.version == 6 else f"http://{ip}:{port}/" for ip in addresses]


def _listen(host: str, port: int) -> Server:
    advice = "Give --host an IP address of this computer, or 0.0.0.0 for all of them."
    try:
        address = LOOPBACK if host.lower() == "localhost" else ip_address(host.strip("[]"))
    except ValueError:
        raise SiteError(f"{host!r} is not an IP address. {advice}") from None
    try:
        return Server(port, address)
    except (OSError, OverflowError) as error:
        code = getattr(error, "errno", None)
        if code in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
            raise SiteError(f"This computer does not have the address {address}. {advice}") from error
        cause = "is in use" if code == errno.EADDRINUSE else f"cannot be used ({error})"
        raise SiteError(f"Port {port} {cause}. Choose another with --port.") from error
