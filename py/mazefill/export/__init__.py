"""A solution as a file. None of this needs Pillow."""

from mazefill.export.clean import clean_copies
from mazefill.export.colours import route_colour, stroke_colours, tones
from mazefill.export.pdf import to_pdf
from mazefill.export.png import to_png
from mazefill.export.record import to_json
from mazefill.export.retouch import picture
from mazefill.export.svg import to_svg
from mazefill.export.text import to_matrix_text, to_text, to_text_file
from mazefill.export.walls import wall_lines

__all__ = [
    "clean_copies",
    "picture",
    "route_colour",
    "stroke_colours",
    "to_json",
    "to_matrix_text",
    "to_pdf",
    "to_png",
    "to_svg",
    "to_text",
    "to_text_file",
    "tones",
    "wall_lines",
]
