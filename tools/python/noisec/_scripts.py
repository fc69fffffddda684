"""The ways to get a Program."""

from __future__ import annotations

import os
import warnings
from pathlib import Path
from typing import Iterable, Mapping

from . import _compiler
from ._errors import Diagnostic, ProgramFileError, ScriptWarning
from ._options import Choices, Lod, Parameters
from ._program import Program


def _compile(text: str, name: str, find: _compiler.Finder, choices: Choices) -> Program:
    handle, script = _compiler.compile_script(text, name, find, choices)
    program = Program(handle, _compiler.Recipe(script, None, (choices,)))
    for warning in program.warnings:
        warnings.warn(str(warning), ScriptWarning, stacklevel=3)
    return program


def compile(
    source: str,
    *,
    name: str = "script",
    imports: Mapping[str, str] | None = None,
    outputs: Iterable[str] | None = None,
    fixed_parameters: Parameters = None,
    fixed_lod: Lod | None = None,
) -> Program:
    """Compiles a script or a single expression, or raises ScriptError.

    name:              the script's name in messages.
    imports:           the text for each `import "path"`. Without it, files are read: from the
                       folder of `name`, which is the current one by default.
    outputs:           the `output`s or `let`s to keep; by default the `output`s.
    fixed_parameters:  parameters to turn into constants.
    fixed_lod:         a level of detail to bake in, with its spacing.
    """
    choices = Choices.of(outputs, fixed_parameters, fixed_lod)
    return _compile(source, name, _compiler.finder_of(imports), choices)


def load(
    path: str | os.PathLike[str],
    *,
    outputs: Iterable[str] | None = None,
    fixed_parameters: Parameters = None,
    fixed_lod: Lod | None = None,
) -> Program:
    """Compiles the script in a file, with its imports beside it, or loads a program file."""
    choices = Choices.of(outputs, fixed_parameters, fixed_lod)
    file = Path(path)
    data = file.read_bytes()
    if not _compiler.is_program_file(data):
        return _compile(_compiler.decode(data), str(file), _compiler.find_beside, choices)
    try:
        program = Program.from_bytes(data)
    except ProgramFileError as error:
        raise ProgramFileError(f"cannot load '{file}': {error}") from None
    return program.specialized(
        outputs=choices.outputs or None, fixed_parameters=fixed_parameters, fixed_lod=fixed_lod
    )


def check(
    source: str, *, name: str = "script", imports: Mapping[str, str] | None = None
) -> tuple[Diagnostic, ...]:
    """A script's errors and warnings, without raising. It accepts a module, which has no output."""
    return _compiler.check_script(source, name, _compiler.finder_of(imports))
