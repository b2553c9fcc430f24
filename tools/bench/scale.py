"""How time and memory grow: with ten times the cells, on the largest picture, and on a photo."""

import io
import os
import pty
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path

from PIL import Image

import drawing
import mazefill
from bench import mazes, peers
from bench.measure import Disagreement, Work, agreed, measured, ms, print_table, verdict
from drawing import wear
from mazefill import cli
from mazefill.maze import Mask
from mazefill.solvers import METHODS

MOST_GROWTH = 13  # times the time and the memory, for ten times the cells
METHOD_SIDES = 633, 2001
LARGEST, LARGEST_MEGABYTES = 15001, 2000
PHOTO_DECODES, PHOTO_MEGABYTES = 15, 600  # the most that solving a photo may take

TENFOLD: list[tuple[Callable[[int, int], Mask], tuple[int, int], tuple[int, int]]] = [
    (mazes.backtracker, (2001, 2001), (6325, 6325)),
    (mazes.kruskal, (1265, 1265), (4001, 4001)),
    (mazes.looped, (2001, 2001), (6325, 6325)),
    (mazes.noise, (1265, 1265), (4001, 4001)),
    (mazes.checkerboard, (1265, 1265), (4001, 4001)),
    (mazes.room, (1265, 1265), (4001, 4001)),
    (mazes.room, (100_000, 1), (1_000_000, 1)),
]


def tenfold(folder: Path) -> None:
    """Print what ten times the cells cost, for mazes and for inputs that are awkward for a filler."""

    def rows() -> Iterator[list[str]]:
        for make, *sizes in TENFOLD:
            cases = [mazes.case(folder, make, *size) for size in sizes]
            small, large = (measured(peers.ours, case) for case in cases)
            for case, found in zip(cases, (small, large), strict=True):
                agreed(case.name, {"mazefill": found.result, "pyastar2d": peers.a_star(case)()})
                case.path.unlink()
            slower, larger = large.seconds / small.seconds, large.megabytes / max(small.megabytes, 1)
            yield [
                f"{cases[0].name} → {'×'.join(map(str, sizes[1]))}",
                f"{ms(small.seconds)} → {ms(large.seconds)}",
                f"{slower:.1f}×",
                f"{small.megabytes:,.0f} → {large.megabytes:,.0f}",
                f"{larger:.1f}×",
                verdict(max(slower, larger) <= MOST_GROWTH),
            ]

    print_table("Ten times the cells", ["Matrix", "ms", "Time", "MB", "Memory", f"At most {MOST_GROWTH}×"], rows())


def methods(folder: Path) -> None:
    """Print what ten times the cells cost each method and the report."""

    works: list[Callable[[mazes.Case], Work]] = [partial(_searching_everything, method) for method in METHODS]

    def rows() -> Iterator[list[str]]:
        for make in mazes.backtracker, mazes.noise, mazes.checkerboard, mazes.room:
            cases = [mazes.case(folder, make, side, side) for side in METHOD_SIDES]
            figures = []
            for prepare in *works, _reporting:
                small, large = (measured(prepare, case, patience=0.5).seconds for case in cases)
                figures.append(f"{ms(large)} ms, {large / small:.0f}×")
            yield [make.__name__, *figures]

    small, large = (f"{side}×{side}" for side in METHOD_SIDES)
    print_table(f"Each method at {large}, and against {small}", ["Matrix", *METHODS, "report"], rows())


def largest() -> None:
    """Print what `mazefill solve` takes on a 1-bit PNG of 225 megapixels."""
    path = mazes.picture(mazes.backtracker, LARGEST, LARGEST)
    found = measured(_command_line, path)
    code, answer, stages = found.result
    if code:
        raise Disagreement(f"`mazefill solve {path.name}` failed: {answer}")
    met = found.peak_megabytes < LARGEST_MEGABYTES and stages > 1
    print_table(
        f"`mazefill solve` on a {LARGEST}×{LARGEST} PNG",
        ["Answer", "Seconds", "Peak MB", "Stages shown", f"Under {LARGEST_MEGABYTES:,} MB, with progress"],
        [[answer, f"{found.seconds:.1f}", f"{found.peak_megabytes:,.0f}", str(stages), verdict(met)]],
    )


def photos(folder: Path) -> None:
    """Print what a 12-megapixel JPEG takes, against the time that Pillow takes to decode it."""

    def rows() -> Iterator[list[str]]:
        for layout in "square", "round":
            sheet = drawing.maze(layout, mazes.SEED, cells=20, corridor=24, wall=5, margin=50)
            photo = sheet.then(wear.desk, wear.lamplight, wear.shadow, wear.enlarge, wear.noise)
            path = folder / f"{layout}.jpg"
            photo.image.save(path, quality=90)
            decoding, solving = measured(_decoding, path), measured(_solving, path)
            if fault := drawing.fault(photo, solving.result):
                raise Disagreement(f"The route on the photo of a {layout} maze is wrong: {fault}")
            slower = solving.seconds / decoding.seconds
            yield [
                f"{layout} maze, {'×'.join(map(str, photo.image.size))}",
                ms(decoding.seconds),
                ms(solving.seconds),
                f"{slower:.1f}×",
                f"{solving.peak_megabytes:,.0f}",
                verdict(slower <= PHOTO_DECODES and solving.peak_megabytes <= PHOTO_MEGABYTES),
            ]

    target = f"At most {PHOTO_DECODES}× and {PHOTO_MEGABYTES} MB"
    print_table(
        "A 12-megapixel photo", ["JPEG", "Pillow's decoding, ms", "Solving, ms", "Ratio", "Peak MB", target], rows()
    )


def _searching_everything(method: str, case: mazes.Case) -> Work:
    """The end is walled in, so that no method is done early by luck."""
    walls, (x, y) = case.walls(), case.end
    walls[y - 1, x] = walls[y, x - 1] = True

    def work() -> None:
        if (status := mazefill.solve(walls, case.start, case.end, method).status) != "no-route":
            raise Disagreement(f"With its end walled in, {case.name} is {status} by {method}.")

    return work


def _reporting(case: mazes.Case) -> Work:
    return mazefill.solve(case.walls(), case.start, case.end).report


def _command_line(path: Path) -> Work:
    """The command's exit code, its answer, and the number of stages that it shows on a terminal."""

    def watch(screen: int) -> bytes:
        shown = b""
        with suppress(OSError):  # how Linux says that the terminal has closed
            while more := os.read(screen, 4096):
                shown += more
        return shown

    def work() -> tuple[int, str, int]:
        screen, terminal = pty.openpty()
        with ThreadPoolExecutor(1) as watcher:
            shown = watcher.submit(watch, screen)
            with os.fdopen(terminal, "w") as errors, redirect_stderr(errors), redirect_stdout(io.StringIO()) as answer:
                code = cli.main(["solve", str(path)])
        os.close(screen)
        stages = set(re.findall(r"[A-Z][a-z]+ing\b[a-z ]*", shown.result().decode()))
        return code, answer.getvalue().strip(), len(stages)

    return work


def _decoding(path: Path) -> Work:
    def work() -> None:
        with Image.open(path) as image:
            image.load()

    return work


def _solving(path: Path) -> Work:
    return lambda: mazefill.solve(path).route
