"""The Makefile's set-up of .venv, in a folder that holds nothing but the Makefile."""

import os
import shutil
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is not on the PATH")

OLD_PYTHON = '#!/bin/sh\ntest "$1" = --version && echo Python 3.9.6\n'  # It fails whatever else it is asked.


@pytest.fixture
def make(tmp_path, pytestconfig):
    shutil.copy(pytestconfig.rootpath / "Makefile", tmp_path)
    (tmp_path / "pyproject.toml").touch()
    # The variables of a make that runs these tests must not reach this one.
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("MAKE", "MFLAGS"))}
    return lambda *words: subprocess.run(
        ["make", *words], cwd=tmp_path, env=environment, capture_output=True, text=True
    )


def old_python(path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(OLD_PYTHON)
    path.chmod(0o755)
    return path


def test_too_old_a_python_is_named_and_leaves_nothing(make, tmp_path):
    done = make("serve", f"PYTHON={old_python(tmp_path / 'old')}")
    assert done.returncode
    assert "needs Python 3.11 or later" in done.stderr
    assert "is Python 3.9.6" in done.stderr
    assert not (tmp_path / ".venv").exists()


def test_an_environment_that_cannot_work_is_made_anew_and_a_sound_one_is_kept(make, tmp_path):
    old_python(tmp_path / ".venv/bin/python")
    (tmp_path / ".venv/has-mazefill").touch()
    words = ".venv/has-mazefill", f"PYTHON={sys.executable}", "PIP=echo install"
    assert "install --editable" in make(*words).stdout
    subprocess.run([tmp_path / ".venv/bin/python", "-c", "import pip"], check=True)
    assert make("--question", *words).returncode == 0  # There is nothing more to do.
