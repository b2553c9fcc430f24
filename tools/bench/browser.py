"""The page's Python in Chromium: how fast it runs, and how soon it is ready."""

from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Browser, Page

from bench import mazes, peers, startup
from bench.measure import agreed, measured, ms, print_table
from browsing import serving
from mazefill.site import assemble, runtime

ASK_WORKER = """(request) => new Promise((resolve, reject) => {
  window.worker ??= new Worker("worker.js", { type: "module" });
  worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
  worker.onerror = () => reject(new Error("The worker did not start."));
  worker.postMessage(request);
})"""


def python_in_browser(browser: Browser, cases: list[mazes.Case]) -> None:
    """Print the time of `solve(array)` in Pyodide, beside native Python and a search in JavaScript."""
    files = startup.stock_files() | {f"{number}.bin": case.walls().tobytes() for number, case in enumerate(cases)}
    files |= {"index.html": b"<!doctype html>", "mazefill.zip": runtime.own_code()}
    files["worker.js"] = Path(__file__).with_name("worker.js").read_bytes()

    def rows(page: Page) -> Iterator[list[str]]:
        for number, case in enumerate(cases):
            request = {"file": f"{number}.bin", "width": case.walls().shape[1], "findsEnds": case.finds_ends}
            answer = page.evaluate(ASK_WORKER, request | {"start": list(case.start), "end": list(case.end)})
            native, python, script = measured(peers.ours, case), answer["python"], answer["script"]
            agreed(case.name, {"native": native.result, "Pyodide": python["length"], "JavaScript": script["length"]})
            slower = python["seconds"] / native.elapsed
            times = map(ms, (python["seconds"], script["seconds"]))
            yield [case.name, *times, f"{slower:.1f}×"]

    with serving(files) as url, browser.new_context() as context:
        page = context.new_page()
        page.goto(url)
        columns = ["Maze", "Pyodide, ms", "JavaScript, ms", "Pyodide against native"]
        print_table("Python in the browser", columns, rows(page))


def start_up(browser: Browser) -> None:
    """Print the time from navigation to ready."""
    found = startup.measure(browser, runs=3)
    ours = f"mazefill, {'with' if found.with_pillow else 'without'} Pillow"
    rows = [
        ["Stock Pyodide and numpy", f"{found.stock_seconds:.2f}", f"{found.stock_megabytes:.1f}"],
        [ours, f"{found.seconds:.2f}", f"{found.megabytes:.1f}"],
    ]
    print_table("Start-up", ["Site", "Seconds to ready", "MB, gzipped"], rows)
    single = len(startup.site()[assemble.SINGLE_FILE]) / 1e6
    print(f"\nThat is {found.ratio:.2f} of the time. The single file has {single:.1f} MB.")
