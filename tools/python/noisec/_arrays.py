"""Arrays for C. One that is only read is converted if need be; one that is written never is."""

from __future__ import annotations

import ctypes
import itertools
from typing import Any, Mapping, NamedTuple, Sequence, TypeVar

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _scalars, _structs
from ._errors import ArgumentError, ArgumentTypeError

Floats = NDArray[np.float32]
Array = NDArray[Any]

FLOAT = np.dtype(np.float32)
C_TYPES: dict[np.dtype[Any], int] = {
    FLOAT: _structs.TYPE_F32,
    np.dtype(np.float64): _structs.TYPE_F64,
    np.dtype(np.uint8): _structs.TYPE_U8,
    np.dtype(np.uint16): _structs.TYPE_U16,
    np.dtype(np.int32): _structs.TYPE_I32,
    np.dtype(np.uint32): _structs.TYPE_U32,
}

_Element = TypeVar("_Element", bound="ctypes._CData")


class Form(NamedTuple):
    """What each sample of an output is."""

    dtype: np.dtype[Any]
    components: tuple[int, ...]
    """The axis that a vector adds to an array's shape; empty for a number."""

    def empty(self, shape: tuple[int, ...]) -> Array:
        return np.empty(shape + self.components, self.dtype)


ONE_FLOAT = Form(FLOAT, ())


def require_dtype(array: object, dtype: DTypeLike, name: str) -> NDArray[Any]:
    # A masked array's mask would be ignored.
    if not isinstance(array, np.ndarray) or hasattr(array, "mask"):
        raise _scalars.wrong_type(name, "a NumPy array", array)
    wanted = np.dtype(dtype)
    if array.dtype != wanted:
        raise ArgumentTypeError(
            f"{name} must have the dtype {wanted}, not {array.dtype}; "
            f"convert it with .astype(numpy.{wanted})"
        )
    if not array.flags.aligned:
        raise ArgumentError(
            f"the address and strides of {name} must be multiples of {wanted.itemsize} bytes"
        )
    return array


def require_dense(array: NDArray[Any], name: str) -> None:
    if not array.flags.c_contiguous:
        raise ArgumentError(
            f"{name} must be C-contiguous, but its strides are {array.strides}; "
            "copy it with numpy.ascontiguousarray"
        )


def require_axes(array: NDArray[Any], count: int, name: str) -> None:
    if array.ndim != count:
        raise ArgumentError(f"{name} must have {count} axes, not the shape {array.shape}")


def numbers(values: ArrayLike, name: str) -> NDArray[Any]:
    """Real numbers or bools, of any dtype and layout."""
    # The mask would be ignored.
    if isinstance(values, np.ndarray) and hasattr(values, "mask"):
        raise ArgumentTypeError(f"{name} must not be a masked array; use its .filled()")
    try:
        array = np.asarray(values)
    except (TypeError, ValueError):
        array = np.asarray(None)
    if array.dtype.kind == "O":
        raise ArgumentTypeError(f"{name} must be numbers, in rows of one length")
    if array.dtype.kind not in "biuf":
        raise ArgumentTypeError(f"{name} must be numbers that are real, not {array.dtype}")
    return array


def dense(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    """The array itself if C can read it as it is, and otherwise a copy."""
    array = array.astype(dtype, order="C", copy=False)
    return array if array.flags.aligned else array.copy()


def is_plain_target(array: Floats, shape: tuple[int, ...]) -> bool:
    """A quick test for the usual case, which needs no other check."""
    return (
        type(array) is np.ndarray
        and array.dtype is FLOAT
        and array.shape == shape
        and array.flags.carray
    )


def require_target(
    array: object, shape: tuple[int, ...], name: str, form: Form = ONE_FLOAT
) -> Array:
    """For samples of this form, which may also be written as floats."""
    as_floats = isinstance(array, np.ndarray) and array.dtype == FLOAT
    target = require_dtype(array, FLOAT if as_floats else form.dtype, name)
    if target.shape != shape + form.components:
        hint = ""
        if form.components:
            hint = "; x is the last axis but one, and a vector's components are the last"
        elif target.shape == shape[::-1]:
            hint = "; x is an array's last axis"
        raise ArgumentError(
            f"{name} must have the shape {shape + form.components}, not {target.shape}{hint}"
        )
    if not target.flags.writeable:
        raise ArgumentError(f"{name} is read-only")
    return target


def target(out: Array | None, form: Form, shape: tuple[int, ...]) -> Array:
    return form.empty(shape) if out is None else require_target(out, shape, "out", form)


def targets(
    out: Mapping[str, Array] | None, forms: Mapping[str, Form], shape: tuple[int, ...]
) -> dict[str, Array]:
    """An array for each output: those of `out`, or new ones."""
    if out is None:
        return {name: form.empty(shape) for name, form in forms.items()}
    if not isinstance(out, Mapping):
        raise _scalars.wrong_type("out", "a mapping from outputs' names to arrays", out)
    if set(out) != set(forms):
        raise ArgumentError(f"out must have an array for each of {list(forms)}, not {list(out)}")
    arrays = {
        name: require_target(out[name], shape, f"out[{name!r}]", form)
        for name, form in forms.items()
    }
    for first, second in itertools.combinations(forms, 2):
        if np.shares_memory(arrays[first], arrays[second]):
            raise ArgumentError(f"out[{first!r}] and out[{second!r}] overlap")
    return arrays


def sample_strides(array: Array, dims: int, name: str) -> tuple[int, ...]:
    """In samples and with x first, as a grid has them. C refuses any that make samples overlap."""
    if array.size == 0:
        return (1,) * dims
    sample_bytes = array.itemsize * (array.shape[-1] if array.ndim > dims else 1)
    is_whole = array.ndim == dims or array.strides[-1] == array.itemsize
    strides = []
    for count, stride in zip(array.shape[:dims], array.strides):
        if count > 1 and stride <= 0:
            raise ArgumentError(
                f"the strides of {name} must be positive, not {array.strides}; "
                "to flip an axis, give the grid a negative step"
            )
        is_whole &= count == 1 or stride % sample_bytes == 0
        strides.append(stride // sample_bytes if count > 1 else 1)
    if not is_whole:
        raise ArgumentError(
            f"each sample of {name} must be {sample_bytes} bytes in one piece, and a multiple of "
            f"that from the next, but the strides are {array.strides}"
        )
    return tuple(reversed(strides))


def pointer(array: NDArray[Any], element: type[_Element]) -> ctypes._Pointer[_Element]:
    """It does not keep the array alive. NumPy's own `data_as` takes twice as long."""
    return ctypes.POINTER(element)(element.from_address(array.ctypes.data))


def c_buffers(arrays: Sequence[Array]) -> ctypes.Array[_structs.TypedBuffer]:
    buffers = (_structs.TypedBuffer * len(arrays))()
    for buffer, array in zip(buffers, arrays):
        buffer.type = C_TYPES[array.dtype]
        if array.size > 0:
            reach = sum((count - 1) * stride for count, stride in zip(array.shape, array.strides))
            buffer.values = array.ctypes.data
            buffer.length = reach // array.itemsize + 1
    return buffers
