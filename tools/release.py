"""Write the files of a release: the single file, the site as a zip, and a wheel that holds the built page."""

import argparse
import os
import shutil
import sys
import tempfile
from pathlib import Path

from mazefill.site import SiteError, assemble, folder, programs, sources
from mazefill.site.contents import SiteContents, gather

SITE_ZIP = "mazefill-site.zip"
WHEEL_SOURCES = ("py", "static", "index.html", "package.json", "package-lock.json", "pyproject.toml", "README.md")


def write_release(directory: Path) -> list[Path]:
    """Write the three files into `directory`, and give their paths. All are made from the same build of the page."""
    contents = gather()
    site = assemble.hosted(contents)
    with tempfile.TemporaryDirectory() as scratch:
        folder.write(Path(scratch, "site"), site)
        site_zip = Path(shutil.make_archive(str(Path(scratch, SITE_ZIP).with_suffix("")), "zip", Path(scratch, "site")))
        made = [Path(scratch, "site", assemble.SINGLE_FILE), site_zip, _build_wheel(contents, Path(scratch, "project"))]
        directory.mkdir(parents=True, exist_ok=True)
        return [Path(shutil.copy(path, directory)) for path in made]


def _build_wheel(contents: SiteContents, project: Path) -> Path:
    """Build from a copy of the checkout: a built page in the checkout itself would hide changes to its sources."""
    project.mkdir()
    for name in WHEEL_SOURCES:
        source = sources.ROOT / name
        if source.is_dir():
            shutil.copytree(source, project / name, ignore=shutil.ignore_patterns("__pycache__", ".*"))
        else:
            shutil.copy(source, project)
    contents.save(project / sources.PREBUILT.relative_to(sources.ROOT))
    programs.run("build the wheel", sys.executable, "-m", "build", "--wheel", project)
    return next((project / "dist").glob("*.whl"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("directory", nargs="?", type=Path, default=Path("dist"), help="default: dist")
    directory = parser.parse_args().directory
    os.environ["MAZEFILL_PILLOW"] = os.environ.get("MAZEFILL_PILLOW") or "required"
    try:
        print(*write_release(directory), sep="\n")
    except SiteError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
