"""What noisec raises and warns of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, Sequence


@dataclass(frozen=True)
class Diagnostic:
    """An error or a warning in a script. `str` gives it with its place underlined."""

    severity: Literal["error", "warning"]
    file: str
    line: int
    """From 1; 0 when no place in the script is at fault."""
    column: int
    """From 1, in characters."""
    length: int
    message: str
    hint: str
    source_line: str
    text: str

    def __str__(self) -> str:
        return self.text


class Error(Exception):
    """A call that noisec cannot carry out."""


class ArgumentError(Error, ValueError):
    """A wrong value, name, shape or stride."""


class ArgumentTypeError(Error, TypeError):
    """A wrong type or dtype."""


class ProgramFileError(Error):
    """A program file that is cut, altered, too new or past a limit."""


class BakeError(Error):
    """A bake that cannot start or go on. The chunks that it finished are kept."""


class ScriptError(Error):
    """A script with errors. `diagnostics` has them all; the other fields are the first one's."""

    def __init__(self, text: str, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(text, tuple(diagnostics))
        first = next(found for found in diagnostics if found.severity == "error")
        self.diagnostics = tuple(diagnostics)
        self.file = first.file
        self.line = first.line
        self.column = first.column
        self.message = first.message
        self.hint = first.hint

    def __str__(self) -> str:
        return str(self.args[0])


class ScriptWarning(UserWarning):
    """Something in a script that is allowed, but is probably not what was meant."""
