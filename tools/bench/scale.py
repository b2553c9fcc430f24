"""How time and memory grow: with ten times the cells, and on the largest picture."""

import io
import os
import pty
import re
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stderr, redirect_stdout, suppress
from functools import partial
from pathlib import Path

import mazefill
from bench import mazes, peers
from bench.measure import Disagreement, Work, agreed, measured, ms, print_table
from mazefill import cli
from mazefill.model.maze import Mask
from mazefill.solvers import METHODS

METHOD_SIDES = 633, 2001
LARGEST = 15001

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
            yield [f"{cases[0].name} → {'×'.join(map(str, sizes[1]))}", f"{slower:.1f}×", f"{larger:.1f}×"]

    print_table("Ten times the cells", ["Matrix", "Time", "Memory"], rows())


def methods(folder: Path) -> None:
    """Print what ten times the cells cost each method and the report."""

    works: list[Callable[[mazes.Case], Work]] = [partial(_searching_everything, method) for method in METHODS]

    def rows() -> Iterator[list[str]]:
        for make in mazes.backtracker, mazes.noise, mazes.checkerboard, mazes.room:
            cases = [mazes.case(folder, make, side, side) for side in METHOD_SIDES]
            figures = []
            for prepare in *works, _reporting:
                small, large = (measured(prepare, case, patience=0.2).seconds for case in cases)
                figures.append(f"{ms(large)} ms, {large / small:.0f}×")
            yield [make.__name__, *figures]

    small, large = (f"{side}×{side}" for side in METHOD_SIDES)
    print_table(
        f"Each method at {large} with the end walled in, and against {small}", ["Matrix", *METHODS, "report"], rows()
    )


def largest() -> None:
    """Print what `mazefill solve` takes on a 1-bit PNG of 225 megapixels."""
    path = mazes.picture(mazes.backtracker, LARGEST, LARGEST)
    found = measured(_command_line, path)
    code, answer, stages = found.result
    if code:
        raise Disagreement(f"`mazefill solve {path.name}` failed: {answer}")
    row = [answer, f"{found.seconds:.1f}", f"{found.peak_megabytes:,.0f}", str(stages)]
    print_table(
        f"`mazefill solve` on a {LARGEST}×{LARGEST} PNG", ["Answer", "Seconds", "Peak MB", "Stages shown"], [row]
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
