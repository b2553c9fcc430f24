"""Measure how well mazefill reads pictures that it has not seen: python tools/accuracy.py 0 300

Each seed is one picture from `drawing.picture`, so a range of seeds that nobody has looked at is a fair test.
An answer is right, declined (no route shown where there is one) or wrong (a false route, a false
"no way through", or a crash).
"""

import argparse
import hashlib
import pickle
import time
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from typing import Literal, NamedTuple

from PIL import ImageDraw

import drawing
import mazefill
from drawing import Drawn
from mazefill import Solution

Verdict = Literal["right", "declined", "wrong"]
VERDICTS: tuple[Verdict, ...] = ("right", "declined", "wrong")
MODES = ("no help", "given ends")
ALL, NO_MAZE = "all", "no maze"


class Outcome(NamedTuple):
    """How one try at one picture went."""

    verdict: Verdict
    reason: str
    solution: Solution | None


def judged(drawn: Drawn, solution: Solution, given_ends: bool) -> Outcome:
    """The verdict on `solution`."""
    answerable = drawn.solvable and (drawn.marked or given_ends)
    if solution.status == "no-route" and answerable:
        return Outcome("wrong", "says that there is no way through", solution)
    if solution.status != "solved":
        return Outcome("declined" if answerable else "right", f"{solution.status}: {solution.message}", solution)
    reason = drawing.fault(drawn, solution.route) if answerable else "shows a route where there is none"
    return Outcome("wrong" if reason else "right", reason or "", solution)


def attempt(drawn: Drawn, given_ends: bool) -> Outcome:
    """Solve the picture, with the ends given to the nearest pixel or not at all."""
    start, end = [(round(x), round(y)) for x, y in drawn.ends] if given_ends else (None, None)
    try:
        return judged(drawn, mazefill.solve(drawn.image, start, end), given_ends)
    except Exception as error:  # one crash is a finding, and should not cost the rest of the run
        return Outcome("wrong", f"crashes with {error!r}", None)


def cached_picture(seed: int, cache: Path | None) -> Drawn:
    """The picture for `seed`, kept under a name that changes whenever the drawing code does."""
    if cache is None:
        return drawing.picture(seed)
    source = b"".join(path.read_bytes() for path in sorted(Path(drawing.__file__).parent.glob("*.py")))
    file = cache / hashlib.sha256(source).hexdigest()[:8] / f"{seed}.pickle.z"
    if file.exists():
        return pickle.loads(zlib.decompress(file.read_bytes()))
    drawn = drawing.picture(seed)
    file.parent.mkdir(parents=True, exist_ok=True)
    unfinished = file.with_suffix(".part")
    unfinished.write_bytes(zlib.compress(pickle.dumps(drawn), 1))
    unfinished.replace(file)
    return drawn


def save_miss(drawn: Drawn, solution: Solution | None, mode: str, folder: Path) -> None:
    """Save the picture, and a copy with the truth in green and the answer and its candidates in red."""
    overlay = drawn.image.copy()
    draw, width = ImageDraw.Draw(overlay), max(1, round(drawn.corridor / 5))
    layers = [(drawn.route, drawn.ends.tolist(), "#00c000", 2 * width - 1)]
    if solution:
        layers.append((solution.route, solution.candidates, "#ff0000", width))
    for route, spots, colour, thickness in layers:
        draw.line(route.ravel().tolist(), colour, thickness)
        for spot in spots:
            draw.circle(spot, drawn.corridor + thickness, outline=colour, width=width)
    folder.mkdir(parents=True, exist_ok=True)
    drawn.image.save(folder / f"{drawn.seed}.png", compress_level=1)
    overlay.save(folder / f"{drawn.seed}-{mode.replace(' ', '-')}.png", compress_level=1)


def table(tallies: dict[str, Counter[tuple[str, Verdict]]], modes: list[str]) -> str:
    """A row for each word of a recipe, under headings for its kind."""
    kinds = {
        "total": [ALL],
        "layout": [*drawing.LAYOUTS, *drawing.OUTLINES, *drawing.CURVES, NO_MAZE],
        "ends": list(drawing.ENDS),
        "colours": list(drawing.COLOURS),
    }
    kinds["effect"] = sorted(set(tallies).difference(*kinds.values()))
    lines = [" " * 16 + "".join(f"{mode:>32}" for mode in modes)]
    for kind, words in kinds.items():
        lines += ["", f"{kind:16}" + f"{'right':>17}{'declined':>9}{'wrong':>6}" * len(modes)]
        for word in filter(tallies.__contains__, words):
            line = f"  {word:14}"
            for mode in modes:
                right, declined, wrong = counts = [tallies[word][mode, verdict] for verdict in VERDICTS]
                line += f"{right / sum(counts):11.0%}{right:6}{declined:9}{wrong:6}" if any(counts) else " " * 32
            lines.append(line.rstrip())
    return "\n".join(lines)


def main(arguments: list[str] | None = None) -> None:
    """Try every picture in a range of seeds, naming each miss as it comes, and print the totals."""
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("stop", type=int, nargs="?", help="one past the last seed (default: the first alone)")
    parser.add_argument("--only", nargs="+", default=[], metavar="WORD", help="pictures with all these in the recipe")
    parser.add_argument("--no-given-ends", action="store_true", help="skip the second try, with the ends given")
    parser.add_argument("--cache", type=Path, metavar="DIR", help="keep the pictures here (as pickles) for next time")
    parser.add_argument("--overlays", type=Path, metavar="DIR", help="save each miss here, plain and with the routes")
    options = parser.parse_args(arguments)

    modes = list(MODES[: 1 if options.no_given_ends else 2])
    tallies: dict[str, Counter[tuple[str, Verdict]]] = defaultdict(Counter)
    seconds: dict[int, float] = {}
    for seed in range(options.first, options.first + 1 if options.stop is None else options.stop):
        drawn = cached_picture(seed, options.cache)
        if not set(options.only) <= set(drawn.recipe):
            continue
        is_maze = len(drawn.ends) > 0
        for mode in modes if is_maze else modes[:1]:
            began = time.process_time()
            verdict, reason, solution = attempt(drawn, given_ends=mode == MODES[1])
            seconds.setdefault(seed, time.process_time() - began)
            for word in {ALL, *(drawn.recipe if is_maze else [NO_MAZE])}:
                tallies[word][mode, verdict] += 1
            if verdict != "right":
                sizes = f"{drawn.image.width}×{drawn.image.height}, {drawn.corridor:.0f}:{drawn.wall:.1f} px"
                print(f"{seed} {verdict}, {mode} [{' '.join(drawn.recipe)}; {sizes}] {reason}", flush=True)
                if options.overlays:
                    save_miss(drawn, solution, mode, options.overlays)
    if not seconds:
        parser.error("no picture matches; widen the range of seeds")
    slowest = max(seconds, key=seconds.__getitem__)
    print(f"\n{table(tallies, modes)}\n")
    print(f"With no help: {sum(seconds.values()):.1f} s in all, {seconds[slowest]:.1f} s for the slowest ({slowest}).")


if __name__ == "__main__":
    main()
