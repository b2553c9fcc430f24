"""The file or the folder that `solve -o` names."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from mazefill.cli import console
from mazefill.export import clean_copies, saving
from mazefill.export.key import Key
from mazefill.load import Document, Page, file_of
from mazefill.model.errors import InputError
from mazefill.solution import Solution


class Output:
    """Takes the answers as they come.

    A PDF is an answer key for all the inputs, a folder gets a picture for each, and any other file is for one input.
    """

    def __init__(self, name: str | None, inputs: Sequence[str], own_notation: bool, clean: bool = False) -> None:
        if clean and name is None:
            raise InputError("--clean redraws the maze in a file. Name one with -o, such as -o clean.svg.")
        self._path = None if name is None else Path(name)
        self._inputs = [file_of(sys.stdin if one == "-" else one) for one in inputs]
        self._is_folder = name is not None and _names_folder(name)
        if self._path and self._is_folder:
            self.suffix = _check_folder(self._path)
        else:
            self.suffix = saving.check(self._path, inputs=self._inputs) if self._path else ""
            if self.suffix not in ("", ".pdf") and len(inputs) > 1:
                raise InputError(
                    f"-o names one file, but there are {len(inputs)} inputs. Give a folder, such as out/, or a .pdf."
                )
        self.failures = 0  # inputs that could not be read
        self._own_notation, self._clean = own_notation, clean
        self._stack = ExitStack()
        self._key = self._stack.enter_context(Key()) if self.suffix == ".pdf" else None
        self._records: list[str] = []
        self._pictures: set[str] = set()  # the names written in the folder, in lower case as some disks compare them
        self._stem, self._numbered = "", False  # of the present input's pictures
        self._mazes = self._unread = 0

    def begin(self, name: str, document: Document, every_maze: bool) -> None:
        """Start on another input."""
        self._stem, self._numbered = "stdin" if name == "-" else Path(name).stem, every_maze and len(document) > 1
        if self._numbered and not self._is_folder and self.suffix not in ("", ".pdf", ".json"):
            raise InputError(
                f"A {self.suffix} file holds one page, and this PDF has {len(document)}. Give a .pdf or a folder."
            )
        if self._key and document.pdf and not self._clean:
            self._key.add_pdf(document.pdf)

    def add(self, document: Document, page: Page | None, solutions: list[Solution], records: list[str]) -> None:
        """Take the answers for one page, and their lines of JSON."""
        first = solutions[0]
        self._mazes += len(solutions) if first.maze else 0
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
                content = saving.render(self.suffix, solutions, page, clean=self._clean)
                saving.write(self._picture_in(self._path, page.number) if self._is_folder else self._path, content)

    def add_unread(self, number: int, record: str) -> None:
        """Take note of a page of the present input that cannot be read, and its line of JSON."""
        self._unread += 1
        if self.suffix == ".json":
            self._records.append(record)
        elif self._key and self._clean:
            self._key.unread += 1
        elif self._key:
            self._key.mark_unread(number)

    def finish(self, tell: Callable[[str], None]) -> None:
        """Write what was kept for the end, and `tell` what an answer key or a folder holds."""
        if self._path is None:
            return
        name = saving.printable(self._path)
        if self._records:
            saving.write(self._path, "".join(f"{record}\n" for record in self._records))
        elif not (self._mazes or self.failures or self._unread):
            console.complain(f"{name} was not written, as there is no maze.")
        elif self._mazes and self._key:
            saving.write(self._path, self._key.finish())
            lacking = f" {self.failures} of the files could not be solved." if self.failures else ""
            tell(f"Wrote {name}: {self._key.message}{lacking}")
        elif len(self._pictures) == 1:
            tell(f"Wrote 1 picture to {name}.")
        elif self._pictures:
            tell(f"Wrote {len(self._pictures):,} pictures to {name}.")

    def close(self) -> None:
        self._stack.close()

    def _picture_in(self, folder: Path, page: int) -> Path:
        """Where the present input's picture goes: under its name, with a number if that is an input or is taken."""
        stem = f"{self._stem}-page-{page}" if self._numbered else self._stem
        paths = (folder / (f"{stem}.png" if number == 1 else f"{stem}-{number}.png") for number in count(1))
        path = next(
            path
            for path in paths
            if path.name.lower() not in self._pictures and file_of(path) not in {*self._inputs} - {None}
        )
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise saving.cannot_write(folder, error) from error
        saving.check(path)
        self._pictures.add(path.name.lower())
        return path


def _names_folder(name: str) -> bool:
    """Whether `name` ends in a slash, or is a folder that is there and is not named like a file."""
    exists = file_of(name) is not None and Path(name).is_dir()
    return name.endswith(("/", os.sep)) or (exists and Path(name).suffix.lower() not in saving.SUFFIXES)


def _check_folder(folder: Path) -> str:
    """The extension of the files that a folder gets. Raises InputError if it is in the way of a file."""
    if file_of(folder) and not folder.is_dir():
        raise InputError(f"Cannot write into {saving.printable(folder)}: it is a file, and not a folder.")
    return ".png"
