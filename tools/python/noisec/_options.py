"""What goes with a fill or a compile, and its form in C."""

from __future__ import annotations

import ctypes
import functools
import math
from array import array
from dataclasses import dataclass
from typing import Any, Iterable, Mapping, Optional, Tuple, Union

import numpy as np

from . import _ffi, _scalars, _structs
from ._errors import ArgumentError, ArgumentTypeError
from ._pixels import Pixels


@dataclass(frozen=True)
class Lod:
    """Level of detail: leave out what is too fine to show between samples."""

    spacing: float | None = None
    """The distance between samples. A grid supplies its largest step; points have none."""
    nyquist: float = 2.0
    """An octave is kept while its wavelength is at least this many spacings."""
    fade: bool = True
    """Fade each octave out before dropping it, so that the field is continuous in the spacing."""
    cull_layers: bool = False
    """Skip the layers whose `feature_size` is under `nyquist * spacing`."""

    def __post_init__(self) -> None:
        nyquist = _scalars.number(self.nyquist, "the Nyquist factor")
        # C would take a 0 for the default.
        if not 0 < nyquist < math.inf:
            raise ArgumentError(f"the Nyquist factor must be finite and above 0, not {nyquist}")
        spacing = None if self.spacing is None else _scalars.number(self.spacing, "the spacing")
        vars(self).update(
            spacing=spacing,
            nyquist=nyquist,
            fade=bool(self.fade),
            cull_layers=bool(self.cull_layers),
        )


LodLike = Union[Lod, bool, None]
Parameters = Optional[Mapping[str, float]]
Values = Tuple[Tuple[str, float], ...]

_DEFAULT_LOD = Lod()


def as_lod(lod: LodLike) -> Lod | None:
    if lod is None or lod is False:
        return None
    if lod is True:
        return _DEFAULT_LOD
    if not isinstance(lod, Lod):
        raise _scalars.wrong_type("lod", "True, False or a noisec.Lod", lod)
    return lod


def c_lod(lod: Lod | None) -> _structs.Lod:
    if lod is None:
        return _structs.Lod(_structs.LOD_OFF)
    flags = 0 if lod.fade else _structs.LOD_NO_FADE
    flags |= _structs.LOD_CULL_LAYERS if lod.cull_layers else 0
    mode = _structs.LOD_GRID if lod.spacing is None else _structs.LOD_SPACING
    return _structs.Lod(mode, flags, lod.spacing or 0, lod.nyquist)


def lod_from_c(lod: _structs.Lod) -> Lod | None:
    if lod.mode == _structs.LOD_OFF:
        return None
    fade = not lod.flags & _structs.LOD_NO_FADE
    return Lod(lod.spacing, lod.nyquist, fade, bool(lod.flags & _structs.LOD_CULL_LAYERS))


def as_values(parameters: Parameters) -> Values:
    """A copy that cannot change, in the order of the names."""
    if parameters is None:
        return ()
    if not isinstance(parameters, Mapping):
        raise _scalars.wrong_type("parameters", "a mapping from names to numbers", parameters)
    for name in parameters:
        _scalars.c_string(name, "a parameter's name")
        value = parameters[name]
        if isinstance(value, Pixels) or (getattr(value, "ndim", 0) > 1 and np.size(value) != 1):
            raise ArgumentTypeError(
                f"parameter {name!r} must be a number; give an image or a volume with each call, "
                f"as data={{{name!r}: ...}}"
            )
    return tuple(
        (name, _scalars.number(parameters[name], f"parameter {name!r}"))
        for name in sorted(parameters)
    )


def c_values(values: Values) -> ctypes.Array[_structs.Value]:
    items = [_structs.Value(_scalars.encode(name), value) for name, value in values]
    return (_structs.Value * len(items))(*items)


def as_names(outputs: Iterable[str] | None) -> tuple[str, ...]:
    """No names stand for the default. One str is one name."""
    if outputs is None:
        return ()
    if isinstance(outputs, str) or not isinstance(outputs, Iterable):
        outputs = [outputs]
    names = tuple(outputs)
    if not names:
        raise ArgumentError("the list of outputs is empty")
    for index, name in enumerate(names):
        _scalars.c_string(name, "an output's name")
        if name in names[:index]:
            raise ArgumentError(f"the output {name!r} is named twice")
    return names


def c_names(names: tuple[str, ...]) -> dict[str, Any]:
    pointers = (ctypes.c_char_p * len(names))(*map(_scalars.encode, names))
    return {"outputs": pointers, "output_count": len(names)}


def _new_options(
    seed: int, parameters: Parameters, lod: LodLike, threads: int
) -> _structs.FillOptions:
    values = as_values(parameters)
    return _ffi.sized(
        _structs.FillOptions,
        threads=_scalars.threads(threads),
        seed=_scalars.seed(seed),
        parameters=c_values(values),
        parameter_count=len(values),
        lod=c_lod(as_lod(lod)),
    )


@functools.lru_cache(maxsize=256, typed=True)
def _cached_options(
    seed: int, lod: LodLike, threads: int, names: tuple[str, ...] = (), numbers: bytes = b""
) -> _structs.FillOptions:
    return _new_options(seed, dict(zip(names, array("d", numbers))), lod, threads)


def fill_options(
    seed: int, parameters: Parameters, lod: LodLike, threads: int
) -> _structs.FillOptions:
    """The result may be shared, since making it costs as much as several thousand samples."""
    try:
        if parameters is None:
            return _cached_options(seed, lod, threads)
        # By their bytes, since -0.0 equals 0.0.
        numbers = array("d", parameters.values()).tobytes()
        return _cached_options(seed, lod, threads, tuple(parameters), numbers)
    except (AttributeError, TypeError, OverflowError):
        pass  # What follows says which argument is wrong.
    return _new_options(seed, parameters, lod, threads)


@dataclass(frozen=True)
class Choices:
    """What is fixed in a program, when it is compiled or specialized."""

    outputs: tuple[str, ...] = ()
    fixed_parameters: Values = ()
    fixed_lod: Lod | None = None

    @classmethod
    def of(cls, outputs: Iterable[str] | None, parameters: Parameters, lod: LodLike) -> Choices:
        return cls(as_names(outputs), as_values(parameters), as_lod(lod))

    def c_fields(self) -> dict[str, Any]:
        return {
            **c_names(self.outputs),
            "fixed_parameters": c_values(self.fixed_parameters),
            "fixed_parameter_count": len(self.fixed_parameters),
            "fixed_lod": c_lod(self.fixed_lod),
        }
