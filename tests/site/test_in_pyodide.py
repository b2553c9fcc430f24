"""The core's own tests, and Pillow's decoders, on the page's Python: 3.14, in WebAssembly, with 32-bit indices."""

import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from mazefill.site import cache, programs, runtime

# Whatever is not listed here runs inside Pyodide, unless it is marked `native`.
NOT_THE_CORE = (
    *(f"tests/{name}" for name in ("browser", "play", "site", "cli", "tools", "languages")),
    "tests/load/test_damage.py",  # its oracle is SciPy
    *(f"py/mazefill/{name}" for name in ("site", "cli")),
)
SOLVERS = ("tests/solvers", "tests/analysis", "py/mazefill/solvers", "py/mazefill/analysis")

PICTURES = [
    *((mode, "png", {}) for mode in ("1", "L", "LA", "P", "RGB", "RGBA", "I;16")),
    *((mode, "jpeg", {}) for mode in ("L", "RGB", "CMYK")),
    ("RGB", "jpeg", {"progressive": True, "subsampling": 0}),
    ("P", "gif", {}),
    *((mode, "bmp", {}) for mode in ("1", "P", "RGB")),
    *((mode, "ppm", {}) for mode in ("1", "L", "RGB")),
    *(("RGB", "tiff", {"compression": name}) for name in ("raw", "tiff_lzw", "tiff_adobe_deflate", "packbits")),
    ("1", "tiff", {"compression": "group4"}),
    ("I;16", "tiff", {"compression": "tiff_lzw"}),
]
DECODE = """
import numpy, pathlib, PIL.Image
for path in sorted(pathlib.Path("/scratch").iterdir()):
    numpy.save(path.with_suffix(".npy"), numpy.asarray(PIL.Image.open(path)))
"""


@pytest.fixture
def run_in_pyodide(pytestconfig, tmp_path):
    def run(code, *wheels):
        script = Path(__file__).with_name("in_pyodide.mjs")
        paths = pytestconfig.rootpath, tmp_path, runtime.convolution()
        command = [programs.node(), script, *paths, code, runtime.numpy_wheel(), *wheels]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8")
        if done.returncode:
            pytest.fail(done.stdout + done.stderr, pytrace=False)

    return run


@pytest.fixture(scope="module")
def pytest_wheels():
    """pytest and Hypothesis for Pyodide, at the versions that run this test."""
    pins = [f"{name}=={version(name)}" for name in ("pytest", "hypothesis")]
    pip = [sys.executable, "-m", "pip", "download", *runtime.FOR_PYODIDE, *pins, "--dest"]
    folder = cache.cached("-".join(pins), lambda folder: programs.run("download pytest for Pyodide", *pip, folder))
    return sorted(folder.iterdir())


def pytest_run(*arguments):
    """Code that fails unless tests were found, and every one of them passed."""
    options = ["-q", "--tb=short", "--capture=sys", "-m", "not native", "--no-skips", "--durations=5"]
    options += ["-p", "no:cacheprovider", "-p", "no:faulthandler"]
    return f"""
import numpy, pytest
assert numpy.intp(0).itemsize == 4
assert pytest.main({[*options, *arguments]}) == 0
"""


def test_the_solvers_pass_their_tests_on_numpy_alone(run_in_pyodide, pytest_wheels):
    run_in_pyodide(pytest_run(*SOLVERS), *pytest_wheels)


@pytest.mark.pillow
def test_the_rest_of_the_core_passes_its_tests(run_in_pyodide, pytest_wheels, pillow_wheel):
    ignored = [f"--ignore={path}" for path in (*NOT_THE_CORE, *SOLVERS)]
    run_in_pyodide(pytest_run("tests", "py", *ignored), *pytest_wheels, pillow_wheel, runtime.pdfium_wheel())


@pytest.mark.pillow
def test_pillow_decodes_pixel_for_pixel_as_it_does_natively(run_in_pyodide, pillow_wheel, tmp_path):
    noise = np.random.default_rng(0).integers(0, 2**16, (45, 67, 4), dtype=np.uint16)
    paths = [tmp_path / f"{number}-{mode}.{kind}" for number, (mode, kind, _) in enumerate(PICTURES)]
    for path, (mode, kind, options) in zip(paths, PICTURES, strict=True):
        picture = Image.fromarray(noise[..., 0] if mode == "I;16" else noise.astype(np.uint8))
        picture.convert(mode).save(path, kind, **options)

    run_in_pyodide(DECODE, pillow_wheel)

    for path in paths:
        with Image.open(path) as picture:
            np.testing.assert_array_equal(np.load(path.with_suffix(".npy")), np.asarray(picture), err_msg=path.name)
