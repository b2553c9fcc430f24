"""The page's Python as the build packs it, with much of the standard library left out."""

import ast
import gzip
import io
import subprocess
import zipfile
from pathlib import Path

import pytest

from browser.harness import sample_pdf
from mazefill.site import contents, programs, runtime

USE = """
import importlib, pathlib
from mazefill.web import Session

assert not {"PIL", "pypdfium2"} & sys.modules.keys(), "These are not for the start."
specs = filter(None, (vars(module).get("__spec__") for module in sys.modules.values() if type(module) is type(sys)))
slow = [spec.name for spec in specs if str(spec.origin).endswith(".py")]
assert set(slow) <= {"mazefill.solvers.definitions"}, f"Add these to IMPORTED in site/precompile.py: {slow}"

session = Session(10**8, lambda stage: None)
for call in ("open_file", "shown", pathlib.Path("/packed/sheet.pdf").read_bytes()), ("solve", "{}"):
    reply = session.call(*call)
    assert "error" not in reply, reply
assert reply["status"] == "solved", reply["message"]

for name in pathlib.Path("/packed/imported.txt").read_text().split():
    importlib.import_module(name)
"""


def imported_by_the_page():
    with zipfile.ZipFile(io.BytesIO(runtime.own_code())) as code:
        trees = [ast.parse(code.read(name)) for name in code.namelist() if name.endswith(".py")]
    for node in (node for tree in trees for node in ast.walk(tree)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


@pytest.mark.pillow
def test_it_starts_from_bytecode_reads_a_pdf_and_has_all_that_mazefill_imports(tmp_path):
    for name, content in contents.gather().gzipped.items():
        if name in ("stdlib.zip", "convolution.wasm"):
            (tmp_path / name).write_bytes(gzip.decompress(content))
        elif name.endswith(".zip"):
            zipfile.ZipFile(io.BytesIO(gzip.decompress(content))).extractall(tmp_path)
    (tmp_path / "sheet.pdf").write_bytes(sample_pdf())
    (tmp_path / "imported.txt").write_text(" ".join(sorted(set(imported_by_the_page()))))

    command = [programs.node(), Path(__file__).with_name("packed.mjs"), tmp_path, USE]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
