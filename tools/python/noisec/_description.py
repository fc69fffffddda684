"""What a program says about itself."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np

from . import _arrays, _c, _ffi, _structs
from ._errors import Diagnostic


@dataclass(frozen=True)
class Parameter:
    """A script's `param`. Its ends are allowed, and are infinite if there is no limit.

    An image or a volume takes its pixels from `data`. As a number, it is the value that stands
    wherever there is no data.
    """

    name: str
    kind: Literal["number", "integer", "boolean", "image", "volume"]
    default: float
    min: float
    max: float
    fixed: bool
    """Fixed at compile time, to `default`."""


@dataclass(frozen=True)
class Output:
    """A script's `output`. One that needs `z` has no 2D samples."""

    name: str
    has_2d: bool
    has_3d: bool
    type: Literal["f32", "f64", "u8", "u16", "i32", "u32"] = "f32"
    components_2d: int = 1
    """The values in each sample, which are several for a vector."""
    components_3d: int = 1
    is_scatter: bool = False
    """It is a set of points, for `Program.scatter`, and not a field."""

    @property
    def dtype(self) -> np.dtype[Any]:
        """Its `type`, as NumPy knows it."""
        return _DTYPES[self.type]


class Range(NamedTuple):
    """Bounds that no sample leaves. They are proved, so samples may stay well inside."""

    min: float
    max: float
    may_be_nan: bool


@dataclass(frozen=True)
class Detail:
    """What level of detail leaves of one fractal, warp, layer or call of `detail`, or how often an
    `interpolate`, an `over_cells` or a `surface` may read its field."""

    kind: Literal["fractal", "warp", "layer", "interpolate", "over_cells", "surface", "detail"]
    """The last four are calls of the built-ins with those names."""
    name: str
    owner: str
    """The `let` or `output` that holds it, or calls the `fn` that does."""
    file: str
    line: int
    column: int
    total: int
    """Octaves, or the most reads for one sample; 1 for a layer or a `detail`."""
    active: int
    note: str = ""
    """For people: why level of detail cannot act on it as it might, and what to write."""


@dataclass(frozen=True)
class Explanation:
    """The work that one sample takes: octaves of noise, and other arithmetic."""

    source_evaluations: int
    operations: int
    details: tuple[Detail, ...]


def _type_name(number: int) -> Any:
    return _ffi.text(_c.value_type_name(number))


_PARAMETER_KINDS: dict[int, tuple[Any, type]] = {
    _structs.PARAMETER_NUMBER: ("number", float),
    _structs.PARAMETER_INTEGER: ("integer", int),
    _structs.PARAMETER_BOOLEAN: ("boolean", bool),
    _structs.PARAMETER_IMAGE: ("image", float),
    _structs.PARAMETER_VOLUME: ("volume", float),
}
_DETAIL_KINDS: dict[int, Any] = {
    _structs.DETAIL_FRACTAL: "fractal",
    _structs.DETAIL_WARP: "warp",
    _structs.DETAIL_LAYER: "layer",
    _structs.DETAIL_INTERPOLATE: "interpolate",
    _structs.DETAIL_OVER_CELLS: "over_cells",
    _structs.DETAIL_SURFACE: "surface",
    _structs.DETAIL_DETAIL: "detail",
}
_DTYPES = {_type_name(number): dtype for dtype, number in _arrays.C_TYPES.items()}


def read_blob(blob: _c.Blob) -> bytes:
    data, size = ctypes.c_char_p(), ctypes.c_uint64()
    _c.blob_data(blob, data, size)
    return ctypes.string_at(data, size.value)


def read_parameters(program: _c.Program) -> dict[str, Parameter]:
    parameters = {}
    for item in _ffi.items(
        program, _c.program_parameter_count, _c.program_parameter, _structs.Parameter
    ):
        name = _ffi.text(item.name)
        kind, convert = _PARAMETER_KINDS[item.kind]
        parameters[name] = Parameter(
            name,
            kind,
            convert(item.default_value),
            item.min,
            item.max,
            bool(item.is_fixed),
        )
    return parameters


def read_outputs(program: _c.Program) -> dict[str, Output]:
    found = _ffi.items(program, _c.program_output_count, _c.program_output, _structs.Output)
    outputs = [
        Output(
            _ffi.text(item.name),
            bool(item.has_2d),
            bool(item.has_3d),
            _type_name(item.type),
            item.components_2d,
            item.components_3d,
            bool(item.is_scatter),
        )
        for item in found
    ]
    return {output.name: output for output in outputs}


def read_diagnostics(handle: _c.Diagnostics) -> tuple[Diagnostic, ...]:
    return tuple(
        Diagnostic(
            "warning" if item.severity == _structs.SEVERITY_WARNING else "error",
            _ffi.text(item.file),
            item.line,
            item.column,
            item.length,
            *map(_ffi.text, (item.message, item.hint, item.source_line, item.text)),
        )
        for item in _ffi.items(
            handle, _c.diagnostics_count, _c.diagnostics_get, _structs.Diagnostic
        )
    )


def read_explanation(handle: _c.Explanation) -> Explanation:
    work = _ffi.sized(_structs.Work)
    _c.explanation_work(handle, work)
    details = tuple(
        Detail(
            _DETAIL_KINDS[item.kind],
            _ffi.text(item.name),
            _ffi.text(item.owner),
            _ffi.text(item.file),
            item.line,
            item.column,
            item.total,
            item.active,
            _ffi.text(item.note),
        )
        for item in _ffi.items(
            handle, _c.explanation_detail_count, _c.explanation_detail, _structs.Detail
        )
    )
    return Explanation(work.source_evaluations, work.operations, details)
