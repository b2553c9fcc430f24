"""The examples in the manual are run, so that they stay true."""

import doctest
import json
import re
from pathlib import Path

import mazefill
from mazefill import export, link

DOCS = Path(__file__).parents[1] / "docs"


def example(page, pattern):
    return re.search(pattern, (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)[1]


def test_the_library_does_what_its_page_shows():
    failed, tried = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_the_matrix_shown_gives_the_json_shown():
    solution = mazefill.solve(example("formats.md", r"(    # mazefill matrix.*?)\n\n").encode())
    shown = json.loads(example("formats.md", r"```json(.*?)```"))
    assert json.loads(export.to_json(solution, file="maze.txt")) == shown


def test_the_link_shown_opens():
    maze, _ = link.decode(example("links.md", r"#maze=(\S+)"))
    assert maze.ends == ((1, 0), (7, 4))
