"""What loading gives: a document, whose pages are pictures or matrices."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from mazefill.load.text import TextMaze
from mazefill.model.errors import InputError
from mazefill.model.maze import Maze, Pixels, Point
from mazefill.model.messages import Message

FileIdentity = tuple[int, int, int, int]


def identity_of(file: str | os.PathLike[str] | int) -> FileIdentity | None:
    """What tells a file, under any of its names or as a descriptor, from every other. None if there is no such file."""
    try:
        status = os.stat(file)  # noqa: PTH116 (a Path cannot hold a descriptor)
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


class Word(NamedTuple):
    """A word of a PDF's text, and its middle in the pixels of the rendered page."""

    text: str
    x: float
    y: float


@dataclass(frozen=True, eq=False)
class Page:
    """A picture, a page of a PDF, or a matrix."""

    content: Pixels | Maze
    size: tuple[int, int]  # the width and height in which its points are given
    number: int = 1
    reduction: int = 1  # how many times smaller than `size` its pixels were decoded
    decode_in_full: Callable[[], Page] | None = None  # there if they were reduced
    text: TextMaze | None = None  # how it was understood, if it was a text
    words: tuple[Word, ...] = ()  # those of a PDF's page, such as "Start"

    @classmethod
    def of(cls, content: Pixels | Maze, number: int = 1) -> Page:
        return cls(content, content.size if isinstance(content, Maze) else (content.shape[1], len(content)), number)

    @property
    def pixels(self) -> Pixels | None:
        return None if isinstance(self.content, Maze) else self.content

    @property
    def note(self) -> str:
        """What to tell the user about how a text was read."""
        return self.text.note if self.text else ""

    @property
    def wall(self) -> str:
        """The characters of a text that were taken for wall."""
        return self.text.wall if self.text else ""

    @property
    def other_wall(self) -> str:
        """What to give as `wall` to swap wall and floor, if that can be done."""
        return self.text.other_wall if self.text else ""

    @property
    def puzzle(self) -> bool:
        """Whether the file asks that its route stay hidden."""
        return bool(self.text and self.text.puzzle)

    def between(self, ends: Sequence[Point]) -> Page:
        """The same for the ends that the user gave, which may settle what is wall in a text."""
        if not (ends and self.text and self.text.reread):
            return self
        text = self.text.reread([self.text.maze.cell_at(end) for end in ends])
        return replace(self, content=text.maze, text=text)

    def full(self) -> Page:
        """The same with a pixel for each unit of `size`."""
        return self.decode_in_full() if self.decode_in_full else self


@dataclass(frozen=True, eq=False)
class Document:
    """The pages of a file. Only a PDF has more than one, and those are rendered when asked for, and not kept."""

    count: int
    render: Callable[[int], Page] | Page = field(repr=False)
    pdf: bytes | None = field(default=None, repr=False)
    file: FileIdentity | None = None  # of what it was read from, which must never be written over

    @classmethod
    def of(cls, page: Page) -> Document:
        return cls(1, page)

    def page(self, number: int) -> Page:
        """The page `number`, counted from 1."""
        if not 1 <= number <= self.count:
            raise InputError(Message("load.no-page", number=number, last=self.count))
        return self.render if isinstance(self.render, Page) else self.render(number)

    def pages_or_errors(self) -> Iterator[tuple[int, Page | InputError]]:
        """Each page with its number, or why it cannot be read. That costs only that page."""
        for number in range(1, self.count + 1):
            try:
                yield number, self.page(number)
            except InputError as error:
                yield number, error

    def readable_pages(self) -> Iterator[Page]:
        """The pages that can be read. If the caller is still looking after the last, the first failure is raised."""
        failure = None
        for _, page in self.pages_or_errors():
            if isinstance(page, Page):
                yield page
            else:
                failure = failure or page
        if failure:
            raise failure

    def __len__(self) -> int:
        return self.count

    def __iter__(self) -> Iterator[Page]:
        return map(self.page, range(1, self.count + 1))
