"""mazefill solve"""

import argparse
import math
import re
from dataclasses import asdict

from mazefill import export, limits, saving
from mazefill.cli import console
from mazefill.errors import InputError
from mazefill.export.text import error_json
from mazefill.maze import Point
from mazefill.pipeline import solve
from mazefill.solution import Solution

LARGEST_MAP = 60  # cells a side of a text maze that is printed; each takes two columns


def solve_files(args: argparse.Namespace) -> int:
    """Solve each file, whatever becomes of the others, and give the highest exit code."""
    try:
        ends = _point("--start", args.start), _point("--end", args.end)
        if args.output:
            if len(args.files) > 1:
                raise InputError(f"-o names one file, but there are {len(args.files)} inputs. Solve them one by one.")
            saving.check(args.output, inputs=args.files)
    except InputError as error:
        if not args.json:
            raise
        return max(_failed(name, str(error), args) for name in args.files)

    _lift_pillows_limit()
    codes = []
    for name in args.files:
        try:
            codes.append(_solve_file(name, *ends, args))
        except InputError as error:
            codes.append(_failed(name, str(error), args))
        except MemoryError:
            codes.append(_failed(name, console.OUT_OF_MEMORY, args))
        except OSError:
            raise  # stdout is gone
        except Exception as error:
            codes.append(_failed(name, f"This file met a fault in mazefill ({error!r}). Please report it.", args))
    return max(codes)


def _solve_file(name: str, start: Point | None, end: Point | None, args: argparse.Namespace) -> int:
    prefix = f"{saving.shown(name)}: " if len(args.files) > 1 else ""
    suffix = args.output.suffix.lower() if args.output else None
    with console.progress(prefix):
        solution = solve(name, start, end, args.method)
        report = solution.report() if args.report else None
        record = ""
        if args.json or suffix == ".json":
            figures = {"report": report and asdict(report)} if args.report else {}
            record = export.to_json(solution, file=name, **figures)
        if suffix == ".json":
            saving.write(args.output, record + "\n")
        elif suffix and solution.maze:
            saving.write(args.output, saving.render(suffix, solution, solution.document))

    if args.json:
        console.say(record)
    else:
        console.say(prefix + _sentence(solution))
        if solution.maze and solution.maze.kind == "matrix" and max(solution.size) <= LARGEST_MAP:
            console.say(export.to_text(solution).rstrip("\n"))
        if report:
            console.say(f"\n{report}")
    if suffix not in (None, ".json") and not solution.maze:
        console.complain(f"{saving.shown(args.output)} was not written, as there is no maze.")
    return 0 if solution.status == "solved" else 1


def _sentence(solution: Solution) -> str:
    """The solution's message, and how to give the ends here if it asks for them."""
    if solution.status != "needs-ends":
        return solution.message
    places = "  ".join(f"{x:.0f},{y:.0f}" for x, y in solution.candidates[:12])
    more = " ..." if len(solution.candidates) > 12 else ""
    return f"{solution.message} Use --start X,Y and --end X,Y." + (f"\nCandidates: {places}{more}" if places else "")


def _failed(name: str, message: str, args: argparse.Namespace) -> int:
    if args.json:
        console.say(error_json(message, file=name))
    else:
        console.complain(f"{saving.shown(name)}: {message}")
    return 2


def _point(option: str, text: str | None) -> Point | None:
    if text is None:
        return None
    try:
        x, y = map(float, re.split(r"\s*[,;]\s*|\s+", text.strip("()[] ")))
    except ValueError:
        x = y = math.nan
    if not (math.isfinite(x) and math.isfinite(y)):
        raise InputError(f"{option} {text!r} is not a point. Give two numbers as X,Y, such as {option} 0,2.")
    return x, y


def _lift_pillows_limit() -> None:
    """Pillow's GIF and WebP readers stop at twice this setting. A library must leave it alone; a program need not."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS // 2
