"""A small client of `noisec lsp`, for its benchmark and its tests."""

import json
import subprocess
from pathlib import Path
from typing import Any, Dict, List, Optional


def position_of(text: str, offset: int) -> Dict[str, int]:
    line = text[text.rfind("\n", 0, offset) + 1 : offset]
    return {"line": text.count("\n", 0, offset), "character": len(line.encode("utf-16-le")) // 2}


class Client:
    def __init__(self, program: str, *options: str) -> None:
        self.process = subprocess.Popen(
            [program, "lsp", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        assert self.process.stdin and self.process.stdout
        self.input, self.output = self.process.stdin, self.process.stdout
        self.last_id = 0

    def write(self, data: bytes) -> None:
        self.input.write(data)
        self.input.flush()

    def send(self, message: Any) -> None:
        body = json.dumps(message, ensure_ascii=False).encode()
        self.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))

    def receive(self) -> Any:
        length = int(self.output.readline().split(b":")[1])
        self.output.readline()
        return json.loads(self.output.read(length))

    def notify(self, method: str, params: Any) -> None:
        self.send({"jsonrpc": "2.0", "method": method, "params": params})

    def ask(self, method: str, params: Any) -> Any:
        """The whole response, with its result or its error."""
        self.last_id += 1
        self.send({"jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params})
        while True:
            message = self.receive()
            if message.get("id") == self.last_id:
                return message

    def initialize(self, root: Optional[Path]) -> Any:
        items = {"completionItem": {"snippetSupport": True}}
        params = {
            "rootUri": root and root.as_uri(),
            "capabilities": {"textDocument": {"completion": items}},
        }
        return self.ask("initialize", params)["result"]["capabilities"]

    def open(self, uri: str, text: str) -> None:
        document = {"uri": uri, "languageId": "noise", "version": 1, "text": text}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def change(self, uri: str, text: str) -> None:
        self.notify(
            "textDocument/didChange",
            {"textDocument": {"uri": uri}, "contentChanges": [{"text": text}]},
        )

    def diagnostics(self, uri: str) -> List[Any]:
        """The next that are published for this document."""
        while True:
            message = self.receive()
            if (
                message.get("method") == "textDocument/publishDiagnostics"
                and message["params"]["uri"] == uri
            ):
                return list(message["params"]["diagnostics"])

    def stop(self) -> int:
        self.input.close()
        self.output.read()
        self.output.close()
        return self.process.wait()
