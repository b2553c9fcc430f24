"""Time and peak memory, each taken in a fresh process so that no solver inherits another's heap."""

import multiprocessing
import resource
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

PATIENCE = 1.0  # seconds spent on repeats of one measurement
MOST_REPEATS = 400

Work = Callable[[], Any]


class Measured(NamedTuple):
    """The best times, the memory of the first run, and what the work returned."""

    seconds: float  # of the processor, which other programs disturb less than the wall clock
    elapsed: float  # by the wall clock, which is all that a browser has
    megabytes: float  # how far the peak of resident memory rose
    peak_megabytes: float
    result: Any


class Disagreement(Exception):
    """A solver gave a wrong answer, so its time means nothing."""


def measured(prepare: Callable[..., Work], *arguments: Any, patience: float = PATIENCE) -> Measured:
    """Measure the work that `prepare(*arguments)` returns. The preparation is not counted."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_measure, prepare, arguments, patience).result()


def _measure(prepare: Callable[..., Work], arguments: Sequence[Any], patience: float) -> Measured:
    work = prepare(*arguments)
    before, times, elapsed = peak_megabytes(), list[float](), list[float]()
    while sum(times) < patience and len(times) < MOST_REPEATS:
        began, used = time.perf_counter(), time.process_time()
        result = work()
        times.append(time.process_time() - used)
        elapsed.append(time.perf_counter() - began)
        if len(times) == 1:
            peak = peak_megabytes()
    return Measured(min(times), min(elapsed), peak - before, peak, result)


def peak_megabytes() -> float:
    """The most memory that this process has had resident."""
    if sys.platform == "linux":  # where getrusage would count the parent's peak too
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6


def agreed(what: str, lengths: dict[str, int]) -> int:
    """The one route length that every solver found."""
    if len(set(lengths.values())) != 1:
        raise Disagreement(f"The route lengths differ on {what}: {lengths}")
    return next(iter(lengths.values()))


def ms(seconds: float) -> str:
    return f"{seconds * 1000:,.{int(seconds < 0.02)}f}"


def print_table(heading: str, columns: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Print a Markdown table, each row as soon as it is ready."""
    print(f"\n### {heading}\n\n| {' | '.join(columns)} |\n|---{'|--:' * (len(columns) - 1)}|", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
