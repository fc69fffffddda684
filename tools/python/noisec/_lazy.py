"""Samples as Dask arrays. This module needs Dask, so it is imported only when one is asked for."""

from __future__ import annotations

from typing import Any, Sequence

import numpy as np
from dask.array.core import Array, from_array, normalize_chunks
from dask.array.slicing import normalize_index
from dask.base import tokenize

from . import _pixels
from ._errors import ArgumentError
from ._grid import DEFAULT_CHUNK_SIDE, Chunks
from ._samples import Samples
from ._selection import Axis, Places, Selection


class LazyArray(Array):  # type: ignore[misc]
    """A Dask array whose slices compute only the samples in them.

    Dask slices whole chunks after it has computed them, unless its optimizer happens to fuse the
    two steps. So indexing this array makes a new one, of just the selected samples.
    """

    _selection: Selection
    _inputs: str
    _name_when_made: str

    def __getitem__(self, index: Any) -> Array:
        sliced = super().__getitem__(index)
        # An assignment to the array gives it a new name, and values that are no longer ours.
        if sliced is self or self.name != getattr(self, "_name_when_made", None):
            return sliced
        parts = normalize_index(index, self.shape)
        if any(isinstance(part, Array) for part in parts):
            return sliced
        return _array_of(self._selection.narrowed(parts), sliced.chunks, self._inputs)


def _token_of(samples: Samples) -> str:
    """Stands for all that decides the bits. It reads the data, so slices inherit it."""
    data = {name: _pixels.identity(pixels) for name, pixels in samples.data.items()}
    settings = (samples.grid, samples.outputs, samples.seed, samples.parameters, data, samples.lod)
    return str(tokenize(samples.program.fingerprint, repr(settings)))


def _plain(axes: Sequence[Axis]) -> list[Any]:
    return [(str(kept) if isinstance(kept, range) else kept, *how) for kept, *how in axes]


def _tasks_for(source: Places | Selection, chunks: Any, token: str, **options: Any) -> Array:
    places = source if isinstance(source, Places) else source.places
    return from_array(
        source,
        chunks,
        name="noisec-" + tokenize(token, _plain(places.axes), chunks),
        # Each task stands alone, so that none waits for another worker. But data is sent only once.
        inline_array=not places.samples.data,
        **options,
    )


def _array_of(selection: Selection, chunks: Sequence[Any], inputs: str) -> LazyArray:
    """The arrays of several outputs have the same tasks under them, which Dask runs once."""
    places, components = selection.places, selection.components
    # A vector is computed whole, so it is never cut between chunks.
    across, within = tuple(chunks[: places.ndim]), selection.shape[places.ndim :]
    chunks = (*across, *((length,) for length in within))
    token = tokenize(inputs, components.output, _plain(components.axes))
    meta = np.empty((0,) * selection.ndim, selection.dtype)
    if len(places.samples.outputs) == 1:
        array = _tasks_for(selection, chunks, token, meta=meta)
    else:
        shared = _tasks_for(
            places, across, inputs, meta=np.empty((0,) * places.ndim), asarray=False
        )
        array = shared.map_blocks(
            components.pick,
            name="noisec-" + tokenize(shared.name, token),
            new_axis=list(range(places.ndim, selection.ndim)) or None,
            chunks=chunks,
            dtype=meta.dtype,
            meta=meta,
        )
    lazy = LazyArray(array.dask, array.name, array.chunks, meta=meta)
    lazy._selection, lazy._inputs, lazy._name_when_made = selection, inputs, lazy.name
    return lazy


def _normalized(chunks: Chunks, samples: Samples) -> Any:
    shape = samples.grid.shape
    if chunks is None:
        chunks = DEFAULT_CHUNK_SIDE[len(shape)]
    # For chunks that are given in bytes.
    widest = max(form.empty(()).nbytes for form in samples.forms.values())
    try:
        lengths = normalize_chunks(chunks, shape, dtype=np.dtype((np.void, widest)))
        if any(length < 0 for axis in lengths for length in axis):
            raise ValueError("a length is negative")
    except (ValueError, TypeError, ZeroDivisionError) as error:
        raise ArgumentError(
            f"an array of the shape {shape} cannot have the chunks {chunks}: {error}"
        ) from None
    return lengths


def array_of_each_output(samples: Samples, chunks: Chunks) -> dict[str, Array]:
    lengths, inputs = _normalized(chunks, samples), _token_of(samples)
    return {
        name: _array_of(Selection.of_all(samples, name), lengths, inputs)
        for name in samples.outputs
    }
