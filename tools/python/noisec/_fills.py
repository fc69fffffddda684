"""Runs a generator into arrays."""

from __future__ import annotations

from ctypes import byref, c_char, c_double, c_int32
from typing import Any, Callable, Mapping

import numpy as np

from . import _arrays, _c, _ffi, _structs
from ._arrays import ONE_FLOAT, Array, Form
from ._errors import ArgumentError
from ._grid import Grid
from ._points import Points

_view_of: Callable[[Any], Any] = (c_char * 0).from_buffer
# Checking its arguments would double the cost of the commonest call. So this `_c.generator_fill`
# takes only ctypes objects and bytes, and returns its status.
_unchecked_fill = _ffi.bind(_c.generator_fill.__name__, c_int32)


def fill_one(
    generator: _c.Generator,
    grid: Grid,
    options: _structs.FillOptions,
    form: Form,
    out: Array | None,
) -> Array:
    if form is ONE_FLOAT and out is None:
        out = np.empty(grid._shape, _arrays.FLOAT)
    elif form is not ONE_FLOAT or out is None or not _arrays.is_plain_target(out, grid._shape):
        out = _arrays.target(out, form, grid.shape)
        fill_many(generator, grid, options, {"out": out})
        return out
    # The view is quicker to make than the array's own address.
    values = _view_of(out)
    if status := _unchecked_fill(generator, grid._packed, byref(options), values, grid._length):
        raise _ffi.failure(status)
    return out


def fill_many(
    generator: _c.Generator, grid: Grid, options: _structs.FillOptions, arrays: Mapping[str, Array]
) -> None:
    strides, *others = {
        _arrays.sample_strides(array, grid.dims, "out") for array in arrays.values()
    }
    if others:
        found = {name: array.strides for name, array in arrays.items()}
        raise ArgumentError(
            f"the arrays of out must all have the same strides, counted in samples, not {found}"
        )
    buffers = _arrays.c_buffers(list(arrays.values()))
    _c.generator_fill_typed(generator, grid._with_strides(strides), options, buffers, len(buffers))


def sample(
    generator: _c.Generator,
    points: Points,
    options: _structs.FillOptions,
    arrays: list[Array],
) -> None:
    for array in arrays:
        _arrays.require_dense(array, "out")
        if np.may_share_memory(array, points):
            raise ArgumentError("out and points overlap")
    dims = points.shape[-1]
    buffers = _arrays.c_buffers(arrays)
    _c.generator_sample_points_typed(
        generator,
        dims,
        _arrays.pointer(points, c_double),
        points.size // dims,
        options,
        buffers,
        len(buffers),
    )
