"""Writes each language's declarations of the C API from noisec.h. Run it as `./dev bindings`."""

from __future__ import annotations

import sys
from pathlib import Path

import csharp
import header
import python_ctypes
import typescript

ROOT = Path(__file__).resolve().parents[2]
# A new language needs only an emitter, and its place in this list.
EMITTERS = [python_ctypes.emit, csharp.emit, typescript.emit]


def generated_files(include: Path) -> dict[str, str]:
    """The text of each file, by its path from the repository's root."""
    api = header.read(include)
    return {path: text for emit in EMITTERS for path, text in emit(api).items()}


def main() -> None:
    try:
        files = generated_files(ROOT / "include")
    except header.HeaderError as error:
        sys.exit(str(error))
    for path, text in files.items():
        (ROOT / path).write_text(text)


if __name__ == "__main__":
    main()
