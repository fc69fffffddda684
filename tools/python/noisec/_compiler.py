"""From a script's text or a program file to a handle."""

from __future__ import annotations

import ctypes
import os
from dataclasses import dataclass
from typing import Callable, Iterable, Mapping, NamedTuple, Optional, Tuple, Union

from . import _c, _ffi, _scalars, _structs
from ._description import read_blob, read_diagnostics
from ._errors import ArgumentError, Diagnostic, ScriptError
from ._limits import Limits, c_limits
from ._options import Choices

# From the path in an `import` and its importer's name, to the module's name and text.
Finder = Callable[[str, str], Tuple[str, str]]
Folder = Union[str, "os.PathLike[str]"]
Folders = Optional[Union[Folder, Iterable[Folder]]]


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


def _as_str(raw: bytes) -> str:
    """Keeps bytes that are not UTF-8, so that the compiler can point at them."""
    return raw.decode(errors="surrogateescape")


def decode(data: bytes) -> str:
    """The text of a script's file."""
    text = _c.Blob()
    _c.decode_text(data, len(data), text)
    return _as_str(read_blob(text))


def _as_folders(folders: Folders) -> list[bytes]:
    if folders is None:
        return []
    if isinstance(folders, (str, bytes)) or not isinstance(folders, Iterable):
        folders = [folders]
    found = []
    for folder in folders:
        if not isinstance(folder, (str, os.PathLike)):
            raise _scalars.wrong_type("an import folder", "a path", folder)
        if not os.path.isdir(folder):
            raise ArgumentError(f"the import folder '{folder}' is not a folder")
        found.append(os.fsencode(folder))
    return found


def with_own_folder(name: str, folders: Folders) -> list[str]:
    return [os.path.dirname(name) or ".", *map(os.fsdecode, _as_folders(folders))]


def _file_finder(name: str, given_folders: Folders, limits: Limits) -> Finder:
    raw_name = _scalars.c_string(name, "the script's name")
    folders = _as_folders(given_folders)
    options = _ffi.sized(
        _structs.CompileOptions,
        name=raw_name,
        import_folders=(ctypes.c_char_p * len(folders))(*folders),
        import_folder_count=len(folders),
        limits=ctypes.pointer(c_limits(limits)),
    )

    def find(path: str, importer: str) -> tuple[str, str]:
        if not folders:
            raise _Missing("neither imports nor import_folders was given")
        found, text = _c.Blob(), _c.Blob()
        try:
            _c.read_import(_scalars.encode(path), _scalars.encode(importer), options, found, text)
        except ArgumentError as error:
            raise _Missing(str(error)) from None
        return _as_str(read_blob(found)), _as_str(read_blob(text))

    return find


def finder_of(
    name: str, imports: Mapping[str, str] | None, folders: Folders, limits: Limits
) -> Finder:
    if imports is None:
        return _file_finder(name, folders, limits)
    if folders is not None:
        raise ArgumentError("give either imports or import_folders, not both")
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
            path, importer = _as_str(raw_path), _as_str(raw_importer)
            name, text = self._find(path, importer)
            source = _source_bytes(text, f"the import {path!r}")
            _c.import_provide(request, _scalars.encode(name), source, len(source))
            self.found.append(Import(importer, path, name, text))
        except _Missing as missing:
            _c.import_refuse(request, _scalars.encode(str(missing)))
        except BaseException as error:
            self.failure = self.failure or error


def _run(
    call: Callable[..., None],
    text: str,
    name: str,
    find: Finder,
    choices: Choices,
    limits: Limits,
    *results: _ffi.Handle,
) -> tuple[Script, tuple[Diagnostic, ...]]:
    source = _source_bytes(text, "a script")
    resolver = _Resolver(find)
    options = _ffi.sized(
        _structs.CompileOptions,
        name=_scalars.c_string(name, "the script's name"),
        resolver=_structs.Resolver(resolver),
        limits=ctypes.pointer(c_limits(limits)),
        **choices.c_fields(),
    )
    diagnostics = _c.Diagnostics()
    try:
        call(source, len(source), options, *results, diagnostics)
    except _ffi.ScriptFailed as error:
        raise resolver.failure or ScriptError(str(error), read_diagnostics(diagnostics)) from None
    return Script(name, text, tuple(resolver.found)), read_diagnostics(diagnostics)


def compile_script(
    text: str, name: str, find: Finder, choices: Choices, limits: Limits
) -> tuple[_c.Program, Script]:
    handle = _c.Program()
    return handle, _run(_c.compile, text, name, find, choices, limits, handle)[0]


def check_script(text: str, name: str, find: Finder, limits: Limits) -> tuple[Diagnostic, ...]:
    try:
        return _run(_c.check, text, name, find, Choices(), limits)[1]
    except ScriptError as error:
        return error.diagnostics


def format_text(text: str, name: str, limits: Limits) -> str:
    formatted = _c.Blob()
    _run(
        _c.format_script,
        text,
        name,
        finder_of(name, {}, None, limits),
        Choices(),
        limits,
        formatted,
    )
    return _as_str(read_blob(formatted))


def is_program_file(data: bytes) -> bool:
    answer = ctypes.c_int32()
    _c.is_program_file(data, len(data), answer)
    return bool(answer.value)


def specialize(program: _c.Program, choices: Choices) -> _c.Program:
    handle = _c.Program()
    fields = _ffi.sized(_structs.Specialization, **choices.c_fields())
    _c.program_specialize(program, fields, handle)
    return handle


def load_file(data: bytes, limits: Limits) -> _c.Program:
    handle = _c.Program()
    _c.program_load(data, len(data), c_limits(limits), handle)
    return handle
