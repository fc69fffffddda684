"""The constants, callbacks and structs of the C API.

Generated from noisec.h by `./dev bindings`. Do not edit.
"""

from __future__ import annotations

import ctypes
from typing import Any

OK = 0
ERROR_NULL = 1
ERROR_ARGUMENT = 2
ERROR_SHORT_BUFFER = 3
ERROR_STRUCT = 4
ERROR_SCRIPT = 5
ERROR_FILE = 6
ERROR_UNAVAILABLE = 7
ERROR_MEMORY = 8
ERROR_INTERNAL = 9
ERROR_CANCELLED = 10

SEVERITY_ERROR = 0
SEVERITY_WARNING = 1

TYPE_F32 = 0
TYPE_F64 = 1
TYPE_U8 = 2
TYPE_U16 = 3
TYPE_I32 = 4
TYPE_U32 = 5

LOD_OFF = 0
LOD_GRID = 1
LOD_SPACING = 2

LOD_NO_FADE = 1
LOD_CULL_LAYERS = 2

PARAMETER_NUMBER = 0
PARAMETER_INTEGER = 1
PARAMETER_BOOLEAN = 2
PARAMETER_IMAGE = 3
PARAMETER_VOLUME = 4

DETAIL_FRACTAL = 0
DETAIL_WARP = 1
DETAIL_LAYER = 2
DETAIL_INTERPOLATE = 3
DETAIL_OVER_CELLS = 4
DETAIL_SURFACE = 5
DETAIL_DETAIL = 6

BACKEND_AUTO = 0
BACKEND_SCALAR = 1
BACKEND_SIMD = 2
BACKEND_JIT = 3
BACKEND_GPU = 4

SIMD_BEST = 0
SIMD_SSE2 = 1
SIMD_AVX2 = 2
SIMD_AVX512 = 3
SIMD_NEON = 4
SIMD_WASM = 5

LAYOUT_GRID = 0
LAYOUT_POINTS = 1
LAYOUT_SINGLE = 2
LAYOUT_NARROW = 3

OFFER_NONE = 0
OFFER_ACCEPTED = 1
OFFER_ABSENT = 2
OFFER_DECLINED = 3
OFFER_FAILED = 4

MAP_BIOMES = 0
MAP_HEIGHT = 1
MAP_SLOPE = 2
MAP_GRAY = 3
MAP_NORMAL = 4

ARGUMENT_FIELD = 0
ARGUMENT_VALUE = 1
ARGUMENT_NUMBER = 2
ARGUMENT_INTEGER = 3
ARGUMENT_OPTION = 4

TOKEN_COMMENT = 0
TOKEN_KEYWORD = 1
TOKEN_NUMBER = 2
TOKEN_STRING = 3
TOKEN_SYMBOL = 4
TOKEN_INVALID = 5
TOKEN_NAME = 6
TOKEN_FIELD = 7
TOKEN_PARAMETER = 8
TOKEN_FUNCTION = 9
TOKEN_MODULE = 10
TOKEN_BUILTIN = 11
TOKEN_CONSTANT = 12
TOKEN_OPTION = 13
TOKEN_TYPE = 14
TOKEN_LABEL = 15

NODE_EDITION = 0
NODE_IMPORT = 1
NODE_PARAMETER = 2
NODE_LET = 3
NODE_OUTPUT = 4
NODE_FUNCTION = 5
NODE_BROKEN = 6
NODE_FORMAL = 7
NODE_VAR = 8
NODE_ASSIGNMENT = 9
NODE_LOOP = 10
NODE_LAYER = 11
NODE_ARGUMENT = 12
NODE_CALL = 13
NODE_STACK = 14
NODE_NUMBER = 15
NODE_REFERENCE = 16
NODE_ARRAY = 17
NODE_OPERATION = 18

SHADER_WGSL = 0
SHADER_GLSL = 1
SHADER_HLSL = 2

LAYER_SETTINGS = 18446744073709551615
ZERO_TERMINATED = 18446744073709551615


class Diagnostic(ctypes.Structure):
    struct_size: int
    severity: int
    line: int
    column: int
    length: int
    file: bytes
    message: bytes
    hint: bytes
    source_line: bytes
    text: bytes
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("severity", ctypes.c_int32),
        ("line", ctypes.c_int32),
        ("column", ctypes.c_int32),
        ("length", ctypes.c_int64),
        ("file", ctypes.c_char_p),
        ("message", ctypes.c_char_p),
        ("hint", ctypes.c_char_p),
        ("source_line", ctypes.c_char_p),
        ("text", ctypes.c_char_p),
    ]


class Value(ctypes.Structure):
    name: bytes
    value: float
    __slots__ = ()
    _fields_ = [
        ("name", ctypes.c_char_p),
        ("value", ctypes.c_double),
    ]


class Pixels(ctypes.Structure):
    name: bytes
    values: Any
    length: int
    type: int
    dims: int
    size: ctypes.Array[ctypes.c_int64]
    origin: ctypes.Array[ctypes.c_int64]
    strides: ctypes.Array[ctypes.c_int64]
    offset: int
    has_strides: int
    reserved: int
    __slots__ = ()
    _fields_ = [
        ("name", ctypes.c_char_p),
        ("values", ctypes.c_void_p),
        ("length", ctypes.c_uint64),
        ("type", ctypes.c_int32),
        ("dims", ctypes.c_int32),
        ("size", ctypes.c_int64 * 3),
        ("origin", ctypes.c_int64 * 3),
        ("strides", ctypes.c_int64 * 3),
        ("offset", ctypes.c_int64),
        ("has_strides", ctypes.c_int32),
        ("reserved", ctypes.c_int32),
    ]


class Lod(ctypes.Structure):
    mode: int
    flags: int
    spacing: float
    nyquist: float
    __slots__ = ()
    _fields_ = [
        ("mode", ctypes.c_int32),
        ("flags", ctypes.c_uint32),
        ("spacing", ctypes.c_double),
        ("nyquist", ctypes.c_double),
    ]


Progress = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.c_double)


class FillOptions(ctypes.Structure):
    struct_size: int
    threads: int
    seed: int
    parameters: Any
    parameter_count: int
    lod: Lod
    parallel_threshold: int
    progress: Any
    user_data: Any
    data: Any
    data_count: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("threads", ctypes.c_int32),
        ("seed", ctypes.c_uint64),
        ("parameters", ctypes.POINTER(Value)),
        ("parameter_count", ctypes.c_uint64),
        ("lod", Lod),
        ("parallel_threshold", ctypes.c_int64),
        ("progress", Progress),
        ("user_data", ctypes.c_void_p),
        ("data", ctypes.POINTER(Pixels)),
        ("data_count", ctypes.c_uint64),
    ]


class Range(ctypes.Structure):
    min: float
    max: float
    may_be_nan: int
    __slots__ = ()
    _fields_ = [
        ("min", ctypes.c_float),
        ("max", ctypes.c_float),
        ("may_be_nan", ctypes.c_int32),
    ]


class Limits(ctypes.Structure):
    struct_size: int
    reserved: int
    source_bytes: int
    nesting: int
    imports: int
    loop_rounds: int
    octaves: int
    array_size: int
    expressions: int
    program_size: int
    sample_cost: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("source_bytes", ctypes.c_int64),
        ("nesting", ctypes.c_int64),
        ("imports", ctypes.c_int64),
        ("loop_rounds", ctypes.c_int64),
        ("octaves", ctypes.c_int64),
        ("array_size", ctypes.c_int64),
        ("expressions", ctypes.c_int64),
        ("program_size", ctypes.c_int64),
        ("sample_cost", ctypes.c_int64),
    ]


class Parameter(ctypes.Structure):
    struct_size: int
    kind: int
    name: bytes
    default_value: float
    min: float
    max: float
    is_fixed: int
    reserved: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("default_value", ctypes.c_double),
        ("min", ctypes.c_double),
        ("max", ctypes.c_double),
        ("is_fixed", ctypes.c_int32),
        ("reserved", ctypes.c_int32),
    ]


class Output(ctypes.Structure):
    struct_size: int
    has_2d: int
    has_3d: int
    reserved: int
    name: bytes
    type: int
    components_2d: int
    components_3d: int
    is_scatter: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("has_2d", ctypes.c_int32),
        ("has_3d", ctypes.c_int32),
        ("reserved", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("type", ctypes.c_int32),
        ("components_2d", ctypes.c_int32),
        ("components_3d", ctypes.c_int32),
        ("is_scatter", ctypes.c_int32),
    ]


class Fingerprint(ctypes.Structure):
    bytes: ctypes.Array[ctypes.c_uint8]
    __slots__ = ()
    _fields_ = [
        ("bytes", ctypes.c_uint8 * 16),
    ]


class Specialization(ctypes.Structure):
    struct_size: int
    reserved: int
    outputs: Any
    output_count: int
    fixed_parameters: Any
    fixed_parameter_count: int
    fixed_lod: Lod
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("outputs", ctypes.POINTER(ctypes.c_char_p)),
        ("output_count", ctypes.c_uint64),
        ("fixed_parameters", ctypes.POINTER(Value)),
        ("fixed_parameter_count", ctypes.c_uint64),
        ("fixed_lod", Lod),
    ]


class Work(ctypes.Structure):
    struct_size: int
    reserved: int
    source_evaluations: int
    operations: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("source_evaluations", ctypes.c_int64),
        ("operations", ctypes.c_int64),
    ]


class Detail(ctypes.Structure):
    struct_size: int
    kind: int
    name: bytes
    owner: bytes
    file: bytes
    line: int
    column: int
    total: int
    active: int
    note: bytes
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("owner", ctypes.c_char_p),
        ("file", ctypes.c_char_p),
        ("line", ctypes.c_int32),
        ("column", ctypes.c_int32),
        ("total", ctypes.c_int32),
        ("active", ctypes.c_int32),
        ("note", ctypes.c_char_p),
    ]


class EngineOptions(ctypes.Structure):
    struct_size: int
    no_background_compile: int
    cache_capacity: int
    accelerator: Any
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("no_background_compile", ctypes.c_int32),
        ("cache_capacity", ctypes.c_int64),
        ("accelerator", ctypes.c_void_p),
    ]


class LoadOptions(ctypes.Structure):
    struct_size: int
    backend: int
    outputs: Any
    output_count: int
    simd_level: int
    reserved: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("backend", ctypes.c_int32),
        ("outputs", ctypes.POINTER(ctypes.c_char_p)),
        ("output_count", ctypes.c_uint64),
        ("simd_level", ctypes.c_int32),
        ("reserved", ctypes.c_int32),
    ]


class Grid(ctypes.Structure):
    struct_size: int
    dims: int
    size: ctypes.Array[ctypes.c_int64]
    origin: ctypes.Array[ctypes.c_double]
    step: ctypes.Array[ctypes.c_double]
    start: ctypes.Array[ctypes.c_int64]
    strides: ctypes.Array[ctypes.c_int64]
    has_step: int
    reserved: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("dims", ctypes.c_int32),
        ("size", ctypes.c_int64 * 3),
        ("origin", ctypes.c_double * 3),
        ("step", ctypes.c_double * 3),
        ("start", ctypes.c_int64 * 3),
        ("strides", ctypes.c_int64 * 3),
        ("has_step", ctypes.c_int32),
        ("reserved", ctypes.c_int32),
    ]


class Buffer(ctypes.Structure):
    values: Any
    length: int
    __slots__ = ()
    _fields_ = [
        ("values", ctypes.POINTER(ctypes.c_float)),
        ("length", ctypes.c_uint64),
    ]


class TypedBuffer(ctypes.Structure):
    values: Any
    length: int
    type: int
    reserved: int
    __slots__ = ()
    _fields_ = [
        ("values", ctypes.c_void_p),
        ("length", ctypes.c_uint64),
        ("type", ctypes.c_int32),
        ("reserved", ctypes.c_int32),
    ]


class ScatterBox(ctypes.Structure):
    struct_size: int
    dims: int
    min: ctypes.Array[ctypes.c_double]
    max: ctypes.Array[ctypes.c_double]
    most_cells: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("dims", ctypes.c_int32),
        ("min", ctypes.c_double * 3),
        ("max", ctypes.c_double * 3),
        ("most_cells", ctypes.c_int64),
    ]


class Offer(ctypes.Structure):
    struct_size: int
    dims: int
    program: Any
    outputs: Any
    buffers: Any
    output_count: int
    grid: Any
    points: Any
    point_count: int
    options: Any
    typed_buffers: Any
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("dims", ctypes.c_int32),
        ("program", ctypes.c_void_p),
        ("outputs", ctypes.POINTER(ctypes.c_char_p)),
        ("buffers", ctypes.POINTER(Buffer)),
        ("output_count", ctypes.c_uint64),
        ("grid", ctypes.POINTER(Grid)),
        ("points", ctypes.POINTER(ctypes.c_double)),
        ("point_count", ctypes.c_uint64),
        ("options", ctypes.POINTER(FillOptions)),
        ("typed_buffers", ctypes.POINTER(TypedBuffer)),
    ]


OfferHandler = ctypes.CFUNCTYPE(ctypes.c_int32, ctypes.c_void_p, ctypes.POINTER(Offer))


class AcceleratorReport(ctypes.Structure):
    struct_size: int
    last: int
    accelerated_fills: int
    cpu_fills: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("last", ctypes.c_int32),
        ("accelerated_fills", ctypes.c_int64),
        ("cpu_fills", ctypes.c_int64),
    ]


class ValueRange(ctypes.Structure):
    low: float
    high: float
    __slots__ = ()
    _fields_ = [
        ("low", ctypes.c_double),
        ("high", ctypes.c_double),
    ]


class MapOptions(ctypes.Structure):
    struct_size: int
    style: int
    range: ValueRange
    sea_level: float
    relief: float
    rise: float
    has_sea_level: int
    has_relief: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("style", ctypes.c_int32),
        ("range", ValueRange),
        ("sea_level", ctypes.c_double),
        ("relief", ctypes.c_double),
        ("rise", ctypes.c_double),
        ("has_sea_level", ctypes.c_int32),
        ("has_relief", ctypes.c_int32),
    ]


class HeightMap(ctypes.Structure):
    struct_size: int
    has_border: int
    heights: Any
    length: int
    size: ctypes.Array[ctypes.c_int64]
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("has_border", ctypes.c_int32),
        ("heights", ctypes.POINTER(ctypes.c_float)),
        ("length", ctypes.c_uint64),
        ("size", ctypes.c_int64 * 2),
    ]


class HeightStatistics(ctypes.Structure):
    struct_size: int
    reserved: int
    min: float
    max: float
    mean: float
    sum: float
    finite: int
    water: int
    land: int
    mountain: int
    not_numbers: int
    out_of_range: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("min", ctypes.c_double),
        ("max", ctypes.c_double),
        ("mean", ctypes.c_double),
        ("sum", ctypes.c_double),
        ("finite", ctypes.c_int64),
        ("water", ctypes.c_int64),
        ("land", ctypes.c_int64),
        ("mountain", ctypes.c_int64),
        ("not_numbers", ctypes.c_int64),
        ("out_of_range", ctypes.c_int64),
    ]


class ErosionOptions(ctypes.Structure):
    struct_size: int
    threads: int
    seed: int
    progress: Any
    user_data: Any
    wrap: ctypes.Array[ctypes.c_int32]
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("threads", ctypes.c_int32),
        ("seed", ctypes.c_uint64),
        ("progress", Progress),
        ("user_data", ctypes.c_void_p),
        ("wrap", ctypes.c_int32 * 2),
    ]


class ErosionReport(ctypes.Structure):
    struct_size: int
    reserved: int
    droplets: int
    eroded: float
    lost: float
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("droplets", ctypes.c_int64),
        ("eroded", ctypes.c_double),
        ("lost", ctypes.c_double),
    ]


Resolver = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,
    ctypes.c_char_p,
    ctypes.c_char_p,
    ctypes.c_void_p,
)


class CompileOptions(ctypes.Structure):
    struct_size: int
    reserved: int
    name: bytes
    import_folders: Any
    import_folder_count: int
    resolver: Any
    user_data: Any
    outputs: Any
    output_count: int
    fixed_parameters: Any
    fixed_parameter_count: int
    fixed_lod: Lod
    limits: Any
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("import_folders", ctypes.POINTER(ctypes.c_char_p)),
        ("import_folder_count", ctypes.c_uint64),
        ("resolver", Resolver),
        ("user_data", ctypes.c_void_p),
        ("outputs", ctypes.POINTER(ctypes.c_char_p)),
        ("output_count", ctypes.c_uint64),
        ("fixed_parameters", ctypes.POINTER(Value)),
        ("fixed_parameter_count", ctypes.c_uint64),
        ("fixed_lod", Lod),
        ("limits", ctypes.POINTER(Limits)),
    ]


class Builtin(ctypes.Structure):
    struct_size: int
    reserved: int
    name: bytes
    group: bytes
    summary: bytes
    argument_count: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("group", ctypes.c_char_p),
        ("summary", ctypes.c_char_p),
        ("argument_count", ctypes.c_uint64),
    ]


class Argument(ctypes.Structure):
    struct_size: int
    kind: int
    name: bytes
    summary: bytes
    is_required: int
    is_named_only: int
    has_default: int
    has_range: int
    default_value: float
    min: float
    max: float
    options: Any
    option_count: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("summary", ctypes.c_char_p),
        ("is_required", ctypes.c_int32),
        ("is_named_only", ctypes.c_int32),
        ("has_default", ctypes.c_int32),
        ("has_range", ctypes.c_int32),
        ("default_value", ctypes.c_double),
        ("min", ctypes.c_double),
        ("max", ctypes.c_double),
        ("options", ctypes.POINTER(ctypes.c_char_p)),
        ("option_count", ctypes.c_uint64),
    ]


class Span(ctypes.Structure):
    begin: int
    end: int
    __slots__ = ()
    _fields_ = [
        ("begin", ctypes.c_uint64),
        ("end", ctypes.c_uint64),
    ]


class Token(ctypes.Structure):
    struct_size: int
    kind: int
    span: Span
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("span", Span),
    ]


class Node(ctypes.Structure):
    struct_size: int
    kind: int
    span: Span
    name: bytes
    name_span: Span
    parent: int
    declaration: int
    builtin: int
    number: float
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("span", Span),
        ("name", ctypes.c_char_p),
        ("name_span", Span),
        ("parent", ctypes.c_int64),
        ("declaration", ctypes.c_int64),
        ("builtin", ctypes.c_int64),
        ("number", ctypes.c_double),
    ]


class InspectedScript(ctypes.Structure):
    struct_size: int
    is_standard: int
    name: bytes
    text: bytes
    length: int
    outline: Any
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("is_standard", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("text", ctypes.c_char_p),
        ("length", ctypes.c_uint64),
        ("outline", ctypes.c_void_p),
    ]


class Facts(ctypes.Structure):
    struct_size: int
    accepts: int
    type: bytes
    definition_script: int
    definition_node: int
    module: int
    min: float
    max: float
    options: Any
    option_count: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("accepts", ctypes.c_int32),
        ("type", ctypes.c_char_p),
        ("definition_script", ctypes.c_int64),
        ("definition_node", ctypes.c_int64),
        ("module", ctypes.c_int64),
        ("min", ctypes.c_double),
        ("max", ctypes.c_double),
        ("options", ctypes.POINTER(ctypes.c_char_p)),
        ("option_count", ctypes.c_uint64),
    ]


class Word(ctypes.Structure):
    struct_size: int
    kind: int
    name: bytes
    summary: bytes
    source: bytes
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("kind", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("summary", ctypes.c_char_p),
        ("source", ctypes.c_char_p),
    ]


class KernelOptions(ctypes.Structure):
    struct_size: int
    dims: int
    name: bytes
    outputs: Any
    output_count: int
    nyquist: float
    lod_flags: int
    reserved: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("dims", ctypes.c_int32),
        ("name", ctypes.c_char_p),
        ("outputs", ctypes.POINTER(ctypes.c_char_p)),
        ("output_count", ctypes.c_uint64),
        ("nyquist", ctypes.c_double),
        ("lod_flags", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
    ]


class OpenclOptions(ctypes.Structure):
    struct_size: int
    reserved: int
    device: bytes
    memory_limit: int
    __slots__ = ()
    _fields_ = [
        ("struct_size", ctypes.c_uint32),
        ("reserved", ctypes.c_int32),
        ("device", ctypes.c_char_p),
        ("memory_limit", ctypes.c_uint64),
    ]
