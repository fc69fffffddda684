"""A program as the library holds it. `Program` and the modules that it calls are built on this."""

from __future__ import annotations

import contextlib
import functools
from types import MappingProxyType
from typing import Any, Callable, ContextManager, Generic, Iterable, Mapping, TypeVar

from . import _c, _compiler, _description, _options, _scalars, _structs
from ._arrays import ONE_FLOAT, Form
from ._compiler import Script
from ._description import Explanation, Output, Parameter
from ._engine import Generators
from ._errors import ArgumentError
from ._limits import Limits
from ._options import Choices, Lod, LodLike, Parameters, fill_options
from ._progress import Progress, watched

# A call can stop only between tiles, so it is no use watching one that fits in a tile.
_TILE_SAMPLES = 4096
# Some milliseconds of work, where an octave of noise is 16 operations. Watching takes microseconds.
_BRIEF_WORK = 1 << 26

_Value = TypeVar("_Value")


class _cached(Generic[_Value]):
    """Before Python 3.12, `functools.cached_property` has a lock that a fork can leave locked."""

    def __init__(self, compute: Callable[[Any], _Value]) -> None:
        self._compute = compute

    def __get__(self, owner: Any, _kind: object = None) -> _Value:
        value = vars(owner)[self._compute.__name__] = self._compute(owner)
        return value


class Compiled:
    def __init__(self, handle: _c.Program, script: Script | None, limits: Limits) -> None:
        self.handle = handle
        self.script = script
        self.limits = limits
        self.generators = Generators(handle)

    @_cached
    def outputs(self) -> Mapping[str, Output]:
        return MappingProxyType(_description.read_outputs(self.handle))

    @_cached
    def fields(self) -> tuple[str, ...]:
        """The names of the outputs that are not scatters."""
        return tuple(name for name, output in self.outputs.items() if not output.is_scatter)

    @_cached
    def form(self) -> Mapping[tuple[str | None, int], Form]:
        """By an output's name and the dimensions. As in C, no name means the first output."""
        found: dict[tuple[str | None, int], Form] = {}
        for name, output in self.outputs.items():
            for dims, count in (2, output.components_2d), (3, output.components_3d):
                form = Form(output.dtype, (count,) if count > 1 else ())
                found[name, dims] = form = ONE_FLOAT if form == ONE_FLOAT else form
                found.setdefault((None, dims), form)
                found.setdefault(("", dims), form)
        return found

    def forms(self, names: Iterable[str], dims: int) -> dict[str, Form]:
        """Load a generator for the names first, which refuses any that are wrong."""
        return {name: self.form[name, dims] for name in names}

    @_cached
    def parameters(self) -> Mapping[str, Parameter]:
        return MappingProxyType(_description.read_parameters(self.handle))

    @_cached
    def fixed_lod(self) -> Lod | None:
        lod = _structs.Lod()
        _c.program_fixed_lod(self.handle, lod)
        return _options.lod_from_c(lod)

    @_cached
    def fingerprint(self) -> str:
        fingerprint = _structs.Fingerprint()
        _c.program_fingerprint(self.handle, fingerprint)
        return bytes(fingerprint).hex()

    @_cached
    def file(self) -> bytes:
        blob = _c.Blob()
        _c.program_save(self.handle, blob)
        return _description.read_blob(blob)

    def specialized(self, choices: Choices) -> Compiled:
        return Compiled(_compiler.specialize(self.handle, choices), self.script, self.limits)

    def explain(
        self, output: str | None, dims: int | None, parameters: Parameters, lod: LodLike
    ) -> Explanation:
        options, found = fill_options(0, parameters, lod, 0), _c.Explanation()
        _c.program_explain(self.handle, *self.output_and_dims(output, dims), options, found)
        return _description.read_explanation(found)

    def names(self, outputs: Iterable[str] | None) -> tuple[str, ...]:
        """By default those of all the fields. With none, the library says why it has no samples."""
        return _options.as_names(outputs) or self.fields or self.first_output

    @property
    def first_output(self) -> tuple[str, ...]:
        return tuple(self.outputs)[:1]

    def scatter_name(self, output: str | None) -> str:
        """By default that of the first scatter."""
        if output is not None:
            return output
        for name, found in self.outputs.items():
            if found.is_scatter:
                return name
        raise ArgumentError(f"none of the outputs {list(self.outputs)} is a scatter")

    def output_and_dims(self, output: str | None, dims: int | None) -> tuple[bytes, int]:
        """By default the first output, and 2D unless the output needs `z`."""
        name = next(iter(self.outputs)) if output is None else output
        raw = _scalars.c_string(name, "the output")
        if dims is None:
            return raw, 3 if name in self.outputs and not self.outputs[name].has_2d else 2
        return raw, _scalars.integer(dims, "dims", 2, 3)

    def is_brief(self, samples: int) -> bool:
        """Whether a call ends so soon that it need not watch for Ctrl-C."""
        return samples <= _TILE_SAMPLES or samples <= self._most_brief_samples

    @_cached
    def _most_brief_samples(self) -> int:
        costs = (self.explain(name, None, None, False) for name in self.fields)
        return _BRIEF_WORK // (1 + sum(1 + 16 * c.source_evaluations + c.operations for c in costs))

    def watching(
        self, options: _structs.FillOptions, samples: int, progress: Progress
    ) -> ContextManager[_structs.FillOptions]:
        if progress is None and self.is_brief(samples):
            return contextlib.nullcontext(options)
        return watched(options, progress)

    def __reduce__(self) -> tuple[Any, ...]:
        return from_pickle, (self.file, self.script, self.limits)


@functools.lru_cache(maxsize=16)
def from_pickle(file: bytes, script: Script | None, limits: Limits) -> Compiled:
    """A worker gets the program with each task, and must not make its machine code each time."""
    return Compiled(_compiler.load_file(file, limits), script, limits)
