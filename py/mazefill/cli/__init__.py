"""The command line: its arguments."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from mazefill.cli import console
from mazefill.cli.generate import generate_files
from mazefill.cli.solve import solve_files
from mazefill.export.saving import printable
from mazefill.make.book import PAPERS, PER_PAGE
from mazefill.make.recipe import DIFFICULTIES, SHAPES
from mazefill.model.errors import InputError
from mazefill.solvers import METHODS

PORT = 6293  # MAZE on a keypad. The offline copy would hide whatever else is later served on a common port.
_INTERRUPTED, _BROKEN_PIPE = 130, 141  # what a shell reports for those signals


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and give its exit code."""
    console.prepare()
    try:
        args = _parser().parse_args(_with_values_attached(sys.argv[1:] if argv is None else argv))
        code = args.run(args)
        sys.stdout.flush()
    except InputError as error:
        console.complain(str(error))
    except MemoryError:
        console.complain(console.OUT_OF_MEMORY)
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it flushes on exit
        if isinstance(error, BrokenPipeError):
            return _BROKEN_PIPE
        console.complain(f"{error}.")
    else:
        return code
    return 2


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="mazefill", description="Find the way through a maze.")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    solve = commands.add_parser(
        "solve",
        help="solve pictures, PDFs or text mazes",
        epilog="Exit code: 0 solved; 1 no route, unsure, unclear ends or no maze; 2 error. In a batch, the highest.",
    )
    solve.add_argument("files", nargs="+", metavar="FILE", help="a picture, a PDF or a text maze; - is standard input")
    solve.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="write a .png, .svg, .txt or .json file, a .pdf answer key, or each input's picture into DIR/",
    )
    solve.add_argument("--all", action="store_true", help="every maze on every page, and not only the largest")
    solve.add_argument("--start", metavar="X,Y", help="in pixels from the top left, or column and row")
    solve.add_argument("--end", metavar="X,Y", help="likewise; both are found automatically if left out")
    solve.add_argument(
        "--avoid",
        metavar="X,Y",
        action="append",
        default=[],
        help="a place on a wrong route or draft where the way does not go; may be repeated",
    )
    solve.add_argument("--clean", action="store_true", help="in -o, redraw the maze with no photo under it")
    solve.add_argument("--method", choices=METHODS, type=str.lower, default="fill", help="default: fill")
    solve.add_argument("--wall", metavar="CHARS", help="the characters that are wall in a text maze")
    solve.add_argument(
        "--style",
        choices=("glyphs", "same"),
        type=str.lower,
        default="glyphs",
        help="print a text maze in 田 and 口 (the default), or in the same notation as it came",
    )
    solve.add_argument("--json", action="store_true", help="print one line of JSON for each answer")
    solve.add_argument("--report", action="store_true", help="count turns, dead ends, junctions and loops")

    solve.set_defaults(run=solve_files)

    serve = commands.add_parser("serve", help="serve the page and open it")
    serve.add_argument(
        "--host",
        default="127.0.0.1",
        metavar="ADDRESS",
        help="default: 127.0.0.1, which is this computer only; 0.0.0.0 lets a phone on the same network open it",
    )
    serve.add_argument("--port", type=_port, default=PORT, metavar="N", help=f"default: {PORT}; 0 takes a free one")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")
    serve.set_defaults(run=_site, directory=None)

    build = commands.add_parser("build", help="write the page as a static site")
    build.add_argument("directory", type=Path, metavar="DIR", help="the folder to write into")
    build.add_argument("--single-file", action="store_true", help="one index.html that works by double-click")
    build.set_defaults(run=_site)

    make = commands.add_parser("generate", help="make a maze, or a book of them")
    make.add_argument("size", type=_size, metavar="COLSxROWS", help="in cells, such as 30x20")
    make.add_argument("--shape", choices=SHAPES, type=str.lower, help="default: square")
    make.add_argument("--difficulty", choices=DIFFICULTIES, type=str.lower)
    make.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same maze")
    make.add_argument("--loops", type=float, default=0.0, metavar="FRACTION", help="share of inner walls to remove")
    make.add_argument("-o", "--output", type=Path, metavar="OUT", required=True, help="a .png, .svg, .txt or .pdf file")
    make.add_argument("--key", type=Path, metavar="KEY.pdf", help="write the answer key too")

    book = make.add_argument_group("for a .pdf")
    book.add_argument("--count", type=int, metavar="N", help="how many mazes; default: 1")
    book.add_argument("--per-page", type=int, choices=PER_PAGE, help="default: 1")
    book.add_argument("--paper", choices=PAPERS, type=str.lower, help="default: a4")
    book.add_argument("--title", metavar="TEXT", help="printed on each page")
    make.set_defaults(run=generate_files)
    return parser


class _Parser(argparse.ArgumentParser):
    """Like argparse's own, but what it repeats of a command line cannot command the terminal."""

    def error(self, message: str) -> NoReturn:
        super().error(printable(message))


class _Version(argparse.Action):
    """Like argparse's own, but looks the version up only when asked, since that takes a moment."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        console.say(f"mazefill {version('mazefill')}")
        parser.exit()


def _with_values_attached(argv: Sequence[str]) -> list[str]:
    """Attach a value such as -1,2 or -|+ to its option, or argparse would take it for an option itself."""
    words: list[str] = []
    for word in argv:
        if (
            words
            and words[-1] in ("--start", "--end", "--avoid", "--wall", "--title")
            and re.match(r"-(?!-?[a-z])", word)
        ):
            words[-1] += f"={word}"
        else:
            words.append(word)
    return words


def _size(text: str) -> tuple[int, int]:
    if not (size := re.fullmatch(r"(\d{1,12})\s*[xX×]\s*(\d{1,12})", text.strip())):
        raise argparse.ArgumentTypeError(f"{text!r} is not a size. Give columns and rows, such as 30x20.")
    return int(size[1]), int(size[2])


def _port(text: str) -> int:
    if not re.fullmatch(r"\d{1,5}", text) or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"{text!r} is not a port. Give a number from 0 to 65535.")
    return int(text)


def _site(args: argparse.Namespace) -> int:
    from mazefill import site

    try:
        if args.directory is None:
            site.serve(args.port, not args.no_open, args.host)
        else:
            site.build(args.directory, args.single_file)
    except site.SiteError as error:
        raise InputError(str(error)) from error
    return 0
