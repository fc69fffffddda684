"""The designer and the language server of noisec.exe. Wine shows this machine's files as Z:."""

import json
import os
import signal
import subprocess
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from lsp_client import Client

NOISEC = os.environ["NOISEC"]


@pytest.fixture
def folder(tmp_path):
    made = tmp_path / "мой мир"
    (made / "parts").mkdir(parents=True)
    (made / "parts/hills.noise").write_text("let height = simplex()\n")
    return made


def uri_of(path):
    """As VS Code writes it."""
    return path.as_uri().replace("file://", "file:///z%3A")


def test_the_language_server_follows_an_import_on_a_drive(folder):
    client = Client(NOISEC)
    client.ask("initialize", {"rootUri": uri_of(folder), "capabilities": {}})
    uri = uri_of(folder / "world.noise")
    client.open(uri, 'import "parts/hills.noise"\nhills.height')
    assert client.diagnostics(uri) == []
    place = {"textDocument": {"uri": uri}, "position": {"line": 1, "character": 8}}
    found = json.dumps(client.ask("textDocument/definition", place)["result"])
    assert uri_of(folder / "parts/hills.noise").lower() in found.lower()
    client.stop()


def test_the_language_server_imports_on_a_share(folder):
    host = Path(os.environ["NOISEC_WINE_PREFIX"], "dosdevices/unc/noisec-editor")
    host.mkdir(parents=True, exist_ok=True)
    (host / "share").unlink(missing_ok=True)
    (host / "share").symlink_to(folder)
    client = Client(NOISEC)
    client.ask("initialize", {"capabilities": {}})
    uri = "file://noisec-editor/share/world.noise"
    client.open(uri, 'import "parts/hills.noise"\nhills.height')
    assert client.diagnostics(uri) == []
    client.stop()
    (host / "share").unlink()


def test_the_designer_serves_its_page_and_saves(folder):
    script = folder / "世界.noise"
    script.write_bytes(b"x\r\n")
    server = subprocess.Popen([NOISEC, "designer", script, "--no-browser"], stdout=subprocess.PIPE)
    try:
        page = server.stdout.readline().decode().strip()
        fetch = build_opener(ProxyHandler({})).open

        def call(name, **request):
            return json.load(fetch(f"{page}api/{name}", json.dumps(request).encode()))

        assert b"<script" in fetch(page).read()
        text = 'import "parts/hills.noise"\nhills.height\n'
        assert call("analyze", text=text, lane="test", turn=1)["diagnostics"] == []
        call("save", text=text, expected="x\n")
        assert script.read_bytes() == text.replace("\n", "\r\n").encode()
        call("draft", draft="kept")
        assert call("session")["draft"] == "kept"
        call("draft")

        port = page.split(":")[2].split("/")[0]
        second = subprocess.run([NOISEC, "designer", script, "--port", port], capture_output=True)
        assert second.returncode == 1 and b"cannot listen" in second.stderr
    finally:
        server.terminate()
        server.wait()


def test_ctrl_c_leaves_only_the_earlier_file(folder):
    picture = folder / "parts/old.png"
    picture.write_text("earlier")
    call = [NOISEC, "render", "-e", "fbm(simplex())", "--size", "50000x50000", "-o", picture]
    # Wine passes the signal on to its whole group of processes.
    render = subprocess.Popen(call, stderr=subprocess.PIPE, start_new_session=True)
    while not any(part.stat().st_size for part in picture.parent.glob("*.part")):
        assert render.poll() is None
    render.send_signal(signal.SIGINT)
    assert b"interrupted" in render.communicate()[1]
    assert picture.read_text() == "earlier"
    assert sorted(os.listdir(picture.parent)) == ["hills.noise", "old.png"]
