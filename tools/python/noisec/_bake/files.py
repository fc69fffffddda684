"""The files of a store, in a folder or at an fsspec URL. Each appears whole or not at all."""

from __future__ import annotations

import json
import os
import posixpath
import uuid
from pathlib import Path
from typing import Any, Iterator

import fsspec
from fsspec.implementations.local import LocalFileSystem

# The ending of a file that is still being written.
UNFINISHED = ".partial"


class Files:
    """A key is a file's path from the store's root, with `/` between its parts."""

    def __init__(self, location: str) -> None:
        if "://" in location:
            self._system, self.root = fsspec.core.url_to_fs(location)
        else:
            # Absolute, since workers have their own current folders.
            self._system = LocalFileSystem()
            self.root = os.path.abspath(os.path.expanduser(location))
        self._is_local = isinstance(self._system, LocalFileSystem)

    def top_names(self) -> list[str]:
        """Those of the files and folders in the root. Raises NotADirectoryError if it is a file."""
        self._system.invalidate_cache()
        if not self._system.exists(self.root):
            return []
        if not self._system.isdir(self.root):
            raise NotADirectoryError(self.root)
        return [posixpath.basename(path) for path in self._system.ls(self.root, detail=False)]

    def under(self, folder: str = "") -> Iterator[str]:
        """The paths of all files below a folder, from that folder."""
        self._system.invalidate_cache()
        prefix = posixpath.join(self.root, folder, "")
        return (path[len(prefix) :] for path in self._system.find(prefix))

    def local_path(self, key: str) -> Path | None:
        """None if the store is not a folder."""
        return Path(self.root, key) if self._is_local else None

    def read(self, key: str) -> bytes:
        return bytes(self._system.cat_file(f"{self.root}/{key}"))

    def read_json(self, key: str) -> Any:
        """None if there is no such file."""
        try:
            return json.loads(self.read(key))
        except FileNotFoundError:
            return None

    def write_json(self, key: str, value: object) -> None:
        self.write(key, json.dumps(value, indent=4).encode())

    def write(self, key: str, data: bytes) -> None:
        path = self.local_path(key)
        if path is None:
            self._system.get_mapper(self.root)[key] = data
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(f"{path.name}.{uuid.uuid4().hex}{UNFINISHED}")
        try:
            with open(unfinished, "wb") as file:
                file.write(data)
                file.flush()
                # Otherwise a power cut can leave a file that has its name, but not its bytes.
                os.fsync(file.fileno())
            unfinished.replace(path)
        finally:
            unfinished.unlink(missing_ok=True)

    def remove_unfinished(self) -> None:
        """Removes what killed workers left."""
        if self._is_local:
            for path in Path(self.root).rglob("*" + UNFINISHED):
                path.unlink(missing_ok=True)
