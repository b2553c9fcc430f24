"""What Check shows of a design."""

from typing import Any

import numpy as np

from mazefill.analysis.report import Design
from mazefill.model.errors import InputError
from mazefill.model.messages import Message
from mazefill.solution import Solution
from mazefill.web.layers import bits

VERDICTS = {True: Message("check.one-way"), False: Message("check.many-ways")}


def figures(solution: Solution) -> dict[str, Any]:
    """The verdict, the report's rows, a few other routes, and in each cell a bit for loops and one for sealed floor."""
    if solution.maze is None:
        raise InputError(Message("check.no-maze"))
    design = Design(solution.maze, solution.end_cells)
    report = design.report()
    _, *rows = report.rows()  # the verdict stands for the first
    if solution.status == "unsure":
        verdict = Message("check.unsure")
    elif report.unique is not None:
        verdict = VERDICTS[report.unique]
    else:
        verdict = Message("check.no-way") if solution.status == "no-route" else Message("check.no-ends")
    others = design.other_routes() if report.unique is False else []
    reply = {
        "verdict": verdict,
        "figures": [[label, text] for label, text in rows],
        "length": dict(rows).get(Message("report.route-length"), ""),
        "others": [{"line": line.astype(np.float32).ravel(), "length": length} for line, length in others],
        "present": {"loops": report.loops > 0, "sealed": report.sealed_regions > 0},
    }
    return {**reply, "highlights": bits(design.flaws())} if report.loops or report.sealed_regions else reply
