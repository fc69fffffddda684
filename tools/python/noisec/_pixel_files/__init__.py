"""Reads images and volumes from files, to the same values as the `noisec` program does."""

from __future__ import annotations

import os
import stat

import numpy as np

from .._arrays import Array
from .._errors import Error
from .._pixels import Pixels
from .npy import open_npy
from .pictures import read_exr, read_png
from .tiff import read_tiff


def _read_npy(path: str) -> Array:
    # Mapping it first refuses a file that is shorter than it claims.
    return np.array(open_npy(path))


_READERS = [
    ((b"\x89PNG",), "a PNG", read_png),
    ((b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"), "a TIFF", read_tiff),
    ((b"v/1\x01",), "an EXR", read_exr),
    ((b"\x93NUMPY",), "a .npy file", _read_npy),
]


def read_pixels(path: str | os.PathLike[str]) -> Array:
    """The values in a PNG, TIFF, EXR or .npy file, as `data` takes them. Row 0 is the file's first.

    A grey file keeps its values. Palette and colour become 0.2126 R + 0.7152 G + 0.0722 B, and
    alpha is ignored. A TIFF of several pages is a volume. All but .npy need `noisec[images]`.
    """
    name = os.fsdecode(path)
    # The file is opened twice, which a pipe would not survive.
    if not stat.S_ISREG(os.stat(name).st_mode):
        raise Error(f"cannot read '{name}': it is not a regular file")
    with open(name, "rb") as file:
        start = file.read(8)
    for signatures, kind, read in _READERS:
        if start.startswith(signatures):
            try:
                return Pixels(read(name)).values
            except Error as error:
                raise Error(f"cannot read '{name}' as {kind}: {error}") from None
    raise Error(f"cannot read '{name}': it is not a PNG, TIFF, EXR or .npy file")
