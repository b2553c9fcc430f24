"""What reading costs: a photo against its decoding, pictures that are no maze against a photo, and PDFs."""

import io
from collections.abc import Callable, Iterator
from contextlib import redirect_stderr, redirect_stdout
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image

import drawing
import mazefill
from bench import mazes
from bench.measure import Disagreement, Work, measured, ms, print_table
from drawing import wear
from mazefill import cli
from mazefill.model.maze import Mask, Pixels

WIDTH, HEIGHT = 4000, 3000
PAGE_SHAPES = "square", "round"
BOOK_PAGES = 10, 100


def _coloured_noise(grain: int) -> Pixels:
    """1260×950 pixels, in squares of `grain` that each have a random colour."""
    colours = np.random.default_rng(mazes.SEED).integers(0, 256, (950 // grain, 1260 // grain, 3), np.uint8)
    return colours.repeat(grain, 0).repeat(grain, 1)


NO_MAZES: dict[str, Callable[[], Mask | Pixels]] = {
    "stripes.png": lambda: (np.arange(HEIGHT)[:, None] + np.arange(WIDTH)) % 6 < 4,
    "cross-hatching.png": lambda: np.all(
        [(np.arange(WIDTH) + k * np.arange(HEIGHT)[:, None]) % 8 < 6 for k in (1, -1)], 0
    ),
    "noise.png": lambda: np.random.default_rng(mazes.SEED).random((HEIGHT, WIDTH), np.float32) < 0.5,
    "strip of noise.png": lambda: np.random.default_rng(mazes.SEED).random((200_000, 5), np.float32) < 0.5,
    "coloured noise.jpg": lambda: _coloured_noise(1),
    "coarse coloured noise.jpg": lambda: _coloured_noise(5),
}


@cache
def drawn_photo(layout: str) -> drawing.Drawn:
    """A sheet on a desk, at 12 megapixels."""
    sheet = drawing.maze(layout, mazes.SEED, cells=20, corridor=24, wall=5, margin=50)
    return sheet.then(wear.desk, wear.lamplight, wear.shadow, wear.enlarge, wear.noise)


def photos(folder: Path) -> None:
    """Print what a 12-megapixel JPEG takes against Pillow's decoding, and what awkward pictures take against that."""
    seconds = []

    def photo_rows() -> Iterator[list[str]]:
        for layout in "square", "round":
            photo, path = drawn_photo(layout), folder / f"{layout}.jpg"
            photo.image.save(path, quality=90)
            decoding, solving = measured(_decoding, path), measured(_route, path)
            if fault := drawing.fault(photo, solving.result):
                raise Disagreement(f"The route on the photo of a {layout} maze is wrong: {fault}")
            seconds.append(solving.seconds)
            name, slower = f"{layout} maze, {_size(photo.image)}", solving.seconds / decoding.seconds
            yield [name, ms(decoding.seconds), ms(solving.seconds), f"{slower:.1f}×", f"{solving.peak_megabytes:,.0f}"]

    def awkward_rows() -> Iterator[list[str]]:
        for name, make in NO_MAZES.items():
            path, image = folder / name, Image.fromarray(make())
            image.save(path)
            found = measured(_status, path)
            slower = f"{found.seconds / min(seconds):.1f}×"
            yield [f"{name}, {_size(image)}", found.result, ms(found.seconds), slower, f"{found.peak_megabytes:,.0f}"]

    print_table(
        "A 12-megapixel photo", ["JPEG", "Pillow's decoding, ms", "Solving, ms", "Ratio", "Peak MB"], photo_rows()
    )
    columns = ["File", "Status", "Solving, ms", "Against the quicker photo", "Peak MB"]
    print_table("Pictures that are no maze", columns, awkward_rows())


def pdf_page(folder: Path) -> None:
    """Print what a vector page takes, against a PNG of it with as many pixels as the page is read with."""
    import pypdfium2

    def rows() -> Iterator[list[str]]:
        for shape in PAGE_SHAPES:
            book, picture = _book(folder, shape, 1), folder / f"{shape}-page.png"
            with pypdfium2.PdfDocument(book) as document:
                page = document[0]
                image = page.render(scale=mazefill.solve(book).size[0] / page.get_width()).to_pil()
            image.save(picture)
            vector, raster = measured(_status, book), measured(_status, picture)
            if not vector.result == raster.result == "solved":
                raise Disagreement(f"A {shape} maze is {vector.result} as a PDF, and {raster.result} as a picture.")
            slower = f"{vector.seconds / raster.seconds:.2f}×"
            yield [f"{shape} maze, {_size(image)}", ms(vector.seconds), ms(raster.seconds), slower]

    print_table("A vector page against a picture of it", ["Page", "PDF, ms", "PNG, ms", "Ratio"], rows())


def pdf_book(folder: Path) -> None:
    """Print the time and memory that the answer key of a book takes on the command line."""

    def rows() -> Iterator[list[str]]:
        for pages in BOOK_PAGES:
            found = measured(_answer_key, _book(folder, "square", pages), patience=1e-9)
            yield [str(pages), f"{found.seconds:.1f}", ms(found.seconds / pages), f"{found.peak_megabytes:,.0f}"]

    print_table("The answer key of a book", ["Pages", "Seconds", "Each page, ms", "Peak MB"], rows())


def _book(folder: Path, shape: str, pages: int) -> Path:
    path = folder / f"{shape}-{pages}.pdf"
    _command("generate", "20x20", "--shape", shape, "--seed", mazes.SEED, "--count", pages, "--per-page", 1, "-o", path)
    return path


def _command(*arguments: object) -> None:
    with redirect_stdout(io.StringIO()) as said, redirect_stderr(said):
        if cli.main(list(map(str, arguments))):
            raise Disagreement(f"`mazefill {arguments[0]}` failed: {said.getvalue()}")


def _size(image: Image.Image) -> str:
    return "×".join(map(str, image.size))


def _answer_key(book: Path) -> Work:
    return lambda: _command("solve", book, "--all", "-o", book.with_stem(f"{book.stem}-key"))


def _decoding(path: Path) -> Work:
    def work() -> None:
        with Image.open(path) as image:
            image.load()

    return work


def _route(path: Path) -> Work:
    return lambda: mazefill.solve(path).route


def _status(path: Path) -> Work:
    return lambda: mazefill.solve(path).status
