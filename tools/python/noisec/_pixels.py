"""The data of a script's images and volumes, and its form in C."""

from __future__ import annotations

import hashlib
from typing import Any, Dict, Iterable, Mapping, Optional, Sequence, Union

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _arrays, _scalars, _structs
from ._errors import ArgumentError

_READ_IN_PLACE = tuple(map(np.dtype, (np.uint8, np.uint16, np.float32)))
_HASHED_AT_ONCE = 1 << 20


def _readable(values: ArrayLike, name: str) -> NDArray[Any]:
    """The array itself if C can read it as it is, and otherwise a copy."""
    array = _arrays.numbers(values, name)
    if array.ndim not in (2, 3):
        raise ArgumentError(
            f"{name} must be indexed [y, x] for an image or [z, y, x] for a volume, "
            f"but its shape is {array.shape}"
        )
    if array.size == 0:
        raise ArgumentError(f"{name} has no pixels: its shape is {array.shape}")
    native = array.dtype.newbyteorder("=")
    # What is too large for a float32 becomes infinite, and is held to the parameter's range.
    with np.errstate(over="ignore"):
        array = array.astype(native if native in _READ_IN_PLACE else _arrays.FLOAT, copy=False)
    return array if array.flags.aligned else array.copy()


def _origin(origin: Any, dims: int) -> tuple[int, ...]:
    places = list(origin) if np.iterable(origin) else [origin] * dims
    if len(places) != dims:
        raise ArgumentError(f"the origin of {dims}D data needs {dims} numbers, not {len(places)}")
    return tuple(_scalars.integer(place, "each part of the data's origin") for place in places)


def _describe(array: NDArray[Any], origin: tuple[int, ...]) -> _structs.Pixels:
    size = array.shape[::-1]
    strides = [stride // array.itemsize for stride in array.strides[::-1]]
    reaches = [(count - 1) * stride for count, stride in zip(size, strides)]
    offset = -sum(reach for reach in reaches if reach < 0)
    return _structs.Pixels(
        values=array.ctypes.data - offset * array.itemsize,
        length=sum(abs(reach) for reach in reaches) + 1,
        type=_arrays.C_TYPES[array.dtype],
        dims=array.ndim,
        size=size,
        origin=origin,
        strides=tuple(strides),
        offset=offset,
        has_strides=1,
    )


class Pixels:
    """The data of an `image`, indexed `[y, x]`, or of a `volume`, indexed `[z, y, x]`.

    `origin` is the position of the first pixel, in the order x, y, z. An array of uint8, uint16 or
    float32 is read in place, whatever its strides, and those two integer types stand for 0 to 1.
    Any other numbers are converted to float32 here, and keep their values.
    """

    __slots__ = ("_struct", "_values")

    def __init__(self, values: ArrayLike, origin: int | Sequence[int] = 0) -> None:
        # A view of its own, whose shape and dtype nobody else can set.
        self._values = _readable(values, "the data").view()
        self._struct = _describe(self._values, _origin(origin, self._values.ndim))

    @property
    def values(self) -> NDArray[Any]:
        return self._values.view()

    @property
    def origin(self) -> tuple[int, ...]:
        return tuple(self._struct.origin[: self._values.ndim])

    def __reduce__(self) -> tuple[Any, ...]:
        return Pixels, (self._values, self.origin)

    def __repr__(self) -> str:
        values = self._values
        return f"<noisec.Pixels: {values.dtype} of the shape {values.shape} at {self.origin}>"


DataLike = Optional[Mapping[str, Union[Pixels, ArrayLike]]]
Data = Dict[str, Pixels]


def as_data(data: DataLike) -> Data:
    """In the order of the names."""
    if data is None:
        return {}
    if not isinstance(data, Mapping):
        raise _scalars.wrong_type("data", "a mapping from parameters' names to arrays", data)
    found = {}
    for name, given in data.items():
        _scalars.c_string(name, "a parameter's name")
        if not isinstance(given, Pixels):
            given = Pixels(_readable(given, f"data[{name!r}]"))
        found[name] = given
    return dict(sorted(found.items()))


def copied(data: DataLike) -> Data:
    """For work that runs later, and must not see the caller's changes."""
    return {name: Pixels(one.values.copy(), one.origin) for name, one in as_data(data).items()}


def identity(pixels: Pixels) -> dict[str, Any]:
    """All about the data that decides a sample's bits, so not its strides. Bakes store this."""
    values, digest = pixels.values, hashlib.sha256()
    pieces = np.nditer(values, ["external_loop", "buffered"], order="C", buffersize=_HASHED_AT_ONCE)
    for piece in pieces:
        digest.update(np.asarray(piece).tobytes())
    return {
        "dtype": values.dtype.name,
        "size": list(values.shape[::-1]),
        "origin": list(pixels.origin),
        "sha256": digest.hexdigest(),
    }


class _OptionsWithData(_structs.FillOptions):
    kept_alive: object


def with_data(
    options: _structs.FillOptions, data: DataLike, written: Iterable[object] = ()
) -> _structs.FillOptions:
    """A copy of `options` that has the data, which must lie apart from the arrays in `written`."""
    bound = as_data(data)
    if not bound:
        return options
    targets = [array for array in written if isinstance(array, np.ndarray)]
    items = (_structs.Pixels * len(bound))(*(pixels._struct for pixels in bound.values()))
    for item, (name, pixels) in zip(items, bound.items()):
        item.name = _scalars.encode(name)
        if any(np.shares_memory(target, pixels._values) for target in targets):
            raise ArgumentError(f"out and data[{name!r}] overlap")
    own = _OptionsWithData.from_buffer_copy(options)
    own.data, own.data_count, own.kept_alive = items, len(items), (options, bound)
    return own
