"""Render the pages of a PDF with PDFium, each as finely as its corridors need.

No form environment is ever set up, and without one PDFium runs no script and follows no link.
"""

import math
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

import numpy as np
import pypdfium2 as pdfium

from mazefill.load.fineness import CLEAR_CORRIDOR, narrowest_corridor
from mazefill.load.page import Document, Page
from mazefill.load.pdf_words import words_of
from mazefill.load.pdfium_lock import PDFIUM
from mazefill.load.pixels import assemble
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Pixels
from mazefill.model.progress import stage

USUAL_PIXELS = 2_100_000  # a Letter or A4 page at 150 dpi. Pages of any size get as many, since size says nothing
MOST_PIXELS = 26_000_000
LONGEST_SIDE = 20_000  # pixels, for a page like a ribbon
TRAILER_BYTES = 1 << 16  # how far from the file's end its end marker is looked for

_DAMAGED = "This PDF is cut short or damaged. Save or download it again."
_ENCRYPTED = "This PDF is encrypted. Open it with its password and save or print a copy without one."
_CAUSES = {
    pdfium.raw.FPDF_ERR_PASSWORD: _ENCRYPTED,
    pdfium.raw.FPDF_ERR_SECURITY: _ENCRYPTED,
}


def open_pdf(data: bytes, max_pixels: int) -> Document:
    """The PDF `data`, once it is known to be whole and within the limits."""
    if b"%%EOF" not in data[-TRAILER_BYTES:]:  # PDFium would show what there is of it, which may be half a maze
        raise InputError(_DAMAGED)
    with _opened(data) as pdf:
        if len(pdf) > limits.MAX_PDF_PAGES:
            raise InputError(
                f"This PDF has {len(pdf):,} pages, past the limit of {limits.MAX_PDF_PAGES}. Split it into parts."
            )
        for index in range(len(pdf)):
            if (side := max(pdf.get_page_size(index))) > limits.MAX_PDF_SIDE:
                raise InputError(
                    f"Page {index + 1} of this PDF is {side / 72:,.0f} inches long, past the limit of "
                    f"{limits.MAX_PDF_SIDE // 72} inches. Print it to a smaller page."
                )
        return Document(len(pdf), partial(_page, data, min(max_pixels, MOST_PIXELS)), data)


@contextmanager
def _opened(data: bytes) -> Iterator[pdfium.PdfDocument]:
    """Opened anew for each page, because PDFium keeps the fonts and pictures that it has met until it is closed."""
    with PDFIUM:
        handle = pdfium.raw.FPDF_LoadMemDocument64(data, len(data), None)
        if not handle:
            raise InputError(_CAUSES.get(pdfium.raw.FPDF_GetLastError(), _DAMAGED))
        with closing(pdfium.PdfDocument(handle)) as pdf:
            if not len(pdf):
                raise InputError("This PDF is empty: it has no pages.")
            try:
                yield pdf
            except pdfium.PdfiumError as error:
                raise InputError(_DAMAGED) from error


def _page(data: bytes, most_pixels: int, number: int) -> Page:
    stage("Drawing the page")
    with _opened(data) as pdf, closing(pdf[number - 1]) as page:
        width, height = page.get_size()
        finest = min(math.sqrt(most_pixels / (width * height)), LONGEST_SIDE / max(width, height))
        scale = min(math.sqrt(USUAL_PIXELS / (width * height)), finest)
        pixels = _rendered(page, scale)
        # Measured again after each step, as a very fine maze is at first only a blur.
        while scale < finest and (corridor := narrowest_corridor(pixels)) < CLEAR_CORRIDOR:
            scale = min(scale * 1.2 * CLEAR_CORRIDOR / corridor, finest)
            pixels = _rendered(page, scale)
        size = pixels.shape[1], len(pixels)
        return Page(pixels, size, number, words=words_of(page, size))


def _rendered(page: pdfium.PdfPage, scale: float) -> Pixels:
    with closing(page.render(scale, may_draw_forms=False, rev_byteorder=True)) as bitmap:
        rgb = bitmap.to_numpy()
        return assemble(lambda top, bottom: np.asarray(rgb[top:bottom]), bitmap.width, bitmap.height)
