"""A grid's samples, of which any part can be computed later, and in any process."""

from __future__ import annotations

import copy
import dataclasses
import math
from typing import ContextManager, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _arrays, _fills, _options, _pixels, _points, _scalars, _structs
from ._arrays import Array
from ._compiled import Compiled
from ._engine import Backend
from ._grid import Grid
from ._options import Lod, LodLike, Parameters, fill_options
from ._pixels import Data, DataLike

Indices = NDArray[np.int64]

# A point in a list costs a few times as much as a sample of a grid. So a selection is cut out of
# the window around it unless that window has this many times as many samples.
_SPARSE = 4


class Samples:
    """Some outputs on a grid, with all that decides their bits."""

    def __init__(
        self,
        program: Compiled,
        grid: Grid,
        outputs: tuple[str, ...],
        seed: int,
        parameters: Parameters,
        data: DataLike,
        lod: LodLike,
    ) -> None:
        self.program = program
        self.grid = grid
        self.outputs = outputs
        self.seed = _scalars.seed(seed)
        self.parameters = dict(_options.as_values(parameters))
        self.data = _pixels.as_data(data)
        self.lod = _options.as_lod(lod)
        program.generators.get(outputs, "scalar")
        self.forms = program.forms(outputs, grid.dims)
        # An empty fill refuses a wrong argument now, rather than in every task.
        self.window([0] * grid.dims, [0] * grid.dims, "scalar")

    def at(self, grid: Grid, lod: LodLike) -> Samples:
        return Samples(self.program, grid, self.outputs, self.seed, self.parameters, self.data, lod)

    def with_data(self, data: Data) -> Samples:
        """To send the rest without the data, and to put that back on arrival."""
        other = copy.copy(self)
        other.data = data
        return other

    def window(
        self, offset: Sequence[int], shape: Sequence[int], backend: Backend = "auto"
    ) -> dict[str, Array]:
        """A box of the grid, given with x last, of each output."""
        grid = self.grid.window(offset[::-1], shape[::-1])
        blocks = _arrays.targets(None, self.forms, tuple(shape))
        generator = self.program.generators.get(self.outputs, backend)
        with self._watching(self.lod, math.prod(shape)) as options:
            _fills.fill_many(generator, grid, options, blocks)
        return blocks

    def crossings(self, indices: Sequence[Indices]) -> dict[str, Array]:
        """The samples at each combination of these indices, laid out as by `window`."""
        grid, lod = self.grid, self.lod
        # The library's own arithmetic for a grid's positions and spacing, so the bits are the same.
        along = zip(grid.origin, grid.start, np.ix_(*indices)[::-1], grid.step)
        points = _points.from_coordinates([at + (first + i) * step for at, first, i, step in along])
        if lod and lod.spacing is None:
            lod = dataclasses.replace(lod, spacing=max(abs(step) for step in grid.step))
        blocks = _arrays.targets(None, self.forms, points.shape[:-1])
        generator = self.program.generators.get(self.outputs, "auto")
        with self._watching(lod, points.size // grid.dims) as options:
            _fills.sample(generator, points, options, list(blocks.values()))
        return blocks

    def _watching(self, lod: Lod | None, samples: int) -> ContextManager[_structs.FillOptions]:
        # One thread, since Dask decides how much runs at once.
        options = fill_options(self.seed, self.parameters, lod, threads=1)
        return self.program.watching(_pixels.with_data(options, self.data), samples, None)

    def take(self, indices: Sequence[Indices]) -> dict[str, Array]:
        """What `crossings` gives, by the cheaper way."""
        offset = [int(found.min()) for found in indices]
        box = [int(found.max()) - first + 1 for found, first in zip(indices, offset)]
        if math.prod(box) > _SPARSE * math.prod(map(len, indices)):
            return self.crossings(indices)
        blocks = self.window(offset, box)
        for axis, (found, first, length) in enumerate(zip(indices, offset, box)):
            if not np.array_equal(found - first, np.arange(length)):
                blocks = {name: block.take(found - first, axis) for name, block in blocks.items()}
        return blocks
