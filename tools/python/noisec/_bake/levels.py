"""The levels of a bake, and their chunks."""

from __future__ import annotations

import dataclasses
import math
from typing import Iterator, Sequence, Tuple

from .. import _scalars
from .._arrays import Array
from .._errors import ArgumentError
from .._grid import DEFAULT_CHUNK_SIDE
from .._options import Lod
from .._pixels import Data
from .._samples import Samples

# A chunk's place, with x last.
Index = Tuple[int, ...]

# Blosc compresses less than 2 GiB at once.
_MAX_CHUNK_SAMPLES = 2**28
_MAX_CHUNK_BYTES = 2**30


class Level:
    def __init__(self, number: int, samples: Samples, chunks: tuple[int, ...]) -> None:
        self.number = number
        self.samples = samples
        self.shape = samples.grid.shape
        self.chunks = tuple(min(side, length) for side, length in zip(chunks, self.shape))
        if math.prod(self.chunks) > _MAX_CHUNK_SAMPLES:
            raise ArgumentError(
                f"a chunk may have at most 2**28 samples, which is 1 GiB, not {self.chunks}"
            )
        for name, form in samples.forms.items():
            if math.prod(self.chunks + form.components) * form.dtype.itemsize > _MAX_CHUNK_BYTES:
                raise ArgumentError(
                    f"a chunk may take at most 1 GiB, and one of {name!r} with the shape "
                    f"{self.chunks} takes more"
                )
        self.counts = tuple(-(-length // side) for length, side in zip(self.shape, self.chunks))
        self.chunk_count = math.prod(self.counts)

    def with_data(self, data: Data) -> Level:
        return Level(self.number, self.samples.with_data(data), self.chunks)

    def extent(self, index: Index) -> tuple[int, ...]:
        """A chunk's shape, which is cut short at the far edges."""
        return tuple(
            min(side, length - place * side)
            for place, side, length in zip(index, self.chunks, self.shape)
        )

    def has(self, index: Index) -> bool:
        return len(index) == len(self.counts) and all(map(int.__lt__, index, self.counts))

    def indices(self) -> Iterator[Index]:
        """Those of all chunks, x fastest. itertools.product would hold each axis in memory."""
        for number in range(self.chunk_count):
            index: Index = ()
            for count in reversed(self.counts):
                number, place = divmod(number, count)
                index = (place, *index)
            yield index

    def fill(self, index: Index) -> dict[str, Array]:
        """A chunk of each output."""
        offset = [place * side for place, side in zip(index, self.chunks)]
        return self.samples.window(offset, self.extent(index))


def chunk_shape(chunks: int | Sequence[int] | None, dims: int) -> tuple[int, ...]:
    if chunks is None:
        chunks = DEFAULT_CHUNK_SIDE[dims]
    sides = chunks if isinstance(chunks, (tuple, list)) else [chunks] * dims
    if len(sides) != dims:
        raise ArgumentError(f"a {dims}D grid's chunks need 1 or {dims} sides, not {len(sides)}")
    return tuple(_scalars.integer(side, "a chunk's side", 1) for side in sides)


def pyramid_of(base: Samples, chunks: tuple[int, ...], coarser: int) -> list[Level]:
    coarser = _scalars.integer(coarser, "pyramid", 0, 62)
    if coarser and base.program.fixed_lod:
        raise ArgumentError("a pyramid needs a program whose level of detail is not fixed")
    levels = [Level(0, base, chunks)]
    for number in range(1, coarser + 1):
        grid = base.grid.coarser(number)
        if 0 in grid.size:
            raise ArgumentError(
                f"level {number} of this grid has no samples, so pyramid must be less than that"
            )
        lod = base.lod or Lod()
        if lod.spacing is not None:
            lod = dataclasses.replace(lod, spacing=lod.spacing * 2**number)
        levels.append(Level(number, base.at(grid, lod), chunks))
    return levels
