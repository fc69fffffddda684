"""The server answers what is malformed with an error, and goes on."""

import random
from pathlib import Path

import pytest
from lsp_client import position_of


def test_the_life_of_a_server(client):
    assert client.ask("textDocument/hover", {})["error"]["code"] == -32002
    client.initialize(None)
    assert client.ask("no/such", {})["error"]["code"] == -32601
    assert client.ask("shutdown", None) == {"jsonrpc": "2.0", "id": 4, "result": None}
    assert client.ask("textDocument/hover", {})["error"]["code"] == -32600
    client.notify("exit", None)
    assert client.process.wait(10) == 0


def test_leaving_without_a_shutdown_is_a_failure(client):
    client.write(b'Content-Length: 99\r\n\r\n{"cut": ')
    client.input.close()
    assert client.process.wait(10) == 1


def framed(body):
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


@pytest.mark.parametrize(
    "message, code",
    [
        (framed(b"{oops"), -32700),
        (framed(b""), -32700),
        (framed(b'"\xff"'), -32700),
        (framed(b"[" * 100_000 + b"]" * 100_000), -32700),
        (b"Content-Length: many\r\n\r\n{}", -32700),
        (b"Content-Length: 99999999999\r\n\r\n{}", -32700),
        (b'Content-Length: 3\r\n\r\n{"id": 1}', -32700),
        (framed(b"[1, 2]"), -32600),
        (framed(b'{"id": "a", "method": 7}'), -32600),
        (framed(b'{"id": "a", "method": "textDocument/hover", "params": 7}'), -32602),
        (b"rubbish\r\n\r\ncontent-length:2\nContent-Type: x\n\n{}", -32600),
    ],
    ids=range(11),
)
def test_a_malformed_message(editor, message, code):
    editor.client.write(message)
    assert editor.client.receive()["error"]["code"] == code
    assert "simplex" in editor.ask("hover", "sim|plex()")["contents"]["value"]


def test_wrong_parameters(editor):
    editor.client.notify("textDocument/didOpen", {"textDocument": {"uri": 5}})
    assert editor.client.receive()["method"] == "window/logMessage"
    for line in (-1, 0.5, "1"):
        answer = editor.respond("hover", "x", position={"line": line, "character": 0})
        assert answer["error"]["code"] == -32602
    assert editor.ask("hover", "x + 1\n", position={"line": 9, "character": 9}) is None
    closed = {"textDocument": {"uri": editor.uri + "2"}}
    assert (
        "is not open"
        in editor.client.ask("textDocument/documentSymbol", closed)["error"]["message"]
    )


def test_a_text_past_the_limit_has_that_as_its_diagnostic(editor):
    assert "source_bytes" in editor.diagnostics("#" * 2**21)[0]["message"]


def test_every_request_survives_broken_text(editor):
    whole = (Path(__file__).parents[2] / "examples" / "globe.noise").read_text()
    whole += (
        "fn f(a) { var s = a for i in range(2) { s += stack { layer l = i with t: 1 } } return s }"
    )
    chance = random.Random(1)
    methods = "completion signatureHelp hover definition references documentHighlight formatting"
    for _ in range(150):
        cut = chance.choice([chance.randrange(len(whole)), len(whole) - chance.randrange(90)])
        text = whole[:cut] + chance.choice(["", "(", ")", "🌋", '"', ",", ":", "."])
        cursor = position_of(text, len(text))
        text += whole[cut + chance.choice([0, 1, 9, 9999]) :]
        editor.client.open(editor.uri, text)
        for method in [*methods.split(), "documentSymbol", "semanticTokens/full"]:
            place = {"textDocument": {"uri": editor.uri}, "position": cursor}
            assert "result" in editor.client.ask(f"textDocument/{method}", place), (method, text)
