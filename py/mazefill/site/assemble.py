"""Put the site together in memory, as a mapping from each file's path to its content."""

import base64
import hashlib
import json
from dataclasses import dataclass
from pathlib import PurePosixPath

from mazefill.site import cache, icons, licences, markup, pillow, programs, runtime, sources
from mazefill.site.bundle import ANY_BROWSER, bundle
from mazefill.site.media import media_type

Files = dict[str, bytes]

SINGLE_FILE = "mazefill.html"
HOSTED_POLICY = {
    "worker-src": "'self' blob:",
    "connect-src": "'self'",
    "style-src": "'self'",
    "img-src": "'self' blob: data:",
    "manifest-src": "'self'",
}


@dataclass(frozen=True)
class Contents:
    """What both forms of the site are made of."""

    early: bytes  # the script that runs first, in any browser
    script: bytes
    style: bytes
    pyodide: bytes  # its JavaScript half, a module
    plain: Files  # the worker, the samples, the licences and the favicon
    gzipped: Files  # the parts of Python


def hosted() -> Files:
    """The site for a static host. Each file in assets/ has its hash in its name, so versions cannot mix."""
    contents = gather()
    gzipped = contents.gzipped
    plain = contents.plain | {"pyodide.js": contents.pyodide, "main.js": contents.script, "style.css": contents.style}
    plain |= {name: icons.draw(name) for name in icons.ICONS}
    # Not .gz, which some hosts unzip on the way.
    urls = {name: _hashed(f"{name}.bin", content) for name, content in gzipped.items()}
    urls |= {name: _hashed(name, content) for name, content in plain.items()}
    plain["manifest.json"] = icons.manifest(urls)
    urls["manifest.json"] = _hashed("manifest.json", plain["manifest.json"])
    assets = {urls[name]: content for name, content in (plain | gzipped).items()}

    def page(version: str) -> bytes:
        head = (
            f"<script data-folder>{contents.early.decode()}</script>\n"
            f'<link rel="stylesheet" href="{urls["style.css"]}">\n'
            f'<link rel="modulepreload" href="{urls["main.js"]}">\n'
            f'<link rel="icon" href="{urls["favicon.png"]}">\n'
            f'<link rel="apple-touch-icon" href="{urls["icon-192.png"]}">\n'
            f'<link rel="manifest" href="{urls["manifest.json"]}">'
        )
        script = f'<script type="module" src="{urls["main.js"]}"></script>'
        build = {"version": version, "assets": _table(urls, plain, gzipped), "singleFile": SINGLE_FILE}
        policy = {"script-src": f"'self' '{_integrity(contents.early)}' 'wasm-unsafe-eval'"} | HOSTED_POLICY
        return markup.page(policy, head, script, build)

    version = cache.digest(page(""))  # The page names every asset, so this covers them too.
    integrity = {url: _integrity(content) for url, content in assets.items()}
    service_worker = bundle(["host/service-worker.js"], {"BUILD": {"version": version, "integrity": integrity}})
    return assets | service_worker.files | {SINGLE_FILE: _inlined(contents), "index.html": page(version)}


def first_visit(site: Files) -> Files:
    """The files of a hosted site that may be fetched before the first answer for a picture."""
    later = (SINGLE_FILE, *(f"assets/{package}." for package in runtime.ON_DEMAND))
    return {name: content for name, content in site.items() if not name.startswith(later)}


def single_file() -> Files:
    return {"index.html": _inlined(gather())}


def gather() -> Contents:
    programs.node()  # Without Node, say so before anything is downloaded.
    modules = programs.node_modules()
    wheels = {"numpy": runtime.numpy_wheel(), "pypdfium2": runtime.pdfium_wheel()}
    if wheel := pillow.find_wheel():
        wheels["pillow"] = wheel
    lock = json.loads((modules / "pyodide" / "pyodide-lock.json").read_bytes())
    code = bundle(["main.js", "style.css", "worker.js"], {"PYODIDE_LOCK": {"info": lock["info"], "packages": {}}})
    samples = sorted((sources.ROOT / "static" / "samples").glob("[!.]*.*"))
    plain = {f"samples/{path.name}": path.read_bytes() for path in samples} | {
        "worker.js": code.files["worker.js"],
        "favicon.png": icons.draw("favicon.png"),
        # The byte-order mark tells the encoding, which not every host does.
        "licences.txt": licences.notices(modules, code.packages, wheels.values()).encode("utf-8-sig"),
    }
    early = bundle(["host/early.js"], {}, ANY_BROWSER).files["early.js"]
    pyodide = (modules / "pyodide" / "pyodide.asm.mjs").read_bytes()
    python = runtime.parts(modules / "pyodide", wheels)
    return Contents(early, code.files["main.js"], code.files["style.css"], pyodide, plain, python)


def _inlined(contents: Contents) -> bytes:
    """The page with every asset inside it as a data: URL."""
    # WebKit lets a worker that starts from a data: URL import no blob, so Pyodide's script is joined to the worker's.
    pyodide, _, export = contents.pyodide.rpartition(b"export default ")
    plain = contents.plain | {
        "worker.js": b"%bself.pyodideRuntime=%b%b" % (pyodide, export, contents.plain["worker.js"])
    }
    urls = {name: _data_url(media_type(name), content) for name, content in plain.items()}
    urls |= {name: _data_url("application/gzip", content) for name, content in contents.gzipped.items()}
    policy = {
        "script-src": f"'{_integrity(contents.early)}' '{_integrity(contents.script)}' 'wasm-unsafe-eval'",
        "worker-src": "data:",
        "connect-src": "data:",
        "style-src": f"'{_integrity(contents.style)}'",
        "img-src": "blob: data:",
    }
    head = (
        f"<script>{contents.early.decode()}</script>\n"
        f"<style>{contents.style.decode()}</style>\n"
        f'<link rel="icon" href="{urls["favicon.png"]}">'
    )
    script = f'<script type="module">{contents.script.decode()}</script>'
    build = {"version": "", "assets": _table(urls, plain, contents.gzipped), "singleFile": None}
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
