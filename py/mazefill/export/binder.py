"""Join PDFs and draw on their pages, with PDFium. What the pages held is never written anew."""

import ctypes
import io
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager

import pypdfium2 as pdfium

from mazefill.errors import InputError
from mazefill.export.pdf import Size
from mazefill.pdfium_lock import PDFIUM

DEEPEST = 32  # graphics states that a page may leave open; the format allows 28
_DEVICE = 1 << 16  # PDFium maps whole pixels only, so it is asked about a very fine picture


class Binder:
    """One document. The first that is added keeps its bookmarks, layers and the like."""

    def __init__(self) -> None:
        self._pdf: pdfium.PdfDocument = None

    def add(self, data: bytes) -> int:
        """Append the pages of a PDF, and give the number that came before them."""
        with _turn():
            if self._pdf is None:
                self._pdf = pdfium.PdfDocument(data)
                return 0
            before = len(self._pdf)
            with closing(pdfium.PdfDocument(data)) as other:
                self._pdf.import_pages(other)
            return before

    def overlay(self, index: int, drawing: Callable[[Size], bytes]) -> None:
        """Lay a PDF of one page, which `drawing` makes for a size, over page `index` as that is shown."""
        with _turn():
            with closing(self._pdf[index]) as page:
                size, place = page.get_size(), _from_shown(page)
            with closing(pdfium.PdfDocument(drawing(size))) as source:
                form = source.page_as_xobject(0, self._pdf)
            with closing(form):
                if not any(self._laid(index, form, place) for _ in range(DEEPEST)):
                    raise InputError(f"Page {index + 1} cannot be drawn on. Print the PDF to a new file, and try that.")

    def saved(self) -> bytes:
        """The file."""
        file = io.BytesIO()
        with _turn():
            self._pdf.save(file)
        return file.getvalue()

    def close(self) -> None:
        """Free PDFium's memory."""
        with PDFIUM:
            if self._pdf is not None:
                self._pdf.close()

    def _laid(self, index: int, form: pdfium.PdfXObject, place: pdfium.PdfMatrix) -> bool:
        """Try to put `form` on top, which fails if the page's content leaves a clip or a flattening transform in force.

        Each try first wraps that content in one more pair of save and restore, which undoes one more open state.
        """
        with closing(self._pdf[index]) as page:
            pdfium.raw.FPDFPage_TransFormWithClip(page, pdfium.PdfMatrix().to_raw(), None)
        with closing(self._pdf[index]) as page:
            drawn = form.as_pageobject()
            drawn.transform(place)
            page.insert_obj(drawn)
            page.gen_content()
        with closing(self._pdf[index]) as page:
            last = pdfium.raw.FPDFPage_GetObject(page, pdfium.raw.FPDFPage_CountObjects(page) - 1)
            drawn = pdfium.PdfObject(last, page=page)
            clips = pdfium.raw.FPDFClipPath_CountPaths(pdfium.raw.FPDFPageObj_GetClipPath(drawn))
            if drawn.type != pdfium.raw.FPDF_PAGEOBJ_FORM:  # the content ends in the middle of a string or a picture
                return False
            if clips <= 0 and any(drawn.get_matrix().get()[:4]):
                return True
            page.remove_obj(drawn)
            drawn.close()
            page.gen_content()
            return False


@contextmanager
def _turn() -> Iterator[None]:
    with PDFIUM:
        try:
            yield
        except pdfium.PdfiumError as error:
            raise InputError("This PDF is damaged, so no answer key can be made of it.") from error


def _from_shown(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    """From the page as it is shown, cropped and rotated, to its own coordinates."""

    def point(x: int, y: int) -> complex:
        across, up = ctypes.c_double(), ctypes.c_double()
        pdfium.raw.FPDF_DeviceToPage(page, 0, 0, _DEVICE, _DEVICE, 0, x, y, across, up)
        return complex(across.value, up.value)

    origin, (width, height) = point(0, _DEVICE), page.get_size()
    right, up = (point(_DEVICE, _DEVICE) - origin) / width, (point(0, 0) - origin) / height
    return pdfium.PdfMatrix(right.real, right.imag, up.real, up.imag, origin.real, origin.imag)
