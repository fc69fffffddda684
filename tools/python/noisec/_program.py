"""A compiled script, and all that can be asked of it."""

from __future__ import annotations

import contextlib
import functools
from types import MappingProxyType
from typing import Any, ContextManager, Iterable, Mapping

import numpy as np
from numpy.typing import ArrayLike

from . import (
    _arrays,
    _bake,
    _c,
    _compiler,
    _description,
    _fills,
    _lazy,
    _maps,
    _options,
    _preview,
    _scalars,
    _structs,
)
from ._arrays import Floats
from ._compiler import Script
from ._description import Explanation, Output, Parameter, Range
from ._engine import AcceleratorReport, Backend, Generators
from ._errors import ArgumentError, Diagnostic
from ._grid import GridLike, as_grid
from ._limits import Limits, LimitsLike, as_limits
from ._options import Choices, Lod, LodLike, Parameters, fill_options
from ._progress import Progress, watched

# A call is stopped between tiles, so one of this many samples is not worth watching.
_TILE = 4096
# Some milliseconds of work, where an octave of noise is 16 operations. Watching takes microseconds.
_BRIEF_WORK = 1 << 26


class Program:
    """A compiled script, from `compile` or `load`. It is immutable, and threads may share it.

    The calls that compute samples share these arguments, and none of them recompiles:

    output:      the name of an output; by default the first.
    seed:        any 64-bit integer.
    parameters:  values for the script's `param`s, by name. The others keep their defaults.
    lod:         True or a `Lod`, to leave out what is too fine to show.
    threads:     the most to use; 0 is all.
    backend:     "auto", "jit", "simd", "scalar" or "gpu", which all give the same bits.
    out:         where to write, in place of new float32 arrays.
    progress:    gets the share that is done, about every 10 ms. If it raises, or on Ctrl-C, the
                 call stops, and `out` is left partly filled.
    """

    def __init__(self, handle: _c.Program, script: Script | None, limits: Limits) -> None:
        if not isinstance(handle, _c.Program):
            raise TypeError("make a Program with noisec.compile or noisec.load")
        self._handle = handle
        self._script = script
        self._limits = limits
        self._generators = Generators(handle)

    @functools.cached_property
    def outputs(self) -> Mapping[str, Output]:
        return MappingProxyType(_description.read_outputs(self._handle))

    @functools.cached_property
    def parameters(self) -> Mapping[str, Parameter]:
        return MappingProxyType(_description.read_parameters(self._handle))

    @property
    def script(self) -> Script | None:
        """What it was compiled from. A program file does not keep that."""
        return self._script

    @property
    def warnings(self) -> tuple[Diagnostic, ...]:
        """Those of compiling. Neither a program file nor a pickle keeps them."""
        found = _c.Diagnostics()
        _c.program_warnings(self._handle, found)
        return _description.read_diagnostics(found)

    @property
    def fixed_lod(self) -> Lod | None:
        lod = _structs.Lod()
        _c.program_fixed_lod(self._handle, lod)
        return _options.lod_from_c(lod)

    @functools.cached_property
    def fingerprint(self) -> str:
        """32 hexadecimal digits, which change with anything that can change a sample's bits."""
        fingerprint = _structs.Fingerprint()
        _c.program_fingerprint(self._handle, fingerprint)
        return bytes(fingerprint).hex()

    def accelerator_report(self) -> AcceleratorReport:
        """Where this program's fills with `backend="gpu"` ran, since the process last forked."""
        return self._generators.accelerator_report()

    def fill(
        self,
        grid: GridLike,
        output: str | None = None,
        *,
        seed: int = 0,
        parameters: Parameters = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Floats | None = None,
        progress: Progress = None,
    ) -> Floats:
        """The samples of a grid, indexed `[y, x]` or `[z, y, x]`. `out` may be a strided view."""
        options = fill_options(seed, parameters, lod, threads)
        generator, grid = self._generators.one(output, backend), as_grid(grid)
        # Even a context that does nothing would show in the time of a chunk.
        length = grid._length.value
        if progress is None and (length <= _TILE or length <= self._brief_length):
            return _fills.fill_one(generator, grid, options, out)
        with watched(options, progress) as own:
            return _fills.fill_one(generator, grid, own, out)

    def fill_many(
        self,
        grid: GridLike,
        outputs: Iterable[str] | None = None,
        *,
        seed: int = 0,
        parameters: Parameters = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Mapping[str, Floats] | None = None,
        progress: Progress = None,
    ) -> dict[str, Floats]:
        """Several outputs, by default all, which share the work that they have in common."""
        grid, names = as_grid(grid), self._names(outputs)
        generator = self._generators.get(names, backend)
        arrays = _arrays.targets(out, names, grid.shape)
        options = fill_options(seed, parameters, lod, threads)
        with self._watching(options, grid._length.value, progress) as own:
            _fills.fill_many(generator, grid, own, arrays)
        return arrays

    def sample(
        self,
        points: ArrayLike,
        output: str | None = None,
        *,
        seed: int = 0,
        parameters: Parameters = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Floats | None = None,
        progress: Progress = None,
    ) -> Floats:
        """A value for each point. The last axis of `points` holds x, y or x, y, z, in float64."""
        points = _fills.as_points(points)
        shape = points.shape[:-1]
        if out is None:
            out = np.empty(shape, _arrays.FLOAT)
        options = fill_options(seed, parameters, lod, threads)
        generator = self._generators.one(output, backend)
        target = _arrays.require_target(out, shape, "out")
        with self._watching(options, target.size, progress) as own:
            _fills.sample(generator, points, own, [target])
        return out

    def sample_many(
        self,
        points: ArrayLike,
        outputs: Iterable[str] | None = None,
        *,
        seed: int = 0,
        parameters: Parameters = None,
        lod: LodLike = False,
        threads: int = 0,
        backend: Backend = "auto",
        out: Mapping[str, Floats] | None = None,
        progress: Progress = None,
    ) -> dict[str, Floats]:
        """Several outputs, by default all, at each point."""
        points, names = _fills.as_points(points), self._names(outputs)
        generator = self._generators.get(names, backend)
        arrays = _arrays.targets(out, names, points.shape[:-1])
        options = fill_options(seed, parameters, lod, threads)
        with self._watching(options, points.size // points.shape[-1], progress) as own:
            _fills.sample(generator, points, own, list(arrays.values()))
        return arrays

    def range(
        self,
        grid: GridLike | None = None,
        output: str | None = None,
        *,
        dims: int | None = None,
        seed: int = 0,
        parameters: Parameters = None,
        lod: LodLike = False,
    ) -> Range:
        """Bounds of what `fill` would give, at a fraction of its cost.

        Without a grid they hold over all of space and for every seed, in `dims` dimensions.
        """
        options, found = fill_options(seed, parameters, lod, 0), _structs.Range()
        if grid is None:
            _c.program_range(self._handle, *self._c_output(output, dims), options, found)
        else:
            grid = as_grid(grid)
            if dims not in (None, grid.dims):
                raise ArgumentError(f"dims is {dims}, but the grid is {grid.dims}D")
            generator = self._generators.one(output, "auto")
            _c.generator_range(generator, grid._packed, options, 0, found)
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
        options, found = fill_options(0, parameters, lod, 0), _c.Explanation()
        _c.program_explain(self._handle, *self._c_output(output, dims), options, found)
        return _description.read_explanation(found)

    draw_map = _maps.draw_output
    typical_range = _maps.typical_range
    typical_rise = _maps.typical_rise
    to_dask = _lazy.to_dask
    to_dask_many = _lazy.to_dask_many
    bake = _bake.bake
    _repr_html_ = _preview.as_html
    _repr_png_ = _preview.as_png

    def specialized(
        self,
        *,
        outputs: Iterable[str] | None = None,
        fixed_parameters: Parameters = None,
        fixed_lod: Lod | None = None,
    ) -> Program:
        """A copy with fewer outputs, or with parameters or a level of detail fixed."""
        choices = Choices.of(outputs, fixed_parameters, fixed_lod)
        return Program(_compiler.specialize(self._handle, choices), self._script, self._limits)

    def to_bytes(self) -> bytes:
        """The bytes of a program file, which every later release loads."""
        file = _c.Blob()
        _c.program_save(self._handle, file)
        return file.read()

    @staticmethod
    def from_bytes(data: bytes, *, limits: LimitsLike = None) -> Program:
        """The program in a program file. Unlike a pickle, the bytes need not be trusted."""
        if not isinstance(data, (bytes, bytearray, memoryview)):
            raise _scalars.wrong_type("a program file", "bytes", data)
        bounds = as_limits(limits)
        return Program(_compiler.load_file(bytes(data), bounds), None, bounds)

    @functools.cached_property
    def _brief_length(self) -> int:
        """So many samples, even of all the outputs, are done before Ctrl-C is missed."""
        costs = (self.explain(name) for name in self.outputs)
        return _BRIEF_WORK // sum(1 + 16 * c.source_evaluations + c.operations for c in costs)

    def _watching(
        self, options: _structs.FillOptions, length: int, progress: Progress
    ) -> ContextManager[_structs.FillOptions]:
        if progress is None and (length <= _TILE or length <= self._brief_length):
            return contextlib.nullcontext(options)
        return watched(options, progress)

    def _names(self, outputs: Iterable[str] | None) -> tuple[str, ...]:
        return _options.as_names(outputs) or tuple(self.outputs)

    def _c_output(self, output: str | None, dims: int | None) -> tuple[bytes, int]:
        """By default in 2D, unless the output needs `z`."""
        name = next(iter(self.outputs)) if output is None else output
        raw = _scalars.c_string(name, "the output")
        if dims is None:
            return raw, 3 if name in self.outputs and not self.outputs[name].has_2d else 2
        return raw, _scalars.integer(dims, "dims", 2, 3)

    @functools.cached_property
    def _file(self) -> bytes:
        return self.to_bytes()

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self._file, self._script, self._limits)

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
    """A worker gets the program with each task, and must not make its machine code each time."""
    return Program(_compiler.load_file(file, limits), script, limits)
