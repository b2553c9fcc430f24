"""The grid reader: fits a grid of square cells to a picture, and decides once for each cell or each side of one."""

from mazefill.vision.readers.grid.reading import GridReading
from mazefill.vision.readers.grid.search import read_grid

__all__ = ["GridReading", "read_grid"]
