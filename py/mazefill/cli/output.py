"""The file that `solve -o` names."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import ExitStack
from pathlib import Path

from mazefill.cli import console
from mazefill.export import clean_copies, saving
from mazefill.export.key import Key
from mazefill.load import Document, Page
from mazefill.model.errors import InputError
from mazefill.solution import Solution


class Output:
    """Takes the answers as they come. A PDF is an answer key for all the inputs, and any other file is for one."""

    def __init__(self, path: Path | None, inputs: Sequence[str], own_notation: bool, clean: bool = False) -> None:
        if clean and not path:
            raise InputError("--clean redraws the maze in a file. Name one with -o, such as -o clean.svg.")
        self.suffix = saving.check(path, inputs=inputs) if path else ""
        if self.suffix not in ("", ".pdf") and len(inputs) > 1:
            raise InputError(
                f"-o names one file, but there are {len(inputs)} inputs. Solve them one by one, or write a .pdf."
            )
        self.failures = 0  # inputs that could not be read
        self._path, self._own_notation, self._clean = path, own_notation, clean
        self._stack = ExitStack()
        self._key = self._stack.enter_context(Key()) if self.suffix == ".pdf" else None
        self._records: list[str] = []
        self._mazes = 0

    def begin(self, document: Document, every_maze: bool) -> None:
        """Start on another input."""
        if every_maze and len(document) > 1 and self.suffix not in ("", ".pdf", ".json"):
            raise InputError(f"A {self.suffix} file holds one page, and this PDF has {len(document)}. Write a .pdf.")
        if self._key and document.pdf and not self._clean:
            self._key.add_pdf(document.pdf)

    def add(self, document: Document, page: Page | None, solutions: list[Solution], records: list[str]) -> None:
        """Take the answers for one page, and their lines of JSON."""
        first = solutions[0]
        self._mazes += len(solutions) * bool(first.maze)
        if self.suffix == ".json":
            self._records += records
        elif self._path and first.maze:
            page = page or document.page(first.page)
            if self._key and self._clean:
                self._key.add_picture(clean_copies(solutions))
            elif self._key and document.pdf:
                self._key.mark(page.number, solutions, page.pixels)
            elif self._key:
                self._key.add_picture(solutions, page.full().pixels)
            elif self.suffix == ".txt" and self._own_notation and page.text:
                saving.write(self._path, page.text.spelling.with_route(first.route) + "\n")
            else:
                saving.write(self._path, saving.render(self.suffix, solutions, page, clean=self._clean))

    def finish(self, tell: Callable[[str], None]) -> None:
        """Write what was kept for the end, and `tell` what an answer key holds."""
        if self._path is None:
            return
        if self._records:
            saving.write(self._path, "".join(f"{record}\n" for record in self._records))
        elif not self._mazes and not self.failures:
            console.complain(f"{saving.shown(self._path)} was not written, as there is no maze.")
        elif self._mazes and self._key:
            saving.write(self._path, self._key.finish())
            lacking = f" {self.failures} of the files could not be solved." * bool(self.failures)
            tell(f"Wrote {saving.shown(self._path)}: {self._key.message}{lacking}")

    def close(self) -> None:
        self._stack.close()
