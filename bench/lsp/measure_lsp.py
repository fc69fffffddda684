"""Times `noisec lsp` on examples/planet.noise, from an edit of the text to each answer."""

import statistics
import sys
import time
from pathlib import Path

from lsp_client import Client, position_of

ROUNDS = 41

# Each request, and the text at whose end its cursor stands.
REQUESTS = {
    "completion": "let gulfs = rol",
    "signatureHelp": "let gulfs = rolling(3, ",
    "hover": "output map",
    "definition": "let gulfs = rol",
    "references": "let gulfs = rol",
    "rename": "let gulfs = rol",
    "documentSymbol": "",
    "semanticTokens/full": "",
    "formatting": "",
}


def main(program: str) -> None:
    script = Path(__file__).resolve().parents[2] / "examples" / "planet.noise"
    text, uri = script.read_text(), script.as_uri()
    client = Client(program)
    client.initialize(script.parent)
    client.open(uri, text)
    client.diagnostics(uri)
    print(f"{'answer':22}{'median':>10}{'slowest':>10}")
    for method, before in {"diagnostics": "", **REQUESTS}.items():
        params = {
            "textDocument": {"uri": uri},
            "position": position_of(text, text.index(before) + len(before)),
            "newName": "swelling",
        }
        seconds = []
        for turn in range(ROUNDS):
            start = time.perf_counter()
            client.change(uri, text.replace("5200", str(5201 + turn)))
            if method == "diagnostics":
                client.diagnostics(uri)
            elif client.ask(f"textDocument/{method}", params).get("result") is None:
                sys.exit(f"{method} has no result")
            seconds.append(time.perf_counter() - start)
            # So that the next turn does not wait for this one's diagnostics.
            client.ask("workspace/unknown", {})
        print(f"{method:22}{1e3 * statistics.median(seconds):7.1f} ms{1e3 * max(seconds):7.1f} ms")
    client.ask("shutdown", {})
    client.stop()


if __name__ == "__main__":
    main(sys.argv[1])
