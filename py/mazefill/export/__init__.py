"""A solution as a file. None of this needs Pillow."""

from mazefill.export.png import to_png
from mazefill.export.svg import to_svg
from mazefill.export.text import to_json, to_matrix_text, to_text, to_text_file

__all__ = ["to_json", "to_matrix_text", "to_png", "to_svg", "to_text", "to_text_file"]
