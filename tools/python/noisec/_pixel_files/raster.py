"""What the readers of all formats share."""

from __future__ import annotations

import math

import numpy as np

from .._arrays import Array
from .._errors import Error


def require_few_enough(*size: int) -> None:
    """Before decoding, since a small file can claim any size."""
    if math.prod(size) >= 2**31:
        raise Error(f"it has {'x'.join(map(str, size))} pixels, and a fill takes fewer than 2^31")


def grey(channels: Array) -> Array:
    """The first axis has one channel, or red, green and blue."""
    first: Array = channels[0]
    if len(channels) == 1:
        return first
    red, green, blue = channels.astype(np.float64)
    with np.errstate(all="ignore"):
        mixed = 0.2126 * red + 0.7152 * green + 0.0722 * blue
        shades: Array = np.where((red == green) & (red == blue), red, mixed)
        if first.dtype in (np.uint8, np.uint16):
            shades /= np.iinfo(first.dtype).max
        return shades.astype(np.float32)
