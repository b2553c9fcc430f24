"""PDFs written by hand, so that reading them is tested apart from mazefill's own writer, and one mixed book."""

import io
import zlib
from itertools import cycle

import numpy as np

from mazefill.make.book import Book
from mazefill.make.recipe import SHAPES, Recipe

LETTER = 612, 792
TITLE = "BT /F 30 Tf 230 500 Td (My mazes) Tj ET"


def pdf(pages, size=LETTER, page_extras="", catalog_extras="", trailer_extras="", image=None, forms=()):
    """A page for each content stream in `pages`. They may use the font /F, and the grey `image` as /I.

    Each of `forms` is a stream's entries and its content. NEXT stands for the one after it, and the first is /X and /P.
    """
    grey = np.zeros((1, 1), np.uint8) if image is None else image
    kids = " ".join(f"{5 + 2 * i} 0 R" for i in range(len(pages)))
    objects = [
        f"<< /Type /Catalog /Pages 2 0 R {catalog_extras} >>".encode(),
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>".encode(),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
        _stream(
            grey.tobytes(),
            f"/Subtype /Image /Width {grey.shape[1]} /Height {len(grey)} /ColorSpace /DeviceGray /BitsPerComponent 8",
        ),
    ]
    for i, content in enumerate(pages):
        first = f"{5 + 2 * len(pages)} 0 R" if forms else "null"
        resources = (
            f"/Resources << /Font << /F 3 0 R >> /XObject << /I 4 0 R /X {first} >> /Pattern << /P {first} >> >>"
        )
        page = f"/Type /Page /Parent 2 0 R /MediaBox [0 0 {size[0]} {size[1]}] /Contents {6 + 2 * i} 0 R"
        objects += [f"<< {page} {resources} {page_extras} >>".encode(), _stream(content.encode())]
    for entries, content in forms:
        objects.append(_stream(content.encode(), entries.replace("NEXT", f"{len(objects) + 2} 0 R")))
    data, offsets = bytearray(b"%PDF-1.4\n"), []
    for number, body in enumerate(objects, 1):
        offsets.append(len(data))
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    table = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n" + "".join(f"{at:010} 00000 n \n" for at in offsets)
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R {trailer_extras} >>\nstartxref\n{len(data)}\n%%EOF\n"
    return bytes(data) + (table + trailer).encode()


def _stream(content, entries=""):
    packed = zlib.compress(content)
    return f"<< {entries} /Filter /FlateDecode /Length {len(packed)} >>\nstream\n".encode() + packed + b"\nendstream"


def strokes(walls, left=56, top=700, width=500):
    """The walls of a matrix as thin lines, `width` points across."""
    unit = width / (walls.shape[1] - 1)
    level = [(x - 1, y, x + 1, y) for y, x in np.argwhere(walls) if x % 2]
    upright = [(x, y - 1, x, y + 1) for y, x in np.argwhere(walls) if y % 2]
    lines = (
        f"{left + a * unit:.2f} {top - b * unit:.2f} m {left + c * unit:.2f} {top - d * unit:.2f} l"
        for a, b, c, d in level + upright
    )
    return f"0 G 2 J {min(unit / 3, 2):.2f} w {' '.join(lines)} S\n"


def nested(depth, uses=10, use="/X Do ", kind="/Subtype /Form"):
    """Forms for `pdf`, each of which uses the next several times."""
    entries = f"{kind} /BBox [0 0 612 792] /Resources << /XObject << /X NEXT >> /Pattern << /P NEXT >> >>"
    return [(entries, use * uses)] * depth + [(f"{kind} /BBox [0 0 612 792]", "9 9 m 99 99 l S")]


def prose(lines=55, size=10):
    """A page of print."""
    words = "Find the way from the start to the end, and do not cross any of the walls on your way there. Good luck! "
    return (
        f"BT /F {size} Tf {1.2 * size} TL 56 740 Td "
        + "".join(f"({(words * 3)[i:][:105]}) ' " for i in range(lines))
        + "ET\n"
    )


def mixed_book():
    """Twenty pages of every shape, with 1, 2 and 4 mazes to a page, and how many each page has."""
    import pypdfium2 as pdfium

    counts = [(1, 2, 4, 1)[page % 4] for page in range(20)]
    with pdfium.PdfDocument.new() as whole:
        for page, (count, shape) in enumerate(zip(counts, cycle([*SHAPES, "square"]), strict=False)):
            with pdfium.PdfDocument(Book(Recipe(10, 10, shape, seed=page), count, count, title="Mazes").pdf()) as one:
                whole.import_pages(one)
        whole.save(file := io.BytesIO())
    return file.getvalue(), counts
