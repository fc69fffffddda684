"""A bake's store, in version 2 of the Zarr format.

A chunk is finished if its file is there. Each file appears whole or not at all, and has the same
bytes whoever writes it, so there is no lock and no list to fall out of step.

The zarr package is not used for writing: its versions 2 and 3 have no interface for stores in
common, and neither flushes a file to the disk. Both read what is written here.
"""

from __future__ import annotations

import contextlib
import json
import os
import posixpath
from typing import Any, Iterator, Sequence

import numcodecs
import numpy as np

from .._arrays import Array, Form
from .._errors import ArgumentError, BakeError
from . import data as stored_data
from . import record as records
from .files import UNFINISHED, Files
from .levels import Index, Level
from .record import Record

_RECORD = "noisec"
_PROGRAM = "program.nprog"
_METADATA = (".zgroup", ".zarray", ".zattrs")


def _array_layout(level: Level, form: Form) -> dict[str, Any]:
    """All of an array's `.zarray` but its compressor."""
    return {
        "zarr_format": 2,
        "shape": list(level.shape + form.components),
        "chunks": list(level.chunks + form.components),
        "dtype": form.dtype.str,
        # Any integer may be a sample, and xarray would mask those that equal a fill value.
        "fill_value": "NaN" if form.dtype.kind == "f" else None,
        "order": "C",
        "filters": None,
        "dimension_separator": "/",
    }


def _axis_names(level: Level, form: Form) -> list[str]:
    """For xarray, in which axes of one name must have one length."""
    return [*"zyx"[-len(level.shape) :], *(f"vec{count}" for count in form.components)]


def _padded(values: Array, chunks: tuple[int, ...]) -> Array:
    """Zarr stores a chunk at the far edges at full size."""
    full = chunks + values.shape[len(chunks) :]
    if values.shape == full:
        return values
    missing = [(0, side - length) for side, length in zip(full, values.shape)]
    return np.pad(values, missing, constant_values=np.nan if values.dtype.kind == "f" else 0)


def _compressor(compression: str) -> dict[str, Any] | None:
    if compression == "none":
        return None
    shuffle = numcodecs.Blosc.SHUFFLE
    return {"id": "blosc", "cname": compression, "clevel": 1, "shuffle": shuffle, "blocksize": 0}


class Store:
    def __init__(self, location: str | os.PathLike[str]) -> None:
        self._name = os.fspath(location)
        if not self._name:
            raise ArgumentError("the store's path is empty")
        try:
            self._files = Files(self._name)
        except (ValueError, ImportError) as error:
            raise BakeError(f"cannot open {self}: {error}") from None
        self._digest = ""
        self._data = stored_data.StoredData(self._files, {})

    def __str__(self) -> str:
        return f"the store '{self._name}'"

    @contextlib.contextmanager
    def _trying_to(self, verb: str) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise BakeError(f"cannot {verb} {self}: {error}") from None

    def _metadata(self, key: str) -> dict[str, Any]:
        """Empty if there is no such file."""
        try:
            return dict(self._files.read_json(key) or {})
        except (TypeError, ValueError):
            raise BakeError(f"{key} in {self} is damaged: it is not a JSON object") from None

    def read_record(self) -> Record | None:
        """None if nothing is there yet. Anything that is not a bake is refused."""
        with self._trying_to("read"):
            try:
                names = self._files.top_names()
            except NotADirectoryError:
                raise BakeError(f"{self} is a file, not a folder") from None
            if all(name.startswith(".zattrs.") and name.endswith(UNFINISHED) for name in names):
                return None
            try:
                record: Record = self._files.read_json(".zattrs")[_RECORD]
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
        self._data = stored_data.StoredData(self._files, record.get("data", {}))
        # Another bake may have begun here while this one was finding its workers.
        stored = self.read_record()
        self.refuse_other_inputs(stored, record)
        with self._trying_to("write"):
            if stored is None:
                self._files.write_json(".zattrs", {_RECORD: record})
            if _PROGRAM not in self._files.top_names():
                self._files.write(_PROGRAM, records.baked_program(levels[0].samples).file)
            self._data.keep(levels[0].samples.data)
            self._update(".zgroup", zarr_format=2)
            for level in levels:
                self._prepare_level(level, compression)
            self._consolidate()

    def _update(self, key: str, **values: object) -> None:
        """Keeps any attributes that the user has added."""
        stored = self._metadata(key)
        if json.dumps(merged := {**stored, **values}) != json.dumps(stored):
            self._files.write_json(key, merged)

    def _prepare_level(self, level: Level, compression: str) -> None:
        self._update(f"{level.number}/.zgroup", zarr_format=2)
        for name, form in level.samples.forms.items():
            array, layout = f"{level.number}/{name}", _array_layout(level, form)
            stored = self._metadata(f"{array}/.zarray")
            if not stored:
                self._update(f"{array}/.zarray", **layout, compressor=_compressor(compression))
            elif any(stored.get(key) != layout[key] for key in layout.keys() - {"fill_value"}):
                raise BakeError(f"the array {array} in {self} is no longer as it was made")
            self._update(f"{array}/.zattrs", _ARRAY_DIMENSIONS=_axis_names(level, form))
        self._update(
            f"{level.number}/.zattrs",
            **records.describe_samples(level.samples),
            inputs=self._digest,
            complete=len(self.finished(level)) == level.chunk_count,
        )

    def _consolidate(self) -> None:
        """Gathers all metadata in one file, so that readers need not list the store."""
        keys = sorted(key for key in self._files.under() if posixpath.basename(key) in _METADATA)
        metadata = {key: self._metadata(key) for key in keys}
        self._files.write_json(".zmetadata", {"metadata": metadata, "zarr_consolidated_format": 1})

    def finished(self, level: Level) -> set[Index]:
        """The chunks that every output has."""
        with self._trying_to("read"):
            found = [set(self._chunks_of(level, name)) for name in level.samples.outputs]
        return set.intersection(*found)

    def _chunks_of(self, level: Level, output: str) -> Iterator[Index]:
        is_vector = bool(level.samples.forms[output].components)
        for path in self._files.under(f"{level.number}/{output}"):
            parts = path.split("/")
            if is_vector and parts.pop() != "0":
                continue
            if all(part.isdecimal() for part in parts) and level.has(index := (*map(int, parts),)):
                yield index

    def bake_chunk(self, level: Level, index: Index) -> None:
        """Runs on a worker."""
        with self._trying_to("read"):
            if not self._data.is_empty:
                self._require_this_bake(level)
                level = level.with_data(stored_data.read_once(self._data))
        blocks = level.fill(index)
        with self._trying_to("write"):
            self._require_this_bake(level)
            for name, block in blocks.items():
                array, values = f"{level.number}/{name}", _padded(block, level.chunks)
                compressor = self._files.read_json(f"{array}/.zarray")["compressor"]
                data = numcodecs.get_codec(compressor).encode(values) if compressor else values
                # A vector's components are all in the one chunk of the last axis.
                place = index + (0,) * (values.ndim - len(index))
                self._files.write("/".join([array, *map(str, place)]), bytes(data))

    def _require_this_bake(self, level: Level) -> None:
        if self._metadata(f"{level.number}/.zattrs").get("inputs") != self._digest:
            raise BakeError(
                f"a worker does not find this bake at {self._files.root}; all workers must see "
                "the store at the same path, and it must stay there"
            )

    def finish(self, levels: Sequence[Level]) -> None:
        with self._trying_to("write"):
            for level in levels:
                self._update(f"{level.number}/.zattrs", complete=True)
            self._consolidate()
            self._files.remove_unfinished()
