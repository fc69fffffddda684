"""Pictures of heights and of voxels."""

from __future__ import annotations

import ctypes
import math
from typing import Any, Literal, Sequence, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _c, _ffi, _scalars, _structs
from ._errors import ArgumentError, ArgumentTypeError
from ._grid import Grid

MapStyle = Literal["biomes", "height", "slope", "gray", "normal"]
Picture = NDArray[np.uint8]


def map_options(
    style: MapStyle,
    range: Sequence[float] | None,
    sea_level: float | None,
    relief: float,
    rise: float | None,
) -> _structs.MapOptions:
    """C takes a range or a rise of zero for the default, so those are refused here."""
    options = _ffi.sized(
        _structs.MapOptions,
        style=_ffi.constant("MAP", _scalars.choice(style, get_args(MapStyle), "the style")),
        relief=_scalars.number(relief, "the relief"),
        has_relief=1,
    )
    if range is not None:
        ends = [_scalars.number(end, "each end of the range") for end in np.ravel(range)]
        if len(ends) != 2 or not ends[0] < ends[1]:
            raise ArgumentError(f"the range must be (low, high), with low below high, not {range}")
        options.range = _structs.ValueRange(*ends)
    if sea_level is not None:
        options.sea_level = _scalars.number(sea_level, "the sea level")
        options.has_sea_level = 1
    if rise is not None:
        options.rise = _scalars.number(rise, "the rise")
        if not 0 < options.rise < math.inf:
            raise ArgumentError(f"the rise must be finite and above 0, not {rise}")
    return options


def _new_picture(height: int, width: int) -> Picture:
    return np.empty((height, width, 4), np.uint8)


def _bytes_of(array: NDArray[Any]) -> ctypes._Pointer[ctypes.c_uint8]:
    return _arrays.pointer(array, ctypes.c_uint8)


def draw_output(
    generator: _c.Generator, grid: Grid, options: _structs.FillOptions, look: _structs.MapOptions
) -> Picture:
    rgba = _new_picture(*grid.shape)
    _c.generator_draw_map(generator, grid._struct, options, look, _bytes_of(rgba), rgba.size)
    return rgba


def draw_map(
    heights: ArrayLike,
    *,
    style: MapStyle = "biomes",
    range: Sequence[float] | None = None,
    sea_level: float | None = None,
    relief: float = 1.0,
    rise: float | None = None,
    border: bool = False,
    threads: int = 0,
) -> Picture:
    """A map of heights, as RGBA bytes indexed `[y, x, channel]`. NaN is transparent.

    style:      "biomes", "height" or "slope", which are hillshaded; "gray"; or "normal", for a
                normal map whose red points right and whose green points to the picture's top.
    range:      the heights at the two ends of the colours; by default their extremes.
    sea_level:  floods up to this share of the range. By default only "biomes" has a sea.
    relief:     multiplies every slope before it is shaded; 0 turns shading off.
    rise:       the difference between neighbours that is shaded as 45 degrees.
    border:     whether the outermost samples only shade their neighbours, and are not drawn. Such
                tiles join without a seam, given one `range` and `rise`.
    """
    array = _arrays.dense(_arrays.numbers(heights, "heights"), np.float32)
    _arrays.require_axes(array, 2, "heights")
    height, width = (count - 2 if border else count for count in array.shape)
    if min(height, width) < 0:
        raise ArgumentError(f"heights of the shape {array.shape} are too few to have a border")
    source = _ffi.sized(
        _structs.HeightMap,
        has_border=bool(border),
        heights=_arrays.pointer(array, ctypes.c_float),
        length=array.size,
        size=(width, height),
    )
    look, rgba = map_options(style, range, sea_level, relief, rise), _new_picture(height, width)
    _c.draw_map(source, look, _scalars.threads(threads), _bytes_of(rgba), rgba.size)
    return rgba


def _as_palette(palette: ArrayLike) -> NDArray[np.uint8]:
    given = _as_bytes(_arrays.numbers(palette, "palette"), "palette")
    if given.ndim != 2 or given.shape[1] != 3 or len(given) > 256:
        raise ArgumentError(f"palette must be up to 256 rows of 3, not of the shape {given.shape}")
    return np.pad(given, ((0, 256 - len(given)), (0, 0)))


def _as_bytes(array: NDArray[Any], name: str) -> NDArray[np.uint8]:
    narrowed = _arrays.dense(array, np.uint8)
    if not np.array_equal(narrowed, array):
        raise ArgumentError(f"{name} must hold whole numbers from 0 to 255")
    return narrowed


def draw_voxels(solid: ArrayLike, *, palette: ArrayLike | None = None) -> Picture:
    """The lit faces of a volume, seen from above with y up.

    `solid` holds bools, such as `density > 0`, or integers, of which 0 is empty. With a `palette`,
    which has a row of red, green and blue for each block id, each is drawn in its own colour.
    """
    array = _arrays.numbers(solid, "solid")
    # A density is hardly ever exactly 0, so all of it would be drawn as solid.
    if array.dtype.kind == "f":
        raise ArgumentTypeError(
            f"solid must be integers or bool, not {array.dtype}; for a density, pass density > 0"
        )
    array = _arrays.dense(array, np.bool_) if palette is None else _as_bytes(array, "solid")
    _arrays.require_axes(array, 3, "solid")
    size = (ctypes.c_int64 * 3)(*array.shape[::-1])
    width, height = ctypes.c_int64(), ctypes.c_int64()
    _c.voxel_picture_size(size, width, height)
    rgba = _new_picture(height.value, width.value)
    voxels, picture = (_bytes_of(array), array.size, size), (_bytes_of(rgba), rgba.size)
    if palette is None:
        _c.draw_voxels(*voxels, *picture)
    else:
        colours = _as_palette(palette)
        _c.draw_voxels_with_palette(*voxels, _bytes_of(colours), *picture)
    return rgba
