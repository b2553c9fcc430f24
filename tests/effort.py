"""A measure of work that does not depend on the clock."""

import sys


def lines_executed(function, *arguments):
    """The result of the call, and how many lines of Python it ran, in whatever file."""
    lines = 0

    def count(frame, event, argument):
        nonlocal lines
        lines += event == "line"
        return count

    previous = sys.gettrace()
    sys.settrace(count)
    try:
        return function(*arguments), lines
    finally:
        sys.settrace(previous)
