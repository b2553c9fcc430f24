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
from mazefill.model.errors import InputError
from mazefill.model.progress import stage
from mazefill.solution import Solution

SUFFIXES = (".png", ".svg", ".pdf", ".txt", ".json")
PREVIEW_SIDE = 1800  # pixels


def check(path: Path, suffixes: Sequence[str] = SUFFIXES, inputs: Sequence[str] = ()) -> str:
    """The extension of `path`, in lower case. Raises InputError if the path will not do."""
    try:
        if path.exists() and any(Path(name).exists() and path.samefile(name) for name in inputs):
            raise _refusal(path, "it is the input. Choose another name")
        if path.is_dir():
            raise _refusal(path, "it is a folder. Give the name of a file")
        if path.suffix.lower() not in suffixes:
            raise _refusal(path, f"its name must end in {' or '.join(', '.join(suffixes).rsplit(', ', 1))}")
        if not path.parent.is_dir():
            raise _refusal(path, "its folder does not exist")
        if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
            raise _refusal(path, "it is read-only, or not an ordinary file")
    except OSError as error:
        raise _refusal(path, error.strerror or str(error)) from error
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
        raise InputError("There is no maze to draw.")
    stage("Drawing the result")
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
    """Write beside `path` and then rename, so that a failure leaves what was there."""
    target = Path(os.path.realpath(path))  # a symbolic link stays one
    draft = target.with_name(f".mazefill-{secrets.token_hex(6)}.part")
    try:
        file = draft.open("xb")
        try:
            with file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise _refusal(path, error.strerror or str(error)) from error


def _refusal(path: Path, reason: str) -> InputError:
    return InputError(f"Cannot write {shown(path)}: {reason}.")


def shown(path: str | os.PathLike[str]) -> str:
    """A file's name with its control characters spelled out, so that it cannot command a terminal."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in os.fspath(path))
