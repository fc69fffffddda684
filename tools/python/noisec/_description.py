"""What a program says about itself."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal, NamedTuple

from . import _c, _structs
from ._errors import Diagnostic


@dataclass(frozen=True)
class Parameter:
    """A script's `param`. Its ends are allowed, and are infinite if there is no limit."""

    name: str
    kind: Literal["number", "integer", "boolean"]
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


class Range(NamedTuple):
    """Bounds that no sample leaves. They are proved, so samples may stay well inside."""

    min: float
    max: float
    may_be_nan: bool


@dataclass(frozen=True)
class Detail:
    """What level of detail leaves of one fractal, warp or layer."""

    kind: Literal["fractal", "warp", "layer"]
    name: str
    owner: str
    """The `let`, `output` or `fn` that it is written in."""
    file: str
    line: int
    column: int
    total: int
    """Octaves; 1 for a layer."""
    active: int


@dataclass(frozen=True)
class Explanation:
    """The work that one sample takes: octaves of noise, and other arithmetic."""

    source_evaluations: int
    operations: int
    details: tuple[Detail, ...]


def read_parameters(program: _c.Program) -> dict[str, Parameter]:
    parameters = {}
    for item in _c.items(
        program, _c.program_parameter_count, _c.program_parameter, _structs.Parameter
    ):
        name = _c.text(item.name)
        parameters[name] = Parameter(
            name,
            ("number", "integer", "boolean")[item.kind],
            (float, int, bool)[item.kind](item.default_value),
            item.min,
            item.max,
            bool(item.is_fixed),
        )
    return parameters


def read_outputs(program: _c.Program) -> dict[str, Output]:
    found = _c.items(program, _c.program_output_count, _c.program_output, _structs.Output)
    outputs = [Output(_c.text(item.name), bool(item.has_2d), bool(item.has_3d)) for item in found]
    return {output.name: output for output in outputs}


def read_diagnostics(handle: _c.Diagnostics) -> tuple[Diagnostic, ...]:
    return tuple(
        Diagnostic(
            "warning" if item.severity else "error",
            _c.text(item.file),
            item.line,
            item.column,
            item.length,
            *map(_c.text, (item.message, item.hint, item.source_line, item.text)),
        )
        for item in _c.items(handle, _c.diagnostics_count, _c.diagnostics_get, _structs.Diagnostic)
    )


def read_explanation(handle: _c.Explanation) -> Explanation:
    work = _structs.sized(_structs.Work)
    _c.explanation_work(handle, work)
    details = tuple(
        Detail(
            ("fractal", "warp", "layer")[item.kind],
            _c.text(item.name),
            _c.text(item.owner),
            _c.text(item.file),
            item.line,
            item.column,
            item.total,
            item.active,
        )
        for item in _c.items(
            handle, _c.explanation_detail_count, _c.explanation_detail, _structs.Detail
        )
    )
    return Explanation(work.source_evaluations, work.operations, details)
