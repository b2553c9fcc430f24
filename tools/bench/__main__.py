"""Time mazefill beside its peers, and print the figures as Markdown."""

import argparse
import io
import os
import platform
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from functools import partial
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser

from bench import against, browser, mazes, page, pastimes, peers, pictures, scale
from bench.measure import Disagreement
from browsing import chromium
from mazefill import InputError
from mazefill.site import SiteError

MANUAL = Path(__file__).parents[2] / "docs" / "performance.md"
PACKAGES = ("numpy", "Pillow", "pyastar2d", "SciPy", "scikit-image")


def _in_chromium(section: Callable[[Browser], None]) -> None:
    with chromium() as launched:
        section(launched)
        print(f"\nIn Chromium {launched.version}.")


SECTIONS: dict[str, Callable[[Path], None]] = {
    "peers": lambda folder: peers.compare(mazes.standard(folder), with_mean=True),
    "tenfold": scale.tenfold,
    "methods": scale.methods,
    "largest": lambda _: scale.largest(),
    "photo": pictures.photos,
    "pdf": pictures.pdf_page,
    "book": pictures.pdf_book,
    "pyodide": lambda folder: _in_chromium(lambda it: browser.python_in_browser(it, mazes.standard(folder))),
    "page": lambda _: _in_chromium(page.files),
    "pictures": lambda folder: _in_chromium(lambda it: page.pictures(it, folder)),
    "panels": lambda _: _in_chromium(page.panels),
    "play": lambda folder: _in_chromium(lambda it: pastimes.playing(it, folder)),
    "new-book": lambda _: _in_chromium(pastimes.making),
    "start-up": lambda _: _in_chromium(browser.start_up),
}


def main() -> None:
    parser = argparse.ArgumentParser("bench", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="more mazes to time beside the peers")
    parser.add_argument(
        "--only", action="append", choices=[*SECTIONS, "files"], help="run just this section; may be repeated"
    )
    parser.add_argument("--write", action="store_true", help="also put the tables into docs/performance.md")
    older = parser.add_argument_group("to compare the page with an older one, in place of the other sections")
    older.add_argument("--against", metavar="COMMIT", help="anything that git takes for a commit")
    older.add_argument("--pictures", type=Path, metavar="DIR", help="default: pictures that tools/drawing draws")
    older.add_argument("--count", type=int, default=page.PICTURES, metavar="N", help="pictures; default: %(default)s")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be at least 1")
    if options.pictures and not options.against:
        parser.error("--pictures needs --against")
    pictures_given = against.pictures_in(options.pictures, options.count) if options.pictures else None
    if pictures_given == []:
        parser.error(f"{options.pictures} holds no pictures")
    with TemporaryDirectory() as name:
        folder, extras = Path(name), []
        for path in options.files:
            try:
                extras.append(mazes.case_of_file(folder, path))
            except InputError as error:
                parser.error(f"{path}: {error}")
        run = _written if options.write else lambda _, section: section()
        run("machine", lambda: print(_machine()))
        try:
            if extras:
                peers.compare(extras, with_mean=False)
            if options.against:
                site = against.site_of(options.against, folder)
                paths = pictures_given or page.drawn_pictures(folder, options.count)
                run("against", lambda: _in_chromium(lambda it: against.compare(it, options.against, site, paths)))
            for section in SECTIONS:
                if section in (options.only or ([] if options.against else SECTIONS)):
                    run(section, partial(SECTIONS[section], folder))
        except (Disagreement, SiteError) as error:
            sys.exit(str(error))


def _written(name: str, section: Callable[[], None]) -> None:
    """Run a section, and put what it prints between its two markers in the manual, if it has them."""
    with redirect_stdout(io.StringIO()) as printed:
        section()
    print(printed.getvalue(), end="", flush=True)
    begin, end = f"<!-- {name} -->", f"<!-- /{name} -->"
    before, marked, rest = MANUAL.read_text("utf-8").partition(begin)
    if marked:
        MANUAL.write_text(f"{before}{begin}\n{printed.getvalue().strip()}\n{rest[rest.index(end) :]}", "utf-8")


def _machine() -> str:
    processor = platform.processor() or platform.machine()
    if sys.platform == "linux" and (named := Path("/proc/cpuinfo").read_text().partition("model name")[2]):
        processor = named.splitlines()[0].strip("\t :")
    packages = ", ".join(f"{package} {version(package)}" for package in PACKAGES)
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}, load average {os.getloadavg()[0]:.1f} at the start."
        f"\nPython {platform.python_version()}, {packages}."
    )


if __name__ == "__main__":
    main()
