"""A bake's images and volumes. The store has a copy of each, so that no task has to carry one."""

from __future__ import annotations

import functools
import io
import json
from typing import Any, Mapping

import numpy as np

from .._errors import BakeError, Error
from .._pixel_files.npy import open_npy
from .._pixels import Data, Pixels, identity
from .files import Files

Identity = Mapping[str, Any]


def _key(name: str) -> str:
    return f"data/{name}.npy"


def _read(files: Files, name: str, wanted: Identity) -> Pixels | None:
    """None if the copy is missing, or is not what the record says."""
    try:
        # Mapped, so that the workers of one machine share it.
        path = files.local_path(_key(name))
        values = open_npy(path or files.read(_key(name)))
        pixels = Pixels(values, wanted["origin"])
    except (FileNotFoundError, Error):
        return None
    return pixels if identity(pixels) == wanted else None


class StoredData:
    """The copies in a store. Two are equal if their store and their data are."""

    def __init__(self, files: Files, identities: Mapping[str, Identity]) -> None:
        self._files = files
        self._identities = identities
        self.is_empty = not identities
        self._text = json.dumps([files.root, identities], sort_keys=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StoredData) and self._text == other._text

    def __hash__(self) -> int:
        return hash(self._text)

    def keep(self, data: Data) -> None:
        """Writes the copies that are missing or damaged."""
        for name, wanted in self._identities.items():
            if _read(self._files, name, wanted) is None:
                content = io.BytesIO()
                np.save(content, np.ascontiguousarray(data[name].values))
                self._files.write(_key(name), content.getvalue())

    def read(self) -> Data:
        data = {}
        for name, wanted in self._identities.items():
            pixels = _read(self._files, name, wanted)
            if pixels is None:
                raise BakeError(
                    f"{self._files.root}/{_key(name)} is missing, or is not the data that this "
                    "bake began with; the same call writes it again and goes on"
                )
            data[name] = pixels
        return data


# A worker reads and checks a bake's data once, and not for each chunk.
read_once = functools.lru_cache(maxsize=2)(StoredData.read)
