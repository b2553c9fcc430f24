"""Sentences on how a text was understood. What goes without saying is not said."""

from mazefill.load.text.legend import Legend
from mazefill.load.text.marks import Marks

_MOST_NAMED = 12  # characters


def on_floor(legend: Legend, marks: Marks, long_names: dict[str, str]) -> str:
    """What was taken for wall, and what for floor although it may mean more."""
    wall, ignored = _spelled(legend.wall, long_names), _spelled(marks.ignored, long_names)
    sentences = []
    if not legend.sure:
        sentences.append(f"I cannot tell wall from floor for certain, and took {wall} for wall.")
    elif not legend.customary:
        sentences.append(f"I took {wall} for wall.")
    if ignored:
        sentences.append(f"I took {ignored} for floor: any rules for keys, digits or slopes are ignored.")
    return " ".join(sentences)


def on_ends(marks: Marks, goals: int, long_names: dict[str, str]) -> str:
    """Which marks were taken for the ends."""
    start, goal = _spelled(marks.start, long_names), _spelled(marks.goal, long_names)
    if start == goal:
        return start and f"The two marks {start} are the ends."
    parts = [f"{start} is the start"] if start not in ("", "S", "s") else []
    if goals > 1:
        parts.append(f"the nearest of the {goals:,} goals {goal} is the end")
    elif goal not in ("", "E", "e"):
        parts.append(f"{goal} is the end")
    return f"Here {' and '.join(parts)}." if parts else ""


def _spelled(symbols: str, long_names: dict[str, str]) -> str:
    names = [long_names.get(symbol, symbol if symbol.isprintable() else repr(symbol)) for symbol in symbols]
    return " ".join(names[:_MOST_NAMED] + ["and more"] * (len(names) > _MOST_NAMED))
