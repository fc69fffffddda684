"""The functions and handles of noisec.h. A call that fails raises."""

from __future__ import annotations

import ctypes
from ctypes import POINTER, c_char_p, c_double, c_int32, c_int64, c_uint64, c_void_p
from typing import Any, Callable, ClassVar, Iterator

from . import _library, _structs
from ._errors import ArgumentError, Error, ProgramFileError

_lib = _library.load()

Function = Callable[..., Any]


class ScriptFailed(Error):
    """Its catcher has the diagnostics, from which to make a ScriptError."""


class Cancelled(Error):
    """Its catcher has the exception for which a callback cancelled."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    2: ArgumentError,
    3: ArgumentError,
    5: ScriptFailed,
    6: ProgramFileError,
    8: MemoryError,
    10: Cancelled,
}


def text(raw: bytes) -> str:
    """Messages quote the script, which may not be UTF-8."""
    return raw.decode(errors="replace")


def _declare(name: str, result: Any, *arguments: Any) -> Any:
    try:
        function = getattr(_lib, "noisec_" + name)
    except AttributeError:
        raise ImportError(
            f"{_lib._name} is not the library of this version of noisec: it lacks noisec_{name}"
        ) from None
    function.restype = result
    function.argtypes = arguments or None
    return function


_last_error = _declare("last_error", c_char_p)


def failure(status: int) -> Exception:
    return _EXCEPTIONS.get(status, Error)(text(_last_error()))


def _raise_on_failure(status: int, _function: object, _arguments: object) -> None:
    if status:
        raise failure(status)


def checked(name: str, *arguments: Any) -> Function:
    """Declares a function that returns a status. Among `arguments`, `[T]` is a pointer to T."""
    types = [POINTER(kind[0]) if isinstance(kind, list) else kind for kind in arguments]
    function: Function = _declare(name, c_int32, *types)
    function.errcheck = _raise_on_failure  # type: ignore[attr-defined]
    return function


class Handle(c_void_p):
    """Starts null, is set by the call that it is passed to, and is destroyed when dropped."""

    _destroy: ClassVar[Function]

    def __init_subclass__(cls) -> None:
        cls._destroy = _declare(cls.__name__.lower() + "_destroy", None, c_void_p)

    def __del__(self) -> None:
        type(self)._destroy(self)


class Blob(Handle):
    def read(self) -> bytes:
        data, size = c_void_p(), c_uint64()
        blob_data(self, data, size)
        return ctypes.string_at(data, size.value)


class Accelerator(Handle):
    pass


class Diagnostics(Handle):
    pass


class Engine(Handle):
    pass


class Explanation(Handle):
    pass


class Generator(Handle):
    pass


class Jit(Handle):
    pass


class Program(Handle):
    pass


def items(
    owner: Handle, count: Function, get: Function, kind: type[_structs.Struct]
) -> Iterator[_structs.Struct]:
    """One of the lists that a handle holds."""
    length = c_uint64()
    count(owner, length)
    for index in range(length.value):
        item = _structs.sized(kind)
        get(owner, index, item)
        yield item


# A packed noisec_grid.
GRID = c_char_p
OPTIONS = [_structs.FillOptions]

version = text(_declare("version", c_char_p)())
blob_data = checked("blob_data", Blob, [c_void_p], [c_uint64])
grid_buffer_size = checked("grid_buffer_size", GRID, [c_uint64])

compile = checked(
    "compile", c_char_p, c_uint64, [_structs.CompileOptions], [Program], [Diagnostics]
)
check = checked("check", c_char_p, c_uint64, [_structs.CompileOptions], [Diagnostics])
import_provide = checked("import_provide", c_void_p, c_char_p, c_char_p, c_uint64)
import_refuse = checked("import_refuse", c_void_p, c_char_p)
read_import = checked("read_import", c_char_p, c_char_p, [_structs.CompileOptions], [Blob], [Blob])
decode_text = checked("decode_text", c_char_p, c_uint64, [Blob])
diagnostics_count = checked("diagnostics_count", Diagnostics, [c_uint64])
diagnostics_get = checked("diagnostics_get", Diagnostics, c_uint64, [_structs.Diagnostic])

program_parameter_count = checked("program_parameter_count", Program, [c_uint64])
program_parameter = checked("program_parameter", Program, c_uint64, [_structs.Parameter])
program_output_count = checked("program_output_count", Program, [c_uint64])
program_output = checked("program_output", Program, c_uint64, [_structs.Output])
program_warnings = checked("program_warnings", Program, [Diagnostics])
program_range = checked("program_range", Program, c_char_p, c_int32, OPTIONS, [_structs.Range])
program_explain = checked("program_explain", Program, c_char_p, c_int32, OPTIONS, [Explanation])
program_save = checked("program_save", Program, [Blob])
program_load = checked("program_load", c_char_p, c_uint64, [_structs.Limits], [Program])
is_program_file = checked("is_program_file", c_char_p, c_uint64, [c_int32])
program_fingerprint = checked("program_fingerprint", Program, [_structs.Fingerprint])
program_fixed_lod = checked("program_fixed_lod", Program, [_structs.Lod])
program_specialize = checked("program_specialize", Program, [_structs.Specialization], [Program])

explanation_work = checked("explanation_work", Explanation, [_structs.Work])
explanation_detail_count = checked("explanation_detail_count", Explanation, [c_uint64])
explanation_detail = checked("explanation_detail", Explanation, c_uint64, [_structs.Detail])

jit_create = checked("jit_create", c_int32, [Jit])
opencl_create = checked("opencl_create", c_void_p, [Accelerator])
generator_accelerator_report = checked(
    "generator_accelerator_report", Generator, [_structs.AcceleratorReport], [Blob]
)
engine_create = checked("engine_create", Jit, [_structs.EngineOptions], [Engine])
engine_load = checked("engine_load", Engine, Program, [_structs.LoadOptions], [Generator])

# Converting its arguments would double the cost of the commonest call. So it takes only ctypes
# objects and bytes, and returns its status.
bare_generator_fill: Function = _declare("generator_fill", c_int32)
generator_fill_many = checked(
    "generator_fill_many", Generator, GRID, OPTIONS, [_structs.Buffer], c_uint64
)
generator_sample_points_many = checked(
    "generator_sample_points_many",
    *(Generator, c_int32, c_void_p, c_uint64, OPTIONS, [_structs.Buffer], c_uint64),
)
generator_range = checked("generator_range", Generator, GRID, OPTIONS, c_uint64, [_structs.Range])

generator_typical_range = checked(
    "generator_typical_range", Generator, c_int32, OPTIONS, [_structs.ValueRange]
)
generator_typical_rise = checked("generator_typical_rise", Generator, GRID, OPTIONS, [c_double])
generator_draw_map = checked(
    "generator_draw_map", Generator, GRID, OPTIONS, [_structs.MapOptions], c_void_p, c_uint64
)
draw_map = checked(
    "draw_map", [_structs.HeightMap], [_structs.MapOptions], c_int32, c_void_p, c_uint64
)
voxel_picture_size = checked("voxel_picture_size", [c_int64], [c_int64], [c_int64])
draw_voxels = checked("draw_voxels", c_void_p, c_uint64, [c_int64], c_void_p, c_uint64)
erode = checked(
    "erode",
    *(c_void_p, c_uint64, c_int64, c_int64, c_int32),
    *([_structs.ErosionOptions], [_structs.ErosionReport]),
)
