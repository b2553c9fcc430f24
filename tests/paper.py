"""A solved picture to export, and files as pixels and text by programs other than those that mazefill uses."""

import io
import shutil
import subprocess
import tempfile

import numpy as np
import pytest

from mazefill.model.maze import Maze
from mazefill.routing import solve_maze


def pictured(walls, cell=24, corner=(15, 15), size=None):
    """A picture of `walls` and its solution, which do not depend on how pictures are read."""
    (left, top), (rows, cols) = corner, walls.shape
    width, height = size or (cols * cell + 2 * left, rows * cell + 2 * top)
    pixels = np.full((height, width), 240, np.uint8)
    pixels[top:, left:][: rows * cell, : cols * cell] = np.where(walls, 20, 240).repeat(cell, 0).repeat(cell, 1)
    xs, ys = np.arange(cols + 1) * cell + left - 0.5, np.arange(rows + 1) * cell + top - 0.5
    maze = Maze(walls, "lattice", (width, height), xs, ys, cell, walls)
    return solve_maze(maze, *maze.centres([(1, 0), (cols - 2, rows - 1)]).tolist()), pixels


def opened(data):
    return np.asarray(pytest.importorskip("PIL.Image").open(io.BytesIO(data)).convert("RGB"))


def rendered_svg(svg):
    return opened(_run(["rsvg-convert"], svg.encode()))


def rendered_pdf(data, page=1, dpi=100):
    return opened(_run(["pdftoppm", "-cropbox", "-r", str(dpi), "-f", str(page), "-l", str(page), "-"], data))


def rendered_by_three(data, page=1, dpi=100):
    """The page as Poppler, MuPDF and PDFium show it. Their complaints about the original's own faults are let pass."""
    import pypdfium2 as pdfium

    with tempfile.NamedTemporaryFile(suffix=".pdf") as file:
        file.write(data)
        file.flush()
        poppler = ["pdftoppm", "-cropbox", "-r", str(dpi), "-f", str(page), "-l", str(page), file.name]
        mupdf = ["mutool", "draw", "-q", "-F", "ppm", "-r", str(dpi), "-o", "-", file.name, str(page)]
        pictures = [opened(_run(command, b"", quiet=False)) for command in (poppler, mupdf)]
    with pdfium.PdfDocument(data) as document:
        return [*pictures, document[page - 1].render(dpi / 72, rev_byteorder=True).to_numpy().copy()]


def text_of(data):
    """The text of each page."""
    return [page.strip() for page in _run(["pdftotext", "-", "-"], data).decode().split("\f")[:-1]]


def shows(picture, colour, tolerance=12):
    """Where `picture` has the colour #rrggbb."""
    return (abs(picture.astype(int) - list(bytes.fromhex(colour[1:]))) <= tolerance).all(-1)


def at(picture, points, scale=1):
    x, y = ((np.array(points) + 0.5) * scale).astype(int).T
    return picture[y, x]


def _run(command, data, quiet=True):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, input=data, capture_output=True, check=True)
    assert not (quiet and done.stderr)
    return done.stdout
