"""Scenes as the pages of a PDF. They are only lines, text and pictures, so writing them needs no library."""

import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from mazefill.export import png
from mazefill.export.pens import Pen, batches, rgb
from mazefill.export.scene import Label, Scene, Solutions, scene_of
from mazefill.export.walls import Box
from mazefill.model.errors import InputError
from mazefill.model.maze import Floats, Pixels

PAPERS = {"a4": (595, 842), "letter": (612, 792)}  # in points, of which an inch has 72
MARGIN = 36  # points that any printer reaches within
PHOTO = 0.3  # a picture that deflates to more than this share of its size is a photo, and is kept as JPEG
JPEG_QUALITY = 90
ENCODING = "cp1252"  # the letters that every viewer has in Helvetica

Size = tuple[float, float]


class PackedPage(NamedTuple):
    """A page that is ready to be written, and so is small."""

    size: Size
    content: bytes  # a stream object
    image: bytes | None
    hidden: str  # the characters of the text that is not shown


def to_pdf(
    solution: Solutions,
    pixels: Pixels | None = None,
    *,
    route: bool = True,
    crop: Box | None = None,
    border: bool = True,
    paper: str = "a4",
) -> bytes:
    """A page to print, with the routes and their ends over `pixels`, or over the walls if there is no picture."""
    return document([fitted(scene_of(solution, pixels, route, crop, border), paper)])


def paper_size(paper: str) -> tuple[int, int]:
    """The width and height of the paper of this name."""
    if not (size := PAPERS.get(str(paper).lower())):
        raise InputError(f"There is no paper {paper!r}. Choose {' or '.join(PAPERS)}.")
    return size


def fitted(scene: Scene, paper: str) -> PackedPage:
    """`scene` as large as the paper allows, which lies on its side for a wide one."""
    extent = np.subtract(scene.frame[2:], scene.frame[:2])
    width, height = paper_size(paper)[:: -1 if extent[0] > 1.1 * extent[1] else 1]
    return page(scene, (width, height), tuple(extent * ((np.array([width, height]) - 2 * MARGIN) / extent).min()))


def page(scene: Scene, size: Size, extent: Sequence[float] | None = None) -> PackedPage:
    """A page of `size` points, with `scene` stretched over it or over `extent` in its middle."""
    left, top, right, bottom = np.array(scene.frame) - 0.5
    width, height = extent or size
    across, down = width / (right - left), height / (bottom - top)
    x, y = (size[0] - width) / 2 - left * across, (size[1] + height) / 2 + top * down
    hidden = "".join(sorted({letter for label in scene.labels if not label.shown for letter in label.text}))
    rectangles, pixels = scene.ground()
    steps = [
        f"q {across:.6f} 0 0 {-down:.6f} {x:.3f} {y:.3f} cm {left} {top} {right - left} {bottom - top} re W n",
        "1 J 1 j [] 0 d 0 g",
        *(_rectangles(rectangles) if pixels is None else [_placed_picture(*scene.box)]),
        *(step for pen in (*scene.walls, *scene.pens) for step in _lines(pen)),
        *(_text(label, hidden) for label in scene.labels),
        "Q",
    ]
    content = _stream("/Filter/FlateDecode", zlib.compress("\n".join(steps).encode()))
    return PackedPage(size, content, None if pixels is None else _image(pixels), hidden)


def document(pages: Iterable[PackedPage], title: str = "") -> bytes:
    """The file. The same pages always give the same bytes."""
    objects = [b"<</Type/Catalog/Pages 2 0 R>>", b""]

    def add(body: bytes | str) -> str:
        objects.append(body.encode() if isinstance(body, str) else body)
        return f"{len(objects)} 0 R"

    info = add("<</Producer(mazefill)" + (f"/Title<feff{_utf16(title)}>>>" if title else ">>"))
    font = add("<</Type/Font/Subtype/Type1/BaseFont/Helvetica-Bold/Encoding/WinAnsiEncoding>>")
    kids = []
    for (width, height), content, image, hidden in pages:
        fonts = f"/Shown {font}"
        if hidden:  # a font whose every glyph is blank, and that tells what each stands for
            names = "".join(f"/g{code}" for code in range(len(hidden)))
            blank = add(_stream("", b"500 0 0 0 500 700 d1"))
            fonts += "/Hidden " + add(
                "<</Type/Font/Subtype/Type3/FontBBox[0 0 500 700]/FontMatrix[.001 0 0 .001 0 0]"
                f"/CharProcs<<{''.join(f'/g{code} {blank}' for code in range(len(hidden)))}>>"
                f"/Encoding<</Differences[0{names}]>>/FirstChar 0/LastChar {len(hidden) - 1}"
                f"/Widths[{' 500' * len(hidden)}]/ToUnicode {add(_to_unicode(hidden))}>>"
            )
        resources = f"/Font<<{fonts}>>" + (f"/XObject<</Picture {add(image)}>>" if image else "")
        place = f"/Parent 2 0 R/MediaBox[0 0 {width:g} {height:g}]"
        kids.append(add(f"<</Type/Page{place}/Resources<<{resources}>>/Contents {add(content)}>>"))
    objects[1] = f"<</Type/Pages/Count {len(kids)}/Kids[{' '.join(kids)}]>>".encode()

    file = io.BytesIO()
    file.write(b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n")
    table = [f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"]
    for number, body in enumerate(objects, 1):
        table.append(f"{file.tell():010} 00000 n \n")
        file.writelines([b"%d 0 obj\n" % number, body, b"\nendobj\n"])
    table.append(f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R/Info {info}>>\nstartxref\n{file.tell()}\n%%EOF\n")
    file.write("".join(table).encode())
    return file.getvalue()


def _placed_picture(left: int, top: int, right: int, bottom: int) -> str:
    return f"q {right - left} 0 0 {top - bottom} {left - 0.5} {bottom - 0.5} cm /Picture Do Q"


def _rectangles(boxes: Floats) -> list[str]:
    steps = [f"{x0:.2f} {y0:.2f} {x1 - x0:.2f} {y1 - y0:.2f} re" for x0, y0, x1, y1 in boxes.tolist()]
    return steps and [*steps, "f"]


def _lines(pen: Pen) -> Iterator[str]:
    yield f"{_colour(pen.colour)} RG {pen.width:.3f} w"
    for batch in batches(pen.paths):
        for (x, y), *others in batch:
            yield f"{x:.8g} {y:.8g} m " + " ".join(f"{x:.8g} {y:.8g} l" for x, y in others)
        yield "S"


def _text(label: Label, hidden: str) -> str:
    codes = label.text.encode(ENCODING) if label.shown else bytes(hidden.index(letter) for letter in label.text)
    place = f"{label.size:.3f} 0 0 {-label.size:.3f} {label.x:.2f} {label.y:.2f} Tm"
    return f"BT /{'Shown' if label.shown else 'Hidden'} 1 Tf {place} {_colour(label.colour)} rg <{codes.hex()}> Tj ET"


def _colour(colour: str) -> str:
    return " ".join(f"{value / 255:.4f}" for value in rgb(colour).tolist())


def _image(pixels: Pixels) -> bytes:
    height, width = pixels.shape[:2]
    kind = f"/Subtype/Image/Width {width}/Height {height}/ColorSpace/Device{'RGB' if pixels.ndim == 3 else 'Gray'}"
    if jpeg := _as_jpeg(pixels):
        return _stream(f"{kind}/BitsPerComponent 8/Filter/DCTDecode", jpeg)
    bits, parts = png.deflated(pixels)
    rows = f"/Predictor 15/Columns {width}/Colors {3 if pixels.ndim == 3 else 1}/BitsPerComponent {bits}"
    return _stream(f"{kind}/BitsPerComponent {bits}/Filter/FlateDecode/DecodeParms<<{rows}>>", b"".join(parts))


def _as_jpeg(pixels: Pixels) -> bytes | None:
    """A photo takes a tenth of the room so. Drawings stay exact, and so does everything if there is no Pillow."""
    sample = pixels[len(pixels) // 2 :][:64]
    if pixels.size < 1e6 or max(pixels.shape) > 65_000 or sum(map(len, png.deflated(sample)[1])) < PHOTO * sample.size:
        return None
    try:
        from PIL import Image
    except ImportError:
        return None
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=JPEG_QUALITY)
    return file.getvalue()


def _to_unicode(letters: str) -> bytes:
    pairs = "".join(f"1 beginbfchar <{code:02x}> <{_utf16(one)}> endbfchar\n" for code, one in enumerate(letters))
    cmap = (
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap /CMapName /Hidden def /CMapType 2 def\n"
        f"1 begincodespacerange <00> <ff> endcodespacerange\n{pairs}"
        "endcmap CMapName currentdict /CMap defineresource pop end end"
    )
    return _stream("", cmap.encode())


def _utf16(text: str) -> str:
    return text.encode("utf-16-be").hex()


def _stream(entries: str, data: bytes) -> bytes:
    return b"<<%s/Length %d>>\nstream\n%s\nendstream" % (entries.encode(), len(data), data)
