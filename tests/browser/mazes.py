"""A small maze whose every cell is known, for the tests of the page."""

import io
from pathlib import Path

import numpy as np
from PIL import Image

import mazefill
from shortcuts import plain_walls

ROOT = Path(__file__).parents[2]
EXAMPLES, SAMPLES = ROOT / "tests" / "examples", ROOT / "static" / "samples"

SCALE, MARGIN = 10, 20  # pixels
WALLS = plain_walls(12, 9, seed=1)
CELLS = mazefill.solve(WALLS).route


def picture(walls=WALLS, wall=0, floor=255, margin=MARGIN):
    grey = np.where(walls, wall, floor).astype(np.uint8).repeat(SCALE, 0).repeat(SCALE, 1)
    return Image.fromarray(np.pad(grey, margin, constant_values=floor))


def saved(image, kind="PNG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def at(cells):
    """The middles of cells in `picture`."""
    return MARGIN + SCALE * np.asarray(cells) + (SCALE - 1) / 2


def stroke(cell, across=True):
    """The tips of a short stroke over a cell of the route: across the way, or along it."""
    way = CELLS[CELLS.tolist().index(list(cell)) + 1] - cell
    return at(cell + np.outer((-0.5, 0.5), way[::-1] if across else way))


def changed(*cells, to):
    walls = WALLS.copy()
    for x, y in cells:
        walls[y, x] = to
    return walls


def cells_of(mask):
    return np.argwhere(mask)[:, ::-1]


def as_text(walls):
    return "\n".join(" ".join(map(str, row)) for row in walls.astype(int))


def as_svg(walls=WALLS, more=""):
    squares = "".join(f"M{x} {y}h1v1h-1z" for x, y in cells_of(walls))
    box = f"-2 -2 {walls.shape[1] + 4} {walls.shape[0] + 4}"
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}"><path d="{squares}"/>{more}</svg>'


GAP = next(cell for cell in CELLS[len(CELLS) // 2 :] if cell.sum() % 2)  # on the route, between two cells
PATH = at(CELLS[2:-2])  # the route, clear of the marks at its ends
DEAD_ENDS = at(cells_of(~changed(*CELLS, to=True)))
