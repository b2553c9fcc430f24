"""Installed outside the checkout, `solve`, `build` and `serve` work."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
import zipfile
from pathlib import Path
from urllib.request import urlopen

import pytest
from packaging.requirements import Requirement

from mazefill.site import sources
from release import WHEEL_SOURCES, write_release


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def as_wheel(project):
    """By way of a source distribution, so that this too is shown to be whole."""
    run(sys.executable, "-m", "build", project)
    return next((project / "dist").glob("*.whl"))


def as_git_url(project):
    run("git", "init", cwd=project)
    run("git", "add", ".", cwd=project)
    settings = ("-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false")
    run("git", *settings, "commit", "--message=All", cwd=project)
    return f"git+{project.as_uri()}"


def install(requirement, folder):
    """The `mazefill` command of a new environment, which borrows its dependencies from this one."""
    venv.create(folder, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    python = shutil.which("python", path=paths["scripts"])
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", requirement)
    # Python does not read .pth files in a folder that a .pth file names, so the checkout stays out of sight.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    assert Path(run(python, "-c", "import mazefill; print(mazefill.__file__)").strip()).is_relative_to(folder)
    return shutil.which("mazefill", path=paths["scripts"])


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
def test_the_installed_commands_work(package, tmp_path, pytestconfig, monkeypatch, pillow_wheel):
    project = tmp_path / "project"
    root = pytestconfig.rootpath
    shutil.copytree(
        root, project, ignore=lambda at, names: set(names) - {*WHEEL_SOURCES, ".gitignore"} if at == str(root) else ()
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    mazefill = install(package(project), tmp_path / "environment")
    project.rename(tmp_path / "gone")

    shipped = next((tmp_path / "environment").rglob("site-packages/mazefill"))
    source = tmp_path / "gone/py/mazefill"
    wanted = [path.relative_to(source) for path in source.rglob("*.*") if "__pycache__" not in path.parts]
    assert Path("py.typed") in wanted
    assert [path for path in wanted if not (shipped / path).exists()] == []

    Path("maze.txt").write_text("1011\n1001\n1101\n")
    assert json.loads(run(mazefill, "solve", "maze.txt", "--json"))["status"] == "solved"

    check_build_and_serve(mazefill)


def test_a_release_builds_and_serves_the_page_with_no_node_and_no_download(tmp_path, monkeypatch, pillow_wheel):
    single_file, site_zip, wheel = write_release(tmp_path / "dist")
    assert not sources.PREBUILT.exists()
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    mazefill = install(wheel, tmp_path / "environment")
    (empty := tmp_path / "empty").mkdir()
    for name in "PATH", "HOME", "XDG_CACHE_HOME":
        monkeypatch.setenv(name, str(empty))

    check_build_and_serve(mazefill)
    assert list(empty.iterdir()) == []  # Whatever is downloaded goes to the cache.
    assert Path("site/mazefill.html").read_bytes() == single_file.read_bytes()
    with zipfile.ZipFile(site_zip) as archive:
        zipped = {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
    built = {path.relative_to("site").as_posix(): path.read_bytes() for path in Path("site").rglob("*.*")}
    assert [name for name in zipped | built if zipped.get(name) != built.get(name)] == []


@pytest.mark.parametrize(
    ("system", "version", "wanted"),
    [
        ("linux", "#1 SMP PREEMPT_DYNAMIC", True),
        ("win32", "10.0.22631", True),
        ("darwin", "Darwin Kernel Version 22.1.0", True),
        ("darwin", "Darwin Kernel Version 21.6.0", False),
        ("darwin", "Darwin Kernel Version 19.6.0", False),
        ("freebsd14", "FreeBSD 14.1-RELEASE", False),
    ],
)
def test_pdfium_is_required_only_where_it_has_a_wheel(pytestconfig, system, version, wanted):
    project = tomllib.loads((pytestconfig.rootpath / "pyproject.toml").read_text("utf-8"))["project"]
    (pdfium,) = (Requirement(line) for line in project["dependencies"] if line.startswith("pypdfium2"))
    assert pdfium.marker.evaluate({"sys_platform": system, "platform_version": version}) == wanted


def check_build_and_serve(mazefill):
    run(mazefill, "build", "site")
    script = re.search(r'<script type="module" src="(.*?)"', Path("site/index.html").read_text("utf-8"))[1]

    with subprocess.Popen([mazefill, "serve", "--port=0", "--no-open"], stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with urlopen(url + script) as response:
                assert response.read() == Path("site", script).read_bytes()
        finally:
            server.terminate()
