"""An answer as a file: its name is checked before the work begins, and it is replaced whole or not at all."""

import io
import os
import secrets
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from mazefill import export
from mazefill.export.key import Key
from mazefill.load import Document, Page
from mazefill.load.page import FileIdentity, identity_of
from mazefill.model.errors import InputError
from mazefill.model.messages import Message
from mazefill.model.progress import stage
from mazefill.solution import Solution

SUFFIXES = (".png", ".svg", ".pdf", ".txt", ".json")
PREVIEW_SIDE = 1800  # pixels


def check(path: Path, suffixes: Sequence[str] = SUFFIXES, inputs: Sequence[FileIdentity | None] = ()) -> str:
    """The extension of `path`, in lower case. Raises InputError if the path will not do, or is one of the `inputs`."""
    name = printable(path)
    try:
        if path.is_dir():
            raise InputError(f"Cannot write {name}: it is a folder. Give the name of a file.")
        if identity_of(path) in {*inputs} - {None}:
            raise InputError(f"Cannot write {name}: it is the input. Choose another name.")
        if path.suffix.lower() not in suffixes:
            endings = " or ".join(", ".join(suffixes).rsplit(", ", 1))
            raise InputError(f"Cannot write {name}: its name must end in {endings}.")
        if not path.parent.is_dir():
            raise InputError(f"Cannot write {name}: its folder does not exist.")
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise InputError(f"Cannot write {name}: it is read-only, or not an ordinary file.")
    except OSError as error:
        raise cannot_write(path, error) from error
    return path.suffix.lower()


def render(
    suffix: str, solutions: Sequence[Solution], page: Page | None, route: bool = True, clean: bool = False
) -> bytes | str:
    """The content of a file with the extension `suffix`, for the answers of one `page`."""
    if suffix in (".json", ".txt"):
        solutions = solutions if route else [unsolved(solution) for solution in solutions]
        if suffix == ".json":
            return "".join(f"{export.to_json(solution)}\n" for solution in solutions)
        if len(solutions) > 1:
            raise InputError(f"A .txt file holds one maze, and there are {len(solutions)}. Write a .pdf or a .png.")
        return export.to_text_file(solutions[0])
    if not all(solution.maze for solution in solutions):
        raise InputError(Message("save.nothing-to-draw"))
    stage(Message("stage.drawing"))
    draw: Any = {".png": export.to_png, ".svg": export.to_svg, ".pdf": export.to_pdf}[suffix]
    if clean:
        return draw(export.clean_copies(solutions), route=route, border=True)
    return draw(solutions, page and page.full().pixels, route=route)


def render_on(
    document: Document | None, suffix: str, solution: Solution, route: bool = True, clean: bool = False
) -> bytes | str:
    """The same for one answer, on its page of `document`. The page of a PDF stays as it was, under the route."""
    page = document.page(solution.page) if document and suffix not in (".json", ".txt") and not clean else None
    if not (suffix == ".pdf" and document and document.pdf and page and solution.maze):
        return render(suffix, [solution], page, route, clean)
    with Key() as key:
        key.add_pdf(document.pdf)
        key.mark(solution.page, [solution], page.pixels, route=route)
        return key.finish()


def preview(document: Document | None, solution: Solution) -> bytes:
    """A PNG to look at, small enough to be kept in a notebook."""
    png = export.to_png(solution, document.page(solution.page).full().pixels if document else None)
    if max(solution.size) <= PREVIEW_SIDE:
        return png
    from PIL.PngImagePlugin import PngImageFile

    small, file = PngImageFile(io.BytesIO(png)).convert("RGB"), io.BytesIO()
    small.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
    small.save(file, "PNG")
    return file.getvalue()


def unsolved(solution: Solution) -> Solution:
    """The maze and its ends, with nothing that gives the route away."""
    nothing = solution.route[:0]
    message = "The route is left out." if solution.status == "solved" else solution.message
    return replace(solution, message=message, route=nothing, route_cells=None, draft=nothing, draft_cells=None)


def write(path: Path, content: bytes | str) -> None:
    """Write a file whole, or leave what was there."""
    write_together({path: content})


def write_together(files: dict[Path, bytes | str]) -> None:
    """Write each file beside its place, and rename them only once all are written, so that they stay a set."""
    renames: list[tuple[Path, Path, Path]] = []
    try:
        for path, content in files.items():
            target = Path(os.path.realpath(path))  # a symbolic link stays one
            temporary = target.with_name(f".mazefill-{secrets.token_hex(6)}.part")
            with temporary.open("xb") as file:
                renames.append((path, temporary, target))
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, temporary)
        # The last goes first. It is the answer key, which a viewer on Windows is the likelier to hold locked.
        for path, temporary, target in reversed(renames):  # noqa: B007 (the error names it)
            temporary.replace(target)
    except OSError as error:
        raise cannot_write(path, error) from error
    finally:
        for _, temporary, _ in renames:
            temporary.unlink(missing_ok=True)


def cannot_write(path: Path, error: OSError) -> InputError:
    return InputError(f"Cannot write {printable(path)}: {error.strerror or error}.")


def printable(path: str | os.PathLike[str]) -> str:
    """A file's name, or other text of the user's, with its control characters spelled out, for a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in os.fspath(path))
