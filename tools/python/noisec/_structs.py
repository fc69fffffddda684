"""The structs of noisec.h, under their names there. `_grid` packs its own, which is quicker."""

from __future__ import annotations

import ctypes
from ctypes import c_char_p, c_double, c_float, c_int32, c_int64, c_uint32, c_uint64, c_void_p
from typing import TypeVar

RESOLVER = ctypes.CFUNCTYPE(None, c_void_p, c_char_p, c_char_p, c_void_p)
PROGRESS = ctypes.CFUNCTYPE(c_int32, c_void_p, c_double)

Struct = TypeVar("Struct", bound=ctypes.Structure)


def sized(kind: type[Struct], **fields: object) -> Struct:
    """A struct with its `struct_size` set. It keeps alive what its fields point to."""
    return kind(ctypes.sizeof(kind), **fields)


class Diagnostic(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("severity", c_int32),
        ("line", c_int32),
        ("column", c_int32),
        ("length", c_int64),
        ("file", c_char_p),
        ("message", c_char_p),
        ("hint", c_char_p),
        ("source_line", c_char_p),
        ("text", c_char_p),
    ]


class Value(ctypes.Structure):
    _fields_ = [("name", c_char_p), ("value", c_double)]


class Lod(ctypes.Structure):
    _fields_ = [
        ("mode", c_int32),
        ("flags", c_uint32),
        ("spacing", c_double),
        ("nyquist", c_double),
    ]


class FillOptions(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("threads", c_int32),
        ("seed", c_uint64),
        ("parameters", ctypes.POINTER(Value)),
        ("parameter_count", c_uint64),
        ("lod", Lod),
        ("parallel_threshold", c_int64),
        ("progress", PROGRESS),
        ("user_data", c_void_p),
    ]


class Range(ctypes.Structure):
    _fields_ = [("min", c_float), ("max", c_float), ("may_be_nan", c_int32)]


class Parameter(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("kind", c_int32),
        ("name", c_char_p),
        ("default_value", c_double),
        ("min", c_double),
        ("max", c_double),
        ("is_fixed", c_int32),
        ("reserved", c_int32),
    ]


class Output(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("has_2d", c_int32),
        ("has_3d", c_int32),
        ("reserved", c_int32),
        ("name", c_char_p),
    ]


class Fingerprint(ctypes.Structure):
    _fields_ = [("bytes", ctypes.c_uint8 * 16)]


class Limits(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("reserved", c_int32),
        ("source_bytes", c_int64),
        ("nesting", c_int64),
        ("imports", c_int64),
        ("loop_rounds", c_int64),
        ("octaves", c_int64),
        ("array_size", c_int64),
        ("expressions", c_int64),
        ("program_size", c_int64),
        ("sample_cost", c_int64),
    ]


class Specialization(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("reserved", c_int32),
        ("outputs", ctypes.POINTER(c_char_p)),
        ("output_count", c_uint64),
        ("fixed_parameters", ctypes.POINTER(Value)),
        ("fixed_parameter_count", c_uint64),
        ("fixed_lod", Lod),
    ]


class CompileOptions(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("reserved", c_int32),
        ("name", c_char_p),
        ("import_folders", ctypes.POINTER(c_char_p)),
        ("import_folder_count", c_uint64),
        ("resolver", RESOLVER),
        ("user_data", c_void_p),
        *Specialization._fields_[2:],
        ("limits", ctypes.POINTER(Limits)),
    ]


class Work(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("reserved", c_int32),
        ("source_evaluations", c_int64),
        ("operations", c_int64),
    ]


class Detail(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("kind", c_int32),
        ("name", c_char_p),
        ("owner", c_char_p),
        ("file", c_char_p),
        ("line", c_int32),
        ("column", c_int32),
        ("total", c_int32),
        ("active", c_int32),
    ]


class EngineOptions(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("no_background_compile", c_int32),
        ("cache_capacity", c_int64),
        ("accelerator", c_void_p),
    ]


class AcceleratorReport(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("last", c_int32),
        ("accelerated_fills", c_int64),
        ("cpu_fills", c_int64),
    ]


class LoadOptions(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("backend", c_int32),
        ("outputs", ctypes.POINTER(c_char_p)),
        ("output_count", c_uint64),
        ("simd_level", c_int32),
        ("reserved", c_int32),
    ]


class Buffer(ctypes.Structure):
    _fields_ = [("values", c_void_p), ("length", c_uint64)]


class ValueRange(ctypes.Structure):
    _fields_ = [("low", c_double), ("high", c_double)]


class MapOptions(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("style", c_int32),
        ("range", ValueRange),
        ("sea_level", c_double),
        ("relief", c_double),
        ("rise", c_double),
        ("has_sea_level", c_int32),
        ("has_relief", c_int32),
    ]


class HeightMap(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("has_border", c_int32),
        ("heights", c_void_p),
        ("length", c_uint64),
        ("size", c_int64 * 2),
    ]


class ErosionOptions(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("threads", c_int32),
        ("seed", c_uint64),
        ("progress", PROGRESS),
        ("user_data", c_void_p),
    ]


class ErosionReport(ctypes.Structure):
    _fields_ = [
        ("struct_size", c_uint32),
        ("reserved", c_int32),
        ("droplets", c_int64),
        ("eroded", c_double),
        ("lost", c_double),
    ]
