"""The order in which a Pillow wheel for the page is looked for. The distribution is a server on loopback."""

import hashlib
import io
import json
import socket
import zipfile

import pytest

from browser.harness import StaticHost
from mazefill.site import SiteError, cache, pillow, programs

NAME = f"pillow-12.2.0-{pillow.TAG}.whl"


def zip_holding(name):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, "")
    return buffer.getvalue()


WHEEL = zip_holding("PIL/_imaging.cpython-314-wasm32-emscripten.so")


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


@pytest.fixture(autouse=True)
def distribution(tmp_path, monkeypatch):
    lock = {"packages": {"pillow": {"file_name": NAME, "sha256": hashlib.sha256(WHEEL).hexdigest()}}}
    put(tmp_path / "modules/pyodide/pyodide-lock.json", json.dumps(lock).encode())
    put(tmp_path / "modules/pyodide/package.json", b'{"version": "1.2.3"}')
    put(tmp_path / "served/v1.2.3" / NAME, WHEEL)
    monkeypatch.setattr(programs, "node_modules", lambda: tmp_path / "modules")
    monkeypatch.setattr(cache, "root", lambda: tmp_path / "cache")
    monkeypatch.delenv("MAZEFILL_PILLOW", raising=False)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with StaticHost(tmp_path / "served") as host:
        monkeypatch.setattr(pillow, "DISTRIBUTION", host.url + "v{version}/")
        yield host


def test_the_variable_comes_first_then_the_cache(tmp_path, monkeypatch, distribution):
    built = put(tmp_path / "cache" / pillow.SOURCE_BUILD / NAME, WHEEL)
    assert pillow.find_wheel() == built
    monkeypatch.setenv("MAZEFILL_PILLOW", str(put(tmp_path / "mine.whl", WHEEL)))
    assert pillow.find_wheel() == tmp_path / "mine.whl"
    monkeypatch.setenv("MAZEFILL_PILLOW", "none")
    assert pillow.find_wheel() is None
    assert distribution.requests == []


def test_the_distribution_is_asked_last_and_once(distribution):
    assert pillow.find_wheel(download=False) is None
    assert pillow.find_wheel().read_bytes() == WHEEL
    assert pillow.find_wheel().read_bytes() == WHEEL
    assert distribution.requests == [f"v1.2.3/{NAME}"]


@pytest.mark.parametrize("fault", ["altered", "missing", "refused", "silent"])
def test_without_a_sound_download_the_build_says_one_line_and_goes_on(tmp_path, monkeypatch, capsys, fault):
    served = tmp_path / "served/v1.2.3" / NAME
    with socket.socket() as mute:
        mute.bind(("127.0.0.1", 0))
        if fault == "altered":
            served.write_bytes(WHEEL + b"!")
        elif fault == "missing":
            served.unlink()
        else:
            monkeypatch.setattr(pillow, "DISTRIBUTION", f"http://127.0.0.1:{mute.getsockname()[1]}/")
            monkeypatch.setattr(pillow, "TIMEOUT", 0.1)
            if fault == "silent":
                mute.listen()
        assert pillow.find_wheel() is None
    (line,) = capsys.readouterr().err.splitlines()
    assert "make pillow" in line
    assert pillow.cached_wheel() is None


def test_a_build_that_requires_pillow_fails_without_it(tmp_path, monkeypatch):
    monkeypatch.setenv("MAZEFILL_PILLOW", "required")
    served = tmp_path / "served/v1.2.3" / NAME
    served.unlink()
    with pytest.raises(SiteError, match=r"Pillow for the page is required.*404"):
        pillow.find_wheel()
    served.write_bytes(WHEEL)
    assert pillow.find_wheel().read_bytes() == WHEEL


@pytest.mark.parametrize("content", [None, b"not a zip", zip_holding("PIL/_imaging.cpython-311-x86_64-linux-gnu.so")])
def test_a_named_file_that_is_no_wheel_for_the_page_is_refused(tmp_path, monkeypatch, content):
    if content:
        put(tmp_path / "wrong.whl", content)
    monkeypatch.setenv("MAZEFILL_PILLOW", str(tmp_path / "wrong.whl"))
    with pytest.raises(SiteError, match=r"wrong\.whl, which is not a Pillow wheel"):
        pillow.find_wheel()


def test_a_python_with_no_certificates_can_still_check_the_distribution(tmp_path, monkeypatch):
    for name in "SSL_CERT_FILE", "SSL_CERT_DIR":
        monkeypatch.setenv(name, str(tmp_path / "nothing"))
    assert pillow.tls_context().cert_store_stats()["x509_ca"] > 0
