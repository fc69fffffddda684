"""TIFF. tifffile reads the tags, and rasterio, which has every codec, decodes the pages.

OpenImageIO misreads some ordinary files, such as the black and white ones that Pillow writes.
"""

from __future__ import annotations

import io
import warnings
from typing import Any

import numpy as np

from .. import _extras
from .._arrays import Array
from .._errors import Error
from .raster import grey, require_few_enough

_WHITE_IS_0, _BLACK_IS_0, _PALETTE = 0, 1, 3
_PREVIEW_OR_MASK = 1 | 4


def _pages(tiff: Any) -> list[Any]:
    pages = [page for page in tiff.pages if not page.subfiletype & _PREVIEW_OR_MASK]
    # tifffile stops quietly at a page that it cannot find.
    tiff.filehandle.seek(tiff.pages.next_page_offset)
    if any(tiff.filehandle.read(tiff.tiff.offsetsize)):
        raise Error("it is damaged or cut short: a page is missing")
    if not pages:
        raise Error("it has only previews and masks")
    require_few_enough(pages[0].imagewidth, pages[0].imagelength, len(pages))
    if len({(page.shape, page.dtype, page.photometric) for page in pages}) > 1:
        raise Error("its pages differ in size or type")
    return pages


def _shades_of(palette: Array) -> Array:
    """As libtiff reads a palette, whose entries some writers give only 8 bits."""
    return grey((palette >> 8 if palette.max() > 255 else palette).astype(np.uint8))


def _values(page: Any, image: Any) -> Array:
    if page.photometric not in (_WHITE_IS_0, _BLACK_IS_0, _PALETTE):
        if image.count < 3:
            raise Error("its colours are of an unusual kind")
        values: Array = image.read([1, 2, 3])
    else:
        values = image.read([1])
    if page.photometric == _PALETTE:
        shades: Array = _shades_of(page.colormap)[values[0]]
        return shades
    bits = page.bitspersample
    if bits in (1, 2, 4):
        values *= np.uint8(255 // (2**bits - 1))
    elif bits not in (8, 16, 32, 64):
        raise Error(f"its numbers have {bits} bits")
    is_inverted = page.photometric == _WHITE_IS_0 and values.dtype.kind == "u"
    return grey(~values if is_inverted else values)


def read_tiff(path: str) -> Array:
    rasterio, tifffile = (_extras.require(name, "images") for name in ("rasterio", "tifffile"))
    with open(path, "rb") as file:
        content = file.read()
    planes = []
    # From memory, so that GDAL takes no path for a URL, and heeds no file that lies beside it.
    with rasterio.Env(), rasterio.MemoryFile(content) as memory, warnings.catch_warnings():
        warnings.simplefilter("ignore", rasterio.errors.NotGeoreferencedWarning)
        try:
            with tifffile.TiffFile(io.BytesIO(content)) as tiff:
                for page in _pages(tiff):
                    name = f"GTIFF_DIR:off:{page.offset}:{memory.name}"
                    with rasterio.open(name, driver="GTiff") as image:
                        planes.append(_values(page, image))
        except Error:
            raise
        except MemoryError:
            raise Error("it does not fit in memory") from None
        # The two libraries raise exceptions of many types for a damaged file.
        except Exception as error:
            cause = str(error.__cause__ or error).replace(memory.name, path)
            raise Error(f"it is damaged, cut short or of an unusual kind: {cause}") from None
    return np.stack(planes) if len(planes) > 1 else planes[0]
