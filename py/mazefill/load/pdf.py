"""Render the pages of a PDF with PDFium, each as finely as its corridors need.

No form environment is ever set up, and without one PDFium runs no script and follows no link.
"""

import math
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial

import numpy as np
import pypdfium2 as pdfium

from mazefill.load.fineness import CLEAR_CORRIDOR, narrowest_corridor
from mazefill.load.page import Document, Page
from mazefill.load.pdf_content import PageContent
from mazefill.load.pdf_words import words_of
from mazefill.load.pdfium_lock import PDFIUM
from mazefill.load.pixels import assemble
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Pixels
from mazefill.model.messages import Message
from mazefill.model.progress import stage

USUAL_PIXELS = 2_100_000  # a Letter or A4 page at 150 dpi. Pages of any size get as many, since size says nothing
MOST_PIXELS = 26_000_000
LONGEST_SIDE = 20_000  # pixels, for a page like a ribbon
TRAILER_BYTES = 1 << 16  # how far from the file's end its end marker is looked for

_DAMAGED = Message("pdf.damaged")
_ENCRYPTED = Message("pdf.encrypted")
_CAUSES = {
    pdfium.raw.FPDF_ERR_PASSWORD: _ENCRYPTED,
    pdfium.raw.FPDF_ERR_SECURITY: _ENCRYPTED,
}


def open_pdf(data: bytes, max_pixels: int) -> Document:
    """The PDF `data`, once it is known to be whole. Of several pages, a bad one fails only when asked for."""
    if b"%%EOF" not in data[-TRAILER_BYTES:]:  # PDFium would show what there is of it, which may be half a maze
        raise InputError(_DAMAGED)
    with _opened(data) as pdf:
        if len(pdf) > limits.MAX_PDF_PAGES:
            raise InputError(Message("pdf.too-many-pages", pages=len(pdf), limit=limits.MAX_PDF_PAGES))
        if len(pdf) == 1:
            _check_page(pdf, 1)
        return Document(len(pdf), partial(_page, data, min(max_pixels, MOST_PIXELS)), data)


@contextmanager
def _opened(data: bytes, damaged: str = _DAMAGED) -> Iterator[pdfium.PdfDocument]:
    """Opened anew for each page, because PDFium keeps the fonts and pictures that it has met until it is closed."""
    with PDFIUM:
        handle = pdfium.raw.FPDF_LoadMemDocument64(data, len(data), None)
        if not handle:
            raise InputError(_CAUSES.get(pdfium.raw.FPDF_GetLastError(), _DAMAGED))
        with closing(pdfium.PdfDocument(handle)) as pdf:
            if not len(pdf):
                raise InputError(Message("pdf.empty"))
            try:
                yield pdf
            except pdfium.PdfiumError as error:
                raise InputError(damaged) from error


def _check_page(pdf: pdfium.PdfDocument, number: int) -> None:
    """Raise InputError if the page is past a limit. Its commands are not run."""
    width, height = pdf.get_page_size(number - 1)
    if (side := max(width, height)) > limits.MAX_PDF_SIDE:
        raise InputError(
            Message("pdf.long-page", number=number, inches=round(side / 72), limit=limits.MAX_PDF_SIDE // 72)
        )
    if not min(width, height) > 0:
        raise InputError(Message("pdf.cropped-page", number=number))
    if PageContent(pdf, number - 1).command_bytes() > limits.MAX_PDF_COMMAND_BYTES:
        raise InputError(
            Message(
                "pdf.heavy-page",
                number=number,
                commands=limits.MAX_PDF_COMMAND_BYTES / 1e6,
                pixels=limits.MAX_PIXELS / 1e6,
            )
        )


def _page(data: bytes, most_pixels: int, number: int) -> Page:
    stage(Message("stage.pdf-page"))
    deadline = time.monotonic() + limits.MAX_PDF_DRAWING_SECONDS
    with _opened(data, Message("pdf.damaged-page", number=number)) as pdf:
        _check_page(pdf, number)
        with closing(pdf[number - 1]) as page:
            try:
                pixels = _render_finely_enough(page, most_pixels, deadline)
            except TimeoutError:
                raise InputError(
                    Message("pdf.slow-page", number=number, seconds=limits.MAX_PDF_DRAWING_SECONDS)
                ) from None
            size = pixels.shape[1], len(pixels)
            return Page(pixels, size, number, words=words_of(page, size))


def _render_finely_enough(page: pdfium.PdfPage, most_pixels: int, deadline: float) -> Pixels:
    width, height = page.get_size()
    finest = min(math.sqrt(most_pixels / (width * height)), LONGEST_SIDE / max(width, height))
    scale = min(math.sqrt(USUAL_PIXELS / (width * height)), finest)
    pixels = _render(page, scale, deadline)
    # Measured again after each step, as a very fine maze is at first only a blur.
    while scale < finest and (corridor := narrowest_corridor(pixels)) < CLEAR_CORRIDOR:
        scale = min(scale * 1.2 * CLEAR_CORRIDOR / corridor, finest)
        pixels = _render(page, scale, deadline)
    return pixels


def _render(page: pdfium.PdfPage, scale: float, deadline: float) -> Pixels:
    """The page with its annotations. PDFium asks now and then whether to pause, and is told to at the `deadline`."""
    raw, (width, height) = pdfium.raw, (math.ceil(side * scale) for side in page.get_size())
    pause = raw.IFSDK_PAUSE(version=1)
    pause.NeedToPauseNow = type(pause.NeedToPauseNow)(lambda _: time.monotonic() > deadline)
    with closing(pdfium.PdfBitmap.new_native(width, height, raw.FPDFBitmap_BGR, rev_byteorder=True)) as bitmap:
        bitmap.fill_rect((255, 255, 255, 255), 0, 0, width, height)
        flags = raw.FPDF_ANNOT | raw.FPDF_REVERSE_BYTE_ORDER
        status = raw.FPDF_RenderPageBitmap_Start(bitmap, page, 0, 0, width, height, 0, flags, pause)
        while status == raw.FPDF_RENDER_TOBECONTINUED and time.monotonic() <= deadline:
            status = raw.FPDF_RenderPage_Continue(page, pause)
        raw.FPDF_RenderPage_Close(page)
        if status != raw.FPDF_RENDER_DONE:
            raise TimeoutError if status == raw.FPDF_RENDER_TOBECONTINUED else pdfium.PdfiumError
        rgb = bitmap.to_numpy()
        return assemble(lambda top, bottom: np.asarray(rgb[top:bottom]), width, height)
