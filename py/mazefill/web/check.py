"""What Check shows of a design."""

from typing import Any

import numpy as np

from mazefill import report
from mazefill.errors import InputError
from mazefill.solution import Solution
from mazefill.web.layers import bits


def figures(solution: Solution) -> dict[str, Any]:
    """The report's rows; a bit in each cell for loops, sealed regions and other ways; and which bits occur at all."""
    if not (found := solution.report()):
        raise InputError("There is no maze to check.")
    reply: dict[str, Any] = {"figures": [list(row) for row in found.rows()], "present": 0}
    if found.loops or found.sealed_regions:
        marks = bits(report.highlights(solution))
        reply |= {"highlights": marks, "present": int(np.bitwise_or.reduce(marks))}
    return reply
