"""Writing a site never harms a file that mazefill did not write."""

import json
from pathlib import Path

import pytest

from mazefill.site import SiteError, folder
from mazefill.site.cache import digest

FIRST = {"index.html": b"first\n", "service-worker.js": b"one", "assets/a.1.js": b"a1", "assets/b.1.js": b"b"}
SECOND = {"index.html": b"second\n", "service-worker.js": b"two", "assets/a.2.js": b"a2", "assets/b.1.js": b"b"}


def contents(directory):
    return {p.relative_to(directory).as_posix(): p.read_bytes() for p in directory.rglob("*") if p.is_file()}


def test_a_second_build_replaces_the_first_and_leaves_other_files(tmp_path):
    folder.write(tmp_path, FIRST)
    theirs = {"CNAME": b"example.org", "assets/a.3.js": b"named like ours"}
    for name, content in theirs.items():
        (tmp_path / name).write_bytes(content)
    folder.write(tmp_path, SECOND)
    written = contents(tmp_path)
    assert written["index.html"].startswith(b"second\n")
    assert written == SECOND | theirs | {"index.html": written["index.html"]}


def test_a_single_file_replaces_a_whole_site(tmp_path):
    folder.write(tmp_path, FIRST)
    folder.write(tmp_path, {"index.html": b"all in one\n"})
    assert [path.name for path in tmp_path.iterdir()] == ["index.html"]


def test_a_file_of_ours_that_was_edited_is_not_deleted(tmp_path):
    folder.write(tmp_path, FIRST)
    (tmp_path / "assets/a.1.js").write_bytes(b"edited")
    folder.write(tmp_path, SECOND)
    assert (tmp_path / "assets/a.1.js").read_bytes() == b"edited"


@pytest.mark.parametrize("built_before", [False, True])
@pytest.mark.parametrize("name", ["index.html", "service-worker.js"])
def test_a_file_in_the_way_stops_the_build_before_it_writes(tmp_path, name, built_before):
    if built_before:
        folder.write(tmp_path, FIRST)
    (tmp_path / name).write_bytes(b"theirs" + contents(tmp_path).get(name, b""))
    before = contents(tmp_path)
    with pytest.raises(SiteError, match=f"{name} is in the way"):
        folder.write(tmp_path, SECOND)
    assert contents(tmp_path) == before


def test_a_record_cannot_reach_outside_the_folder(tmp_path):
    outside = tmp_path / "outside.txt"
    outside.write_bytes(b"keep")
    names = ["../outside.txt", "assets/../../outside.txt", str(outside)]
    record = {"index.html": digest(b"page\n")} | dict.fromkeys(names, digest(b"keep"))
    (tmp_path / "site/assets").mkdir(parents=True)
    (tmp_path / "site/index.html").write_bytes(
        f"page\n<!-- mazefill files, format 1: {json.dumps(record)} -->\n".encode()
    )
    folder.write(tmp_path / "site", FIRST)
    assert outside.read_bytes() == b"keep"


def test_a_full_disk_leaves_the_earlier_site_whole(tmp_path, monkeypatch):
    folder.write(tmp_path, FIRST)
    before = contents(tmp_path)
    write_bytes = Path.write_bytes

    def fail_on_the_page(path, content):
        if content.startswith(b"second"):
            raise OSError("No space left on device")
        write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", fail_on_the_page)
    with pytest.raises(OSError, match="No space"):
        folder.write(tmp_path, SECOND)
    assert contents(tmp_path) == before
