"""What `site.build` and `site.serve` make, as far as it shows without a browser."""

import gzip
import io
import re
import shutil
import socket
import subprocess
import sys
import zipfile
from ipaddress import ip_address
from urllib.error import HTTPError
from urllib.request import urlopen

import ifaddr
import pytest

from browsing import serving
from mazefill import cli, site
from mazefill.site import assemble, programs, runtime, server, sources


@pytest.fixture(scope="module")
def hosted(pillow_wheel):
    return assemble.hosted()


def asset(files, stem):
    (content,) = (content for name, content in files.items() if name.startswith(f"assets/{stem}."))
    return content


def test_the_same_sources_give_the_same_site(hosted):
    again = assemble.hosted()
    assert [name for name in hosted | again if hosted.get(name) != again.get(name)] == []


def test_all_that_a_first_answer_can_need_is_within_10_mb_gzipped(hosted):
    visited = assemble.first_visit(hosted).values()
    assert sum(len(gzip.compress(content, compresslevel=6)) for content in visited) <= 10_000_000


def test_the_single_file_is_one_file_within_17_and_a_half_mb(tmp_path, pillow_wheel):
    site.build(tmp_path, single_file=True)
    (page,) = tmp_path.iterdir()
    assert page.name == "index.html"
    assert page.stat().st_size <= 17_500_000


def test_the_notices_cover_what_is_bundled(hosted, pillow_wheel):
    text = asset(hosted, "licences").decode()
    for words in ("Mozilla Public License", "Python Software Foundation", "NumPy Developers", "PDFium", "fflate"):
        assert words in text
    assert ("Secret Labs" in text) == (pillow_wheel is not None)


def test_data_files_travel_with_the_code(tmp_path, monkeypatch):
    for name in "vision/read.py", "vision/weights.npz", "vision/__pycache__/read.pyc", "cli/main.py", ".DS_Store":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.setattr(sources, "PACKAGE", tmp_path)
    packed = zipfile.ZipFile(io.BytesIO(runtime.own_code())).namelist()
    assert packed == ["mazefill/vision/read.py", "mazefill/vision/weights.npz"]


def test_without_node_the_message_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(site.SiteError, match=r"needs Node\.js 20 or later.*nodejs\.org"):
        site.build(tmp_path / "site")
    assert not (tmp_path / "site").exists()


def test_an_old_node_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "run", lambda *_: "v18.19.0\n")
    with pytest.raises(site.SiteError, match=r"this is v18\.19\.0"):
        site.build(tmp_path)


def test_a_file_is_no_folder_to_build_in(tmp_path, pillow_wheel):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(site.SiteError, match="could not be written"):
        site.build(tmp_path / "file")
    assert (tmp_path / "file").read_text() == "mine"


def test_a_busy_port_is_named():
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(site.SiteError, match=f"Port {port} is in use"):
            site.serve(port, open_browser=False)


def test_the_server_listens_on_loopback_by_default():
    with server.Server(0) as host:
        assert host.socket.getsockname()[0] == "127.0.0.1"


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one IPv4 loopback address")
def test_the_server_listens_on_the_address_that_it_is_given(monkeypatch, capsys):
    listening = []
    monkeypatch.setattr(assemble, "hosted", dict)
    monkeypatch.setattr(server.Server, "serve_forever", lambda host: listening.append(host.socket.getsockname()))
    assert cli.main(["serve", "--host", "127.0.0.2", "--port", "0", "--no-open"]) == 0
    ((address, port),) = listening
    assert address == "127.0.0.2"
    assert f"http://127.0.0.2:{port}/" in capsys.readouterr().out


def test_for_all_addresses_those_that_a_phone_can_open_are_given(monkeypatch):
    own = "127.0.0.1", "192.0.2.7", ("::1", 0, 0), ("fe80::1", 0, 2), ("2001:db8::7", 0, 0)
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: [ifaddr.Adapter("", "", [ifaddr.IP(ip, 8, "") for ip in own])])
    assert server.urls(ip_address("0.0.0.0"), 80) == ["http://127.0.0.1:80/", "http://192.0.2.7:80/"]
    assert server.urls(ip_address("::"), 80) == ["http://[::1]:80/", "http://[2001:db8::7]:80/"]


@pytest.mark.parametrize("host", ["", "my-laptop", "127.0.0.1:80"])
def test_a_host_that_is_no_address_is_named(host):
    with pytest.raises(site.SiteError, match=f"'{host}' is not an IP address"):
        site.serve(0, open_browser=False, host=host)


def test_the_server_gives_the_site_and_nothing_else():
    with serving({"index.html": b"page", "assets/main.js": b"code"}) as url:
        with urlopen(f"{url}?from=chat") as page, urlopen(f"{url}assets/main.js") as script:
            assert (page.read(), page.headers["Content-Type"]) == (b"page", "text/html")
            assert (script.read(), script.headers["Content-Type"]) == (b"code", "text/javascript")
        with pytest.raises(HTTPError, match="404"):
            urlopen(f"{url}pyproject.toml")


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on the PATH")
@pytest.mark.parametrize("name", ["pages", "release"])
def test_the_workflows_pass_actionlint(pytestconfig, name):
    workflow = pytestconfig.rootpath / f".github/workflows/{name}.yml"
    done = subprocess.run(["actionlint", workflow], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_samples_that_the_worker_warms_up_on_exist():
    rehearsed = re.findall(r'"(samples/.*?)"', (sources.ROOT / "static/worker/idle.js").read_text("utf-8"))
    assert rehearsed
    assert [name for name in rehearsed if not (sources.ROOT / "static" / name).is_file()] == []
