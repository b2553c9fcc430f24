"""The command line: its arguments, and the commands that need only a few lines."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path

from mazefill import export, saving
from mazefill.cli import console
from mazefill.cli.solve import solve_files
from mazefill.errors import InputError
from mazefill.generate import generate
from mazefill.maze import Maze
from mazefill.solution import Solution
from mazefill.solvers import METHODS

PORT = 6293  # MAZE on a keypad. The offline copy would hide whatever else is later served on a common port.
_INTERRUPTED, _BROKEN_PIPE = 130, 141  # what a shell reports for those signals


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and give its exit code."""
    console.prepare()
    try:
        args = _parser().parse_args(_joined(sys.argv[1:] if argv is None else argv))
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
    parser = argparse.ArgumentParser(prog="mazefill", description="Find the way through a maze.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    solve = commands.add_parser(
        "solve",
        help="solve pictures or text matrices",
        epilog="Exit code: 0 solved; 1 no route, unclear ends or no maze; 2 error. In a batch, the highest.",
    )
    solve.add_argument("files", nargs="+", metavar="FILE", help="a picture, or a matrix as text")
    solve.add_argument("-o", "--output", type=Path, metavar="OUT", help="write a .png, .svg, .txt or .json file")
    solve.add_argument("--start", metavar="X,Y", help="in pixels from the top left, or column and row")
    solve.add_argument("--end", metavar="X,Y", help="likewise; both are found automatically if left out")
    solve.add_argument("--method", choices=METHODS, type=str.lower, default="fill", help="default: fill")
    solve.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    solve.add_argument("--report", action="store_true", help="count turns, dead ends, junctions and loops")
    solve.set_defaults(run=solve_files)

    serve = commands.add_parser("serve", help="open the page, served to this computer only")
    serve.add_argument("--port", type=_port, default=PORT, metavar="N", help=f"default: {PORT}; 0 takes a free one")
    serve.add_argument("--no-open", action="store_true", help="do not open a browser")
    serve.set_defaults(run=_site, directory=None)

    build = commands.add_parser("build", help="write the page as a static site")
    build.add_argument("directory", type=Path, metavar="DIR", help="the folder to write into")
    build.add_argument("--single-file", action="store_true", help="one index.html that works by double-click")
    build.set_defaults(run=_site)

    make = commands.add_parser("generate", help="make a maze")
    make.add_argument("size", type=_size, metavar="COLSxROWS", help="in cells, such as 30x20")
    make.add_argument("--seed", type=int, metavar="N", help="the same seed gives the same maze")
    make.add_argument("--loops", type=float, default=0.0, metavar="FRACTION", help="share of inner walls to remove")
    make.add_argument("-o", "--output", type=Path, metavar="OUT", required=True, help="a .png, .svg or .txt file")
    make.set_defaults(run=_generate)
    return parser


def _joined(argv: Sequence[str]) -> list[str]:
    """Attach a negative point to its option, or argparse would take it for an option itself."""
    words: list[str] = []
    for word in argv:
        if words and words[-1] in ("--start", "--end") and re.match(r"-[\d.]", word):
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
            site.serve(args.port, not args.no_open)
        else:
            site.build(args.directory, args.single_file)
    except site.SiteError as error:
        raise InputError(str(error)) from error
    return 0


def _generate(args: argparse.Namespace) -> int:
    cols, rows = args.size
    suffix = saving.check(args.output, (".png", ".svg", ".txt"))
    with console.progress(first="Making the maze"):
        maze = Maze.of_matrix(generate(cols, rows, args.seed, args.loops))
        unsolved = Solution("needs-ends", "", maze.size, maze=maze)
        content = export.to_matrix_text(maze) if suffix == ".txt" else saving.render(suffix, unsolved, None)
        saving.write(args.output, content)
    console.say(f"Wrote a maze of {cols}×{rows} cells to {saving.shown(args.output)}.")
    return 0
