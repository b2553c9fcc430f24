"""Write a site into a folder without harming anything else in it.

The last line of index.html records the hash of every file that a build wrote. A later build replaces or
deletes a file only if it still has that hash.
"""

import json
import re
import secrets
import shutil
from collections.abc import Mapping
from pathlib import Path

from mazefill.site.cache import digest
from mazefill.site.errors import SiteError

INDEX = "index.html"
RECORD = re.compile(rb"<!-- mazefill files, format 1: (\{[^\n]*\}) -->\n\Z")


def write(directory: Path, files: Mapping[str, bytes]) -> None:
    """Write all of `files`, or none, and remove those of an earlier build that are no longer needed."""
    ours = _untouched(directory)
    for name, content in files.items():
        path = directory / name
        if name not in ours and (path.exists() or path.is_symlink()) and _content(path) != content:
            raise SiteError(
                f"{path} is in the way: mazefill did not write it, or it has been changed since. "
                "Nothing was written. Move it, or build into another folder."
            )

    record = json.dumps({name: digest(content) for name, content in files.items()})
    page = files[INDEX] + f"<!-- mazefill files, format 1: {record} -->\n".encode()
    # The page goes last, so that a host serving this folder never offers it before what it needs.
    ordered = {name: content for name, content in files.items() if name != INDEX} | {INDEX: page}
    directory.mkdir(parents=True, exist_ok=True)
    # Not tempfile's: on Windows only their owner can read the files in such a folder, even after they are moved out.
    scratch = directory / f".mazefill-{secrets.token_hex(8)}"
    scratch.mkdir()
    try:
        drafts = {name: scratch / str(number) for number, name in enumerate(ordered)}
        for name, draft in drafts.items():
            (directory / name).parent.mkdir(exist_ok=True)
            draft.write_bytes(ordered[name])
        for name, draft in drafts.items():
            draft.replace(directory / name)
    finally:
        shutil.rmtree(scratch)

    for name in ours - files.keys():
        path = directory / name
        path.unlink()
        if not path.parent.is_symlink() and not any(path.parent.iterdir()):
            path.parent.rmdir()


def _untouched(directory: Path) -> set[str]:
    """The files in `directory` that an earlier build wrote, and that are still as it left them."""
    page = _content(directory / INDEX) or b""
    found = RECORD.search(page)
    try:
        record = json.loads(found[1]) if found else {}
    except ValueError:
        return set()
    inside = (name for name in record if re.fullmatch(r"(assets/)?\w[^/\\:]*", name))
    contents = {name: _content(directory / name) for name in inside} | {INDEX: RECORD.sub(b"", page)}
    return {name for name, content in contents.items() if content is not None and digest(content) == record.get(name)}


def _content(path: Path) -> bytes | None:
    """None for a folder or a link, which a build never writes."""
    return path.read_bytes() if path.is_file() and not path.is_symlink() else None
