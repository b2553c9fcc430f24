"""Draw the sample mazes that the page offers: python tools/samples.py"""

import json
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

import drawing
from drawing import Drawn, clutter, wear

FOLDER = Path(__file__).parent.parent / "static" / "samples"
THUMB = 192  # pixels on a side: sharp at half that size on a high-density screen
SHADES = 16  # colours in a PNG: enough for smooth edges
MATRIX = "walker.txt"  # the one sample that is text, and is not drawn here
ONE_PIXEL = 1  # the corridor width at which shrinking leaves only grey


def samples() -> dict[str, tuple[str, Drawn]]:
    """The title and the picture for each file name."""
    navy, plum = ((255, 255, 255), (24, 44, 84)), ((255, 246, 246), (176, 32, 84))
    teal, slate = ((252, 250, 243), (10, 96, 104)), ((28, 36, 54), (226, 234, 246))
    square = drawing.maze("square", 2, cells=22, corridor=26, wall=6, margin=28, colours=navy)
    large = drawing.maze("square", 1, cells=(300, 200), corridor=1, wall=1, margin=0)
    rings = drawing.maze("round", 4, cells=20, corridor=27, wall=5, margin=28, ends="centre", colours=teal)
    honeycomb = drawing.maze("hexagonal", 3, cells=(15, 17), corridor=30, wall=6, margin=28, colours=slate)
    heart = drawing.maze("square", 5, cells=(31, 29), corridor=18, wall=5, margin=28, outline="heart", colours=plum)
    sketch = drawing.maze("square", 11, cells=(15, 13), corridor=36, wall=5, margin=24, wobble=1.1, colours="pen")
    photo = wear.vignette(wear.shadow(sketch.then(clutter.graph_paper, wear.desk), 0.25), 0.35)
    return {
        "square.png": ("Square", square),
        "round.png": ("Round", rings),
        "photo.jpg": ("Photo", wear.noise(photo, 2)),
        "heart.png": ("Heart", heart),
        "honeycomb.png": ("Honeycomb", honeycomb),
        "large.png": ("601 × 401", large),
    }


def thumbnail(drawn: Drawn) -> Image.Image:
    """A small square of the picture: all of it, the middle of a photo, or a corner of a maze too fine to shrink."""
    image, side = drawn.image, min(drawn.image.size)
    if drawn.corridor == ONE_PIXEL:
        return image.crop((0, 0, THUMB // 3, THUMB // 3)).resize((THUMB, THUMB), Image.Resampling.NEAREST)
    side = side if "desk" in drawn.recipe else max(image.size)
    across, down = side - image.width, side - image.height
    square = drawn.padded(across // 2, down // 2, across - across // 2, down - down // 2)
    return square.image.resize((THUMB, THUMB), Image.Resampling.LANCZOS)


def matrix_thumbnail(path: Path) -> Image.Image:
    """A square picture of the 0/1 matrix in the file at `path`."""
    floor = Image.fromarray(np.loadtxt(path) == 0).convert("RGB")
    return ImageOps.pad(floor, (THUMB, THUMB), Image.Resampling.NEAREST, "white")


def save(image: Image.Image, path: Path) -> None:
    """Write `image` compactly, in the format that the name asks for."""
    if path.suffix == ".png":
        image = image.quantize(SHADES, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE)
    image.save(path, optimize=True, quality=75)


def main() -> None:
    """Write the samples, their thumbnails and the index."""
    FOLDER.mkdir(exist_ok=True)
    index = []
    for name, (title, drawn) in samples().items():
        thumb = name.replace(".", "-thumb.")
        save(drawn.image, FOLDER / name)
        save(thumbnail(drawn), FOLDER / thumb)
        index.append({"file": name, "title": title, "thumb": thumb})
    thumb = MATRIX.replace(".txt", "-thumb.png")
    save(matrix_thumbnail(FOLDER / MATRIX), FOLDER / thumb)
    index.append({"file": MATRIX, "title": "0/1 matrix", "thumb": thumb})
    (FOLDER / "index.json").write_text(json.dumps(index, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
