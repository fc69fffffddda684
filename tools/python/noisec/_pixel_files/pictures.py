"""PNG and EXR, which OpenImageIO decodes."""

from __future__ import annotations

import os

import numpy as np

from .. import _extras
from .._arrays import Array
from .._errors import Error
from .raster import grey, require_few_enough


def _read(path: str, dtype: str) -> Array:
    library = _extras.require("OpenImageIO", "images")
    settings = library.ImageSpec()
    # Otherwise the colours would be multiplied by alpha.
    settings.attribute("oiio:UnassociatedAlpha", 1)
    image = library.ImageInput.open(os.fsencode(os.path.abspath(path)), settings)
    if image is None:
        raise Error(f"it is damaged or cut short: {library.geterror().strip()}")
    try:
        spec = image.spec()
        require_few_enough(spec.width, spec.height)
        wanted = _channels(list(spec.channelnames))
        values = image.read_image(dtype)
        if values is None:
            raise Error(f"it is damaged or cut short: {image.geterror().strip()}")
    finally:
        image.close()
    return grey(np.moveaxis(values, -1, 0)[wanted])


def _channels(names: list[str]) -> list[int]:
    for wanted in "RGB", "Y":
        if set(wanted) <= set(names):
            return [names.index(name) for name in wanted]
    others = [place for place, name in enumerate(names) if name != "A"] or [0]
    if len(others) > 1:
        raise Error("it has several channels, but neither Y nor R, G and B")
    return others


def read_png(path: str) -> Array:
    # An unknown type is the file's own.
    return _read(path, "unknown")


def read_exr(path: str) -> Array:
    return _read(path, "float")
