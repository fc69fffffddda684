"""Grids as Dask arrays. Dask is imported only when one is asked for."""

from __future__ import annotations

import importlib
import operator
from typing import TYPE_CHECKING, Any, Iterable, Sequence, Union

import numpy as np

from . import _arrays, _options, _scalars
from ._arrays import Floats
from ._errors import ArgumentError
from ._grid import Grid, GridLike, as_grid
from ._options import LodLike, Parameters

if TYPE_CHECKING:
    from dask.array.core import Array

    from ._program import Program

Chunks = Union[int, str, Sequence[Union[int, str, Sequence[int]]], None]

# 16 and 8 MiB, against which Dask's cost for a task is small.
DEFAULT_CHUNK_SIDE = {2: 2048, 3: 128}


def require(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise ModuleNotFoundError(
            f"this needs {module}, which comes with noisec[{extra}]: {error}", name=error.name
        ) from None


class Samples:
    """Looks like an array of a grid's samples, and fills whichever part is indexed.

    If `stacked`, a first axis runs over the outputs.
    """

    dtype = _arrays.FLOAT

    def __init__(
        self,
        program: Program,
        grid: Grid,
        outputs: tuple[str, ...],
        seed: int,
        parameters: Parameters,
        lod: LodLike,
        *,
        stacked: bool = True,
    ) -> None:
        self.program = program
        self.grid = grid
        self.outputs = outputs
        self.seed = _scalars.seed(seed)
        self.parameters = dict(_options.as_values(parameters))
        self.lod = _options.as_lod(lod)
        self.shape = (len(outputs), *grid.shape) if stacked else grid.shape
        self.ndim = len(self.shape)
        # So that a wrong argument is refused now, and not by every task.
        self._fill(grid.window([0] * grid.dims, [0] * grid.dims), "scalar")

    def at(self, grid: Grid, lod: LodLike) -> Samples:
        return Samples(self.program, grid, self.outputs, self.seed, self.parameters, lod)

    def _fill(self, grid: Grid, backend: Any = "auto") -> Floats:
        block = np.empty((len(self.outputs), *grid.shape), self.dtype)
        self.program.fill_many(
            grid,
            self.outputs,
            seed=self.seed,
            parameters=self.parameters,
            lod=self.lod,
            threads=1,  # Dask decides what runs at once.
            backend=backend,
            out=dict(zip(self.outputs, block)),
        )
        return block

    def __getitem__(self, index: tuple[int | slice, ...]) -> Floats:
        """Dask may fold a slice of the array into the one that takes a chunk."""
        index = (*index, *[slice(None)] * (self.ndim - len(index)))
        dims = self.grid.dims
        offset, size, within = [], [], [*index[:-dims]] or [0]
        for part, count in zip(index[-dims:], self.grid.shape):
            chosen = range(count)[part]
            if isinstance(chosen, int):
                first, last = chosen, chosen
                within.append(0)
            else:
                first, last = sorted((chosen[0], chosen[-1])) if chosen else (0, -1)
                within.append(slice(None, None, chosen.step))
            offset.append(first)
            size.append(last - first + 1)
        block = self._fill(self.grid.window(offset[::-1], size[::-1]))
        taken: Floats = block[tuple(within)]
        # A view would keep the whole block alive.
        return taken if taken.size == block.size else taken.copy()

    def __dask_tokenize__(self) -> tuple[object, ...]:
        settings = (self.grid, self.outputs, self.shape, self.seed, self.parameters, self.lod)
        return "noisec", self.program.fingerprint, repr(settings)

    def to_dask(self, chunks: Chunks) -> Array:
        core = require("dask.array.core", "dask")
        if chunks is None:
            chunks = DEFAULT_CHUNK_SIDE[self.grid.dims]
        try:
            cuts = core.normalize_chunks(chunks, self.grid.shape, dtype=self.dtype)
            if any(length < 0 for axis in cuts for length in axis):
                raise ValueError("a length is negative")
        except (ValueError, TypeError, ZeroDivisionError) as error:
            raise ArgumentError(
                f"an array of the shape {self.grid.shape} cannot have the chunks {chunks}: {error}"
            ) from None
        cuts = (*self.shape[: -self.grid.dims], *cuts)
        array: Array = core.from_array(
            self,
            cuts,
            name="noisec-" + core.tokenize(self, cuts),
            fancy=False,
            meta=np.empty((0,) * self.ndim, self.dtype),
            # Each task stands alone, so that none waits for data from another worker.
            inline_array=True,
        )
        return array


def to_dask(
    self: Program,
    grid: GridLike,
    output: str | None = None,
    *,
    chunks: Chunks = None,
    seed: int = 0,
    parameters: Parameters = None,
    lod: LodLike = False,
) -> Array:
    """What `fill` would give, as a lazy Dask array. Any chunks give the same bits.

    `chunks` is as for any Dask array, so x is its last axis. The default is 2048² or 128³.
    """
    names = self._names(None)[:1] if output is None else (output,)
    samples = Samples(self, as_grid(grid), names, seed, parameters, lod, stacked=False)
    return samples.to_dask(chunks)


def to_dask_many(
    self: Program,
    grid: GridLike,
    outputs: Iterable[str] | None = None,
    *,
    chunks: Chunks = None,
    seed: int = 0,
    parameters: Parameters = None,
    lod: LodLike = False,
) -> dict[str, Array]:
    """Several outputs, by default all. Computed together, they share one fill of each chunk."""
    names = self._names(outputs)
    stack = Samples(self, as_grid(grid), names, seed, parameters, lod).to_dask(chunks)
    meta = np.empty((0,) * (stack.ndim - 1), stack.dtype)
    return {
        name: stack.map_blocks(operator.getitem, index, drop_axis=0, meta=meta)
        for index, name in enumerate(names)
    }
