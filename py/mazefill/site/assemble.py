"""Put the site together in memory, as a mapping from each file's path to its content."""

import base64
import hashlib
import json
from pathlib import PurePosixPath

from mazefill.site import cache, icons, markup, runtime
from mazefill.site.contents import Files, SiteContents, gather
from mazefill.site.media import media_type

SINGLE_FILE = "mazefill.html"
HOSTED_POLICY = {
    "worker-src": "'self' blob:",
    "connect-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' blob: data:",
    "manifest-src": "'self'",
}


def hosted(contents: SiteContents | None = None) -> Files:
    """The site for a static host. Each file in assets/ has its hash in its name, so versions cannot mix."""
    contents = contents or gather()
    code, gzipped = contents.code, contents.gzipped
    plain = contents.plain | {name: code[name] for name in ("pyodide.js", "main.js", "style.css")}
    plain |= {name: icons.draw(name) for name in icons.ICONS}
    # Not .gz, which some hosts unzip on the way.
    urls = {name: _hashed(f"{name}.bin", content) for name, content in gzipped.items()}
    urls |= {name: _hashed(name, content) for name, content in plain.items()}
    plain["manifest.json"] = icons.manifest(urls)
    urls["manifest.json"] = _hashed("manifest.json", plain["manifest.json"])
    assets = {urls[name]: content for name, content in (plain | gzipped).items()}

    early = code["early.js"]

    def page(version: str) -> bytes:
        head = (
            f"<script data-folder>{early.decode()}</script>\n"
            f'<link rel="stylesheet" href="{urls["style.css"]}">\n'
            f'<link rel="modulepreload" href="{urls["main.js"]}">\n'
            f'<link rel="icon" href="{urls["favicon.png"]}">\n'
            f'<link rel="apple-touch-icon" href="{urls["icon-192.png"]}">\n'
            f'<link rel="manifest" href="{urls["manifest.json"]}">'
        )
        script = f'<script type="module" src="{urls["main.js"]}"></script>'
        build = {"version": version, "assets": _table(urls, plain, gzipped), "singleFile": SINGLE_FILE}
        policy = {"script-src": f"'self' '{_integrity(early)}' 'wasm-unsafe-eval'"} | HOSTED_POLICY
        return markup.page(policy, head, script, build)

    version = cache.digest(page(""))  # The page names every asset, so this covers them too.
    build = {"version": version, "integrity": {url: _integrity(content) for url, content in assets.items()}}
    service_worker = b"const BUILD=%b;%b" % (json.dumps(build).encode(), code["service-worker.js"])
    return assets | {"service-worker.js": service_worker, SINGLE_FILE: _inlined(contents), "index.html": page(version)}


def first_visit(site: Files) -> Files:
    """The files of a hosted site that may be fetched before the first answer for a picture."""
    later = (SINGLE_FILE, *(f"assets/{package}." for package in runtime.ON_DEMAND))
    return {name: content for name, content in site.items() if not name.startswith(later)}


def single_file() -> Files:
    """The site as one index.html that needs no host."""
    return {"index.html": _inlined(gather())}


def _inlined(contents: SiteContents) -> bytes:
    """The page with every asset inside it as a data: URL."""
    early, main, style = (contents.code[name] for name in ("early.js", "main.js", "style.css"))
    # WebKit lets a worker that starts from a data: URL import no blob, so Pyodide's script is joined to the worker's.
    pyodide, _, export = contents.code["pyodide.js"].rpartition(b"export default ")
    plain = dict(contents.plain)
    # No host compresses this file, so its two long texts are gzipped too. static/host/host.js unzips them.
    gzipped = contents.gzipped | {
        "worker.js": runtime.gzipped(b"%bself.pyodideRuntime=%b%b" % (pyodide, export, plain.pop("worker.js"))),
        "licences.txt": runtime.gzipped(plain.pop("licences.txt")),
    }
    urls = {name: _data_url(media_type(name), content) for name, content in plain.items()}
    urls |= {name: _data_url("application/gzip", content) for name, content in gzipped.items()}
    policy = {
        "script-src": f"'{_integrity(early)}' '{_integrity(main)}' 'wasm-unsafe-eval'",
        "worker-src": "data:",
        "connect-src": "data:",
        "style-src": f"'{_integrity(style)}'",
        "img-src": "blob: data:",
    }
    head = (
        f"<script>{early.decode()}</script>\n"
        f"<style>{style.decode()}</style>\n"
        f'<link rel="icon" href="{urls["favicon.png"]}">'
    )
    script = f'<script type="module">{main.decode()}</script>'
    build = {"version": "", "assets": _table(urls, plain, gzipped), "singleFile": None}
    return markup.page(policy, head, script, build)


def _table(urls: dict[str, str], plain: Files, gzipped: Files) -> dict[str, object]:
    """The `Assets` of static/host/assets.d.ts."""
    files = plain | gzipped
    return {name: {"url": urls[name], "size": len(files[name]), "gzip": name in gzipped} for name in files}


def _hashed(name: str, content: bytes) -> str:
    path = PurePosixPath(name)
    return f"assets/{path.stem}.{cache.digest(content)}{path.suffix}"


def _integrity(content: bytes) -> str:
    return f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
