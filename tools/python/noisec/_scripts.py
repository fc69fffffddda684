"""The ways to get a Program."""

from __future__ import annotations

import os
import warnings
from typing import BinaryIO, Iterable, Mapping

from . import _compiler
from ._compiled import Compiled
from ._compiler import Folders
from ._errors import Diagnostic, ProgramFileError, ScriptWarning
from ._limits import Limits, LimitsLike, as_limits, read_bounded
from ._options import Choices, Lod, Parameters
from ._program import Program


def _compile(
    text: str, name: str, find: _compiler.Finder, choices: Choices, limits: Limits, depth: int
) -> Program:
    """`depth` counts the calls between the user's and this."""
    handle, script = _compiler.compile_script(text, name, find, choices, limits)
    program = Program(Compiled(handle, script, limits))
    for warning in program.warnings:
        warnings.warn(str(warning), ScriptWarning, stacklevel=depth + 2)
    return program


def compile(
    source: str,
    *,
    name: str = "script",
    imports: Mapping[str, str] | None = None,
    import_folders: Folders = None,
    limits: LimitsLike = None,
    outputs: Iterable[str] | None = None,
    fixed_parameters: Parameters = None,
    fixed_lod: Lod | None = None,
) -> Program:
    """Compiles a script or a single expression, or raises ScriptError.

    name:              the script's name in messages. With `import_folders`, it is its path.
    imports:           the text for each `import "path"`.
    import_folders:    the folders that imported files may lie in; by default none.
    limits:            changes to the limits on a script, such as `{"sample_cost": 50_000}`.
    outputs:           the `output`s or `let`s to keep; by default the `output`s.
    fixed_parameters:  parameters to turn into constants.
    fixed_lod:         a level of detail to bake in, with its spacing.
    """
    choices = Choices.of(outputs, fixed_parameters, fixed_lod)
    bounds = as_limits(limits)
    find = _compiler.finder_of(name, imports, import_folders, bounds)
    return _compile(source, name, find, choices, bounds, depth=1)


def read(file: BinaryIO, name: str, folders: Folders, limits: Limits, choices: Choices) -> Program:
    """The script or the program file that `file` holds."""
    data = read_bounded(file, name, limits)
    if not _compiler.is_program_file(data):
        find = _compiler.finder_of(name, None, _compiler.with_own_folder(name, folders), limits)
        return _compile(_compiler.decode(data), name, find, choices, limits, depth=2)
    try:
        handle = _compiler.load_file(data, limits)
    except ProgramFileError as error:
        raise ProgramFileError(f"cannot load '{name}': {error}") from None
    return Program(Compiled(handle, None, limits).specialized(choices))


def load(
    path: str | os.PathLike[str],
    *,
    import_folders: Folders = None,
    limits: LimitsLike = None,
    outputs: Iterable[str] | None = None,
    fixed_parameters: Parameters = None,
    fixed_lod: Lod | None = None,
) -> Program:
    """Compiles the script in a file, which may import from its own folder, or loads a program file.

    The other arguments are those of `compile`.
    """
    choices = Choices.of(outputs, fixed_parameters, fixed_lod)
    name = os.fsdecode(path)
    with open(name, "rb") as file:
        return read(file, name, import_folders, as_limits(limits), choices)


def check(
    source: str,
    *,
    name: str = "script",
    imports: Mapping[str, str] | None = None,
    import_folders: Folders = None,
    limits: LimitsLike = None,
) -> tuple[Diagnostic, ...]:
    """A script's errors and warnings, without raising. It accepts a module, which has no output."""
    bounds = as_limits(limits)
    find = _compiler.finder_of(name, imports, import_folders, bounds)
    return _compiler.check_script(source, name, find, bounds)


def format_script(source: str, *, name: str = "script", limits: LimitsLike = None) -> str:
    """The script in noisec's one layout. Only a syntax error raises a ScriptError."""
    return _compiler.format_text(source, name, as_limits(limits))
