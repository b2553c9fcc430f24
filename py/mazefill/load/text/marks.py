"""What the characters that are neither wall nor plain floor mean: those that stand once are the ends."""

from typing import NamedTuple

from mazefill.model.errors import InputError
from mazefill.model.messages import Message

_STARTS, _GOALS = "Ss@P", "EeGgF"  # these say which end they are, whatever else there is
_PRIZES = "$*XxTD9.·🧀🏁🚩🎯🏠🚪💎⭐🏆"  # these are the end rather than the start
_SLOPES = "<>^v"
_DOTS = ".·"


class Marks(NamedTuple):
    start: str = ""
    goal: str = ""  # which may stand several times. If it is the same as `start`, it stands twice
    ignored: str = ""


def find_marks(counts: dict[str, int], openings: int, numeric: bool) -> Marks:
    """Choose the ends among characters that are given in reading order. `openings` counts those that bear no mark.

    >>> find_marks({"k": 1, "@": 1, "K": 1, "E": 2}, 0, numeric=False)
    Marks(start='@', goal='E', ignored='kK')
    """
    ruled = _with_rules(counts, openings, numeric)
    free = {symbol: count for symbol, count in counts.items() if symbol not in ruled}
    if openings or sum(count == 1 for symbol, count in free.items() if symbol not in _DOTS) != 1:
        free = {symbol: count for symbol, count in free.items() if symbol not in _DOTS}  # as floor, beside spaces
    if (starts := free.get("S", 0) + free.get("s", 0)) > 1 and sum(count == 1 for count in free.values()) < 2:
        raise InputError(Message("text.many-starts", count=starts))
    start, goal = _ends(free, bool(openings), openings == 2)
    return Marks(start, goal, "".join(symbol for symbol in counts if symbol not in (start, goal, *_DOTS)))


def _ends(counts: dict[str, int], has_opening: bool, has_two: bool) -> tuple[str, str]:
    once = [symbol for symbol, count in counts.items() if count == 1]
    often = [symbol for symbol in counts if symbol not in once]
    start = next((symbol for symbol in _STARTS if symbol in once), "")
    goal = next((symbol for symbol in _GOALS if symbol in counts), "")
    if start and goal:
        return start, goal
    prizes = [symbol for symbol in once if symbol in _PRIZES]
    if len(once) == 2:
        if abs(ord(once[0]) - ord(once[1])) == 1:  # A and B, or 2 and 3
            once.sort()
        once.sort(key=lambda symbol: (symbol != start, symbol == goal, symbol in prizes))
        return once[0], once[1]
    goal = goal or (prizes[0] if len(prizes) == 1 else "")
    others = [symbol for symbol in once if symbol != goal]
    start = start or (others[0] if len(others) == 1 else "")
    if len(often) == 1 and start and not goal and not has_opening:
        return start, often[0]
    if len(often) == 1 and not once and counts[often[0]] == 2 and not has_two and (not goal or not has_opening):
        return often[0], often[0]
    return start, "" if has_two and not start and goal in often else goal


def _with_rules(counts: dict[str, int], openings: int, numeric: bool) -> set[str]:
    """The keys, doors, digits and slopes of a contest's maze, which are no ends even where they stand once."""
    if [*counts.values()] == [1, 1] and not openings:
        return set()  # there is nothing else that could be the ends
    ruled = {symbol for symbol in counts if symbol.swapcase() != symbol and symbol.swapcase() in counts}
    ruled |= {symbol for symbol in counts if ruled and symbol.islower() and symbol not in "se"}  # keys with no door
    letters = {ord(symbol) for symbol in counts if symbol.isascii() and symbol.isalpha() and symbol not in ruled}
    runs = {chr(code + step) for code in letters if {code + 1, code + 2} <= letters for step in range(3)}
    ruled |= runs - (set("SE") if "S" in counts and "S" not in runs else set())

    slopes = [counts[symbol] for symbol in counts if symbol in _SLOPES]
    if openings >= 2 or sum(slopes) > len(slopes) or len(slopes) > 2:
        ruled |= set(_SLOPES)
    digits = {symbol: count for symbol, count in counts.items() if symbol.isdigit()}
    if numeric:
        many = sum(count == 1 for count in digits.values()) > 2
    else:
        many = len(digits) > 2 or openings >= 2 or (openings > 0 and sum(digits.values()) > len(digits))
    return ruled | set(digits if many else ())
