"""Join PDFs and draw on their pages, with PDFium. What the pages held is never written anew."""

import ctypes
import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import pypdfium2 as pdfium

from mazefill.export.layers import with_layers_listed, with_layers_tagged
from mazefill.export.pdf import Size
from mazefill.load.pdf_content import PageContent
from mazefill.load.pdf_objects import PdfObjects
from mazefill.load.pdfium_lock import PDFIUM
from mazefill.model.errors import InputError

Form = Any  # a handle, which whatever it is added to will free

_DEVICE = 1 << 16  # PDFium maps whole pixels only, so it is asked about a very fine picture


class PdfJoiner:
    """One document. The first that is added keeps its bookmarks and the like. None keeps its owner's restrictions."""

    def __init__(self) -> None:
        self._pdf: pdfium.PdfDocument = None
        self._stamping = False  # the pages of one file are alike, and a trial may have to copy all that they share

    def add(self, data: bytes) -> int:
        """Append the pages of a PDF, and give the number that came before them."""
        self._stamping = False
        with _using_pdfium():
            if self._pdf is None:
                self._pdf = pdfium.PdfDocument(data)
                return 0
            before = len(self._pdf)
            with closing(pdfium.PdfDocument(data)) as other:
                tagged = with_layers_tagged(PdfObjects(other))
            with closing(pdfium.PdfDocument(tagged)) as other:
                self._pdf.import_pages(other)
            return before

    def replace_page(self, index: int, data: bytes) -> None:
        """Put the first page of the PDF `data` in place of page `index`, which is not read."""
        with _using_pdfium(), closing(pdfium.PdfDocument(data)) as other:
            self._pdf.import_pages(other, [0], index)
            self._pdf.del_page(index + 1)

    def overlay(self, index: int, drawing: Callable[[Size], bytes]) -> None:
        """Lay a PDF of one page, which `drawing` makes for a size, over page `index` as that is shown.

        It becomes part of the page's content if it will show there and does no harm, and otherwise a stamp on the page.
        """
        with _using_pdfium():
            with closing(self._pdf[index]) as page:
                size, place, covered = page.get_size(), _shown_to_own(page), _has_annotations(page)
            with closing(pdfium.PdfDocument(drawing(size))) as source:
                self._stamping = self._stamping or not _can_append(self._pdf, index, source)
                lay = _stamp if self._stamping or covered else _append
                lay(self._pdf, index, _form(source, self._pdf, place))

    def to_bytes(self) -> bytes:
        """The file."""
        with _using_pdfium():
            return with_layers_listed(PdfObjects(self._pdf))

    def close(self) -> None:
        """Free PDFium's memory."""
        with PDFIUM:
            if self._pdf is not None:
                self._pdf.close()


def _form(source: pdfium.PdfDocument, target: pdfium.PdfDocument, place: pdfium.PdfMatrix) -> Form:
    with closing(source.page_as_xobject(0, target)) as template:
        form = pdfium.raw.FPDF_NewFormObjectFromXObject(template)
    pdfium.raw.FPDFPageObj_Transform(form, *place.get())
    return form


def _append(pdf: pdfium.PdfDocument, index: int, form: Form) -> None:
    with closing(pdf[index]) as page:  # wraps what is there in a save and a restore of the graphics state
        pdfium.raw.FPDFPage_TransFormWithClip(page, pdfium.PdfMatrix().to_raw(), None)
    with closing(pdf[index]) as page:
        pdfium.raw.FPDFPage_InsertObject(page, form)
        page.gen_content()


def _can_append(pdf: pdfium.PdfDocument, index: int, source: pdfium.PdfDocument) -> bool:
    """Whether `source` can be appended to the content, by trying it on a copy of the page.

    Viewers differ on what follows a stray restore of the graphics state. Content may also end with a clip in force. And
    PDFium drops the resources that it sees no use of, which others may miss.
    """
    if not PageContent(pdf, index).is_balanced():
        return False
    with closing(pdfium.PdfDocument.new()) as copy:
        copy.import_pages(pdf, [index])
        names = _names(copy)
        _append(copy, 0, _form(source, copy, pdfium.PdfMatrix()))
        with closing(copy[0]) as page:
            last = [None, *page.get_objects(max_depth=1)][-1]
            shown = last and last.type == pdfium.raw.FPDF_PAGEOBJ_FORM and any(last.get_matrix().get()[:4])
            whole = shown and pdfium.raw.FPDFClipPath_CountPaths(pdfium.raw.FPDFPageObj_GetClipPath(last)) <= 0
        return bool(whole) and names <= _names(copy)


def _has_annotations(page: pdfium.PdfPage) -> bool:
    """Whether anything but links lies over the page's content, and so would lie over a route that was part of it."""
    raw, kinds = pdfium.raw, set()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kinds.add(raw.FPDFAnnot_GetSubtype(annotation))
        raw.FPDFPage_CloseAnnot(annotation)
    return bool(kinds - {raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP})


def _stamp(pdf: pdfium.PdfDocument, index: int, form: Form) -> None:
    raw = pdfium.raw
    with closing(pdf[index]) as page:
        left, bottom, right, top = page.get_bbox()
        stamp = raw.FPDFPage_CreateAnnot(page, raw.FPDF_ANNOT_STAMP)
        raw.FPDFAnnot_SetRect(stamp, raw.FS_RECTF(left, top, right, bottom))
        raw.FPDFAnnot_SetFlags(stamp, raw.FPDF_ANNOT_FLAG_PRINT | raw.FPDF_ANNOT_FLAG_READONLY)
        taken = raw.FPDFAnnot_AppendObject(stamp, form)
        raw.FPDFPage_CloseAnnot(stamp)
    if not taken:
        raise pdfium.PdfiumError


def _names(pdf: pdfium.PdfDocument) -> Counter[bytes]:
    """How often each name stands in the file, outside its streams."""
    outside = re.sub(rb"(?s)>>stream\r\n.*?\r\nendstream", b">>", PdfObjects(pdf).data)
    return Counter(re.findall(rb"/[^\s/<>()[\]]+", outside))


@contextmanager
def _using_pdfium() -> Iterator[None]:
    with PDFIUM:
        try:
            yield
        except pdfium.PdfiumError as error:
            raise InputError("This PDF is damaged, so no answer key can be made of it.") from error


def _shown_to_own(page: pdfium.PdfPage) -> pdfium.PdfMatrix:
    """From the page as it is shown, cropped and rotated, to its own coordinates."""

    def point(x: int, y: int) -> complex:
        across, up = ctypes.c_double(), ctypes.c_double()
        pdfium.raw.FPDF_DeviceToPage(page, 0, 0, _DEVICE, _DEVICE, 0, x, y, across, up)
        return complex(across.value, up.value)

    origin, (width, height) = point(0, _DEVICE), page.get_size()
    right, up = (point(_DEVICE, _DEVICE) - origin) / width, (point(0, 0) - origin) / height
    return pdfium.PdfMatrix(right.real, right.imag, up.real, up.imag, origin.real, origin.imag)
