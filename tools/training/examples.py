"""Pictures with known answers, each with all that the readers make of it."""

import importlib.util
import io
import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image

import drawing
from drawing import Drawn, grids
from drawing.boards import board, worksheet
from drawing.lookalikes import LOOKALIKES
from mazefill.load import Page, open_document
from mazefill.load.fineness import CLEAR_CORRIDOR
from mazefill.matrix.coordinates import Placement
from mazefill.model.edits import AUTOMATIC
from mazefill.model.maze import Floats, Point
from mazefill.vision.decide.outer_wall import without_negatives
from mazefill.vision.picture import MOST_ROUNDS_FOR_A_MAZE, PictureReader
from mazefill.vision.proposal import Ends, Proposal
from plain_mazes import plain_maze

NO_MAZES = [*drawing.OTHERS, *LOOKALIKES]
KINDS: dict[str, Callable[[int], Drawn]] = {
    "drawn": drawing.picture,
    "plain": plain_maze,
    "board": lambda seed: board(seed)[0],
    "worksheet": lambda seed: worksheet(seed, blocked=seed % 5 == 0),
    "weave": grids.weave,
    "other": lambda seed: drawing.other(NO_MAZES[seed % len(NO_MAZES)], seed),
}
FIRST_SEED = 50_000  # lower ones are for tests and for measuring
SAME_FLOOR = 0.85  # the share of a reading's floor that must be the maze's, and the other way round
COPY_SCALE, COPY_QUALITY = 0.77, 80  # of the altered copy of a real picture
COPIED_CORRIDOR = 6  # pixels: a picture with narrower corridors would not survive that


class Source(NamedTuple):
    """Where a picture comes from: a case of a corpus, or a seed."""

    name: str
    group: str  # pictures of one group are never on both sides of a cross-validation
    case: dict[str, Any] | None = None
    corpus: Path | None = None
    is_copy: bool = False  # whether it is the case mirrored in its diagonal, made smaller and saved as a JPEG


def sources(corpus: Path, drawn: dict[str, int]) -> list[Source]:
    """The corpus's pictures, an altered copy of each, and so many drawn ones of each kind."""
    cases = json.loads((corpus / "cases.json").read_text(encoding="utf-8"))
    real = [Source(case["id"], case["repo"], case, corpus) for case in cases if not case["file"].endswith(".svg")]
    copies = [
        source._replace(name=f"copy of {source.name}", is_copy=True)
        for source in real
        if source.case and (source.case["corridor"] or COPIED_CORRIDOR) >= COPIED_CORRIDOR
    ]
    names = [f"{kind} {FIRST_SEED + n}" for kind, count in drawn.items() for n in range(count)]
    return real + copies + [Source(name, name) for name in names]


@cache
def scorer_of(corpus: Path) -> Any:
    """The corpus's own judge of routes: `score.py` beside its folder, with `fault` and `walls_of`."""
    spec = importlib.util.spec_from_file_location("score", corpus.parent / "score.py")
    assert spec and spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@dataclass
class Example:
    source: Source
    reader: PictureReader
    placement: Placement  # of the pixels that the reader was given
    ends: Ends | None  # in the picture; None if it is no maze
    corridor: float
    solvable: bool
    shows_ends: bool
    drawn: Drawn | None = None
    rounds: list[list[Proposal]] = field(default_factory=list)  # with no help
    rounds_with_ends: list[list[Proposal]] = field(default_factory=list)
    right: dict[Proposal, bool] = field(default_factory=dict)

    @property
    def inner(self) -> PictureReader:
        """The reader whose proposals these are."""
        return self.reader.inset or self.reader

    @property
    def ends_as_read(self) -> Ends:
        assert self.ends
        first, second = (self.inner.placement.from_picture(self.placement.from_picture(end)) for end in self.ends)
        return first, second

    def in_picture(self, points: Floats | list[Point]) -> Floats:
        """N×2 points of a proposal in the picture."""
        return self.placement.to_picture(self.inner.placement.to_picture(np.asarray(points, float)))

    @cached_property
    def _labelled_walls(self) -> Any:
        return self.source.corpus and scorer_of(self.source.corpus).walls_of(self.source.case, self.source.corpus)

    def is_solved_by(self, line: Floats) -> bool:
        """Whether `line`, in the picture, is a right route."""
        case, corpus = self.source.case, self.source.corpus
        if not self.solvable or len(line) < 2:
            return False
        if case and corpus:
            line = (line[:, ::-1] + 0.5) / COPY_SCALE - 0.5 if self.source.is_copy else line
            return scorer_of(corpus).fault(case, np.asarray(line, float), self._labelled_walls) is None
        assert self.drawn
        return drawing.fault(self.drawn, line) is None


def example_of(source: Source) -> Example:
    """The picture and its truth, not read yet."""
    return _real(source) if source.case else _drawn(source)


def read_example(source: Source) -> Example:
    """The example with its proposals. A picture that is its own matrix has none."""
    example = example_of(source)
    if not example.reader.exact and (example.corridor or 2) > 1:
        example.rounds = _rounds(example, ())
        example.rounds_with_ends = _rounds(example, example.ends_as_read) if example.ends else []
    return example


def _rounds(example: Example, ends: Sequence[Point]) -> list[list[Proposal]]:
    """The survey's rounds, with each proposal judged. Like the reader, it does not go on for an easy picture."""
    rounds = []
    for found in islice(example.inner.survey.rounds(ends, lambda _: True), MOST_ROUNDS_FOR_A_MAZE):
        rounds.append(found)
        example.right |= {each: _reads_rightly(example, each) for each in found if each not in example.right}
        right = [proposal for each in rounds for proposal in each if example.right[proposal]]
        if len(rounds) >= 2 and len(right) >= 3 and len({proposal.reader for proposal in right}) >= 2:
            break
    return rounds


def so_far(rounds: list[list[Proposal]]) -> Iterator[list[Proposal]]:
    """The proposals that there are after the first round, the second and the last, the likeliest first."""
    for count in sorted({1, 2, len(rounds)}) if rounds else ():
        found = dict.fromkeys(proposal for each in rounds[:count] for proposal in each)
        yield sorted(without_negatives([*found]), key=lambda proposal: -proposal.likeness)


def _real(source: Source) -> Example:
    assert source.case and source.corpus
    case = source.case
    page, corridor = open_document(source.corpus / case["file"]).page(1), case["corridor"] or 0
    ends = [tuple(case[end]) for end in ("start", "end") if case.get(end)]
    if source.is_copy:
        page, corridor = _copy_of(page), corridor * COPY_SCALE
        moved = (np.reshape(ends, (-1, 2))[:, ::-1] + 0.5) * COPY_SCALE - 0.5
        ends = [tuple(end) for end in moved.clip(0, np.subtract(page.size, 1)).tolist()]
    page = page if corridor >= CLEAR_CORRIDOR * page.reduction else page.full()
    pair = (ends[0], ends[1]) if len(ends) == 2 else None
    shows_ends = bool(pair) and case["ends"] != "manual"
    return Example(source, *_reader_of(page), pair, corridor, case["solvable"], shows_ends)


def _copy_of(page: Page) -> Page:
    """The readers err in other places in such a copy, so it shows the fit more of their errors."""
    pixels = page.full().pixels
    assert pixels is not None
    image = Image.fromarray(pixels.squeeze()).transpose(Image.Transpose.TRANSPOSE)
    width, height = (int(side * COPY_SCALE) for side in image.size)
    image = image.resize((width, height), Image.Resampling.LANCZOS, (0, 0, width / COPY_SCALE, height / COPY_SCALE))
    image.save(file := io.BytesIO(), "JPEG", quality=COPY_QUALITY)
    return open_document(file.getvalue()).page(1)


def _drawn(source: Source) -> Example:
    kind, seed = source.name.split()
    drawn = KINDS[kind](int(seed))
    ends = [(round(x), round(y)) for x, y in drawn.ends]
    pair = (ends[0], ends[1]) if ends else None
    page = Page.of(np.asarray(drawn.image))
    return Example(source, *_reader_of(page), pair, drawn.corridor, drawn.solvable, drawn.marked, drawn)


def _reader_of(page: Page) -> tuple[PictureReader, Placement]:
    assert page.pixels is not None
    return PictureReader(page.pixels, AUTOMATIC), Placement((0, 0), page.reduction, page.size)


def _reads_rightly(example: Example, proposal: Proposal) -> bool:
    """Whether the proposal gives the right route between the true ends or, where there is none, the right floor."""
    if not example.ends or not all(map(proposal.region_near, example.ends_as_read)):
        return False
    if example.solvable and len(set(map(proposal.region_near, example.ends_as_read))) == 2:
        return False
    route = proposal.route(example.ends_as_read)
    if example.solvable or route or not (drawn := example.drawn):
        return bool(route and example.is_solved_by(example.in_picture(route.line)))
    truth = drawn.body & ~drawn.walls
    floor = np.argwhere(truth)[::7, ::-1] - example.inner.placement.corner
    seen = (proposal.floor.region > 0)[proposal.wall_map.view.elements_at(floor.astype(float))]
    return bool(seen.mean() > 0.6 and proposal.measures["two main regions"] > SAME_FLOOR)
