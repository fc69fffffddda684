"""Lists the points of a `scatter`."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass
from typing import Any, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from . import _c, _ffi, _scalars, _structs
from ._errors import ArgumentError
from ._points import Points


@dataclass(frozen=True, eq=False)
class ScatterPoints:
    """The points of a `scatter`, in the order of their cells: x fastest, then y, then z."""

    positions: NDArray[np.float64]
    """A row of x, y or x, y, z for each point."""
    ids: NDArray[np.uint32]
    """What `cell_id` gives at each."""
    fields: Mapping[str, NDArray[Any]]
    """The other outputs that were asked for, at each."""

    def __len__(self) -> int:
        return len(self.ids)


def _corner(corner: Sequence[float], name: str) -> tuple[float, ...]:
    if isinstance(corner, (str, bytes)) or not np.iterable(corner):
        raise _scalars.wrong_type(f"the box's {name}", "(x, y) or (x, y, z)", corner)
    return tuple(_scalars.number(value, f"each part of the box's {name}") for value in corner)


def c_box(
    low: Sequence[float], high: Sequence[float], most_cells: int | None
) -> _structs.ScatterBox:
    low, high = _corner(low, "min"), _corner(high, "max")
    if len(low) != len(high) or len(low) not in (2, 3):
        raise ArgumentError(
            f"the box's min and max must both have 2 or 3 numbers, not {len(low)} and {len(high)}"
        )
    most = 0 if most_cells is None else _scalars.integer(most_cells, "most_cells", 1)
    return _ffi.sized(_structs.ScatterBox, dims=len(low), min=low, max=high, most_cells=most)


def list_points(
    generator: _c.Generator, box: _structs.ScatterBox, options: _structs.FillOptions
) -> tuple[Points, NDArray[np.uint32]]:
    found, count = _c.Scatter(), ctypes.c_uint64()
    sources = ctypes.POINTER(ctypes.c_double)(), ctypes.POINTER(ctypes.c_uint32)()
    _c.generator_scatter(generator, box, options, found)
    _c.scatter_points(found, *sources, count)
    positions: Points = np.empty((count.value, box.dims))
    ids = np.empty(count.value, np.uint32)
    if count.value:
        ctypes.memmove(positions.ctypes.data, sources[0], positions.nbytes)
        ctypes.memmove(ids.ctypes.data, sources[1], ids.nbytes)
    return positions, ids
