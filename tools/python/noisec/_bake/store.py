"""A bake's Zarr store.

A chunk is finished if its file is there. Each file appears whole or not at all, and has the same
bytes whoever writes it, so there is no lock and no list to fall out of step.
"""

from __future__ import annotations

import contextlib
import functools
import json
import os
import posixpath
from pathlib import Path
from typing import Any, Callable, Iterator, Sequence

import fsspec
import numcodecs
import zarr
from fsspec.implementations.local import LocalFileSystem

from .. import _arrays
from .._arrays import Floats
from .._errors import ArgumentError, BakeError
from . import record as records
from .levels import Index, Level
from .record import Record

_KEY = "noisec"
_PROGRAM = "program.nprog"
# Zarr's ending for a file that it has not yet moved into place.
_UNFINISHED = ".partial"


class _DurableFolder(zarr.DirectoryStore):  # type: ignore[misc]
    """Otherwise a power cut can leave a file that has its name, but not its bytes."""

    @staticmethod
    def _tofile(data: Any, path: str) -> None:
        with open(path, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())


class Store:
    def __init__(self, location: str | os.PathLike[str]) -> None:
        given = os.fspath(location)
        if not given:
            raise ArgumentError("the store's path is empty")
        self._name = given
        if "://" in given:
            try:
                self._files, self._root = fsspec.core.url_to_fs(given)
            except (ValueError, ImportError) as error:
                raise BakeError(f"cannot open {self}: {error}") from None
        else:
            # Absolute, since workers have their own current folders.
            self._files, self._root = LocalFileSystem(), os.path.abspath(os.path.expanduser(given))
        self._is_folder = isinstance(self._files, LocalFileSystem)
        self._digest = ""

    def __str__(self) -> str:
        return f"the store '{self._name}'"

    def _open(self) -> Any:
        if self._is_folder:
            return _DurableFolder(self._root, dimension_separator="/")
        return zarr.storage.FSStore(self._root, fs=self._files, dimension_separator="/")

    @contextlib.contextmanager
    def _trying_to(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BakeError(f"cannot {verb} {self}: {error}") from None
        except KeyError as error:
            # Zarr turns a failure to make a folder into this.
            raise BakeError(f"cannot {verb} {self}: {error.__context__ or error}") from None

    def read_record(self) -> Record | None:
        """None if nothing is there yet. Anything that is not a bake is refused."""
        with self._trying_to("read"):
            self._files.invalidate_cache()
            if not self._files.exists(self._root):
                return None
            if not self._files.isdir(self._root):
                raise BakeError(f"{self} is a file, not a folder")
            names = [posixpath.basename(path) for path in self._files.ls(self._root, detail=False)]
            if all(name.startswith(".zattrs.") and name.endswith(_UNFINISHED) for name in names):
                return None
            try:
                record: Record = json.loads(self._open()[".zattrs"])[_KEY]
                is_newer = record["format"] > records.FORMAT
            except (KeyError, TypeError, ValueError):
                raise BakeError(
                    f"{self} is not empty, and has no record of a bake; choose another place"
                ) from None
        if is_newer:
            raise BakeError(f"{self} was made by a newer noisec")
        return record

    def refuse_other_inputs(self, stored: Record | None, wanted: Record) -> None:
        found = records.differences(stored, wanted) if stored else []
        if found:
            raise BakeError(
                f"{self} was made from other inputs; bake to another place, or delete it"
                + "".join("\n  " + line for line in found)
            )

    def prepare(self, record: Record, levels: Sequence[Level], compression: str) -> None:
        """Makes what is missing. The record goes first, so that a stop anywhere can be resumed."""
        self._digest = records.digest(record)
        # Another bake may have begun here while this one was finding its workers.
        stored = self.read_record()
        self.refuse_other_inputs(stored, record)
        with self._trying_to("write"):
            mapping = self._open()
            if stored is None:
                mapping[".zattrs"] = json.dumps({_KEY: record}, indent=4).encode()
            if _PROGRAM not in mapping:
                mapping[_PROGRAM] = records.baked_program(levels[0].samples).to_bytes()
            root = zarr.open_group(mapping, mode="a")
            for level in levels:
                self._prepare_level(root.require_group(str(level.number)), level, compression)
            zarr.consolidate_metadata(mapping)

    def _prepare_level(self, group: Any, level: Level, compression: str) -> None:
        compressor = None
        if compression != "none":
            compressor = numcodecs.Blosc(compression, clevel=1, shuffle=numcodecs.Blosc.SHUFFLE)
        for name in level.samples.outputs:
            if name not in group:
                group.create(
                    name,
                    shape=level.shape,
                    chunks=level.chunks,
                    dtype="<f4",
                    compressor=compressor,
                    fill_value=float("nan"),
                    dimension_separator="/",
                )
            array = group[name]
            if (array.shape, array.chunks, array.dtype) != (
                level.shape,
                level.chunks,
                _arrays.FLOAT,
            ):
                raise BakeError(f"the array {array.path} in {self} is no longer as it was made")
            # By this xarray names the axes.
            array.attrs["_ARRAY_DIMENSIONS"] = list("zyx"[-len(level.shape) :])
        group.attrs.update(records.describe_samples(level.samples), inputs=self._digest)
        group.attrs["complete"] = len(self.finished(level)) == level.chunk_count

    def finished(self, level: Level) -> set[Index]:
        """The chunks that every output has."""
        self._files.invalidate_cache()
        with self._trying_to("read"):
            found = [set(self._chunks_of(level, name)) for name in level.samples.outputs]
        return set.intersection(*found)

    def _chunks_of(self, level: Level, output: str) -> Iterator[Index]:
        folder = f"{self._root}/{level.number}/{output}/"
        for path in self._files.find(folder):
            parts = path[len(folder) :].split("/")
            if all(part.isdecimal() for part in parts) and level.has(index := (*map(int, parts),)):
                yield index

    def writer(self, level: Level, index: Index) -> Callable[[Floats], None]:
        return functools.partial(self._write, level.number, level.samples.outputs, index)

    def _write(self, level: int, outputs: Sequence[str], index: Index, block: Floats) -> None:
        """Runs on a worker."""
        mapping = self._open()
        if json.loads(mapping.get(f"{level}/.zattrs", "{}")).get("inputs") != self._digest:
            raise BakeError(
                f"a worker does not find this bake at {self._root}; all workers must see the "
                "store at the same path, and it must stay there"
            )
        with self._trying_to("write"):
            for name, values in zip(outputs, block):
                # A chunk of NaNs is written too, or it would never count as finished.
                array = zarr.Array(mapping, f"{level}/{name}", write_empty_chunks=True)
                window = zip(index, array.chunks)
                array[tuple(slice(i * side, (i + 1) * side) for i, side in window)] = values

    def finish(self, levels: Sequence[Level]) -> None:
        with self._trying_to("write"):
            mapping = self._open()
            root = zarr.open_group(mapping, mode="r+")
            for level in levels:
                root[str(level.number)].attrs["complete"] = True
            zarr.consolidate_metadata(mapping)
            if self._is_folder:
                # What killed workers left.
                for path in Path(self._root).rglob("*" + _UNFINISHED):
                    path.unlink(missing_ok=True)
