"""Finds and loads libnoisec."""

import ctypes
import os
import sys
from pathlib import Path

_PACKED = Path(__file__).parent / "lib"
_NAME = "noisec.dll" if sys.platform == "win32" else "libnoisec.so"


def load() -> ctypes.CDLL:
    """Returns the library that NOISEC_LIBRARY names, or else the one that came in the wheel.

    Calls through a CDLL release the GIL.
    """
    try:
        return ctypes.CDLL(os.environ.get("NOISEC_LIBRARY") or str(_PACKED / _NAME))
    except OSError as error:
        raise ImportError(
            f"noisec cannot load its library: {error}. Install the package with pip, or set "
            f"NOISEC_LIBRARY to the path of a {_NAME}."
        ) from None
