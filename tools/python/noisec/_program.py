"""The public face of a compiled script. Its methods check arguments, and pass the work down."""

from __future__ import annotations

import ctypes
import functools
import os
from typing import TYPE_CHECKING, Any, Callable, Iterable, Mapping, Sequence, Sized

from numpy.typing import ArrayLike

from . import (
    _arrays,
    _bake,
    _c,
    _compiled,
    _compiler,
    _description,
    _extras,
    _fills,
    _maps,
    _options,
    _pixels,
    _preview,
    _scalars,
    _scatter,
    _structs,
)
from ._arrays import Array
from ._bake import Compression
from ._bake.progress import BakeProgress
from ._compiled import Compiled
from ._compiler import Script
from ._description import Explanation, Output, Parameter, Range
from ._engine import AcceleratorReport, Backend
from ._errors import ArgumentError, Diagnostic
from ._grid import Chunks, GridLike, as_grid
from ._limits import Limits, LimitsLike, as_limits
from ._maps import MapStyle, Picture
from ._options import Choices, Lod, LodLike, Parameters, fill_options
from ._pixels import DataLike, with_data
from ._points import as_points
from ._progress import Progress, watched
from ._samples import Samples
from ._scatter import ScatterPoints

if TYPE_CHECKING:
    from dask.array.core import Array as DaskArray
    from distributed.client import Client


class Program:
    """A compiled script, from `compile` or `load`. It is immutable, and threads may share it.

    The calls that compute samples share these arguments, and none of them recompiles:

    output:      the name of an output; by default the first.
    seed:        any 64-bit integer.
    parameters:  values for the script's `param`s, by name. The others keep their defaults.
    data:        an array or a `Pixels` for each `image` or `volume`, by name.
    lod:         True or a `Lod`, to leave out what is too fine to show.
    threads:     the most to use; 0 is all.
    backend:     "auto", "jit", "simd", "scalar" or "gpu", which all give the same bits.
    out:         where to write, in place of new arrays. Its dtype is the output's, or float32.
    progress:    gets the share that is done, about every 10 ms. If it raises, or on Ctrl-C, the
                 call stops, and `out` is left partly filled.
    """

    def __init__(self, compiled: Compiled) -> None:
        if not isinstance(compiled, Compiled):
            raise TypeError("make a Program with noisec.compile or noisec.load")
        self._compiled = compiled
        self._generators = compiled.generators

    @property
    def outputs(self) -> Mapping[str, Output]:
        return self._compiled.outputs

    @property
    def parameters(self) -> Mapping[str, Parameter]:
        return self._compiled.parameters

    @property
    def script(self) -> Script | None:
        """What it was compiled from. A program file does not keep that."""
        return self._compiled.script

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """Those of compiling. Neither a program file nor a pickle keeps them."""
        found = _c.Diagnostics()
        _c.program_warnings(self._compiled.handle, found)
        return _description.read_diagnostics(found)

    @property
    def fixed_lod(self) -> Lod | None:
        return self._compiled.fixed_lod

    @property
    def fingerprint(self) -> str:
        """32 hexadecimal digits, which change with anything that can change a sample's bits."""
        return self._compiled.fingerprint

    def accelerator_report(self) -> AcceleratorReport:
        """Where this program's fills with `backend="gpu"` ran, in this process."""
        return self._generators.accelerator_report()

    def fill(
        self,
        grid: GridLike,
        output: str | None = None,
        *,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Array | None = None,
        progress: Progress = None,
    ) -> Array:
        """The samples of a grid, indexed `[y, x]` or `[z, y, x]`. `out` may be a strided view.

        The array has the output's dtype, and for a vector a last axis with its components.
        """
        options = fill_options(seed, parameters, lod, threads)
        if data is not None:
            options = with_data(options, data, [out])
        generator, grid = self._generators.one(output, backend), as_grid(grid)
        form = self._compiled.form[output, len(grid._shape)]
        # Even a context that does nothing would show in the time of a chunk.
        if progress is None and self._compiled.is_brief(grid._length.value):
            return _fills.fill_one(generator, grid, options, form, out)
        with watched(options, progress) as own:
            return _fills.fill_one(generator, grid, own, form, out)

    def fill_many(
        self,
        grid: GridLike,
        outputs: Iterable[str] | None = None,
        *,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Mapping[str, Array] | None = None,
        progress: Progress = None,
    ) -> dict[str, Array]:
        """Several outputs, by default all fields, which share the work that they have in common."""
        grid, names = as_grid(grid), self._compiled.names(outputs)
        generator = self._generators.get(names, backend)
        arrays = _arrays.targets(out, self._compiled.forms(names, grid.dims), grid.shape)
        options = with_data(fill_options(seed, parameters, lod, threads), data, arrays.values())
        with self._compiled.watching(options, grid._length.value, progress) as own:
            _fills.fill_many(generator, grid, own, arrays)
        return arrays

    def sample(
        self,
        points: ArrayLike | None = None,
        output: str | None = None,
        *,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        z: ArrayLike | None = None,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Array | None = None,
        progress: Progress = None,
    ) -> Array:
        """A value for each point. The last axis of `points` holds x, y or x, y, z.

        Or give `x`, `y` and perhaps `z`, as numbers or arrays that are broadcast together.
        """
        points = as_points(points, x, y, z)
        options = with_data(fill_options(seed, parameters, lod, threads), data, [out])
        generator, dims = self._generators.one(output, backend), points.shape[-1]
        target = _arrays.target(out, self._compiled.form[output, dims], points.shape[:-1])
        with self._compiled.watching(options, points.size // dims, progress) as own:
            _fills.sample(generator, points, own, [target])
        return target

    def sample_many(
        self,
        points: ArrayLike | None = None,
        outputs: Iterable[str] | None = None,
        *,
        x: ArrayLike | None = None,
        y: ArrayLike | None = None,
        z: ArrayLike | None = None,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Mapping[str, Array] | None = None,
        progress: Progress = None,
    ) -> dict[str, Array]:
        """Several outputs, by default all fields, at points that are given as for `sample`."""
        points, names = as_points(points, x, y, z), self._compiled.names(outputs)
        generator = self._generators.get(names, backend)
        forms = self._compiled.forms(names, points.shape[-1])
        arrays = _arrays.targets(out, forms, points.shape[:-1])
        options = with_data(fill_options(seed, parameters, lod, threads), data, arrays.values())
        with self._compiled.watching(options, points.size // points.shape[-1], progress) as own:
            _fills.sample(generator, points, own, list(arrays.values()))
        return arrays

    def scatter(
        self,
        min: Sequence[float],
        max: Sequence[float],
        output: str | None = None,
        *,
        fields: Iterable[str] = (),
        most_cells: int | None = None,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        progress: Progress = None,
    ) -> ScatterPoints:
        """The points of a `scatter` from the corner `min` up to, but not at, the corner `max`.

        output:      by default the first that is a scatter.
        fields:      other outputs to sample at the points.
        most_cells:  a box that meets more of the scatter's cells is refused; by default 2**26.
        progress:    follows the listing of the points.
        """
        box = _scatter.c_box(min, max, most_cells)
        names = () if isinstance(fields, Sized) and not len(fields) else _options.as_names(fields)
        generator = self._generators.one(self._compiled.scatter_name(output), backend)
        sampler = self._generators.get(names, backend) if names else None
        options = with_data(fill_options(seed, parameters, lod, threads), data)
        with watched(options, progress) as own:
            positions, ids = _scatter.list_points(generator, box, own)
        arrays = _arrays.targets(None, self._compiled.forms(names, box.dims), ids.shape)
        if sampler is not None:
            with self._compiled.watching(options, len(ids), None) as own:
                _fills.sample(sampler, positions, own, list(arrays.values()))
        return ScatterPoints(positions, ids, arrays)

    def range(
        self,
        grid: GridLike | None = None,
        output: str | None = None,
        *,
        dims: int | None = None,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
    ) -> Range:
        """Bounds of what `fill` would give, at a fraction of its cost.

        Without a grid they hold over all of space and for every seed, in `dims` dimensions.
        """
        options, found = with_data(fill_options(seed, parameters, lod, 0), data), _structs.Range()
        if grid is None:
            name, dims = self._compiled.output_and_dims(output, dims)
            _c.program_range(self._compiled.handle, name, dims, options, found)
        else:
            grid = as_grid(grid)
            if dims not in (None, grid.dims):
                raise ArgumentError(f"dims is {dims}, but the grid is {grid.dims}D")
            generator = self._generators.one(output, "auto")
            _c.generator_range(generator, grid._struct, options, 0, found)
        return Range(found.min, found.max, bool(found.may_be_nan))

    def explain(
        self,
        output: str | None = None,
        *,
        dims: int | None = None,
        parameters: Parameters = None,
        lod: LodLike = False,
    ) -> Explanation:
        """The layers and octaves that are active, and what a sample costs."""
        return self._compiled.explain(output, dims, parameters, lod)

    def draw_map(
        self,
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
        data: DataLike = None,
        lod: LodLike = False,
        threads: int = 0,
        progress: Progress = None,
    ) -> Picture:
        """A map of a 2D grid, as `noisec.draw_map` draws heights.

        `range` and `rise` default to `typical_range` and `typical_rise`, so windows of a grid
        join into exactly the picture of the whole.
        """
        grid = as_grid(grid)
        if grid.dims != 2:
            raise ArgumentError("a map needs a 2D grid; noisec.draw_voxels draws a volume")
        options = with_data(fill_options(seed, parameters, lod, threads), data)
        look = _maps.map_options(style, range, sea_level, relief, rise)
        generator = self._generators.one(output, "auto")
        with self._compiled.watching(options, grid._length.value, progress) as own:
            return _maps.draw_output(generator, grid, own, look)

    def typical_range(
        self,
        output: str | None = None,
        *,
        dims: int | None = None,
        parameters: Parameters = None,
        data: DataLike = None,
    ) -> tuple[float, float]:
        """The range that the samples mostly fill. It is measured; all tiles and seeds share it."""
        found, options = _structs.ValueRange(), with_data(
            fill_options(0, parameters, False, 0), data
        )
        generator = self._generators.one(output, "auto")
        _, dims = self._compiled.output_and_dims(output, dims)
        _c.generator_typical_range(generator, dims, options, found)
        return found.low, found.high

    def typical_rise(
        self,
        grid: GridLike,
        output: str | None = None,
        *,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
    ) -> float:
        """By how much neighbouring samples differ on steep ground, in all grids with this step."""
        found, options = ctypes.c_double(), with_data(fill_options(0, parameters, lod, 0), data)
        generator = self._generators.one(output, "auto")
        _c.generator_typical_rise(generator, as_grid(grid)._struct, options, found)
        return found.value

    def to_dask(
        self,
        grid: GridLike,
        output: str | None = None,
        *,
        chunks: Chunks = None,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
    ) -> DaskArray:
        """What `fill` would give, as a lazy Dask array. Any chunks give the same bits.

        `chunks` is as for any Dask array, so x is its last axis. The default is 2048² or 128³.
        Indexing the array computes only the samples that are selected. It has a copy of `data`.
        """
        _extras.require("dask.array", "dask")
        from . import _lazy

        names = self._compiled.first_output if output is None else (output,)
        kept = _pixels.copied(data)
        samples = Samples(self._compiled, as_grid(grid), names, seed, parameters, kept, lod)
        return _lazy.array_of_each_output(samples, chunks)[names[0]]

    def to_dask_many(
        self,
        grid: GridLike,
        outputs: Iterable[str] | None = None,
        *,
        chunks: Chunks = None,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
    ) -> dict[str, DaskArray]:
        """Several outputs, by default all fields. Computed together, they share each fill."""
        _extras.require("dask.array", "dask")
        from . import _lazy

        names, kept = self._compiled.names(outputs), _pixels.copied(data)
        samples = Samples(self._compiled, as_grid(grid), names, seed, parameters, kept, lod)
        return _lazy.array_of_each_output(samples, chunks)

    def bake(
        self,
        grid: GridLike,
        store: str | os.PathLike[str],
        outputs: Iterable[str] | None = None,
        *,
        seed: int = 0,
        parameters: Parameters = None,
        data: DataLike = None,
        lod: LodLike = False,
        chunks: int | Sequence[int] | None = None,
        pyramid: int = 0,
        compression: Compression = "lz4",
        workers: int | None = None,
        cluster: str | Client | None = None,
        progress: bool | Callable[[BakeProgress], object] = True,
    ) -> BakeProgress:
        """Writes what `fill` would give to the Zarr array `0/OUTPUT`, a chunk at a time.

        The same call goes on from where an earlier one stopped. A store that was made from other
        inputs is left as it is, with a BakeError.

        store:        a folder that all workers see, or an fsspec URL.
        outputs:      one name or several; by default the first output.
        data:         is copied into the store, where the workers read it.
        chunks:       a side, or a shape with x last. By default the store's, or else 2048² or 128³.
        pyramid:      how many coarser levels to add, as `1/OUTPUT` and so on. Level k is
                      `grid.coarser(k)`, filled with level of detail.
        compression:  that of any arrays that the store does not have yet.
        workers:      how many local processes to start; by default one for each core.
        cluster:      the address of a `dask.distributed` scheduler, or a Client, to use instead.
        progress:     whether to show it on standard error, or a function to call with it.
        """
        names = tuple(sorted(_options.as_names(outputs))) or self._compiled.first_output
        samples = Samples(self._compiled, as_grid(grid), names, seed, parameters, data, lod)
        return _bake.bake(samples, store, chunks, pyramid, compression, workers, cluster, progress)

    def specialized(
        self,
        *,
        outputs: Iterable[str] | None = None,
        fixed_parameters: Parameters = None,
        fixed_lod: Lod | None = None,
    ) -> Program:
        """A copy with fewer outputs, or with parameters or a level of detail fixed."""
        choices = Choices.of(outputs, fixed_parameters, fixed_lod)
        return Program(self._compiled.specialized(choices))

    def to_bytes(self) -> bytes:
        """The bytes of a program file, which every later release loads."""
        return self._compiled.file

    @staticmethod
    def from_bytes(data: bytes, *, limits: LimitsLike = None) -> Program:
        """The program in a program file. Unlike a pickle, the bytes need not be trusted."""
        if not isinstance(data, (bytes, bytearray, memoryview)):
            raise _scalars.wrong_type("a program file", "bytes", data)
        bounds = as_limits(limits)
        return Program(Compiled(_compiler.load_file(bytes(data), bounds), None, bounds))

    def _repr_html_(self) -> str:
        return _preview.as_html(self._compiled)

    def _repr_png_(self) -> bytes | None:
        return _preview.as_png(self._compiled)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._compiled.file, self.script, self._compiled.limits)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Program):
            return NotImplemented
        return self.fingerprint == other.fingerprint

    def __hash__(self) -> int:
        return hash(self.fingerprint)

    def __repr__(self) -> str:
        name = f" {self.script.name!r}" if self.script else ""
        return (
            f"<noisec.Program{name}: outputs {list(self.outputs)}, "
            f"parameters {list(self.parameters)}>"
        )


@functools.lru_cache(maxsize=16)
def _unpickle(file: bytes, script: Script | None, limits: Limits) -> Program:
    """Pickles name this function, so it must keep its name and its module."""
    return Program(_compiled.from_pickle(file, script, limits))
