"""What a new maze is to be."""

import operator
from dataclasses import dataclass
from numbers import Real
from typing import Any

from mazefill.model import limits
from mazefill.model.errors import InputError
from mazefill.model.messages import Message

SMALLEST_SIDE = {"square": 1, "round": 4, "hexagonal": 2, "triangular": 3, "heart": 9, "weave": 5}  # cells a side
SHAPES = tuple(SMALLEST_SIDE)
DIFFICULTIES = "easy", "medium", "hard"
LARGEST_SIDE = 150  # cells a side, but for a plain square maze: the others are carved cell by cell in Python


@dataclass(frozen=True)
class Recipe:
    """A round or triangular maze is as many cells across as the smaller of `cols` and `rows`."""

    cols: int
    rows: int
    shape: str = "square"
    difficulty: str | None = None
    seed: int | None = None
    loops: float = 0.0  # the share of the inner walls that are knocked through

    def __post_init__(self) -> None:
        tidied = {
            "cols": whole_number(self.cols, "number of columns"),
            "rows": whole_number(self.rows, "number of rows"),
            "shape": _one_of(self.shape, SHAPES, "shape"),
            "difficulty": None if self.difficulty is None else _one_of(self.difficulty, DIFFICULTIES, "difficulty"),
            "seed": None if self.seed is None else whole_number(self.seed, "seed"),
        }
        vars(self).update(tidied)
        if min(self.cols, self.rows) < 1:
            raise InputError("A maze needs at least one column and one row.")
        if min(self.cols, self.rows) < (least := SMALLEST_SIDE[self.shape]):
            raise InputError(Message("make.too-small", shape=self.shape, least=least))
        if not (isinstance(self.loops, Real) and 0 <= self.loops <= 1):
            raise InputError("The share of loops is a fraction from 0 to 1, such as 0.05.")
        if self.large and not self.plain:
            raise InputError(Message("make.too-large", most=LARGEST_SIDE))
        limits.check_size(2 * self.cols + 1, 2 * self.rows + 1, what="new")

    @property
    def plain(self) -> bool:
        """Whether it is square and of no chosen difficulty, or a single corridor that can have none."""
        return self.shape == "square" and (self.difficulty is None or min(self.cols, self.rows) == 1)

    @property
    def large(self) -> bool:
        """Whether it is too fine for thin walls on a screen."""
        return max(self.cols, self.rows) > LARGEST_SIDE


def whole_number(value: Any, what: str) -> int:
    """`value` as an int, which a numpy integer is not."""
    try:
        return operator.index(value)
    except TypeError:
        raise InputError(f"The {what} must be a whole number, not {value!r}.") from None


def _one_of(name: str, names: tuple[str, ...], what: str) -> str:
    if str(name).lower() not in names:
        raise InputError(f"There is no {what} {name!r}. Choose {', '.join(names[:-1])} or {names[-1]}.")
    return name.lower()
