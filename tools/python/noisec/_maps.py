"""Pictures of heights and of voxels."""

from __future__ import annotations

import ctypes
import math
from typing import TYPE_CHECKING, Literal, Sequence, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _c, _scalars, _structs
from ._errors import ArgumentError
from ._grid import GridLike, as_grid
from ._options import LodLike, Parameters, fill_options
from ._progress import Progress

if TYPE_CHECKING:
    from ._program import Program

MapStyle = Literal["biomes", "height", "slope", "gray"]
Picture = NDArray[np.uint8]


def _map_options(
    style: MapStyle,
    range: Sequence[float] | None,
    sea_level: float | None,
    relief: float,
    rise: float | None,
) -> _structs.MapOptions:
    """C takes a range or a rise of zero for the default, so those are refused here."""
    options = _structs.sized(
        _structs.MapOptions,
        style=_scalars.choice(style, get_args(MapStyle), "the style"),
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


def draw_output(
    self: Program,
    grid: GridLike,
    output: str | None = None,
    *,
    style: MapStyle = "biomes",
    range: Sequence[float] | None = None,
    sea_level: float | None = None,
    relief: float = 1.0,
    rise: float | None = None,
    seed: int = 0,
    parameters: Parameters = None,
    lod: LodLike = False,
    threads: int = 0,
    progress: Progress = None,
) -> Picture:
    """A map of a 2D grid, as `noisec.draw_map` draws heights.

    `range` and `rise` default to `typical_range` and `typical_rise`, so windows of a grid join
    into exactly the picture of the whole.
    """
    grid = as_grid(grid)
    if grid.dims != 2:
        raise ArgumentError("a map needs a 2D grid; noisec.draw_voxels draws a volume")
    options = fill_options(seed, parameters, lod, threads)
    look = _map_options(style, range, sea_level, relief, rise)
    generator, rgba = self._generators.one(output, "auto"), _new_picture(*grid.shape)
    with self._watching(options, grid._length.value, progress) as own:
        _c.generator_draw_map(generator, grid._packed, own, look, _arrays.address(rgba), rgba.size)
    return rgba


def typical_range(
    self: Program,
    output: str | None = None,
    *,
    dims: int | None = None,
    parameters: Parameters = None,
) -> tuple[float, float]:
    """The range that the samples mostly fill. It is measured, and all tiles and seeds share it."""
    found, options = _structs.ValueRange(), fill_options(0, parameters, False, 0)
    generator = self._generators.one(output, "auto")
    _c.generator_typical_range(generator, self._c_output(output, dims)[1], options, found)
    return found.low, found.high


def typical_rise(
    self: Program,
    grid: GridLike,
    output: str | None = None,
    *,
    parameters: Parameters = None,
    lod: LodLike = False,
) -> float:
    """By how much neighbouring samples differ on steep ground, in all grids with this step."""
    found, options = ctypes.c_double(), fill_options(0, parameters, lod, 0)
    generator = self._generators.one(output, "auto")
    _c.generator_typical_rise(generator, as_grid(grid)._packed, options, found)
    return found.value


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
    """A map of float32 heights, as RGBA bytes indexed `[y, x, channel]`. NaN is transparent.

    style:      "biomes", "height", "slope" or "gray". All but the last are hillshaded.
    range:      the heights at the two ends of the colours; by default their extremes.
    sea_level:  floods up to this share of the range. By default only "biomes" has a sea.
    relief:     multiplies every slope before it is shaded; 0 turns shading off.
    rise:       the difference between neighbours that is shaded as 45 degrees.
    border:     whether the outermost samples only shade their neighbours, and are not drawn. Such
                tiles join without a seam, given one `range` and `rise`.
    """
    array = _arrays.dense_input(heights, np.float32, "heights")
    _arrays.require_axes(array, 2, "heights")
    height, width = (count - 2 if border else count for count in array.shape)
    if min(height, width) < 0:
        raise ArgumentError(f"heights of the shape {array.shape} are too few to have a border")
    source = _structs.sized(
        _structs.HeightMap,
        has_border=bool(border),
        heights=_arrays.address(array),
        length=array.size,
        size=(width, height),
    )
    look, rgba = _map_options(style, range, sea_level, relief, rise), _new_picture(height, width)
    _c.draw_map(source, look, _scalars.threads(threads), _arrays.address(rgba), rgba.size)
    return rgba


def draw_voxels(solid: ArrayLike) -> Picture:
    """The lit faces of a volume of bools, such as `density > 0`, seen from above with y up."""
    array = _arrays.dense_input(solid, np.bool_, "solid")
    _arrays.require_axes(array, 3, "solid")
    size = (ctypes.c_int64 * 3)(*array.shape[::-1])
    width, height = ctypes.c_int64(), ctypes.c_int64()
    _c.voxel_picture_size(size, width, height)
    rgba = _new_picture(height.value, width.value)
    _c.draw_voxels(_arrays.address(array), array.size, size, _arrays.address(rgba), rgba.size)
    return rgba
