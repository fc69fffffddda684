"""NumPy's own files."""

from __future__ import annotations

import io
import tokenize
from pathlib import Path

import numpy as np

from .._arrays import Array
from .._errors import Error


def open_npy(source: str | Path | bytes) -> Array:
    """A file is mapped into memory, and bytes are copied."""
    try:
        if isinstance(source, bytes):
            return np.asarray(np.load(io.BytesIO(source)))
        return np.asarray(np.load(source, "r"))
    except (ValueError, TypeError, EOFError, SyntaxError, tokenize.TokenError) as error:
        raise Error(f"it is damaged, cut short or not of numbers: {error}") from None
