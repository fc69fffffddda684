"""From a script's text or a program file to a handle."""

from __future__ import annotations

import ctypes
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Mapping, NamedTuple, Tuple

from . import _c, _scalars, _structs
from ._description import read_diagnostics
from ._errors import Diagnostic, ScriptError
from ._options import Choices

# From the path in an `import` and its importer's name, to the module's name and text.
Finder = Callable[[str, str], Tuple[str, str]]


class Import(NamedTuple):
    """A script that another imported."""

    importer: str
    path: str
    name: str
    text: str


@dataclass(frozen=True)
class Script:
    """All the text that a program was compiled from, less noisec's own modules."""

    name: str
    text: str
    imports: tuple[Import, ...] = ()


class _Missing(Exception):
    """An import that cannot be found, which is an error of the script."""


def decode(raw: bytes) -> str:
    """Keeps bytes that are not UTF-8, so that the compiler can point at them."""
    return raw.decode(errors="surrogateescape")


def find_beside(path: str, importer: str) -> tuple[str, str]:
    file = Path(importer).parent / path
    try:
        text = decode(file.read_bytes())
    except OSError as error:
        raise _Missing(f"cannot read '{file}': {error.strerror}") from None
    # One name for all the paths to a file, so that it is one module.
    name = os.path.relpath(file.resolve())
    return (str(file.resolve()) if name.startswith("..") else name), text


def finder_of(imports: Mapping[str, str] | None) -> Finder:
    if imports is None:
        return find_beside
    if not isinstance(imports, Mapping):
        raise _scalars.wrong_type("imports", "a mapping from paths to scripts' text", imports)
    texts = imports

    def find(path: str, _importer: str) -> tuple[str, str]:
        try:
            return path, texts[path]
        except KeyError:
            raise _Missing("it is not among the imports that were given") from None

    return find


def _source_bytes(text: object, name: str) -> bytes:
    if not isinstance(text, str):
        raise _scalars.wrong_type(name, "its text, as a str (noisec.load reads a file)", text)
    return _scalars.encode(text)


class _Resolver:
    """Answers imports. An exception cannot cross C, so it is kept until the compile returns."""

    def __init__(self, find: Finder) -> None:
        self._find = find
        self.found: list[Import] = []
        self.failure: BaseException | None = None

    def __call__(self, _user_data: int, raw_path: bytes, raw_importer: bytes, request: int) -> None:
        try:
            path, importer = decode(raw_path), decode(raw_importer)
            name, text = self._find(path, importer)
            source = _source_bytes(text, f"the import {path!r}")
            _c.import_provide(request, _scalars.encode(name), source, len(source))
            self.found.append(Import(importer, path, name, text))
        except _Missing as missing:
            _c.import_refuse(request, _scalars.encode(str(missing)))
        except BaseException as error:
            self.failure = self.failure or error


def _run(
    call: _c.Function, text: str, name: str, find: Finder, choices: Choices, *results: _c.Handle
) -> tuple[Script, tuple[Diagnostic, ...]]:
    source = _source_bytes(text, "a script")
    resolver = _Resolver(find)
    options = _structs.sized(
        _structs.CompileOptions,
        name=_scalars.c_string(name, "the script's name"),
        resolver=_structs.RESOLVER(resolver),
        **choices.c_fields(),
    )
    diagnostics = _c.Diagnostics()
    try:
        call(source, len(source), options, *results, diagnostics)
    except _c.ScriptFailed as error:
        raise resolver.failure or ScriptError(str(error), read_diagnostics(diagnostics)) from None
    return Script(name, text, tuple(resolver.found)), read_diagnostics(diagnostics)


def compile_script(
    text: str, name: str, find: Finder, choices: Choices
) -> tuple[_c.Program, Script]:
    handle = _c.Program()
    return handle, _run(_c.compile, text, name, find, choices, handle)[0]


def check_script(text: str, name: str, find: Finder) -> tuple[Diagnostic, ...]:
    try:
        return _run(_c.check, text, name, find, Choices())[1]
    except ScriptError as error:
        return error.diagnostics


def is_program_file(data: bytes) -> bool:
    answer = ctypes.c_int32()
    _c.is_program_file(data, len(data), answer)
    return bool(answer.value)


def specialize(program: _c.Program, choices: Choices) -> _c.Program:
    handle = _c.Program()
    fields = _structs.sized(_structs.Specialization, **choices.c_fields())
    _c.program_specialize(program, fields, handle)
    return handle


@dataclass(frozen=True)
class Recipe:
    """How to make a program again in another process: from `file`, or else from `script`."""

    script: Script | None
    file: bytes | None
    steps: tuple[Choices, ...] = ()

    def build(self) -> _c.Program:
        steps = list(self.steps)
        if self.file is not None:
            handle = _c.Program()
            _c.program_load(self.file, len(self.file), None, handle)
        else:
            assert self.script is not None
            known = {(one.path, one.importer): (one.name, one.text) for one in self.script.imports}
            handle, _ = compile_script(
                self.script.text, self.script.name, lambda path, by: known[path, by], steps.pop(0)
            )
        for choices in steps:
            handle = specialize(handle, choices)
        return handle
