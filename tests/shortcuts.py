"""Short ways to what many tests begin with."""

from mazefill import link
from mazefill.load import Page, open_document
from mazefill.make.backtracker import square_walls
from mazefill.make.recipe import Recipe
from mazefill.model.edits import AUTOMATIC
from mazefill.model.limits import MAX_PIXELS
from mazefill.pipeline import solve_loaded


def plain_walls(cols, rows, seed=None, loops=0.0):
    """The matrix of a maze of cols × rows cells, with openings at the top left and the bottom right."""
    return square_walls(Recipe(cols, rows, seed=seed, loops=loops))


def load(source, max_pixels=MAX_PIXELS):
    """The pixels or the maze on the first page of `source`, at full size."""
    return open_document(source, max_pixels).page(1).full().content


def read(loaded, start=None, end=None, adjust=AUTOMATIC):
    """The largest maze in pixels or a matrix, or None."""
    return solve_loaded(Page.of(loaded), start, end, adjust=adjust).maze


def link_text(maze, ends, puzzle):
    """What follows `#maze=` in a link."""
    return link.share(maze, ends, puzzle).text
