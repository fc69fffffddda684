import os

import pytest
from lsp_client import Client, position_of


class Editor:
    """One script, `world.noise`, in a workspace. A `|` in its text is the cursor."""

    def __init__(self, client, folder):
        self.client, self.folder = client, folder
        self.uri = (folder / "world.noise").as_uri()
        self.capabilities = client.initialize(folder)

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(text)
        return path.as_uri()

    def respond(self, method, marked, **more):
        self.client.open(self.uri, marked.replace("|", ""))
        place = {
            "textDocument": {"uri": self.uri},
            "position": position_of(marked, max(marked.find("|"), 0)),
        }
        return self.client.ask(f"textDocument/{method}", {**place, **more})

    def ask(self, method, marked, **more):
        return self.respond(method, marked, **more)["result"]

    def diagnostics(self, text):
        self.client.open(self.uri, text)
        return self.client.diagnostics(self.uri)


@pytest.fixture
def client():
    started = Client(os.environ["NOISEC"], "--stdio")
    yield started
    assert started.stop() in (0, 1)


@pytest.fixture
def editor(client, tmp_path):
    folder = tmp_path / "a wörld"
    folder.mkdir()
    return Editor(client, folder)
