"""The page's time from a file to its answer, beside that of the page of an older commit."""

import os
import statistics
import sys
import zipfile
from collections import Counter
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser

from bench import page, startup
from bench.measure import print_table
from browsing import serving
from mazefill.site import programs, sources

SUFFIXES = {".bmp", ".gif", ".jpeg", ".jpg", ".png", ".webp"}
REST_MS = 300  # after an answer, while that page keeps its work and would slow the other one down


def pictures_in(folder: Path, most: int) -> list[Path]:
    """Up to `most` of the pictures in `folder` and below it, evenly spread over their sorted names."""
    paths = sorted(path for path in folder.rglob("*") if path.suffix.lower() in SUFFIXES)
    count = min(most, len(paths))
    return [paths[number * len(paths) // count] for number in range(count)]


def site_of(commit: str, folder: Path) -> dict[str, bytes]:
    """The page's files as the code of `commit` builds them, with `folder` to work in."""
    checkout, built, archive = folder / "older", folder / "older-site", folder / "older.zip"
    programs.run(f"read the commit {commit}", "git", "archive", f"--output={archive}", commit, cwd=sources.ROOT)
    with zipfile.ZipFile(archive) as files:
        files.extractall(checkout)
    environment = os.environ | {"PYTHONPATH": str(checkout / "py")}
    programs.run(f"build the page of {commit}", sys.executable, "-m", "mazefill", "build", built, env=environment)
    return {path.relative_to(built).as_posix(): path.read_bytes() for path in built.rglob("*") if path.is_file()}


def compare(browser: Browser, commit: str, older_site: dict[str, bytes], paths: list[Path]) -> None:
    """Give each picture to both pages in turn, and print the median and the slowest of their times."""
    older: list[dict[str, Any]] = []
    newer: list[dict[str, Any]] = []
    with (
        serving(older_site) as older_url,
        serving(startup.site()) as newer_url,
        page.ready(browser, older_url) as older_page,
        page.ready(browser, newer_url) as newer_page,
    ):
        turns = [(older_page, older), (newer_page, newer)]
        for path in paths:
            for tab, outcomes in turns:
                outcomes.append(page.time_file(tab, path))
                tab.wait_for_timeout(REST_MS)
            turns.reverse()  # so that neither always goes first
            both = (f"{each[-1]['seconds']:.2f} s {each[-1]['state']}" for each in (older, newer))
            print(f"{path.name}: {' → '.join(both)}", file=sys.stderr, flush=True)

    def figures(outcomes: list[dict[str, Any]]) -> list[float]:
        return [pick(outcome["seconds"] for outcome in outcomes) for pick in (statistics.median, max)]

    def row(name: str, outcomes: list[dict[str, Any]]) -> list[str]:
        states = Counter(outcome["state"] for outcome in outcomes).most_common()
        return [name, *(f"{seconds:.2f}" for seconds in figures(outcomes)), ", ".join(f"{n} {it}" for it, n in states)]

    ratios = (f"{new / old:.2f}" for old, new in zip(figures(older), figures(newer), strict=True))
    rows = [row(commit, older), row("This version", newer), ["Ratio", *ratios, ""]]
    columns = ["Page", "Median, s", "Slowest, s", "Statuses"]
    print_table(f"From file to answer on {len(paths)} pictures, against an older version", columns, rows)
