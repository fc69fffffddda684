"""The handles and functions of the C API. A call whose status is a failure raises.

Generated from noisec.h by `./dev bindings`. Do not edit.
"""

# mypy: disable-error-code="empty-body"

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING, Any

from . import _structs
from ._ffi import Handle, checked, plain

if TYPE_CHECKING:
    from ._ffi import Address, Ref


class Accelerator(Handle, destructor="noisec_accelerator_destroy"):
    pass


class Blob(Handle, destructor="noisec_blob_destroy"):
    pass


class Diagnostics(Handle, destructor="noisec_diagnostics_destroy"):
    pass


class Engine(Handle, destructor="noisec_engine_destroy"):
    pass


class Explanation(Handle, destructor="noisec_explanation_destroy"):
    pass


class Generator(Handle, destructor="noisec_generator_destroy"):
    pass


class Jit(Handle, destructor="noisec_jit_destroy"):
    pass


class Inspection(Handle, destructor="noisec_inspection_destroy"):
    pass


class Outline(Handle, destructor="noisec_outline_destroy"):
    pass


class Program(Handle, destructor="noisec_program_destroy"):
    pass


class Scatter(Handle, destructor="noisec_scatter_destroy"):
    pass


@plain("noisec_last_error", ctypes.c_char_p)
def last_error() -> bytes:
    ...


@plain("noisec_set_last_error", None, ctypes.c_char_p)
def set_last_error(message: bytes | None, /) -> None:
    ...


@plain("noisec_status_name", ctypes.c_char_p, ctypes.c_int32)
def status_name(status: int, /) -> bytes:
    ...


@plain("noisec_version", ctypes.c_char_p)
def version() -> bytes:
    ...


@checked("noisec_blob_data", Blob, ctypes.POINTER(ctypes.c_char_p), ctypes.POINTER(ctypes.c_uint64))
def blob_data(blob: Blob, data: Ref[ctypes.c_char_p], size: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_diagnostics_count", Diagnostics, ctypes.POINTER(ctypes.c_uint64))
def diagnostics_count(diagnostics: Diagnostics, count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked(
    "noisec_diagnostics_get",
    Diagnostics,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.Diagnostic),
)
def diagnostics_get(
    diagnostics: Diagnostics,
    index: int,
    diagnostic: Ref[_structs.Diagnostic],
    /,
) -> None:
    ...


@plain("noisec_value_type_name", ctypes.c_char_p, ctypes.c_int32)
def value_type_name(type: int, /) -> bytes:
    ...


@checked("noisec_program_parameter_count", Program, ctypes.POINTER(ctypes.c_uint64))
def program_parameter_count(program: Program, count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_program_parameter", Program, ctypes.c_uint64, ctypes.POINTER(_structs.Parameter))
def program_parameter(program: Program, index: int, parameter: Ref[_structs.Parameter], /) -> None:
    ...


@checked("noisec_program_output_count", Program, ctypes.POINTER(ctypes.c_uint64))
def program_output_count(program: Program, count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_program_output", Program, ctypes.c_uint64, ctypes.POINTER(_structs.Output))
def program_output(program: Program, index: int, output: Ref[_structs.Output], /) -> None:
    ...


@checked("noisec_program_warnings", Program, ctypes.POINTER(Diagnostics))
def program_warnings(program: Program, warnings: Ref[Diagnostics], /) -> None:
    ...


@checked(
    "noisec_program_range",
    Program,
    ctypes.c_char_p,
    ctypes.c_int32,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(_structs.Range),
)
def program_range(
    program: Program,
    output: bytes | None,
    dims: int,
    options: Ref[_structs.FillOptions],
    range: Ref[_structs.Range],
    /,
) -> None:
    ...


@checked(
    "noisec_program_dump_graph",
    Program,
    ctypes.c_char_p,
    ctypes.c_int32,
    ctypes.POINTER(Blob),
)
def program_dump_graph(
    program: Program,
    output: bytes | None,
    dims: int,
    text: Ref[Blob],
    /,
) -> None:
    ...


@checked("noisec_program_save", Program, ctypes.POINTER(Blob))
def program_save(program: Program, file: Ref[Blob], /) -> None:
    ...


@checked(
    "noisec_program_load",
    ctypes.c_void_p,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.Limits),
    ctypes.POINTER(Program),
)
def program_load(
    bytes: Address,
    size: int,
    limits: Ref[_structs.Limits],
    program: Ref[Program],
    /,
) -> None:
    ...


@checked("noisec_is_program_file", ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(ctypes.c_int32))
def is_program_file(bytes: Address, size: int, is_file: Ref[ctypes.c_int32], /) -> None:
    ...


@checked("noisec_program_fingerprint", Program, ctypes.POINTER(_structs.Fingerprint))
def program_fingerprint(program: Program, fingerprint: Ref[_structs.Fingerprint], /) -> None:
    ...


@checked("noisec_program_fixed_lod", Program, ctypes.POINTER(_structs.Lod))
def program_fixed_lod(program: Program, lod: Ref[_structs.Lod], /) -> None:
    ...


@checked(
    "noisec_program_specialize",
    Program,
    ctypes.POINTER(_structs.Specialization),
    ctypes.POINTER(Program),
)
def program_specialize(
    program: Program,
    choices: Ref[_structs.Specialization],
    specialized: Ref[Program],
    /,
) -> None:
    ...


@checked(
    "noisec_program_explain",
    Program,
    ctypes.c_char_p,
    ctypes.c_int32,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(Explanation),
)
def program_explain(
    program: Program,
    output: bytes | None,
    dims: int,
    options: Ref[_structs.FillOptions],
    explanation: Ref[Explanation],
    /,
) -> None:
    ...


@checked("noisec_explanation_work", Explanation, ctypes.POINTER(_structs.Work))
def explanation_work(explanation: Explanation, work: Ref[_structs.Work], /) -> None:
    ...


@checked("noisec_explanation_detail_count", Explanation, ctypes.POINTER(ctypes.c_uint64))
def explanation_detail_count(explanation: Explanation, count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_explanation_detail", Explanation, ctypes.c_uint64, ctypes.POINTER(_structs.Detail))
def explanation_detail(
    explanation: Explanation,
    index: int,
    detail: Ref[_structs.Detail],
    /,
) -> None:
    ...


@plain("noisec_backend_name", ctypes.c_char_p, ctypes.c_int32)
def backend_name(backend: int, /) -> bytes:
    ...


@plain("noisec_simd_level_name", ctypes.c_char_p, ctypes.c_int32)
def simd_level_name(level: int, /) -> bytes:
    ...


@checked("noisec_simd_level_count", ctypes.POINTER(ctypes.c_uint64))
def simd_level_count(count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_simd_level_get", ctypes.c_uint64, ctypes.POINTER(ctypes.c_int32))
def simd_level_get(index: int, level: Ref[ctypes.c_int32], /) -> None:
    ...


@checked(
    "noisec_engine_create",
    Jit,
    ctypes.POINTER(_structs.EngineOptions),
    ctypes.POINTER(Engine),
)
def engine_create(jit: Jit, options: Ref[_structs.EngineOptions], engine: Ref[Engine], /) -> None:
    ...


@checked(
    "noisec_engine_load",
    Engine,
    Program,
    ctypes.POINTER(_structs.LoadOptions),
    ctypes.POINTER(Generator),
)
def engine_load(
    engine: Engine,
    program: Program,
    options: Ref[_structs.LoadOptions],
    generator: Ref[Generator],
    /,
) -> None:
    ...


@checked(
    "noisec_grid_chunk",
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_int64),
    ctypes.c_int64,
    ctypes.c_double,
    ctypes.POINTER(_structs.Grid),
)
def grid_chunk(
    dims: int,
    index: Ref[ctypes.c_int64],
    size: int,
    step: float,
    grid: Ref[_structs.Grid],
    /,
) -> None:
    ...


@checked("noisec_grid_buffer_size", ctypes.POINTER(_structs.Grid), ctypes.POINTER(ctypes.c_uint64))
def grid_buffer_size(grid: Ref[_structs.Grid], length: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked(
    "noisec_generator_fill",
    Generator,
    ctypes.POINTER(_structs.Grid),
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_uint64,
)
def generator_fill(
    generator: Generator,
    grid: Ref[_structs.Grid],
    options: Ref[_structs.FillOptions],
    values: Ref[ctypes.c_float],
    length: int,
    /,
) -> None:
    ...


@checked(
    "noisec_generator_fill_many",
    Generator,
    ctypes.POINTER(_structs.Grid),
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(_structs.Buffer),
    ctypes.c_uint64,
)
def generator_fill_many(
    generator: Generator,
    grid: Ref[_structs.Grid],
    options: Ref[_structs.FillOptions],
    buffers: Ref[_structs.Buffer],
    buffer_count: int,
    /,
) -> None:
    ...


@checked(
    "noisec_generator_fill_typed",
    Generator,
    ctypes.POINTER(_structs.Grid),
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(_structs.TypedBuffer),
    ctypes.c_uint64,
)
def generator_fill_typed(
    generator: Generator,
    grid: Ref[_structs.Grid],
    options: Ref[_structs.FillOptions],
    buffers: Ref[_structs.TypedBuffer],
    buffer_count: int,
    /,
) -> None:
    ...


@checked(
    "noisec_generator_sample_points",
    Generator,
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_double),
    ctypes.c_uint64,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_uint64,
)
def generator_sample_points(
    generator: Generator,
    dims: int,
    points: Ref[ctypes.c_double],
    point_count: int,
    options: Ref[_structs.FillOptions],
    values: Ref[ctypes.c_float],
    length: int,
    /,
) -> None:
    ...


@checked(
    "noisec_generator_sample_points_many",
    Generator,
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_double),
    ctypes.c_uint64,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(_structs.Buffer),
    ctypes.c_uint64,
)
def generator_sample_points_many(
    generator: Generator,
    dims: int,
    points: Ref[ctypes.c_double],
    point_count: int,
    options: Ref[_structs.FillOptions],
    buffers: Ref[_structs.Buffer],
    buffer_count: int,
    /,
) -> None:
    ...


@checked(
    "noisec_generator_sample_points_typed",
    Generator,
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_double),
    ctypes.c_uint64,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(_structs.TypedBuffer),
    ctypes.c_uint64,
)
def generator_sample_points_typed(
    generator: Generator,
    dims: int,
    points: Ref[ctypes.c_double],
    point_count: int,
    options: Ref[_structs.FillOptions],
    buffers: Ref[_structs.TypedBuffer],
    buffer_count: int,
    /,
) -> None:
    ...


@checked(
    "noisec_generator_sample_2d",
    Generator,
    ctypes.c_double,
    ctypes.c_double,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(ctypes.c_float),
)
def generator_sample_2d(
    generator: Generator,
    x: float,
    y: float,
    options: Ref[_structs.FillOptions],
    value: Ref[ctypes.c_float],
    /,
) -> None:
    ...


@checked(
    "noisec_generator_sample_3d",
    Generator,
    ctypes.c_double,
    ctypes.c_double,
    ctypes.c_double,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(ctypes.c_float),
)
def generator_sample_3d(
    generator: Generator,
    x: float,
    y: float,
    z: float,
    options: Ref[_structs.FillOptions],
    value: Ref[ctypes.c_float],
    /,
) -> None:
    ...


@checked(
    "noisec_generator_range",
    Generator,
    ctypes.POINTER(_structs.Grid),
    ctypes.POINTER(_structs.FillOptions),
    ctypes.c_uint64,
    ctypes.POINTER(_structs.Range),
)
def generator_range(
    generator: Generator,
    grid: Ref[_structs.Grid],
    options: Ref[_structs.FillOptions],
    output: int,
    range: Ref[_structs.Range],
    /,
) -> None:
    ...


@checked("noisec_generator_prepare", Generator, ctypes.c_int32, ctypes.c_int32)
def generator_prepare(generator: Generator, dims: int, layout: int, /) -> None:
    ...


@checked(
    "noisec_generator_backend",
    Generator,
    ctypes.c_int32,
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_int32),
)
def generator_backend(
    generator: Generator,
    dims: int,
    layout: int,
    backend: Ref[ctypes.c_int32],
    /,
) -> None:
    ...


@checked(
    "noisec_generator_dump",
    Generator,
    ctypes.c_char_p,
    ctypes.c_int32,
    ctypes.c_int32,
    ctypes.POINTER(Blob),
)
def generator_dump(
    generator: Generator,
    stage: bytes | None,
    dims: int,
    layout: int,
    text: Ref[Blob],
    /,
) -> None:
    ...


@checked(
    "noisec_generator_scatter",
    Generator,
    ctypes.POINTER(_structs.ScatterBox),
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(Scatter),
)
def generator_scatter(
    generator: Generator,
    box: Ref[_structs.ScatterBox],
    options: Ref[_structs.FillOptions],
    scatter: Ref[Scatter],
    /,
) -> None:
    ...


@checked(
    "noisec_scatter_points",
    Scatter,
    ctypes.POINTER(ctypes.POINTER(ctypes.c_double)),
    ctypes.POINTER(ctypes.POINTER(ctypes.c_uint32)),
    ctypes.POINTER(ctypes.c_uint64),
)
def scatter_points(
    scatter: Scatter,
    positions: Ref[ctypes._Pointer[Any]],
    ids: Ref[ctypes._Pointer[Any]],
    count: Ref[ctypes.c_uint64],
    /,
) -> None:
    ...


@checked(
    "noisec_accelerator_create",
    _structs.OfferHandler,
    ctypes.CFUNCTYPE(None, ctypes.c_void_p),
    ctypes.c_void_p,
    ctypes.POINTER(Accelerator),
)
def accelerator_create(
    handler: Any,
    release: Any,
    user_data: Address,
    accelerator: Ref[Accelerator],
    /,
) -> None:
    ...


@checked(
    "noisec_accelerator_create_typed",
    _structs.OfferHandler,
    ctypes.CFUNCTYPE(None, ctypes.c_void_p),
    ctypes.c_void_p,
    ctypes.POINTER(Accelerator),
)
def accelerator_create_typed(
    handler: Any,
    release: Any,
    user_data: Address,
    accelerator: Ref[Accelerator],
    /,
) -> None:
    ...


@checked(
    "noisec_generator_accelerator_report",
    Generator,
    ctypes.POINTER(_structs.AcceleratorReport),
    ctypes.POINTER(Blob),
)
def generator_accelerator_report(
    generator: Generator,
    report: Ref[_structs.AcceleratorReport],
    reason: Ref[Blob],
    /,
) -> None:
    ...


@checked(
    "noisec_generator_typical_range",
    Generator,
    ctypes.c_int32,
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(_structs.ValueRange),
)
def generator_typical_range(
    generator: Generator,
    dims: int,
    options: Ref[_structs.FillOptions],
    range: Ref[_structs.ValueRange],
    /,
) -> None:
    ...


@checked(
    "noisec_generator_typical_rise",
    Generator,
    ctypes.POINTER(_structs.Grid),
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(ctypes.c_double),
)
def generator_typical_rise(
    generator: Generator,
    grid: Ref[_structs.Grid],
    options: Ref[_structs.FillOptions],
    rise: Ref[ctypes.c_double],
    /,
) -> None:
    ...


@checked(
    "noisec_default_sea_level",
    ctypes.POINTER(_structs.ValueRange),
    ctypes.POINTER(ctypes.c_double),
)
def default_sea_level(range: Ref[_structs.ValueRange], sea_level: Ref[ctypes.c_double], /) -> None:
    ...


@checked(
    "noisec_quantize_8",
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_uint64,
    ctypes.POINTER(_structs.ValueRange),
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_uint64,
)
def quantize_8(
    values: Ref[ctypes.c_float],
    count: int,
    range: Ref[_structs.ValueRange],
    levels: Ref[ctypes.c_uint8],
    length: int,
    /,
) -> None:
    ...


@checked(
    "noisec_quantize_16",
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_uint64,
    ctypes.POINTER(_structs.ValueRange),
    ctypes.POINTER(ctypes.c_uint16),
    ctypes.c_uint64,
)
def quantize_16(
    values: Ref[ctypes.c_float],
    count: int,
    range: Ref[_structs.ValueRange],
    levels: Ref[ctypes.c_uint16],
    length: int,
    /,
) -> None:
    ...


@plain("noisec_map_style_name", ctypes.c_char_p, ctypes.c_int32)
def map_style_name(style: int, /) -> bytes:
    ...


@checked(
    "noisec_generator_draw_map",
    Generator,
    ctypes.POINTER(_structs.Grid),
    ctypes.POINTER(_structs.FillOptions),
    ctypes.POINTER(_structs.MapOptions),
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_uint64,
)
def generator_draw_map(
    generator: Generator,
    grid: Ref[_structs.Grid],
    options: Ref[_structs.FillOptions],
    map: Ref[_structs.MapOptions],
    rgba: Ref[ctypes.c_uint8],
    length: int,
    /,
) -> None:
    ...


@checked(
    "noisec_draw_map",
    ctypes.POINTER(_structs.HeightMap),
    ctypes.POINTER(_structs.MapOptions),
    ctypes.c_int32,
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_uint64,
)
def draw_map(
    height_map: Ref[_structs.HeightMap],
    map: Ref[_structs.MapOptions],
    threads: int,
    rgba: Ref[ctypes.c_uint8],
    length: int,
    /,
) -> None:
    ...


@checked(
    "noisec_height_statistics_add",
    ctypes.POINTER(_structs.HeightStatistics),
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_uint64,
    ctypes.POINTER(_structs.ValueRange),
    ctypes.POINTER(ctypes.c_double),
)
def height_statistics_add(
    statistics: Ref[_structs.HeightStatistics],
    heights: Ref[ctypes.c_float],
    count: int,
    range: Ref[_structs.ValueRange],
    sea_level: Ref[ctypes.c_double],
    /,
) -> None:
    ...


@checked(
    "noisec_voxel_picture_size",
    ctypes.POINTER(ctypes.c_int64),
    ctypes.POINTER(ctypes.c_int64),
    ctypes.POINTER(ctypes.c_int64),
)
def voxel_picture_size(
    size: Ref[ctypes.c_int64],
    width: Ref[ctypes.c_int64],
    height: Ref[ctypes.c_int64],
    /,
) -> None:
    ...


@checked(
    "noisec_draw_voxels",
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_uint64,
    ctypes.POINTER(ctypes.c_int64),
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_uint64,
)
def draw_voxels(
    solid: Ref[ctypes.c_uint8],
    solid_length: int,
    size: Ref[ctypes.c_int64],
    rgba: Ref[ctypes.c_uint8],
    length: int,
    /,
) -> None:
    ...


@checked(
    "noisec_draw_voxels_with_palette",
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_uint64,
    ctypes.POINTER(ctypes.c_int64),
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.POINTER(ctypes.c_uint8),
    ctypes.c_uint64,
)
def draw_voxels_with_palette(
    blocks: Ref[ctypes.c_uint8],
    blocks_length: int,
    size: Ref[ctypes.c_int64],
    palette: Ref[ctypes.c_uint8],
    rgba: Ref[ctypes.c_uint8],
    length: int,
    /,
) -> None:
    ...


@checked(
    "noisec_erode",
    ctypes.POINTER(ctypes.c_float),
    ctypes.c_uint64,
    ctypes.c_int64,
    ctypes.c_int64,
    ctypes.c_int32,
    ctypes.POINTER(_structs.ErosionOptions),
    ctypes.POINTER(_structs.ErosionReport),
)
def erode(
    heights: Ref[ctypes.c_float],
    length: int,
    width: int,
    height: int,
    passes: int,
    options: Ref[_structs.ErosionOptions],
    report: Ref[_structs.ErosionReport],
    /,
) -> None:
    ...


@checked(
    "noisec_import_provide",
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.c_char_p,
    ctypes.c_uint64,
)
def import_provide(
    request: Address,
    name: bytes | None,
    text: bytes | None,
    length: int,
    /,
) -> None:
    ...


@checked("noisec_import_refuse", ctypes.c_void_p, ctypes.c_char_p)
def import_refuse(request: Address, reason: bytes | None, /) -> None:
    ...


@checked(
    "noisec_compile",
    ctypes.c_char_p,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.CompileOptions),
    ctypes.POINTER(Program),
    ctypes.POINTER(Diagnostics),
)
def compile(
    source: bytes | None,
    length: int,
    options: Ref[_structs.CompileOptions],
    program: Ref[Program],
    diagnostics: Ref[Diagnostics],
    /,
) -> None:
    ...


@checked(
    "noisec_check",
    ctypes.c_char_p,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.CompileOptions),
    ctypes.POINTER(Diagnostics),
)
def check(
    source: bytes | None,
    length: int,
    options: Ref[_structs.CompileOptions],
    diagnostics: Ref[Diagnostics],
    /,
) -> None:
    ...


@checked(
    "noisec_read_import",
    ctypes.c_char_p,
    ctypes.c_char_p,
    ctypes.POINTER(_structs.CompileOptions),
    ctypes.POINTER(Blob),
    ctypes.POINTER(Blob),
)
def read_import(
    path: bytes | None,
    importer: bytes | None,
    options: Ref[_structs.CompileOptions],
    name: Ref[Blob],
    text: Ref[Blob],
    /,
) -> None:
    ...


@checked("noisec_decode_text", ctypes.c_void_p, ctypes.c_uint64, ctypes.POINTER(Blob))
def decode_text(bytes: Address, size: int, text: Ref[Blob], /) -> None:
    ...


@checked("noisec_builtin_count", ctypes.POINTER(ctypes.c_uint64))
def builtin_count(count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_builtin_get", ctypes.c_uint64, ctypes.POINTER(_structs.Builtin))
def builtin_get(index: int, builtin: Ref[_structs.Builtin], /) -> None:
    ...


@checked(
    "noisec_builtin_argument",
    ctypes.c_uint64,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.Argument),
)
def builtin_argument(builtin: int, index: int, argument: Ref[_structs.Argument], /) -> None:
    ...


@checked(
    "noisec_outline_create",
    ctypes.c_char_p,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.Limits),
    ctypes.POINTER(Outline),
)
def outline_create(
    source: bytes | None,
    length: int,
    limits: Ref[_structs.Limits],
    outline: Ref[Outline],
    /,
) -> None:
    ...


@checked("noisec_outline_token_count", Outline, ctypes.POINTER(ctypes.c_uint64))
def outline_token_count(outline: Outline, count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_outline_token", Outline, ctypes.c_uint64, ctypes.POINTER(_structs.Token))
def outline_token(outline: Outline, index: int, token: Ref[_structs.Token], /) -> None:
    ...


@checked("noisec_outline_node_count", Outline, ctypes.POINTER(ctypes.c_uint64))
def outline_node_count(outline: Outline, count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_outline_node", Outline, ctypes.c_uint64, ctypes.POINTER(_structs.Node))
def outline_node(outline: Outline, index: int, node: Ref[_structs.Node], /) -> None:
    ...


@checked(
    "noisec_inspect",
    ctypes.c_char_p,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.CompileOptions),
    ctypes.POINTER(Inspection),
    ctypes.POINTER(Diagnostics),
)
def inspect(
    source: bytes | None,
    length: int,
    options: Ref[_structs.CompileOptions],
    inspection: Ref[Inspection],
    diagnostics: Ref[Diagnostics],
    /,
) -> None:
    ...


@checked("noisec_inspection_script_count", Inspection, ctypes.POINTER(ctypes.c_uint64))
def inspection_script_count(inspection: Inspection, count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked(
    "noisec_inspection_script",
    Inspection,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.InspectedScript),
)
def inspection_script(
    inspection: Inspection,
    index: int,
    script: Ref[_structs.InspectedScript],
    /,
) -> None:
    ...


@checked(
    "noisec_inspection_facts",
    Inspection,
    ctypes.c_uint64,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.Facts),
)
def inspection_facts(
    inspection: Inspection,
    script: int,
    node: int,
    facts: Ref[_structs.Facts],
    /,
) -> None:
    ...


@checked(
    "noisec_format_script",
    ctypes.c_char_p,
    ctypes.c_uint64,
    ctypes.POINTER(_structs.CompileOptions),
    ctypes.POINTER(Blob),
    ctypes.POINTER(Diagnostics),
)
def format_script(
    source: bytes | None,
    length: int,
    options: Ref[_structs.CompileOptions],
    text: Ref[Blob],
    diagnostics: Ref[Diagnostics],
    /,
) -> None:
    ...


@checked("noisec_word_count", ctypes.POINTER(ctypes.c_uint64))
def word_count(count: Ref[ctypes.c_uint64], /) -> None:
    ...


@checked("noisec_word_get", ctypes.c_uint64, ctypes.POINTER(_structs.Word))
def word_get(index: int, word: Ref[_structs.Word], /) -> None:
    ...


@checked(
    "noisec_export_c",
    Program,
    ctypes.POINTER(_structs.KernelOptions),
    ctypes.c_char_p,
    ctypes.POINTER(Blob),
    ctypes.POINTER(Blob),
)
def export_c(
    program: Program,
    options: Ref[_structs.KernelOptions],
    header_name: bytes | None,
    header: Ref[Blob],
    source: Ref[Blob],
    /,
) -> None:
    ...


@checked(
    "noisec_export_shader",
    Program,
    ctypes.c_int32,
    ctypes.POINTER(_structs.KernelOptions),
    ctypes.POINTER(Blob),
)
def export_shader(
    program: Program,
    language: int,
    options: Ref[_structs.KernelOptions],
    source: Ref[Blob],
    /,
) -> None:
    ...


@checked(
    "noisec_opencl_create",
    ctypes.POINTER(_structs.OpenclOptions),
    ctypes.POINTER(Accelerator),
)
def opencl_create(options: Ref[_structs.OpenclOptions], accelerator: Ref[Accelerator], /) -> None:
    ...


@checked("noisec_jit_create", ctypes.c_int32, ctypes.POINTER(Jit))
def jit_create(simd_level: int, jit: Ref[Jit], /) -> None:
    ...


@checked(
    "noisec_export_object",
    Program,
    ctypes.POINTER(_structs.KernelOptions),
    ctypes.c_char_p,
    ctypes.c_char_p,
    ctypes.POINTER(Blob),
    ctypes.POINTER(Blob),
)
def export_object(
    program: Program,
    options: Ref[_structs.KernelOptions],
    triple: bytes | None,
    cpu: bytes | None,
    header: Ref[Blob],
    object: Ref[Blob],
    /,
) -> None:
    ...
