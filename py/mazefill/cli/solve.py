"""mazefill solve"""

import argparse
import glob
import math
import os
import re
import sys
import warnings
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict

from mazefill import export
from mazefill.cli import console
from mazefill.cli.output import Output
from mazefill.cli.wording import describe
from mazefill.export.record import error_json
from mazefill.export.saving import printable
from mazefill.load import Document, Page, open_document
from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.maze import Point
from mazefill.pipeline import no_maze, solve_document, solve_page
from mazefill.solution import Solution
from mazefill.vision.page import forget


def solve_files(args: argparse.Namespace) -> int:
    """Solve each file, whatever becomes of the others, and give the highest exit code."""
    args.files = [name for pattern in args.files for name in _matching_files(pattern)]
    try:
        args.start, args.end = _point("--start", args.start), _point("--end", args.end)
        args.avoid = [_point("--avoid", place) for place in args.avoid]
        if args.all and (args.start or args.end or args.avoid):
            raise InputError("--start, --end and --avoid belong to one maze. Leave them out, or leave out --all.")
        if args.wall == "":
            raise InputError("--wall needs the characters that are wall, such as --wall 0.")
        output = Output(args.output, args.files, args.style == "same", args.clean)
    except InputError as error:
        if not args.json:
            raise
        return max(_report_error(name, str(error), args) for name in args.files)

    _set_pillow_up()
    with closing(output):
        code = max(_solve_or_report(name, args, output) for name in args.files)
        output.finish(console.complain if args.json else console.say)
    return code


def _solve_or_report(name: str, args: argparse.Namespace, output: Output) -> int:
    try:
        return _solve_file(name, args, output)
    except InputError as error:
        message = str(error)
    except MemoryError:
        message = console.OUT_OF_MEMORY
    except OSError:
        raise  # stdout is gone
    except Exception as error:
        message = f"This file met a fault in mazefill ({error!r}). Please report it."
    output.failures += 1
    return _report_error(name, message, args)


def _solve_file(name: str, args: argparse.Namespace, output: Output) -> int:
    prefix = f"{printable(name)}: " if len(args.files) > 1 else ""
    with console.progress(prefix):
        document = open_document(sys.stdin.buffer if name == "-" else name, wall=args.wall)
        output.begin(name, document, args.all)
    code = 0
    for number, page, solutions in _answers(document, args, prefix):
        if isinstance(page, InputError):
            output.add_unread(number, error_json(str(page), file=name, page=number))
            code = _report_error(name, str(page), args, page=number)
            continue
        with console.progress(prefix, "Drawing the result"):
            reports = [solution.report() if args.report else None for solution in solutions]
            figures = [{"report": report and asdict(report)} if args.report else {} for report in reports]
            records = [
                export.to_json(solution, file=name, **more) if args.json or output.suffix == ".json" else ""
                for solution, more in zip(solutions, figures, strict=True)
            ]
            output.add(document, page, solutions, records)
        for index, (solution, report, record) in enumerate(zip(solutions, reports, records, strict=True), 1):
            code = max(code, 0 if solution.status == "solved" else 1)
            if args.json:
                console.say(record)
                continue
            console.say(prefix + describe(solution, index if len(solutions) > 1 else 0, document, page, args))
            if report:
                console.say(f"\n{report}")
    return code


def _answers(
    document: Document, args: argparse.Namespace, prefix: str
) -> Iterator[tuple[int, Page | InputError | None, list[Solution]]]:
    """For one page at a time: its number, the page if it is at hand or else why it cannot be read, and its answers."""
    if not args.all:
        with console.progress(prefix, "Solving"):
            solution = solve_document(document, args.start, args.end, args.method, args.avoid)
        ends = [end for end in (args.start, args.end) if end]
        yield solution.page, None if document.pdf else document.page(1).between(ends), [solution]
        return
    nothing: list[Solution] = []
    answered = False
    pages = document.pages_or_errors()
    for number in range(1, len(document) + 1):
        with console.progress(f"{prefix}Page {number}: " if len(document) > 1 else prefix, "Solving"):
            _, page = next(pages)
            solutions = []
            if isinstance(page, Page):
                solutions = solve_page(page, method=args.method)
                forget(page)
        if solutions or not isinstance(page, Page):
            answered = True
            yield number, page, solutions
        else:
            nothing = nothing or [no_maze(page, len(document))]
    if not answered:
        yield 1, None, nothing


def _report_error(name: str, message: str, args: argparse.Namespace, **fields: int) -> int:
    if args.json:
        console.say(error_json(message, file=name, **fields))
    else:
        console.complain(f"{printable(name)}: {message}")
    return 2


def _matching_files(name: str) -> list[str]:
    """The files that a pattern such as *.png names. Windows leaves that to the program."""
    if os.path.lexists(name) or not re.search(r"[*?]", name):
        return [name]
    return sorted(glob.glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207 (Path.glob takes no absolute pattern)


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


def _set_pillow_up() -> None:
    """Pillow's GIF and WebP readers stop at twice this limit. A library must leave it alone; a program need not."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = limits.MAX_PIXELS // 2
    warnings.filterwarnings("ignore", module=r"PIL\.")
