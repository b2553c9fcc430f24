"""Build the page into a static site or a single file, and serve it."""

from pathlib import Path

from mazefill.site import assemble, folder, server
from mazefill.site.errors import SiteError

__all__ = ["SiteError", "build", "serve"]


def build(directory: Path, single_file: bool = False) -> None:
    """Write `directory`/index.html with all that it needs: beside it, or inside it if `single_file`."""
    try:
        folder.write(directory, assemble.single_file() if single_file else assemble.hosted())
    except OSError as error:
        raise SiteError(f"The site could not be written: {error}.") from error


def serve(port: int, open_browser: bool, host: str = str(server.LOOPBACK)) -> None:
    """Serve the site at the IP address `host` until interrupted. By default only this computer can reach it."""
    try:
        server.serve(assemble.hosted, host, port, open_browser)
    except OSError as error:
        raise SiteError(f"The site could not be served: {error}.") from error
